// Notebook 10 away from its defaults.
import { join } from "node:path";
import { expect, test } from "vitest";
import { file, ROOT } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters, edit) => runCells("10", { best: 2, ...parameters }, edit);
const list = (...lines) => ({ players: file(lines.join("\n"), "club.csv") });

test("an edited club still agrees with the formula, and the menu picks the federation", async () => {
  const edit = (source) => source.replace("rating: 1700", "rating: 2350");
  const { shown } = await run({ federation: "CHN" }, edit);
  expect(shown).toMatch(/every way +(\S+) +(\S+)\nthe formula +\1 +\2\n/);
  // From top.csv.
  expect(shown).toMatch(/CHN +the best one +29 +137 +40 .* 146 +63\n/);
  expect(shown).not.toMatch(STRAY);
});

test("a list gets the selections that its columns allow", async () => {
  const rows = ["M,2400,1990", "M,2300,1990", "M,2200,2010", "F,2100,1990", "F,2000,1990"];
  const { shown, tables } = await run(list("sex,rating,born", ...rows));
  // Of the six ways to pick two of the four adults, only their own gives a gap of 300.
  expect(tables.yours.filter(({ best }) => best === 1)).toMatchObject([
    { selection: "all players", gap: 300, chance: expect.closeTo(1 / 10, 12) },
    {
      selection: "born by 1999",
      gap: 300,
      expected: expect.closeTo(0, 9),
      chance: expect.closeTo(1 / 6, 12),
    },
  ]);
  expect(shown).toMatch(/names no federation/);
  expect(shown).not.toMatch(STRAY);
});

test.each([
  ["no women", ["M,2000", "M,1900"], /ends here.*both sexes/],
  ["too few women", ["M,2000", "M,1900", "F,1800"], /ends here.*best to 1 or less/],
])("a list with %s gets a clear message", async (_, rows, message) => {
  expect((await run(list("sex,rating", ...rows))).shown).toMatch(message);
});

test("a list with no ratings is refused", async () => {
  const players = join(ROOT, "data/made-up/made-up-players.csv");
  await expect(run({ players })).rejects.toThrow(/no column for the players' rating/);
});

test("with more of the best than some federations have women, those are left out", async () => {
  const { shown, tables } = await run({ best: 70 });
  expect(Math.min(...tables.federations.map(({ women }) => women))).toBe(72);
  expect(shown).toContain("Left out, with under 70 of one sex: active; born by 1999");
});

// By hand: of three men and two women, the best man leads in 6 of the 10 ways to pick the women.
// With ratings 100 apart, the gaps are −100 three times, −200, 100 three times, 200 twice and 300.
test.each([
  ["MMMFF", "17% for the best one"],
  ["MFMFM", "50% for the best one"],
  ["FMMFM", "no lead to explain for the best one"],
])("a list in the order %s gets its own share: %s", async (sexes, words) => {
  const rows = [...sexes].map((sex, place) => `${sex},${2400 - 100 * place}`);
  const { shown } = await run(list("sex,rating", ...rows));
  expect(shown).toMatch(new RegExp(`On this list .* Among all players: ${words}`));
  expect(shown).not.toMatch(STRAY);
});
