// Notebook 03 away from its defaults. With anyone speaking and equal mean chances, the ratio is
// that of the head counts, which Nick Johnson worked out by hand in the comments on Chart's post.
import { expect, test } from "vitest";
import { expectNear } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters) => runCells("03", { runs: 20, ...parameters });
const rowOf = (table, name) => table.find(({ model }) => model === name);

test("three women never match the men in a meeting of ten, and the notebook says so", async () => {
  const { shown, tables } = await run({ men: 17, women: 3, meetings: 400, seed: 9 });
  expectNear(rowOf(tables.exact, "Anyone").ratio, 17 / 3, 1e-9);
  expect(shown).toContain('of 10, "As published" gives no ratio: it never lets a woman speak');
  expect(shown).toContain('of 10, "Anyone" gives a ratio of 5.67');
  const survivors = tables.exact.filter(({ run, ratio }) => run === 3 && ratio > 1);
  expect(shown).toContain(`women hear more in ${survivors.length} of the 6`);
  expect(shown).not.toMatch(STRAY);
});

test("with one woman, the summary names the models that have no ratio", async () => {
  const { shown } = await run({ women: 1, rareChances: [0], reportedByWomen: 0 });
  // Gent's square law gives the largest ratio: 40 times 40.
  expect(shown).toMatch(
    /at most 1,600 among the models with a finite ratio\.\n.*"As published", only women hear any; under "With an ally", only women hear any\./,
  );
  expect(shown).not.toMatch(STRAY);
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
