// The files in faults/ are made up, and small enough that the expected values are read off them.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readGames } from "../../../workbench/read/chess/games";
import { file, folder, outnumbered, succeed, text } from "../../helpers";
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
    const { report } = await edited("id-tag-twice.pgn", '[Site "Town"]', tags);
    expect(report.allAreFast, clock).toBe(fast.includes(clock));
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

test("a column of winners is read, but a number in it is not guessed", async () => {
  expect(listed(await open("winner.csv"))).toEqual(
    [1, 0.5, 0].map((score) => `${score} ? 2100 2000`),
  );
  await expect(edited("winner.csv", "a1,white", "a1,1")).rejects.toThrow(/line 2.*who won/);
});

const SEXES = { 0: "M", 1: "F" };

test("codes are never guessed, and the error shows how to state them", async () => {
  await expect(edited("codes.csv", "w_result", "result")).rejects.toThrow(
    'add "score:win=MEANING" to codes',
  );
  const codes = { score: { Win: 1, resigned: 0 }, whiteSex: SEXES, blackSex: SEXES };
  expect(listed(await open("codes.csv", { codes }))).toEqual([WIN, "0 MM 2100 2000"]);
  const flags = "score:win=1 score:resigned=0 whiteSex:1=F whiteSex:0=M blackSex:0=M"
    .split(" ")
    .flatMap((code) => ["--code", code]);
  const { stdout } = await succeed(outnumbered(["tally", at("codes.csv"), ...flags]));
  expect(stdout).toContain("MM,75,100,0,0,1\nFM,75,100,1,0,0\n");
});

test("codes outrank the usual meanings, in any column, and do not outlast their reading", async () => {
  const content =
    "Result,wElo,bElo,event\n2,2100,2000,\n1.0,2100,2000,\n0,999,2000,\n0,2100,2000,B\n";
  const codes = { score: { 2: 1, 1: 0.5 }, whiteRating: { 999: "" }, event: { B: "Blitz" } };
  expect(listed(await read(content, { codes, classicalOnly: true }))).toEqual([
    "1 ? 2100 2000",
    "0.5 ? 2100 2000",
  ]);
  await expect(read(content)).rejects.toThrow(/Result is "2"/);
});

test.each([
  [{ gender: SEXES }, /one of score/],
  [{ score: { win: 3 } }, /"win" of score cannot mean "3"/],
  [{ score: { win: 1, WIN: 0 } }, /two meanings/],
  [{ whiteSex: SEXES, blackSex: SEXES, pair: { 1: "MM" } }, /no column for pair/],
])("refuses the codes %j", (codes, message) =>
  expect(open("codes.csv", { codes })).rejects.toThrow(message),
);

test("a column can be named by its position, and the errors show how", async () => {
  const name = "same-header-twice.csv";
  await expect(open(name)).rejects.toThrow('add "whiteRating=#3", "blackRating=#8" to columns');
  expect((await outnumbered(["tally", at(name)])).stderr).toContain(
    'add --column "whiteRating=#3" --column "blackRating=#8".',
  );
  await expect(open(name, { columns: { whiteRating: "Rtg", blackRating: "Rtg" } })).rejects.toThrow(
    /called Rtg .#3 and #8.*whiteRating=#3/,
  );
  const columns = { whiteRating: "#3", blackRating: "#8" };
  expect(listed(await open(name, { columns }))).toEqual(["1 ? 2100 2000", "0.5 ? 2100 2000"]);
});

test("positions skip titles, and do not take the first game for a header", async () => {
  const columns = { score: "#1", whiteRating: "#2", blackRating: "#3" };
  const rows = "1,2100,2000\n0,2100,2000\n";
  expect((await read(`Title,,\na,b,c\n${rows}`, { columns })).report.counted).toBe(2);
  await expect(read(rows, { columns })).rejects.toThrow(/line 1.*no header/);
});

test("an arbiter's penalty is dropped", async () =>
  expect((await open("penalty.csv")).report).toMatchObject({ read: 3, counted: 1 }));

const COUNTS = "pair,diffLow,diffHigh,wins,draws,losses\n";

test("games, counts and players above a header are not taken for titles", async () => {
  const message = /line 1: this looks like a row of data/;
  await expect(open("games-above-header.csv")).rejects.toThrow(message);
  await expect(read(`MM,0,25,1,2,3\n${COUNTS}FM,0,25,1,2,3\n`)).rejects.toThrow(message);
  await expect(open("winner.csv", { players: [file("17,F\nid,sex\n18,M\n")] })).rejects.toThrow(
    message,
  );
});

test.each(["15 Jun 2024", "June 15, 2024", "15-Jun-2024", "1. März 2024", "06/2024"])(
  "%s is from March 2024 on",
  async (date) => {
    const { report } = await edited("month-names.csv", "15 Jun 2024", `"${date}"`);
    expect(report.warnings.join()).toMatch(/March 2024/);
  },
);

test("a count that could be units or thousands is an error, unless its file tells", async () => {
  const message = /line 2: in 2.000.* thousands or decimals/;
  await expect(open("thousands.tsv")).rejects.toThrow(message);
  await expect(edited("thousands.tsv", "\t", ",")).rejects.toThrow(message);
  await expect(edited("thousands.tsv", /1\.\d+/g, "7")).rejects.toThrow(message);
  await expect(edited("thousands.tsv", /1\.\d+/g, "0.000")).resolves.toMatchObject({
    report: { counted: 2 },
  });
  expect((await edited("thousands.tsv", "\t", ";")).report.counted).toBe(4334);
  const levels =
    "pair;diffLow;diffHigh;levelLow;levelHigh;wins;draws;losses\nMM;0;25;1.800;2100,5;1;0;0";
  expect((await read(levels)).sample).toMatchObject([{ levelLow: 1800, levelHigh: 2100.5 }]);
});

test.each([
  ["csv-and-xlsx", /games.xlsx, sheet Sheet1 looks like a copy of .*games.csv/],
  ["all-and-subset.xlsx", /sheet Women looks like a copy of part of .*sheet All/],
])("%s warns of games that come twice", async (name, message) =>
  expect((await open(name)).report.warnings.join()).toMatch(message),
);

test("a sorted copy is pointed out, and tables that only share some games are not", async () => {
  const table = (...ratings) =>
    `Result,wElo,bElo\n${ratings.map((rating) => `1,${rating},2000\n`).join("")}`;
  const warnings = async (other) =>
    (await readGames([folder({ a: table(1500, 1600, 1700), b: other })])).report.warnings.join();
  expect(await warnings(table(1700, 1600, 1500))).toMatch(/copy/);
  expect(await warnings(table(1500, 1600, 1800))).not.toMatch(/copy/);
});

test("the limits on titles and columns are named", async () => {
  const titled = (lines) => `${"Title\n".repeat(lines)}Result,wElo,bElo\n1,2100,2000\n`;
  const wide = (more) => `Result,wElo,bElo${",x".repeat(more)}\n1,2100,2000${",".repeat(more)}\n`;
  for (const content of [titled(50), wide(16_381)])
    expect((await read(content)).report.counted).toBe(1);
  await expect(read(titled(51))).rejects.toThrow(/At most 50 lines/);
  await expect(read(wide(16_382))).rejects.toThrow(/16384 columns at most/);
  const { report } = await readGames([folder({ a: titled(0), b: titled(51) })]);
  expect(report.warnings.join()).toMatch(/b was skipped.*At most 50 lines/);
});
