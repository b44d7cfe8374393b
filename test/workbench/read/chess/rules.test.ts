// Which games count, and which event each is in. The expected values are read off the small files.
import { join } from "node:path";
import { expect, test } from "vitest";
import { gameRows } from "../../../../lib/chess";
import { readGames } from "../../../../workbench/read/chess/games";
import { file, folder, text } from "../../../helpers";
import { listed, read } from "../reading";

const fault = (name) => text(join(__dirname, "../faults", name));
const counted = async (content, options = {}) => (await read(content, options)).report.counted;
const column = async (content, name) =>
  gameRows((await read(content)).sample).map((row) => row[name]);
const pgn = (tags, moves = "1. e4 e5 1-0") =>
  Object.entries({
    ...{ Event: "Open", White: "Player 1", Black: "Player 2", Result: "1-0" },
    ...{ WhiteElo: 2000, BlackElo: 1900, ...tags },
  })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join("") + `\n${moves}\n\n`;
const table = (tags) =>
  `Result,wElo,bElo,${Object.keys(tags)}\n1-0,2000,1900,${Object.values(tags)}\n`;

test.each(["CITY  OPEN", "City\u00a0Open"])("%s is the event City Open", async (name) =>
  expect(await column(fault("event-case.csv").replace("CITY  OPEN", name), "share")).toEqual([
    0.25, 0.25,
  ]),
);

test("an annual event is one event a year, but an id is never parted", async () => {
  const annual = fault("annual.csv");
  expect(await column(annual, "share")).toEqual([1, 0, 0]);
  expect((await column(annual, "event"))[2]).toBe("Club Open (from 2020-05-01)");
  expect((await read(annual)).report.notes.join()).toMatch(/several events.*: 1/);
  expect(await column(annual.replaceAll("Club Open", "7"), "share")).toEqual([1 / 3, 1 / 3, 1 / 3]);
});

// 25 February 2020 is 300 days after 1 May 2019.
test.each([
  [
    ["2019-05-01", "2020-02-25"],
    [1, 1],
  ],
  [
    ["2019-05-01", "2020-02-26"],
    [1, 2],
  ],
  [
    ["1 May 2019", "25/02/2020"],
    [1, 1],
  ],
  [
    ["43586", "Feb 26 2020"],
    [1, 2],
  ],
  [
    ["2020-05-01", "2019-05-01", "2019-11-01"],
    [1, 1, 1],
  ],
  [
    ["2019", "2020", "2019"],
    [1, 2, 1],
  ],
  [
    ["2019-12-30", "02/01/2020", ""],
    [1, 1, 1],
  ],
  [
    ["2019-03-15", "2020-03-15", "2019", ""],
    [1, 2, 1, 3],
  ],
])("games on %j are in the events %j", async (dates, events) => {
  const rows = dates.map((date) => `1,2000,1900,Open,${date}\n`).join("");
  const { sample } = await read(`Result,wElo,bElo,event,date\n${rows}`);
  expect([...sample.events.of]).toEqual(events);
});

test("Chess.com's words are White's results, and its FEN is not a start", async () => {
  const scores = async (content) => listed(await read(content)).map(parseFloat);
  expect(await scores(fault("chesscom.csv"))).toEqual([1, 0, 0.5]);
  // The result codes of Chess.com's published API.
  const losses =
    "checkmated timeout resigned lose abandoned kingofthehill threecheck bughousepartnerlose";
  const draws = "agreed repetition stalemate insufficient 50move timevsinsufficient";
  for (const [words, score] of [
    [losses, 0],
    [draws, 0.5],
  ]) {
    const rows = words.split(" ").map((word) => `1710,1700,${word},chess,8/8/8/8/8/8/8/K6k w - -`);
    const content = ["white_rating,black_rating,white_result,rules,fen", ...rows].join("\n");
    expect(await scores(content)).toEqual(rows.map(() => score));
  }
});

test.each([
  ["repeats.pgn", 2],
  ["forfeits.pgn", 2],
  ["variants.pgn", 2],
  ["tags-as-columns.csv", 1],
])("%s holds %i games", async (name, games) => expect(await counted(fault(name))).toBe(games));

test("a game is its standard tags and its main line", async () => {
  const first = pgn({}, "1. e4 e5 2. O-O Nxf3+ 1-0");
  const copy = "1.e4! $14 (1. d4 {a ) b} (1. c4) d5)\n1...e5 ; so (\n2.0-0 Nxf3 1-0";
  expect(await counted(first + pgn({ Round: "?", ECO: "C20", WhiteElo: 2001 }, copy))).toBe(1);
  for (const moves of ["1. e4 e5 2. O-O-O Nxf3+ 1-0", "1. e4 e6 2. O-O Nxf3+ 1-0"])
    expect(await counted(first + pgn({}, moves))).toBe(2);
  expect(await counted(pgn({ Round: 1 }) + pgn({ Round: 2 }))).toBe(2);
  expect(await counted(pgn({ WhiteElo: "" }) + pgn({}))).toBe(1);
  expect(await counted(pgn({ White: "?" }, "") + pgn({ White: "?", WhiteElo: 2001 }, ""))).toBe(2);
});

test("words of a forfeit drop only a game with no moves", async () => {
  expect(await counted(pgn({ Termination: "Abandoned" }))).toBe(1);
  expect(await counted(pgn({}, "{A default line} 1. e4 {abandoned} 1-0"))).toBe(1);
  expect(await counted(pgn({ Result: "0-1" }, "0-1 {White\ndefaulted}"))).toBe(0);
  expect(await counted(table({ Termination: "Abandoned", moves: "1. e4 e5" }))).toBe(1);
});

test.each([
  [{ Termination: "Time forfeit" }, 1, 1],
  [{ Termination: "abandoned" }, 0, 0],
  [{ Variant: "Ｓtandard." }, 1, 1],
  [{ Variant: "Chess960" }, 0, 0],
  [{ FEN: "8/8/8/8/8/8/8/K6k w - - 0 1" }, 0, 0],
  [{ TimeControl: "180+2" }, 1, 0],
  [{ Site: "https://lichess.org/abc" }, 1, 0],
  [{ EventType: "swiss (rapid)" }, 1, 0],
])("%j means the same as a tag and as a column", async (tags, all, classical) => {
  for (const content of [pgn(tags, "1-0"), table({ Event: "Open", ...tags })]) {
    const paths = [file(content), file(table({ Event: "Another open" }))];
    expect((await readGames(paths, { classicalOnly: false })).report.counted).toBe(1 + all);
    expect((await readGames(paths)).report.counted).toBe(1 + classical);
  }
});

test("an exact copy of a file is read once, and one that differs at its end is not a copy", async () => {
  const games = `Result,wElo,bElo\n${"1,2000,1900\n".repeat(1000)}`;
  const { report } = await readGames([folder({ "games.csv": games, "games (1).csv": games })]);
  expect(report.counted).toBe(1000);
  expect(report.notes.join()).toMatch(/exact copy/);
  expect(report.warnings.join()).not.toMatch(/copy/);
  const other = file(games.replace(/1900\n$/, "1901\n"));
  expect((await readGames([file(games), other])).report.counted).toBe(2000);
});
