// Notebook 09 away from its defaults.
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../helpers";
import { quick, runCells, STRAY } from "./cells";

const run = (parameters, edit) => runCells("09", { ...quick("09"), ...parameters }, edit);
const own = (name) => ({ games: join(ROOT, "test/notebooks", name) });

test("the stored checks say that they are stored, wherever they appear", async () => {
  const { shown, texts } = await run({ handicap: 0, slower: 0 });
  for (const path of ["checks.tex", "checks-side-by-side.tex"])
    expect(texts[`tables/${path}`]).toMatch(/stored estimates/i);
  expect(texts["figures/by-check.caption.txt"]).toMatch(/stored estimates/i);
  expect(shown).toMatch(
    /stored estimates\).*−0\.0175 to −0\.0144 points a game over 6 checks.*"Activity" gives −0\.0253, but.* −0\.00508, but/,
  );
  expect(shown).not.toMatch(STRAY);
});

test("the bell curves give the formula's difference in strength", async () => {
  // By hand: noise² = 40 × 400 / (2 ln 10) = 3,474, and 200 × 3,474 / 43,474 = 16.
  const { shown } = await run({ gap: 200, k: 40 });
  expect(shown).toMatch(/strength of 2,000, and a woman 1,984: 16 points less.* gives 16,/);
});

test("a file of games gets its own checks, and nothing of ours", async () => {
  const { shown, tables, texts } = await run(own("adults.csv"));
  expect(tables.checks.map(({ source }) => source)).toContain("fitted");
  expect(shown + JSON.stringify(texts)).not.toMatch(/stored|Week in Chess/i);
  expect(shown).not.toMatch(STRAY);
});

test.each([
  ["a club's few games", own("small-club.csv"), /ends here/],
  ["counts without ages", { games: "outnumbered:twic-by-level.csv" }, /ends here.*ages/],
  ["the smallest league", { leaguePlayers: 20 }, /over 6 checks/],
])("%s give no stray value", async (_, parameters, words) => {
  const { shown } = await run(parameters);
  expect(shown).toMatch(words);
  expect(shown).not.toMatch(STRAY);
});

test("a check that the counts cannot make says what it needs", async () => {
  const edit = (source) => source.replace('by: "share"', 'by: "whiteGamesElsewhere"');
  await expect(run({}, edit)).rejects.toThrow(/[Cc]ounts/);
});

test.each([{ slower: 0.5 }, { slower: 20 }, { gap: 0, handicap: 100, k: 40 }])(
  "with %j, the summary gives the mean of each world's first and last three years",
  async (parameters) => {
    const { shown, tables } = await run(parameters);
    for (const world of [
      "No cause",
      "Noise and a lower mean",
      "A handicap",
      "Slower improvement",
    ]) {
      const years = tables["league-by-year"].filter((row) => row.world === world);
      const said = new RegExp(`${world}: (\\S+), then (\\S+)\\. `).exec(shown).slice(1);
      [years.slice(0, 3), years.slice(-3)].forEach((three, at) => {
        const points = three.reduce((sum, { games, effect }) => sum + games * effect, 0);
        const games = three.reduce((sum, { games }) => sum + games, 0);
        expect(Number(said[at].replace("−", "-"))).toBeCloseTo(points / games, 3);
      });
    }
  },
);
