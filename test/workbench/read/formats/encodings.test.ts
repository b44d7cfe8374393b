// Windows-1252 bytes are from its code chart: 92 is ’, 96 is –, 80 is €, A0 a fixed space and BD is ½.
import { join } from "node:path";
import { utils, write } from "@e965/xlsx";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decoded } from "../../../../workbench/read/formats/decode";
import { readGames } from "../../../../workbench/read/chess/games";
import { readRooms } from "../../../../workbench/read/rooms/rooms";
import { file } from "../../../helpers";
import { cut, listed, read } from "../reading";

const windows = (text) =>
  Buffer.from(
    text.replaceAll("’", "\x92").replaceAll("–", "\x96").replaceAll("€", "\x80"),
    "latin1",
  );
const SAVED = [
  windows,
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
];
const HEADER = "Result;pair;wElo;bElo\n";

test("a table gives the games that were written, however it is saved", () => {
  const game = fc.record({
    halves: fc.nat(2),
    dash: fc.constantFrom("-", "–", " – ", " - ", "\xa0–\xa0", "\xa0-\xa0"),
    group: fc.constantFrom("", "’", "\xa0"),
    padding: fc.constantFrom("", " ", "\xa0"),
  });
  return fc.assert(
    fc.asyncProperty(
      fc.array(game, { minLength: 1 }),
      fc.constantFrom(...SAVED),
      async (games, save) => {
        const rows = games.map(({ halves, dash, group, padding }) =>
          [`${"0½1"[halves]}${dash}${"1½0"[halves]}`, "FM", `2${group}143`, "2000\n"].join(
            `${padding};`,
          ),
        );
        expect(listed(await read(save(HEADER + rows.join(""))))).toEqual(
          games.map(({ halves }) => `${halves / 2} FM 2143 2000`),
        );
      },
    ),
  );
});

test.each(SAVED)(
  "½ alone is a draw; a penalty and a dash for a rating are dropped (%#)",
  async (save) => {
    const rows = ["½;MM;2100;2000", "½-0;MM;2100;2000", "0–½;MM;2100;2000", "1;MM;–;2000"];
    const result = await read(save(HEADER + rows.join("\n")));
    expect([listed(result), result.report.read]).toEqual([["0.5 MM 2100 2000"], 4]);
  },
);

async function* streamOf(chunks) {
  yield* chunks;
}
const beside = (name) => [join(__dirname, name)];
const eventsOf = ({ sample }) => sample.events.names.slice(1);

test("in Excel's plain CSV, a dash is no result", async () => {
  const { report } = await readGames(beside("dash.csv"));
  expect([report.read, report.counted]).toEqual([3, 2]);
});

test("Cyrillic events stay apart, and have their letters once the encoding is stated", async () => {
  // By hand: one woman among four players, and three among four.
  const { sample } = await readGames(beside("events-cyrillic.csv"));
  expect([...sample.events.shares].slice(1)).toEqual([0.25, 0.75]);
  const stated = await readGames(beside("events-cyrillic.csv"), { encoding: "windows-1251" });
  expect(eventsOf(stated)).toEqual(["Кубок города", "Финал района"]);
});

test("a roster in Windows-1252 keeps its letters, and so its three teams", async () => {
  const { roster } = await readRooms([], beside("roster-windows.csv"));
  expect(roster[0].group).toBe("männlich");
  expect(new Set(roster.map(({ team }) => team))).toEqual(new Set(["Büro Süd", "Küche", "Köche"]));
});

test.each(SAVED)("letters that first come after a megabyte are read (%#)", async (save) => {
  const rows = "1;MM;2100;2000;1;2;The open tournament of the town\n".repeat(21_000);
  const header = "Result;pair;wElo;bElo;whiteId;blackId;event\n";
  const result = await read(save(`${header}${rows}½;MM;2100;2000;1;2;5 € – ½\n`));
  expect(eventsOf(result).at(-1)).toBe("5 € – ½");
});

test("a value that cannot be decoded is an error that shows encoding", async () => {
  const options = { encoding: "utf-8" };
  for (const content of [
    `${HEADER}½;MM;2100;2000\n`,
    "Result;wElo;bElo;event\n1;2100;2000;Köln\n",
    '[Event "Open"]\n[Result "½-½"]\n',
  ])
    await expect(read(windows(content), options)).rejects.toThrow(/line 2.*set encoding/);
  await expect(readRooms([], beside("roster-windows.csv"), options)).rejects.toThrow(
    /line 2.*set encoding/,
  );
  await expect(read(HEADER, { encoding: "western" })).rejects.toThrow(/encoding must be/);
});

test("a stated encoding leaves a workbook's letters alone", async () => {
  const rows = [{ Result: "½", wElo: 2100, bElo: 2000, whiteId: 1, blackId: 2, event: "Кубок" }];
  const book = write(utils.book_new(utils.json_to_sheet(rows)), { type: "buffer" });
  expect(eventsOf(await read(book, { encoding: "windows-1251" }))).toEqual(["Кубок"]);
});

test("a PGN collection that mixes encodings in its names is read, and a repeat counts once", async () => {
  const game = (round) =>
    `[Event "Köln"]\n[Round "${round}"]\n[White "Playér 17"]\n[Result "1-0"]\n[WhiteElo "2100"]\n[BlackElo "2000"]\n\n1. e4 1-0\n\n`;
  const parts = [windows(game(1)), Buffer.from(`\uFEFF${game(2)}`), Buffer.from(game(1))];
  const { report } = await read(Buffer.concat(parts));
  expect([report.read, report.counted]).toEqual([3, 2]);
  expect(report.notes.join()).not.toMatch(/cut off/);
});

test.each(SAVED)(
  "a header outside ASCII can be named, and a <meta> decides nothing (%#)",
  async (save) => {
    const content = '<meta charset="koi8-r">\nRésultat;pair;wElo;bElo\n½;MM;2100;2000\n';
    expect(listed(await read(save(content), { columns: { score: "Résultat" } }))).toEqual([
      "0.5 MM 2100 2000",
    ]);
  },
);

test("a drawn PGN game counts once in all encodings, and names in other scripts tell games apart", async () => {
  const game = (name) =>
    `[Event "Open"]\n[White "${name}"]\n[Result "½-½"]\n[WhiteElo "2100"]\n[BlackElo "2000"]\n\n1. e4 ½-½\n`;
  const contents = [
    ...SAVED.map((save) => save(game("Playér’s 17"))),
    game("Игрок А"),
    game("Игрок Б"),
  ];
  const result = await readGames(contents.map((content) => file(content)));
  expect(listed(result)).toEqual(Array(3).fill("0.5 ? 2100 2000"));
  expect(result.report.notes.join()).not.toMatch(/cut off/);
});

test("Unicode text comes through whole, wherever chunks end and however slowly it is taken", () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom(..."a\n½–♞😀"), minLength: 1 }),
      fc.constantFrom(1, 9000),
      fc.constantFrom(...SAVED.slice(1)),
      fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 }),
      async (part, times, save, sizes) => {
        const text = part.repeat(times);
        const parts = [];
        for await (const chunk of decoded(
          streamOf(
            cut(
              save(text),
              sizes.map((size) => size * times + 1),
            ),
          ),
        )) {
          await new Promise(setImmediate);
          parts.push(Buffer.from(chunk));
        }
        expect(Buffer.concat(parts).equals(Buffer.from(text))).toBe(true);
      },
    ),
  ));
