// Notebook 05 away from its defaults: its sentences must agree with its tables.
import { join } from "node:path";
import { expect, test } from "vitest";
import { file, ROOT, text } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters) => runCells("05", { studies: 2, simulatedGames: 20_000, ...parameters });
const fault = (name) => join(ROOT, "test/notebooks", name);

/** Expects the number that follows these words to be this value, rounded. */
function expectSaid(shown, words, value) {
  const [, said, decimals] = new RegExp(`${words} (−?\\d+\\.(\\d+)) \\(95%`).exec(shown);
  expect(Number(said.replace("−", "-"))).toBe(Number(value.toFixed(decimals.length)));
}

test("on a file of adults, with other planted effects, the summary is the table's", async () => {
  const far = { binWidth: 250, effect: 0.1, challenge: 0, youth: 0 };
  // With their ids, these women are too few for an interval once ages are matched.
  const games = file(text(fault("adults.csv")).replace("whiteId,blackId", "first,second"));
  const { shown, tables } = await run({ games, ...far });
  const [plain, byAge] = tables.effects.filter(({ which }) => which === "all mixed");
  expectSaid(shown, `In ${plain.games} games \\(.*\\), .* rating difference, is`, plain.effect);
  expectSaid(shown, "Allowing for age, it is", byAge.effect);
  expect(tables["by-her-age"].map(({ who }) => who)).not.toContain("women up to 15");
  expect(tables.coverage.at(-1).intervals).toBe(2);
  expect(shown).not.toMatch(STRAY);
});

test("counts without ages get the finding, the methods and the simulations", async () => {
  const { shown, texts, figures } = await run({ games: "outnumbered:twic-by-level.csv" });
  // From test/expected: the effect without ages is 0.00405.
  expect(shown).toMatch(/In 62,453 games.* 0\.0041 [^]*ends here.*players' ages/);
  expect(texts["methods/methods.txt"]).toContain("1,313 beyond 625");
  expect(shown).not.toContain("Allowing for age");
  expect(Object.keys(figures)).toEqual(expect.arrayContaining(["recovered", "placebo"]));
  expect(shown).not.toMatch(STRAY);
});

test.each([
  [
    "a club's few games",
    fault("small-club.csv"),
    /cannot be told from chance[^]*ends here.*for an interval/,
  ],
  ["no mixed games", file("WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n"), /ends here.*a woman/],
])("%s give no verdict", async (_, games, ending) => {
  const { shown } = await run({ games, simulatedGames: 50 });
  expect(shown).toMatch(ending);
  expect(shown).not.toContain("(95% interval");
  expect(shown).not.toMatch(STRAY);
});

test("a bin that would cut a band is refused by name", async () => {
  await expect(run({ binWidth: 30 })).rejects.toThrow(/binWidth is 30/);
});
