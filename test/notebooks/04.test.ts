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
])("the summaries give the tables' numbers with %j", async (parameters) => {
  const { shown, tables } = await run(parameters);
  const [unchanged, ...remedies] = tables.outcomes;
  const [educate, recruit, speakUp] = remedies.map(
    ({ change, low, high }) => `${words(change)} (${words(low)} to ${words(high)})`,
  );
  const share = ({ percentAtEnd, low, high }) =>
    `${words(percentAtEnd)}% (${words(low)} to ${words(high)})`;
  const [fixed, mirror] = tables.endings;
  for (const sentence of [
    `a woman hears ${words(unchanged.perWoman)} sexist remarks`,
    `${educate} if education`,
    `${recruit} if recruiting`,
    `${speakUp} if listeners`,
    `no remedy in ${remedies[4].runsWorse} of 8 runs; if listeners may object, in ${remedies[2].runsWorse}.`,
    `what a woman hears by ${words(remedies[2].perWoman - remedies[4].perWoman)} (`,
    `women end as ${share(fixed)}`,
    `they end as ${share(mirror)}, with none left in ${mirror.runsWithNoWomen} of 8`,
    `leaves them at ${share(tables.lasting[3])}`,
    `${share(tables.lasting[4])} if 40% of later applicants are women`,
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
