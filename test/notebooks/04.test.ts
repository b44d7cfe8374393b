// Notebook 04 away from its defaults.
import { expect, test } from "vitest";
import { expectNear } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters) => runCells("04", { runs: 8, meetings: 60, periods: 4, ...parameters });
const words = (value) =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 3 }).replace("-", "−");

test.each([
  { men: 17, women: 3, seed: 9 },
  { men: 6, women: 30, education: 1 },
  { women: 1, baselineLeaving: 0.3, leavingPerRemark: 0.5 },
  { education: 0, periods: 1 },
])("the summary gives the tables' numbers with %j", async (parameters) => {
  const { shown, tables } = await run(parameters);
  const [none, educate, recruit, speakUp] = tables.outcomes.map(({ perWoman }) => words(perWoman));
  const [{ percentAtStart, percentAtEnd }] = tables.endings;
  for (const sentence of [
    `${none} with no remedy, ${educate} with education, ${recruit} with recruiting and ${speakUp} with`,
    `worse off in ${tables.outcomes[3].runsWorse} of 8 simulated runs`,
    `from ${words(percentAtStart)}% to ${words(percentAtEnd)}%`,
  ])
    expect(shown).toContain(sentence);
  expect(shown).not.toMatch(STRAY);
});

test("controls with no meetings end as communities whose remarks are harmless do", async () => {
  const { tables } = await run({ leavingPerRemark: 0, baselineLeaving: 0.3 });
  const [fixed, mirror, ...controls] = tables.endings.map((row) => ({ ...row, scenario: "" }));
  expect(controls).toEqual([fixed, mirror]);
  expect(fixed).not.toEqual(mirror);
});

test("the rate of exchange in pairs is that of the men whom a woman can meet", async () => {
  const { tables } = await run({ meetingSizes: [2] });
  // By hand: in pairs, what a woman hears is proportional to the number of men, at first 40.
  expect(tables.exchange.map(({ women }) => women)).toEqual([13, 15, 20, 25]);
  for (const { women, likeCuttingMensChancesByPercent } of tables.exchange)
    expectNear(likeCuttingMensChancesByPercent, 100 * (1 - (50 - women) / 40), 1e-9);
});

test.each([
  [{ women: 0 }, "at least one man and one woman"],
  [{ recruitedShare: 1 }, "a recruitedShare that leaves both sexes"],
  [{ runs: 1 }, "at least two runs"],
])("%j ends it calmly", async (parameters, words) => {
  expect((await run(parameters)).shown).toContain(`the rest needs ${words}.`);
});

test("too many runs are refused by name", async () => {
  await expect(run({ runs: 1e9 })).rejects.toThrow(/count of runs of 4 periods must be/);
});
