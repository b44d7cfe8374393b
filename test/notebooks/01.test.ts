// Notebook 01 away from its defaults. With anyone speaking and equal mean chances, the ratio is
// that of the head counts, which Nick Johnson worked out by hand in the comments on Chart's post.
import { expect, test } from "vitest";
import { expectNear } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters, edit?) => runCells("01", { runs: 20, ...parameters }, edit);
const chosen = ({ exact }) => exact.find(({ reading }) => reading === "your chosen rule");

test("head counts that upset the mean chances are held by default, and otherwise get a warning", async () => {
  const setting = { men: 85, women: 15, rule: "anyone" };
  const upset = await run({ ...setting, holdMeans: false });
  // By hand: the men's chances add up to 27, and the women's to 6.
  expect(upset.shown).toMatch(/not equally sexist.*0\.318 for men and 0\.4 for women.*holdMeans/);
  expectNear(chosen(upset.tables).ratio, 27 / 6, 1e-9);
  const held = await run(setting);
  expectNear(chosen(held.tables).ratio, 85 / 15, 1e-9);
  expect(held.shown).toMatch(/per man: a ratio of 5\.67\..* The sexes are equally sexist here\./);
  expect(held.shown).not.toContain("Careful");
});

test("results, captions and methods follow a rule of the reader's own", async () => {
  const edit = (source) => source.replace("petrie.rules[rule]", "() => true");
  const { shown, tables, texts, figures } = await run({}, edit);
  expect(shown).toMatch(/a rule of the author's own, the sexist remarks.*a ratio of 4\./);
  expectNear(tables.typical[0].exact / tables.typical[1].exact, 4, 1e-9);
  const named = ["room", "run-1", "run-3", "run-2"].map((name) => figures[name].description);
  for (const words of [texts["methods/methods.txt"], ...named]) {
    expect(words).toMatch(/rule of the author's own/i);
    expect(words).not.toMatch(/Chart's (script|text)/i);
  }
  const inside = tables.typical.filter(
    ({ run, usualLow, inBlog, usualHigh }) => run < 3 && usualLow <= inBlog && inBlog <= usualHigh,
  );
  expect(shown).toContain(`covers ${inside.length} of those 4`);
});

test("the script's ratio and picture are never given without its slip", async () => {
  const { shown, figures } = await run({});
  // The ratios are the reference values in test/expected.
  expect(shown).toMatch(/Chart's text.*a ratio of 28\.1\. Chart's script, where a slip.*of 98\./);
  expect(figures.room.description).toContain("Chart's script, with its slip");
});

test("one woman is singular, and if she may never speak there is no ratio", async () => {
  const { shown, tables } = await run({ women: 1 });
  expect(tables.exact[0].perMan).toBe(0);
  expect(shown).toMatch(/1 woman and 500 meetings.*no ratio, because men hear nothing/);
  expect(shown).not.toMatch(/\b1 women|1 person of/);
  expect(shown).not.toMatch(STRAY);
});

test.each([{ women: 0 }, { men: 0 }, { meetings: 0 }])(
  "%j ends calmly, with its answer and its methods",
  async (parameters) => {
    const { shown, texts } = await run(parameters);
    expect(shown).toContain("nobody hears a sexist remark, and there is no ratio");
    expect(shown).toMatch(/ends here.*one man, one woman and one meeting/);
    expect(texts["methods/methods.txt"]).toContain("20 repeats of each (seed 1)");
    expect(shown).not.toMatch(STRAY);
  },
);

test.each([
  [{ meetingSizes: [2, 60] }, /meetingSizes has a meeting of 60/],
  [{ womenChances: [1.5] }, /chances of women/],
  [{ runs: 1e9 }, /count of runs must be a whole number from 1 to/],
  [{ meetings: 1e12 }, /meetings is 1,000,000,000,000/],
])("%j is refused by name", async (parameters, message) => {
  await expect(run(parameters)).rejects.toThrow(message);
});
