import fc from "fast-check";
import { expect, test } from "vitest";
import { summarise } from "../../../lib/basics/statistics";
import { expected, minutes, ratioOfMeans, rules, runs, simulate } from "../../../lib/petrie";
import { expectNear } from "../../helpers";
import { blog } from "./blog";
import { communities } from "./communities";

const column = (rows, group, name = "perPerson") =>
  rows.filter((row) => row.group === group).map((row) => row[name]);

// Means and standard deviations over 10,000 runs of the blog's own Python script.
test.each([
  ["asPublished", 1, [41.88, 3.35], [0.426, 0.18], [28.98, 3.66]],
  ["notOutnumbered", 1, [41.88, 3.38], [1.485, 0.342], [11.74, 3.49]],
  ["asPublished", 2, [2.79, 0.7], [0.028, 0.037], [38.88, 1.43]],
])("%s, run %i, has the means and spreads of the blog's script", (rule, run, ...references) => {
  const count = 10_000;
  const rows = runs(blog(rules[rule], run), { seed: 1, count });
  [column(rows, "women"), column(rows, "men"), column(rows, "men", "heardNone")].forEach(
    (values, index) => {
      const [mean, sd] = references[index];
      const ours = summarise(values);
      const kurtosis = summarise(
        values.map((value) => ((value - ours.average) / ours.sd) ** 4),
      ).average;
      // Four standard errors of the difference of two such samples, plus the reference's rounding.
      const rounding = index === 1 ? 0.0005 : 0.005;
      expectNear(ours.average, mean, 4 * sd * Math.sqrt(2 / count) + rounding);
      expectNear(ours.sd, sd, 4 * sd * Math.sqrt((kurtosis - 1) / 2 / count) + rounding);
    },
  );
});

function expectAgreement(model, count = 400) {
  const rows = runs(model, { seed: 1, count });
  for (const [group, exact] of Object.entries(expected(model))) {
    const { average, sd } = summarise(column(rows, group));
    // The second term allows for events too rare to appear in these runs at all.
    expectNear(average, exact, (4.5 * sd) / Math.sqrt(count) + 5 / count);
  }
}

test("simulation and exact answer agree for any community, rule and number of groups", () => {
  fc.assert(fc.property(communities(), (model) => expectAgreement(model)));
});

test("they agree with too many groups for the rule's answers to be remembered", () => {
  const groups = Object.fromEntries(
    [..."abcdefghij"].map((name, index) => [name, { size: 1 + index, chances: [0.5] }]),
  );
  expectAgreement({ groups, meetings: 50, meetingSizes: [3, 5], rule: rules.withAlly });
});

test("they agree for a fixed quota, and for 100,000 people", () => {
  fc.assert(
    fc.property(communities(), ({ groups }) => expectAgreement({ groups, remarks: 50 })),
    { numRuns: 30 },
  );
  const groups = {
    men: { size: 80_000, chances: [0.3] },
    women: { size: 20_000, chances: [0.01] },
  };
  const model = { ...blog(rules.anyone), groups, meetings: 2_000_000 };
  const [men, women] = runs(model, { seed: 1, count: 1 });
  expectNear(women.perPerson / expected(model).women, 1, 0.01);
  expectNear(men.perPerson / expected(model).men, 1, 0.04);
});

test("a run depends on its seed and replicate alone", () => {
  const heard = (seed, replicate) =>
    simulate(blog(), { seed, replicate }).map((person) => person.heard);
  expect(heard(1, 11)).toEqual(heard(1, 11));
  expect(heard(1, 11)).not.toEqual(heard(11, 1));
  const third = column(runs(blog(), { seed: 1, count: 5 }), "women")[3];
  expect(third).toBe(
    heard(1, 3)
      .slice(40)
      .reduce((a, b) => a + b) / 10,
  );
});

test("the minutes add up to the run, and nobody sits twice in a meeting", () => {
  const rows = minutes(blog(), { seed: 2 });
  for (const { person, heard } of simulate(blog(), { seed: 2 })) {
    expect(
      rows.filter((row) => row.person === person).reduce((sum, row) => sum + row.heard, 0),
    ).toBe(heard);
  }
  expect(new Set(rows.map(({ meeting, person }) => `${meeting} ${person}`)).size).toBe(rows.length);
});

test("run 3 is the blog's paste of runs 1 and 2", () => {
  const [one, two, three] = [1, 2, 3].map((run) =>
    simulate(blog(rules.asPublished, run), { seed: 3 }).map(({ heard }) => heard),
  );
  expect(three).toEqual([...one.slice(0, 40), ...two.slice(40)]);
});

test("a ratio is a ratio of means, and survives runs in which men hear nothing", () => {
  const rows = [
    [4, 0],
    [8, 2],
  ].flatMap(([women, men]) => [
    { group: "women", perPerson: women },
    { group: "men", perPerson: men },
  ]);
  // By hand: 6 / 1; the residuals are 4 and -4, so the standard error is 4.
  const { ratio, high } = ratioOfMeans(rows, "women", "men");
  expect(ratio).toBe(6);
  expectNear(high, 6 + 1.96 * 4, 1e-12);
});

const ratioOf = (pairs) =>
  ratioOfMeans(
    pairs.flatMap(([women, men], replicate) => [
      { replicate, group: "women", perPerson: women },
      { replicate, group: "men", perPerson: men },
    ]),
    "women",
    "men",
  );

test("single runs have a range, which has no upper end if men often hear nothing", () => {
  // By hand: of the ratios 0 to 200, five lie below 5 and five above 195.
  const pairs = Array.from({ length: 201 }, (_, run) => [2 * run, 2]);
  expect(ratioOf(pairs)).toMatchObject({ ratio: 100, usualLow: 5, usualHigh: 195, silentRuns: 0 });
  const silent = (count) => pairs.map(([women], run) => [women, run > 200 - count ? 0 : 2]);
  expect(ratioOf([...silent(2), [0, 0]])).toMatchObject({ usualHigh: 195, silentRuns: 3 });
  expect(ratioOf(silent(20))).toMatchObject({ usualLow: 5, usualHigh: Infinity });
  expect(ratioOf([[3, 0]])).toMatchObject({ ratio: Infinity, low: NaN, usualLow: Infinity });
  expect(ratioOf([[0, 0]])).toMatchObject({ ratio: NaN, usualLow: NaN, usualHigh: NaN });
});

test("a ratio refuses runs that have lost one group's row", () => {
  const rows = runs(blog(), { seed: 1, count: 2 }).slice(1);
  expect(() => ratioOfMeans(rows, "women", "men")).toThrow(/2 rows for "women" and 1 for "men"/);
});

test.each([
  [{ meetingSizes: [51] }, /meetingSizes has a meeting of 51.*only 50/],
  [{ meetings: -1 }, /meetings must be/],
  [{ groups: { men: { size: 40, chances: [1.2] } } }, /chances of men.*1\.2/],
  [{ groups: { women: { size: 2.5, chances: [1] } } }, /number of women/],
  [{ rule: () => undefined }, /true or false/],
])("%j is refused by name", (change, message) => {
  expect(() => simulate({ ...blog(), ...change }, { seed: 1 })).toThrow(message);
});
