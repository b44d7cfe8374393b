import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { gamesByPair } from "../../../../lib/chess";
import { Collector } from "../../../../workbench/read/chess/collector";
import { readGames } from "../../../../workbench/read/chess/games";
import { PgnScanner, SeenGames } from "../../../../workbench/read/chess/pgn";
import { expected, file, REAL } from "../../../helpers";
import { cut, listed, read } from "../reading";

const USUAL = {
  Event: "Open",
  Date: "2017.01.02",
  White: "Player 1",
  Result: "1-0",
  WhiteElo: 2100,
  BlackElo: 2000,
  WhiteFideId: 1,
  BlackFideId: 2,
};
const game = (tags = {}, moves = "1. e4 e5 1-0") =>
  `${Object.entries({ ...USUAL, ...tags })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join("")}\n${moves}\n\n`;
const SECOND = game(
  { Result: "1/2-1/2", WhiteElo: 1900, WhiteFideId: 2, BlackFideId: 1 },
  "1. d4 1/2-1/2",
);
const TWO = game() + SECOND;
const players = () => [file("fideId,sex,birthYear\n1,F,2000\n2,M,1980\n")];
const readPgn = (content, options = {}) =>
  read(content, { players: players(), ...options }, "games.pgn");

const AWKWARD = {
  "a plain file": TWO,
  "Latin-1 beside UTF-8": Buffer.concat([
    Buffer.from(game({ White: "Playér 1" }), "latin1"),
    Buffer.from(SECOND.replace("Player", "Playér")),
  ]),
  "byte-order marks": `\uFEFF${game()}\uFEFF${SECOND}`,
  CRLF: TWO.replaceAll("\n", "\r\n"),
  CR: TWO.replaceAll("\n", "\r"),
  "blank lines between tags": TWO.replaceAll("]\n", "]\n\n"),
  "no blank lines": TWO.replaceAll("\n\n", "\n").trim(),
  "each game on one line": [game(), SECOND].map((each) => each.replaceAll("\n", " ")).join("\n"),
  "a game without moves": game({}, "") + SECOND,
  "quotes inside tags": game({ Event: 'The \\"Big\\" one', White: 'Player "[1]" of "2"' }) + SECOND,
  "comments over several lines":
    game({}, '1. e4 { a\n[%clk 1:00:00]\n[Event "quoted"]\n} e5 ; a { brace\n1-0') + SECOND,
  "files joined with no line end": game().trim() + SECOND,
  "a repeated tag": TWO.replace("[WhiteElo", '[Annotator "a"]\n[Annotator "b"]\n[WhiteElo'),
  "a comment like a table's header": game({}, "1. e4 {\nresult, date, and so on} 1-0") + SECOND,
  "an escaped line": `% made by { some tool\n${TWO}`,
  "Variant Standard": game({ Variant: "Standard" }) + SECOND,
};

test.each(
  Object.entries({
    ...AWKWARD,
    gzip: gzipSync(TWO),
    zip: zipSync({ "a.pgn": Buffer.from(game()), "b.pgn": Buffer.from(SECOND) }),
  }),
)("reads %s", async (_, content) => {
  const result = await readPgn(content);
  expect(listed(result)).toEqual(["1 FM 2100 2000", "0.5 MF 1900 2000"]);
  expect(result.report.read).toBe(2);
});

test("results do not depend on where chunks end", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...Object.values(AWKWARD)), { minLength: 1 }),
      fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 }),
      async (parts, sizes) => {
        const bytes = Buffer.concat(
          parts.flatMap((part) => [Buffer.from(part), Buffer.from("\n")]),
        );
        const outcome = async (by) => {
          const games = new Collector(new Map(), false);
          const scanner = new PgnScanner("file", games, new SeenGames());
          await scanner.read(cut(bytes, by));
          return [games.finish(), games.dropped, scanner.line];
        };
        expect(await outcome(sizes)).toEqual(await outcome([1e6]));
      },
    ),
  ));

