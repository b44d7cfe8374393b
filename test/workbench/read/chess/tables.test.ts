import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { utils, write } from "@e965/xlsx";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { scoreCurves } from "../../../../lib/chess";
import { readGames } from "../../../../workbench/read/chess/games";
import { file, folder } from "../../../helpers";
import { listed, read } from "../reading";

const HEADER = "WhiteScore,pair,wElo,bElo\n";
const CLEAN = `${HEADER}1,MM,2143,2000\n0.5,FM,1800,1900\n0,MF,2200,2210\n`;
const GAMES = ["1 MM 2143 2000", "0.5 FM 1800 1900", "0 MF 2200 2210"];
const HALF = CLEAN.replace("0.5", "½");
const bytes = (text) => Buffer.from(text);

function workbook(sheets) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  return write(book, { type: "buffer", bookType: "xlsx" });
}
const SHEET = [
  ["Our games"],
  [],
  ["Result", "pair", "White Elo", "Black Elo", "Note"],
  ["1-0", "MM", 2143, 2000, 'a "b",\nc'],
  [0.5, "FM", 1800, 1900],
  [],
  [0, "MF", "2200", 2210],
];

test.each(
  Object.entries({
    "a clean file": CLEAN,
    "pandas' index and floats":
      ",WhiteScore,pair,wElo,bElo\n0,1.0,MM,2143.0,2000.0\n1,0.5,FM,1800.0,1900.0\n2,0.0,MF,2200.0,2210.0\n",
    "extra columns, in another order":
      "bElo,x,pair,wElo,WhiteScore\n2000,a,MM,2143,1\n1900,b,FM,1800,0.5\n2210,c,MF,2200,0\n",
    "other names and cases": CLEAN.replace(HEADER, "RESULT, Pair ,White Elo,black_rating\n"),
    "two columns of sex":
      "Result,whiteSex,blackSex,WhiteElo,BlackElo\n1-0,male,M,2143,2000\n1/2-1/2,w,m,1800,1900\n0-1,Male,female,2200,2210\n",
    "semicolons and decimal commas": CLEAN.replaceAll(",", ";")
      .replace("0.5", "0,5")
      .replace("2143", "2143,0"),
    tabs: CLEAN.replaceAll(",", "\t"),
    "thousands separators": CLEAN.replace("2143", '"2,143"')
      .replace("2000", "2.000")
      .replace("1800", "1 800"),
    "quoted separators and line breaks":
      'note,WhiteScore,pair,wElo,bElo\n"a,\n""b""",1,"MM",2143,2000\n5" x,0.5, "FM" ,1800,1900\n,0,MF,2200,2210\n',
    "a sep= line": `sep=;\r\n${CLEAN.replaceAll(",", ";")}`,
    "UTF-8 with a mark": `\uFEFF${HALF}`,
    "UTF-16": Buffer.from(`\uFEFF${HALF}`, "utf16le"),
    "UTF-16, big-endian": Buffer.from(`\uFEFF${HALF}`, "utf16le").swap16(),
    "Windows-1252": Buffer.from(HALF.replace("½", "½\x96½"), "latin1"),
    CRLF: CLEAN.replaceAll("\n", "\r\n"),
    CR: CLEAN.replaceAll("\n", "\r"),
    "no final line end": CLEAN.trim(),
    "titles and empty rows": `Club games, by rating\n\n,,,\n${CLEAN.replace("\n0,", "\n\n,,,\n  \n0,")}\n`,
    "a title with a stray quote": `"Best" games of the year\n${CLEAN}`,
    "the header again": CLEAN.replace("\n0,", `\n${HEADER}0,`),
    "spaces around values": CLEAN.replaceAll(",", " , "),
    "results and pairs as typed": CLEAN.replace("0.5,FM", "½-½,fm").replace("MF", "Mw"),
    gzip: gzipSync(CLEAN),
    zip: zipSync({ "in/games.txt": bytes(CLEAN), "__MACOSX/._games.txt": bytes("\0") }),
    "gzip in a zip": zipSync({ games: gzipSync(CLEAN) }),
    xlsx: workbook({ Games: SHEET, Empty: [] }),
    "xlsx in a zip": zipSync({ "games.xlsx": workbook({ Games: SHEET }) }),
  }),
)("reads %s", async (_, content) => {
  const result = await read(content, {}, "no-ending");
  expect(listed(result)).toEqual(GAMES);
  expect(result.report).toMatchObject({ read: 3, counted: 3 });
});

test("takes unusual headers from the columns option", async () => {
  const content = CLEAN.replace("WhiteScore", "Punkte");
  expect(listed(await read(content, { columns: { score: "Punkte" } }))).toEqual(GAMES);
  await expect(read(content, { columns: { points: "Punkte" } })).rejects.toThrow(
    /one of score, whiteRating/,
  );
});

