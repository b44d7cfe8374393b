// Notebook 07 away from its defaults: its sentences must agree with its tables.
import { join } from "node:path";
import { expect, test } from "vitest";
import { file, ROOT } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters) => runCells("07", { simulatedGames: 20_000, ...parameters });
const fault = (name) => join(ROOT, "test/notebooks", name);

/** Expects the number that follows these words to be this value, rounded. */
function expectSaid(shown, words, value) {
  const [, said, decimals] = new RegExp(`${words} (−?\\d+\\.(\\d+)) \\(95%`).exec(shown);
  expect(Number(said.replace("−", "-"))).toBe(Number(value.toFixed(decimals.length)));
}

test("with two bands of age and few simulated games, the sentences are the tables'", async () => {
  const { shown, tables, texts } = await run({ ageEdges: [18], simulatedGames: 100 });
  const [fewest, , , most] = tables.subgroups.filter(({ by }) => by === "share");
  expectSaid(shown, "this effect is", tables.subgroups[0].effect);
  expectSaid(shown, "up to 5% of an event's players, the effect is", fewest.effect);
  expectSaid(shown, "minus the second is", fewest.effect - most.effect);
  expect(shown).toContain("bands of age (cut at 18)");
  expect(shown).toMatch(/enough games for an interval: 0 of \d/);
  expect(shown).toContain("(fitted earlier, so no parameter changes it)");
  expect(texts["tables/five-regressions.tex"]).toContain("stored estimates");
  expect(shown).not.toMatch(STRAY);
});

test("a file of adults gets all five models, fitted afresh", async () => {
  const { shown, tables, texts } = await run({ games: fault("adults.csv") });
  const hers = tables.regressions.filter(({ term }) => term === "woman's effect");
  expect(hers.map(({ source }) => source)).toEqual(Array(5).fill("fitted"));
  expect(tables.regressions.map(({ term }) => term)).not.toContain("age12");
  expect(shown).toMatch(/a man: 486 .* Over the 76 .* Fewer ageEdges/);
  expect(shown).toContain("their effects cannot be compared");
  expect(shown).toContain("this effect has too few players or games behind it");
  expect(shown + JSON.stringify(texts)).not.toMatch(/stored|Week in Chess/);
  expect(shown).not.toMatch(STRAY);
});

test("counts in format 1 keep their own bands of age", async () => {
  const { shown } = await run({ games: "outnumbered:twic-by-age.csv" });
  expect(shown).toMatch(/62,019 that can be matched.* −0\.0137[^]*ends here.*share of women/);
});

test.each([
  ["a club's few games", fault("small-club.csv"), /estimate uses 0[^]*ends here.*ageEdges/],
  ["no mixed games", file("WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n"), /ends here.*a woman/],
])("%s give no verdict", async (_, games, ending) => {
  const { shown } = await run({ games });
  expect(shown).toMatch(ending);
  expect(shown).not.toContain("this effect is");
  expect(shown).not.toMatch(STRAY);
});

test("an edge that the counts lack is refused", async () => {
  await expect(run({ ageEdges: [20] })).rejects.toThrow(/edge at 20, but these counts have only/);
});
