// Years, events and shares, and the counts files that hold them. All worked by hand.
import { join } from "node:path";
import { expect, test } from "vitest";
import { gameRows, select } from "../../../../lib/chess";
import { readGames } from "../../../../workbench/read/chess/games";
import { file, outnumbered, REAL, succeed } from "../../../helpers";
import { read } from "../reading";

const TABLE = `WhiteScore,pair,wElo,bElo,date,whiteId,blackId,event
1,FM,2010,2000,2015-12-30,a,b,0
0,MM,2010,2000,2015-05-01,b,c,Men's cup
1,MM,2010,2000,2016-01-01,b,c,0.0
0.5,MF,2010,2000,,d,a,0
1,?,2010,2000,2016-01-01,e,f,0
0,MM,2010,2000,2016-01-01,b,c,NA
`;
const column = (sample, name) => gameRows(sample).map((row) => row[name]);

test("a share counts each player of an event once, and stays when games are selected", async () => {
  const { sample, report } = await read(TABLE);
  expect(column(sample, "share")).toEqual([0.25, 0, 0.25, 0.25, 0.25, NaN]);
  expect(column(sample, "year")).toEqual([2015, 2015, 2016, NaN, 2016, 2016]);
  expect(gameRows(select(sample, ({ pair }) => pair === "MF"))).toMatchObject([
    { share: 0.25, event: "0", whiteId: "d", blackId: "a" },
  ]);
  expect(report.notes.join()).toMatch(/unknown share of women.*: 1\..*single game.*: 1\./);
});

test("a file without dates or events has no columns for them", async () => {
  const { sample } = await read("WhiteScore,wElo,bElo,whiteId,blackId\n1,2000,2000,a,b\n");
  expect([sample.years, sample.events]).toEqual([undefined, undefined]);
});

test("in PGN an event is its name, site and date together, but never a game's own address", async () => {
  const game = ([Event, Site, EventDate], round) =>
    Object.entries({ Event, Site, EventDate, round, Result: "1-0", WhiteElo: 2000, BlackElo: 2000 })
      .map(([name, value]) => `[${name} "${value}"]\n`)
      .join("") + "\n1. e4 1-0\n\n";
  const tags = [
    ["Open", "Here", "2015.01.02"],
    ["Open", "There", "2015.01.02"],
    ["Open", "Here", "2016.01.02"],
    ["Open", "Here", "2015.01.02"],
    ["Relay", "https://example.org/1", "????.??.??"],
    ["Relay", "https://example.org/2", "????.??.??"],
    ["?", "Here", "2015.01.02"],
  ];
  const { sample } = await read(tags.map(game).join(""), {}, "games.pgn");
  expect([...sample.events.of]).toEqual([1, 2, 3, 1, 4, 4, 0]);
  expect(column(sample, "event")[0]).toBe("Open, Here, 2015.01.02");
});

test.skipIf(!REAL)("a real broadcast is one event", async () => {
  const { sample } = await readGames([join(REAL, "pgn/lichess-grand-swiss-2025.pgn.gz")]);
  expect(sample.events.names).toEqual(["", "FIDE Grand Swiss 2025"]);
});

const COUNTS = `pair,diffLow,diffHigh,yearLow,yearHigh,shareLow,shareHigh,wins,draws,losses
MM,0,25,2014,2015,0,0.05,0,0,1
MM,0,25,2015,2016,0.2,1,1,0,0
MM,0,25,2015,2016,,,0,0,1
FM,0,25,2014,2015,0.2,1,1,0,0
MF,0,25,,,0.2,1,0,1,0
?,0,25,2015,2016,0.2,1,1,0,0
`;
const tally = async (content, ...flags) =>
  (await succeed(outnumbered(["tally", file(content), ...flags]))).stdout;

test("tally writes format 2 when asked, reads it back, and otherwise writes format 1", async () => {
  expect(await tally(TABLE, "--years", "--shares")).toBe(COUNTS);
  const european = COUNTS.replaceAll(",", ";").replaceAll(".", ",").replaceAll("201", "2.01");
  expect(await tally(european, "--years", "--shares")).toBe(COUNTS);
  expect(await tally(COUNTS)).toBe(await tally(TABLE));
  expect(await tally(TABLE)).toMatch(/^pair,diffLow,diffHigh,wins,draws,losses\n/);
  const edges = ["--year-edges", "2015", "--share-edges", "0.2"];
  expect(await tally(COUNTS, ...edges)).toBe(await tally(TABLE, ...edges));
});

test.each([
  [COUNTS, ["--share-edges", "0.3"], /edge at 0.3, but these counts have only 0, 0.05, 0.2, 1/],
  [COUNTS.replaceAll("0.2,1,", "20,100,"), [], /line 3.*Write 5% as 0.05/],
  [COUNTS.replace(",yearHigh", ",other"), [], /lacks yearHigh/],
  [TABLE, ["--age-edges", "30,20"], /--age-edges.*rising list/],
  [TABLE, ["--age-edges", "20"], /ages were asked for, but this sample has none/],
])("bad bands are refused: %#", async (content, flags, message) => {
  expect(await outnumbered(["tally", file(content), ...flags])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