test("drops and reports every way of writing a gap", async () => {
  const gaps = ["", "NA", "NaN", "null", "-", "?"];
  const rows = [
    ...[...gaps, "0", "0.0"].map((gap) => `1,MM,${gap},2000\n`),
    ...gaps.map((gap) => `${gap},MM,2000,2000\n`),
    ",MM,,\n",
  ];
  const { report } = await read(CLEAN + rows.join(""));
  expect(report).toMatchObject({
    read: 18,
    counted: 3,
    dropped: { "a rating is missing": 9, "no result, or a forfeit": 6 },
  });
});

test("a game with no sex is in the overall curve, and in no pairing", async () => {
  const { sample, report } = await read(`${CLEAN}1,,2010,2000\n`);
  const total = (by) =>
    scoreCurves(sample, { binWidth: 625, by }).reduce((sum, { games }) => sum + games, 0);
  expect([total(), total("level"), total("pair")]).toEqual([4, 4, 3]);
  expect(report.notes.join()).toMatch(/unknown sex.*: 1/);
  expect(report.warnings.join()).toMatch(/no FF games/);
});

test("ages come from dates and birth years, and what is missing is reported", async () => {
  const rows = ["24/07/2011,1997,1980.0", "41114,,1980", "24/07/12,1997,1980"].map(
    (rest) => `1,FM,2000,2000,${rest}\n`,
  );
  const { sample, report } = await read(
    `WhiteScore,pair,wElo,bElo,date,wBirthYear,bBirthYear\n${rows.join("")}`,
  );
  expect([[...sample.ages.white], [...sample.ages.black]]).toEqual([
    [14, 0, 0],
    [31, 32, 0],
  ]);
  expect(report.notes.join("\n")).toMatch(/unknown age: 2[^]*date.*four digits.*: 1/);
});

test("games from both sides of March 2024 come with a warning", async () => {
  const warnings = async (...dates) =>
    (
      await read(`date,${HEADER}${dates.map((date) => `${date},1,MM,1900,1900\n`).join("")}`)
    ).report.warnings.join();
  for (const later of ["2024-03-01", "20241015", "15/10/2024"])
    expect(await warnings("2024-02-29", later)).toMatch(/March 2024/);
  expect(await warnings("2023-12-01", "2024-02-29", "01/02/2024")).not.toMatch(/March 2024/);
});

test("a folder is read whole, and a stranger in it is reported", async () => {
  const { report } = await readGames([
    folder({
      "a.csv": CLEAN,
      "more/b.gz": gzipSync(CLEAN),
      "README.txt": "Hello",
      ".DS_Store": "\0",
    }),
  ]);
  expect(report.counted).toBe(6);
  expect(report.warnings.filter((text) => text.includes("skipped"))).toEqual([
    expect.stringContaining("README.txt"),
  ]);
});

const damagedZip = Buffer.from(
  Buffer.from(zipSync({ "a.csv": bytes(CLEAN) }, { level: 0 }))
    .toString("latin1")
    .replace("2143", "2144"),
  "latin1",
);

test.each([
  [
    "a result turned into a date",
    `${CLEAN}01-Jan,MM,2000,2000\n`,
    /line 5: WhiteScore is "01-Jan".*dates/,
  ],
  [
    "the same in a workbook",
    workbook({ Games: [...SHEET, [new Date(Date.UTC(2000, 0, 1, 12)), "MM", 2000, 2000]] }),
    /sheet Games, line 8: Result is "2000-01-0.".*dates/,
  ],
  ["a score of 2", `${CLEAN}2,MM,2000,2000\n`, /line 5: WhiteScore is "2"/],
  ["a rating of 25000", `${CLEAN}1,MM,2000,25000\n`, /line 5: bElo is "25000".*100 to 4000/],
  ["an odd pair", `${CLEAN}1,MQ,2000,2000\n`, /line 5: pair is "MQ"/],
  ["a short row", `${CLEAN}1,MM,20`, /line 5: the row has 3 fields, but the header has 4/],
  [
    "a bare decimal comma",
    CLEAN.replace("0.5", "0,5"),
    /line 3: the row has 5 fields.*decimal commas/,
  ],
  ["an open quote", `${CLEAN}1,"MM,2000,2000\n`, /line 5: a quote opens/],
  [
    "a missing column",
    CLEAN.replace("bElo", "other"),
    /line 1: no column for blackRating. Columns found: "WhiteScore", "pair", "wElo", "other"/,
  ],
  ["one sex of two", CLEAN.replace("pair", "whiteSex"), /no column for blackSex/],
  [
    "a column twice",
    "WhiteScore,wElo,bElo,wElo\n1,2000,2000,2100\n",
    /two columns are called wElo/,
  ],
  ["nothing familiar", "a,b\n1,2\n", /Columns found: "a", "b"/],
  ["a cut-off gzip", gzipSync(CLEAN).subarray(0, -10), /cut off or damaged/],
  ["a cut-off zip", zipSync({ "a.csv": bytes(CLEAN) }).subarray(0, -30), /cut off or damaged/],
  ["a zip with a changed byte", damagedZip, /damaged \(wrong checksum/],
  [
    "a Git LFS pointer",
    "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
    /Git LFS pointer.*git lfs pull/,
  ],
  ["an HTML page", "\n<!DOCTYPE html><html>", /HTML page.*download/],
  ["UTF-16 with no mark", Buffer.from(HALF, "utf16le"), /UTF-16 with no byte-order mark.*UTF-8/],
  ["an empty file", "", /it is empty/],
  [
    "an unknown binary format",
    Buffer.from("d0cf11e0a1b11ae10000", "hex"),
    /cannot be read.*CSV, xlsx or PGN/,
  ],
  ["an endless line", CLEAN + "x".repeat(5 << 20), /line 5.*more than 4 MB/],
  [
    "a gzip out of all proportion",
    gzipSync(CLEAN + `${" ".repeat(1 << 20)}\n`.repeat(70)),
    /unpacks to more than/,
  ],
])("refuses %s, naming the file", async (_, content, message) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error.name).toBe("InputError");
  expect(error.message).toMatch(message);
  expect(error.message).toContain("games.csv");
});

