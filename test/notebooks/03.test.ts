// Notebook 03 away from its defaults. With anyone speaking and equal mean chances, the ratio is
// that of the head counts, which Nick Johnson worked out by hand in the comments on Chart's post.
import { expect, test } from "vitest";
import { expectNear } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters) => runCells("03", { runs: 20, ...parameters });
const rowOf = (table, name) => table.find(({ model }) => model === name);

test("three women never match the men in a meeting of ten, so that point is left out", async () => {
  const { shown, tables } = await run({ men: 17, women: 3, meetings: 400, seed: 9 });
  expectNear(rowOf(tables.exact, "Anyone").ratio, 17 / 3, 1e-9);
  const ofTen = tables["meeting-size"].filter(({ size }) => size === 10);
  expect(ofTen.map(({ model }) => model)).toEqual(["Anyone", "With an ally"]);
  expect(shown).toContain("is 5.67 if anyone may speak");
  expect(shown).not.toMatch(STRAY);
});

test("with one woman, the summary says where there is no ratio", async () => {
  const { shown } = await run({ women: 1, rareChances: [0], reportedByWomen: 0 });
  expect(shown).toContain("in 6 of the 6 models. The ratio of hers to his is 40 if anyone");
  expect(shown).toMatch(/a slip.*it is infinite \(only women hear any\)\./);
  expect(shown).not.toMatch(STRAY);
});

test("at equal numbers, only the script's slip has women hear more", async () => {
  const { shown } = await run({ men: 15, women: 15 });
  // By symmetry, a rule that treats the sexes alike gives a ratio of 1.
  expect(shown).toContain("in 1 of the 6 models. The ratio of hers to his is 1 if anyone");
});

test("a ratio exactly on a claim's threshold is judged as its words say", async () => {
  const { tables } = await run({ men: 40, women: 20, chances: [0.6], rareChances: [0.3] });
  for (const model of ["Anyone", "Pairs only"])
    expect(rowOf(tables.claims, model)).toMatchObject({
      "1: ratio": "holds (2.00)",
      "3: ratio": "fails (1.00)",
    });
});

test.each([
  { women: 0 },
  { meetings: 0 },
  { chances: [0] },
  { meetingSizes: [1] },
  { quota: 1, chances: [0.005] },
])("%j ends calmly", async (parameters) => {
  const { shown } = await run(parameters);
  expect(shown).toContain("The notebook ends here");
  expect(shown).not.toMatch(STRAY);
});