test.each([
  ...["*", "+/-", "-/+", "0-0", "1-0 ff"].map((Result) => [{ Result }, "no result, or a forfeit"]),
  ...["", "?", "0"].map((WhiteElo) => [{ WhiteElo }, "a rating is missing"]),
  [{ BlackElo: 25000 }, "a rating that cannot be one"],
  [{ FEN: "8/8/8/8/8/8/8/8 w - - 0 1" }, "not standard chess"],
  [{ Variant: "Chess960" }, "not standard chess"],
])("drops and reports a game with %j", async (tags, reason) => {
  expect((await readPgn(game(tags) + SECOND)).report).toMatchObject({
    read: 2,
    counted: 1,
    dropped: { [reason]: 1 },
  });
});

test("a game counts once across files, line ends and encodings, but any real difference makes another", async () => {
  const first = game({ White: "Playér 1" });
  const again = Buffer.from(first.replace(" e5", "\ne5").replaceAll("\n", "\r\n"), "latin1");
  const others =
    first.replace("e5", "e6") +
    first.replace("Open", "Opeo") +
    game({ White: "Playér 1", WhiteElo: 2000, BlackElo: 2100 });
  const { report } = await readGames([file(first), file(again), file(others)]);
  expect(report).toMatchObject({ counted: 4, dropped: { "a repeat of an earlier game": 1 } });
});

test("games are repeats exactly when their moves agree, whatever spaces and comments lie between", async () => {
  const gap = fc.constantFrom(" ", "\t ", "\n", " {é; [%clk 0:01]} ", "{a\nb}", " ;{ note\n");
  const played = fc.array(fc.tuple(fc.constantFrom("e4", "Nf3", "O-O"), gap), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.array(played, { minLength: 1, size: "medium" }), async (games) => {
      const texts = games.map((moves) => game({}, `1. ${moves.flat().join("")}1-0`));
      const different = new Set(games.map((moves) => moves.map(([move]) => move).join()));
      expect((await readPgn(texts.join(""))).report.counted).toBe(different.size);
    }),
  );
});

test("sex comes from the ids alone, and ages from dates as far as they go", async () => {
  const dated = ["2014.10.", "2017.5.7", "1895.??.??", "????.??.??"].map((Date) => game({ Date }));
  const { sample } = await readPgn(
    dated.join("") + game({ WhiteFideId: "n/a 7", WhiteTitle: "WGM" }),
  );
  expect(gamesByPair(sample)).toMatchObject({ FM: 4, "?": 1 });
  expect([...sample.ages.white]).toEqual([14, 17, 0, 0, 0]);
});

test("fast and online events are dropped, and reported if they are kept", async () => {
  const content = [
    { Event: "City Blitz" },
    { Event: "rapid final" },
    { Site: "Somewhere INT" },
    { Event: "Cedar Rapids Open" },
  ]
    .map((tags) => game(tags))
    .join("");
  expect((await readPgn(content, { classicalOnly: false })).report.notes.join()).toMatch(
    /rapid, blitz or online.*: 3/,
  );
  expect((await readPgn(content)).report).toMatchObject({ read: 4, counted: 1 });
});

test.each([
  ["a comment left open", game({}, "1. e4 { oops") + SECOND, /line 10: a comment opens/],
  [
    "one that a later comment would close",
    game({}, "1. e4 { oops") + game({}, "1. d4 { fine } 1-0"),
    /line 10: a comment opens/,
  ],
  ["a cut-off tag", `${game()}[Event "Op`, /line 12: this tag is broken/],
  ["an endless game", game({}, "1. e4 e5\n".repeat(600_000)), /line 1: .*more than 4 MB/],
])("refuses %s", (_, content, message) => expect(readPgn(content)).rejects.toThrow(message));

test.skipIf(!REAL).each(expected("pgn-counts.csv"))(
  "the real $file has the expected counts",
  async ({ file, games, ...pairs }) => {
    const { sample, report } = await readGames([join(REAL, "pgn", file)], {
      players: [join(REAL, "players.csv")],
      classicalOnly: false,
    });
    expect(report.read).toBe(games);
    expect(gamesByPair(sample)).toMatchObject(pairs);
  },
);

test("moves that are cut off, or end in another result, are reported", async () => {
  const { report } = await readPgn(TWO + game({}, "1. e4 0-1") + game({}, "1. e4 e"));
  expect(report.notes.join()).toMatch(/cut off or end otherwise: 2/);
});
