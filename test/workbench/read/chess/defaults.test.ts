// What a load does with fast games and with repeats. Expected values follow from how the files are made.
import fc from "fast-check";
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { womansView } from "../../../../lib/chess";
import { originOfLoad } from "../../../../workbench/cells/origins/games";
import { readGames } from "../../../../workbench/read/chess/games";
import { file, outnumbered, succeed } from "../../../helpers";
import { read } from "../reading";

const HEADER = "score,wElo,bElo,whiteId,blackId,date,event";
const table = (rows, header = HEADER) => [header, ...rows, ""].join("\n");
// A title of its own keeps a table from being an exact copy of another.
const load = (tables, options = {}) =>
  readGames(
    tables.map((rows, at) => file(`Part ${at}\n${table(rows)}`)),
    options,
  );
const OPEN = "1,2000,1900,1,2,2023-05-01,Open";
const BLITZ = "0,1800,1700,3,4,2025-05-01,Blitz";

test("a deficit in blitz alone is not found among classical games", async () => {
  const random = seedrandom("faults");
  const rows = Array.from({ length: 100_000 }, () => {
    const [white, black] = [random(), random()].map((draw) => 1600 + Math.floor(400 * draw));
    const pair = ["MM", "MM", "FM", "MF"][Math.floor(4 * random())];
    const isBlitz = random() < 0.5;
    const lead = white - black + (isBlitz ? { MM: 0, FM: -40, MF: 40 }[pair] : 0);
    const score = Number(random() < 1 / (1 + 10 ** (-lead / 400)));
    return [score, white, black, pair, isBlitz ? "City Blitz" : "City Open"].join();
  });
  const content = table(rows, "score,wElo,bElo,pair,event");
  const { sample } = await read(content);
  expect(sample.size).toBe(rows.filter((row) => row.endsWith("Open")).length);
  // The standard error is about 0.004, and 40 points in half of the games are worth 0.024.
  expect(Math.abs(womansView(sample).effect)).toBeLessThan(0.012);
  const all = await read(content, { classicalOnly: false });
  expect(womansView(all.sample).effect).toBeLessThan(-0.012);
});

test("fast games leave no trace, wherever they come", async () => {
  const header = `${HEADER},board`;
  const fast = table([`${BLITZ},top`], header);
  const options = { keep: ["board"] };
  const alone = await read(table([`${OPEN},7`], header), options);
  for (const contents of [
    [table([`${BLITZ},top`, `${OPEN},7`, `${BLITZ},top`], header)],
    [fast, `Title\n${fast}`, table([`${OPEN},7`], header)],
    [table([`${OPEN},7`], header), fast, `Title\n${fast}`],
  ]) {
    const paths = contents.map((content) => file(content));
    const { sample, report } = await readGames(paths, options);
    expect(sample).toEqual(alone.sample);
    expect(report.dropped).toEqual({ "rapid, blitz or online, by the event's name": 2 });
    expect(report.warnings).toEqual(alone.report.warnings);
  }
});

test("games that say nothing of their speed count, and the report says so", async () => {
  const bare = file("score,wElo,bElo\n1,,\n1,2000,1900\n0,2100,1900\n");
  const fast = file(table([BLITZ]));
  for (const paths of [
    [bare, fast],
    [fast, bare],
  ]) {
    const { sample, report } = await readGames(paths);
    expect([...sample.whiteRating]).toEqual([2000, 2100]);
    expect(report).toMatchObject({ read: 4, fast: 1 });
    expect(report.notes.join()).toMatch(/speed of play is not given in 1 of/);
  }
  const { report } = await read("pair,diffLow,diffHigh,wins,draws,losses\nMM,0,25,1,2,3\n");
  expect(report.counted).toBe(6);
  expect(report.notes.join()).toMatch(/speed of play is not given,/);
});

