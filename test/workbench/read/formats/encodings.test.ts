// Windows-1252 bytes are from its code chart: 92 is ’, 96 is –, A0 a fixed space and BD is ½.
import fc from "fast-check";
import { expect, test } from "vitest";
import { decoded } from "../../../../workbench/read/formats/decode";
import { readGames } from "../../../../workbench/read/chess/games";
import { file } from "../../../helpers";
import { cut, listed, read } from "../reading";

const windows = (text) =>
  Buffer.from(text.replaceAll("’", "\x92").replaceAll("–", "\x96"), "latin1");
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

test("a lost character is never taken for ½ in silence, nor beside draws written otherwise", async () => {
  const content = `${HEADER}–;MM;2100;2000\n`;
  expect((await read(windows(content))).report.notes.join()).toMatch(/taken as ½.*: 1/);
  await expect(read(windows(`${content}0,5;MM;2100;2000`))).rejects.toThrow(
    /line 2.*½ or a dash.*UTF-8/,
  );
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
      // Nothing beyond U+FFFF: in UTF-16, iconv-lite can lose such a character at a chunk's end.
      fc.string({ unit: fc.constantFrom(..."a\n½–♞"), minLength: 1 }),
      fc.constantFrom(1, 9000),
      fc.constantFrom(...SAVED.slice(1)),
      fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 }),
      async (part, times, save, sizes) => {
        const text = part.repeat(times);
        const parts = [];
        for await (const chunk of decoded(
          cut(
            save(text),
            sizes.map((size) => size * times + 1),
          ),
        )) {
          await new Promise(setImmediate);
          parts.push(Buffer.from(chunk));
        }
        expect(Buffer.concat(parts).equals(Buffer.from(text))).toBe(true);
      },
    ),
  ));
