import fc from "fast-check";
import { expect, test } from "vitest";
import { summarise } from "../../../lib/basics/statistics";
import { evolve, rules, runs } from "../../../lib/petrie";
import { expectNear } from "../../helpers";
import { blog } from "./blog";
import { communities } from "./communities";

// All cases are worked by hand. Everyone attends every meeting, and each man always remarks.
const club = (men, meetings = 1) => ({
  groups: { men: { size: men, chances: [1] }, women: { size: 1, chances: [0] } },
  meetings,
  meetingSizes: [men + 1],
  rule: rules.anyone,
});
const history = (model, changes, group, column, periods = 2) =>
  evolve(model, { seed: 1, periods, ...changes })
    .filter((row) => row.group === group)
    .map((row) => row[column]);
const silent = { targets: [0], allies: [0], unchallenged: 1, byTarget: 0.5, byAlly: 0.2 };

test("with everything off, or at strength zero, the dynamic model is the static one, run for run", () => {
  const idle = {
    educate: { group: "a", by: 0 },
    speakUp: silent,
    attrition: { baseline: 0, perRemark: 0 },
  };
  fc.assert(
    fc.property(communities(), fc.nat(), fc.constantFrom({}, idle), (model, seed, changes) => {
      for (const { replicate, group, perPerson } of runs(
        { ...model, meetings: 3 * model.meetings },
        { seed, count: 2 },
      )) {
        const heard = history(model, { seed, replicate, ...changes }, group, "perPerson", 3);
        expectNear(heard[0] + heard[1] + heard[2], perPerson, 1e-9);
      }
    }),
  );
});

test("education scales the group's chances, and only theirs", () => {
  expect(history(club(2, 5), {}, "women", "perPerson")).toEqual([10, 10]);
  expect(history(club(2, 5), { educate: { group: "men", by: 1 } }, "women", "perPerson")).toEqual([
    0, 0,
  ]);
  const [men, women] = evolve(blog(), { seed: 1, periods: 1, educate: { group: "men", by: 0.25 } });
  expectNear(men.meanChance, 0.225, 1e-12);
  expectNear(women.meanChance, 0.3, 1e-12);
});

test("recruiting changes the head counts, but not the total or the mean chances", () => {
  expect(
    history(club(3, 5), { recruit: { group: "women", share: 0.5 } }, "women", "perPerson"),
  ).toEqual([10, 10]);
  const rows = evolve(blog(), { seed: 1, periods: 1, recruit: { group: "women", share: 0.34 } });
  expect(rows.map(({ size }) => size)).toEqual([33, 17]);
  for (const { meanChance } of rows) expectNear(meanChance, 0.3, 1e-12);
});

test.each([
  ["a target objects", { targets: [1] }, 2, 0.5],
  ["an ally objects", { allies: [1] }, 2, 0.2],
  ["both object", { targets: [1], allies: [1] }, 2, 0.1],
  ["a speaker is not his own ally", { allies: [1] }, 1, 1],
  ["nobody objects", { unchallenged: 0.7 }, 2, 0.7],
  ["a chance cannot pass 1", { unchallenged: 1.1 }, 2, 1],
])("speaking up: %s", (_, settings, men, after) => {
  expect(history(club(men), { speakUp: { ...silent, ...settings } }, "men", "meanChance")).toEqual([
    1,
    after,
  ]);
});

test("someone who hears a fatal remark is replaced from the pool", () => {
  const attrition = { baseline: 0, perRemark: 1 };
  expect(
    history(club(3), { attrition: { ...attrition, pool: { men: 1 } } }, "women", "share"),
  ).toEqual([0.25, 0]);
  expect(
    history(club(3), { attrition: { ...attrition, pool: { women: 1 } } }, "women", "share"),
  ).toEqual([0.25, 0.25]);
  // Only men stay, so a mirror of them hires a man.
  expect(history(club(3), { attrition }, "women", "share")).toEqual([0.25, 0]);
});

test("the chance of staying is (1 - baseline)(1 - perRemark)^heard", () => {
  const attrition = { baseline: 0.2, perRemark: 0.1, pool: { men: 1 } };
  const stayed = Array.from(
    { length: 4000 },
    (_, replicate) => history(club(3), { attrition, replicate }, "women", "size")[1],
  );
  expectNear(summarise(stayed).average, 0.8 * 0.9 ** 3, 4 * Math.sqrt(0.25 / 4000));
});

test("impossible remedies are refused by name", () => {
  const trying = (changes) => () => evolve(blog(), { seed: 1, periods: 1, ...changes });
  expect(trying({ educate: { group: "man", by: 0.5 } })).toThrow(/men or women/);
  expect(trying({ recruit: { group: "women", share: 40 } })).toThrow(/recruit.share/);
  expect(trying({ attrition: { baseline: 0, perRemark: 0, pool: {} } })).toThrow(/attrition.pool/);
});