test("refuses a path that leads nowhere", () =>
  expect(readGames([join(folder(), "gone")])).rejects.toThrow(/gone: there is no such file/));

const COUNTS = "pair,diffLow,diffHigh,wins,draws,losses\nMM,0,25,3,2,1\n";

test("counts files with the same edges add", async () => {
  const { sample } = await readGames([
    file(COUNTS),
    file(`${COUNTS}?,-25,0,1,0,0\n`.replaceAll(",", ";")),
  ]);
  expect(scoreCurves(sample, { binWidth: 625 })).toMatchObject([
    { games: 1, score: 1 },
    { games: 12, score: 8 / 12 },
  ]);
});

test.each([
  [COUNTS.replace("0,25", "50,100"), /line 2.*same edges/],
  [COUNTS.replace("0,25", "30,55"), /multiples of its width/],
  [COUNTS.replace("3,2", "-3,2"), /wins is "-3"/],
  [COUNTS.replace(",losses", ",lost"), /lacks losses/],
  [
    "pair,diffLow,diffHigh,levelLow,levelHigh,wins,draws,losses\nMM,0,25,1,2,3,2,1\n",
    /other columns/,
  ],
  [CLEAN, /holds counts and .* holds games/],
])("counts do not add to %j", (other, message) =>
  expect(readGames([file(COUNTS), file(other)])).rejects.toThrow(message),
);

test("sex columns fill in for a blank pair, and may not contradict it", async () => {
  const header = "Result,wElo,bElo,pair,whiteSex,blackSex\n";
  expect(listed(await read(`${header}1,2000,2000,,F,M\n1,2000,2000,MF,,\n`))).toEqual([
    "1 FM 2000 2000",
    "1 MF 2000 2000",
  ]);
  await expect(read(`${header}1,2000,2000,MM,F,F\n`)).rejects.toThrow(/line 2.*say otherwise/);
});

test("games are not lost to ditto marks, or above a second, longer header", async () => {
  await expect(read(`event,${HEADER}",1,MM,2000,2000\n",0,MM,2000,2000\n`)).rejects.toThrow(
    /line 2: a lone quote/,
  );
  await expect(read(`${CLEAN}date,${HEADER}2020,1,MM,2000,2000\n`)).rejects.toThrow(/line 5/);
});

test("a copy of a table is pointed out, and a summary sheet or a web page beside it is skipped", async () => {
  const book = workbook({
    Games: SHEET,
    Backup: SHEET,
    Summary: [
      ["pair", "Average"],
      ["MM", 0.5],
    ],
  });
  const { report } = await readGames([folder({ "club.xlsx": book, "readme.html": "<html>" })]);
  expect(report.warnings.join("\n")).toMatch(
    /Backup looks like a copy[^]*Summary was skipped[^]*readme.html was skipped/,
  );
  expect(report.notes.join()).toContain("Read from 2 files or sheets");
});

test("a count of 12.000 is twelve, unless semicolons separate", async () => {
  const counted = async (content) => (await read(content)).report.counted;
  expect(await counted(COUNTS.replace("3,2", "12.000,2"))).toBe(15);
  expect(await counted(COUNTS.replace("3,2", "12.000,2").replaceAll(",", ";"))).toBe(12_003);
});
