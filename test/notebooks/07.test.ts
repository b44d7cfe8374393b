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
  const [, said] = /is (\S+) points a game at events with up to 5% women/.exec(shown);
  expect(Number(said.replace("−", "-"))).toBe(Number(fewest.effect.toPrecision(3)));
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
  expect(shown).toMatch(/over 76 matched games. Fewer ageEdges/);
  expect(shown).toContain("cannot tell whether being outnumbered costs points");
  expect(shown).toContain("is too uncertain for an interval");
  expect(shown + JSON.stringify(texts)).not.toMatch(/stored|Week in Chess/);
  expect(shown).not.toMatch(STRAY);
});

test("counts in format 1 keep their own bands of age", async () => {
  const { shown } = await run({ games: "outnumbered:twic-by-age.csv" });
  expect(shown).toMatch(/−0\.0137 .*62,019 matched games[^]*ends here.*share of women/);
});

test.each([
  ["a club's few games", fault("small-club.csv"), /estimate uses 0[^]*ends here.*ageEdges/],
  ["no mixed games", file("WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n"), /ends here.*a woman/],
])("%s give no verdict", async (_, games, ending) => {
  const { shown } = await run({ games });
  expect(shown).toMatch(ending);
  expect(shown).not.toContain("being outnumbered");
  expect(shown).not.toMatch(STRAY);
});

test("an edge that the counts lack is refused, with those that work", async () => {
  await expect(run({ shareEdges: [0.15] })).rejects.toThrow("edges that work are 0.05, 0.1, 0.2.");
  await expect(run({ ageEdges: [20] })).rejects.toThrow(/edge at 20, but these counts have only/);
});

test.each([
  [0, "These games neither show nor rule out a cost"],
  [-0.2, "women do worse where they are fewer"],
  [0.2, "These games show no cost of being outnumbered"],
])("in games with a planted effect of %d, the verdict is: %s", async (scarcity, verdict) => {
  const planted = `chess.count(chess.simulateGames({ seed, games: 200_000, scarcity: ${scarcity} }), { ages: true, shares: true })`;
  const edit = (source) =>
    source
      .replace(/await loadGames\(games.*/, `${planted};`)
      .replace(/const isShipped = .*/, "const isShipped = false;");
  expect((await runCells("07", { simulatedGames: 100 }, edit)).shown).toContain(verdict);
});