test.each([
  ["Grand Rapids Open", "", false],
  ["Rapid City Open", "", false],
  ["Bulletin Cup", "", false],
  ["Rapid Wien Masters", "5400+30", false],
  ["Blitz Club Championship", "classical", false],
  ["Open", "90", false],
  ["Open", "2:00", false],
  ["Rapid City Rapid", "", true],
  ["Superrapid", "?", true],
  ["Blitz", "120", true],
  ["Rapid City Open", "900+10", true],
  ["Online Open", "5400+30", true],
])("%s with the clock '%s' looks fast: %s", async (event, clock, isFast) => {
  const content = table([`1,2000,1900,${event},${clock}`], "score,wElo,bElo,event,timeControl");
  expect((await read(content)).report).toMatchObject({ counted: 1, allAreFast: isFast });
});

test("tally drops fast games unless it is told not to", async () => {
  const path = file(table([BLITZ, OPEN]));
  const tally = async (...flags) => (await succeed(outnumbered(["tally", path, ...flags]))).stdout;
  expect(await tally()).toContain("?,75,100,1,0,0");
  expect(await tally("--classical-only")).toContain("?,75,100,1,0,0");
  expect(await tally("--no-classical-only")).toContain("?,75,100,1,0,1");
}, 60_000);

test("tables that overlap give each game once", async () => {
  const rows = Array.from(
    { length: 4000 },
    (_, at) => `1,${1500 + (at % 601)},${1500 + (at % 499)},${at + 1},9999,2023-05-01,Open`,
  );
  const { report } = await load([rows.slice(0, 3900), rows.slice(100)]);
  expect(report).toMatchObject({ read: 7800, counted: 4000, repeated: 3800 });
  expect(report.warnings.join()).not.toMatch(/copy/);
});

test("a game counts as often as the table that has it most, if it has ids and a day", async () => {
  const row = fc
    .tuple(
      fc.constantFrom("1,2000,1900", "0,2000,1900"),
      fc.constantFrom("1,2", "1,2", "2,1", "1,"),
      fc.constantFrom("2023-05-01", "2023-05-01", "2023-05-02", "2023", ""),
      fc.constantFrom("Open", "Blitz", ""),
    )
    .map((cells) => cells.join());
  const tables = fc.array(fc.array(row, { minLength: 1, maxLength: 40, size: "max" }), {
    minLength: 1,
    maxLength: 5,
  });
  const property = fc.asyncProperty(tables, fc.boolean(), async (parts, classicalOnly) => {
    const all = [...new Set(parts.flat())];
    const slow = all.filter((game) => !game.endsWith("Blitz"));
    let counted = 0;
    for (const game of classicalOnly && slow.length ? slow : all) {
      const times = parts.map((rows) => rows.filter((other) => other === game).length);
      counted += /,\d,\d,2023-/.test(game) ? Math.max(...times) : times.reduce((a, b) => a + b);
    }
    const { report } = await load(parts, { classicalOnly });
    expect(report).toMatchObject({ read: parts.flat().length, counted });
  });
  await fc.assert(property, { seed: 1 });
});

test("more dates than two bytes can number keep their years", async () => {
  const days = Array.from({ length: 70_000 }, (_, day) => new Date(Date.UTC(1830, 0, 1 + day)));
  const rows = days.map((day) => `1,2000,1900,1,2,${day.toISOString().slice(0, 10)},`);
  const { sample } = await load([rows, rows.slice(-5)]);
  expect([...sample.years]).toEqual(days.map((day) => day.getUTCFullYear()));
});

test("captions and methods say what the defaults did, and only that", async () => {
  const said = async (tables, options = {}) => {
    const { sample, report } = await load(tables, options);
    const { steps, data } = originOfLoad(sample, "games.csv", report, false);
    return [steps.join(), data.join()];
  };
  expect(await said([[OPEN, BLITZ], [OPEN]])).toEqual([
    "left out: 2 of 3 games (1 as rapid, blitz or online, and 1 as repeats from another table)",
    expect.stringMatching(/left out games that look rapid.*counted once/),
  ]);
  expect(await said([[BLITZ]])).toEqual([
    "all look rapid, blitz or online",
    expect.stringMatching(/left none out/),
  ]);
  const plain = ["", "We read 2 games (games.csv), and kept them all."];
  expect(await said([[OPEN, OPEN]])).toEqual(plain);
  expect(await said([[OPEN, BLITZ]], { classicalOnly: false })).toEqual(plain);
});
