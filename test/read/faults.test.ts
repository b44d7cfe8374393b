// The files in faults/ are made up, and small enough that the expected values are read off them.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readGames } from "../../lib/read/games";
import { text } from "../helpers";
import { listed, read } from "./reading";

const at = (name) => join(__dirname, "faults", name);
const players = [at("players.csv")];
const open = (name, options = {}) => readGames([at(name)], { players, ...options });
const edited = (name, from, to, options = {}) =>
  read(text(at(name)).replaceAll(from, to), { players, ...options });
const [WIN, DRAW, LOSS] = [1, 0.5, 0].map((score) => `${score} FM 2100 2000`);

test("ChessBase's second WhiteFideId is Black's, and its -1 is nobody", async () => {
  expect(listed(await open("id-tag-twice.pgn"))).toEqual([WIN, LOSS]);
  const { sample } = await edited("id-tag-twice.pgn", '"17"', '"-1"');
  expect([[...sample.ids.white], [...sample.ages.black]]).toEqual([
    [0, 0],
    [35, 35],
  ]);
});

test("no repeated tag cuts a game in two, and games without moves stay apart", async () => {
  const withTag = (tag) => edited("id-tag-twice.pgn", "[WhiteElo", `${tag}\n[WhiteElo`);
  for (const tag of ['[Date "2025.06.29"]', '[BlackElo "2000"]'])
    expect(listed(await withTag(tag))).toEqual([WIN, LOSS]);
  expect((await withTag('[Result "1-0"]')).report).toMatchObject({ read: 2, counted: 1 });
  for (const cut of [/\n1\. .*\n\n/g, /\[Event.*\n|\n1\. .*\n\n/g])
    expect(listed(await edited("id-tag-twice.pgn", cut, ""))).toEqual([WIN, LOSS]);
});

test("unplayed games are dropped, and a counted game without moves is reported", async () => {
  const result = await open("unplayed.pgn");
  expect(listed(result)).toEqual([WIN, LOSS, DRAW]);
  expect(result.report.dropped).toEqual({ "no result, or a forfeit": 2 });
  expect(result.report.notes).toContain("Counted, though no moves are given: 1.");
});

test("speed is told from every tag that shows it", async () => {
  const { report } = await open("speeds.pgn", { classicalOnly: true });
  expect(report).toMatchObject({ read: 6, counted: 2 });
});

// By FIDE's Laws, a game is rapid if the time plus 60 increments is under 60 minutes.
test.each([
  [
    "Town",
    ["5400+30", "90+30", "40/120:30", "3600", "1800+30", "-", "?"],
    ["180+2", "60", "1500+10", "15+10"],
  ],
  [
    "https://lichess.org/broadcast/a",
    ["120", "90 min + 30 sec", "90 minutes for 40 moves, then 30"],
    ["3+2", "180+2", "25 min + 10 sec", "Blitz, 5 each"],
  ],
])("at %s, %j are classical and %j are not", async (site, slow, fast) => {
  for (const clock of [...slow, ...fast]) {
    const tags = `[Site "${site}"]\n[TimeControl "${clock}"]`;
    const { report } = await edited("id-tag-twice.pgn", '[Site "Town"]', tags, {
      classicalOnly: true,
    });
    expect(report.counted, clock).toBe(slow.includes(clock) ? 2 : 0);
  }
});

test("an unknown Date gives way to UTCDate or EventDate", async () => {
  const { ages } = (await open("other-dates.pgn")).sample;
  expect([...ages.white, ...ages.black]).toEqual([20, 20, 35, 35]);
});

test("the normal start, ½-½ and a broken tag that is not needed lose no game", async () => {
  const result = await open("ordinary-oddities.pgn");
  expect(listed(result)).toEqual([WIN, DRAW, LOSS]);
  expect(result.report.notes.join()).toMatch(/broken tag.*: 1/);
});

test.each([
  ["is needed", "[Annotator", "[WhiteElo"],
  ["runs over two lines", "Player 19]", 'Player\n19"]'],
  ["ends the file", /19\][^]*/g, ""],
])("a broken tag that %s is an error", (_, from, to) =>
  expect(edited("ordinary-oddities.pgn", from, to)).rejects.toThrow(/line 40: this tag is broken/),
);
