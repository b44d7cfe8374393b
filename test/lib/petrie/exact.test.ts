import fc from "fast-check";
import { expect, test } from "vitest";
import { evenGroup, expected, impliedChances, meanChance, rules } from "../../../lib/petrie";
import { expectNear } from "../../helpers";
import { blog, USUAL } from "./blog";
import { communities, symmetricRules } from "./communities";

// The reference table, computed apart from this code by summing the hypergeometric terms.
test.each([
  ["asPublished", 1, 41.883095, 0.427186],
  ["asPublished", 2, 2.792206, 0.028479],
  ["asPublished", 3, 2.792206, 0.427186],
  ["notOutnumbered", 1, 41.883095, 1.489438],
  ["notOutnumbered", 3, 2.792206, 1.489438],
  ["withAlly", 1, 41.448242, 6.251441],
  ["withAlly", 3, 2.763216, 6.251441],
  ["anyone", 1, 43.591837, 10.897959],
  ["anyone", 3, 2.906122, 10.897959],
])("%s, run %i, matches the reference table", (rule, run, women, men) => {
  const heard = expected(blog(rules[rule], run));
  expectNear(heard.women, women, 5e-7);
  expectNear(heard.men, men, 5e-7);
});

test("pairs only give Johnson's linear law, and a quota Gent's square law", () => {
  const pairs = expected({ ...blog(rules.anyone), meetingSizes: [2] });
  expectNear(pairs.women, 4.897959, 5e-7);
  expectNear(pairs.men, 1.22449, 5e-7);
  // By hand: men make 80 of 100 remarks, to 10 women; women make 20, to 40 men.
  const quota = expected({ groups: blog().groups, remarks: 100 });
  expectNear(quota.women, 8, 1e-12);
  expectNear(quota.men, 0.5, 1e-12);
});

function bruteForce({ groups, meetings, meetingSizes, rule }) {
  const people = Object.entries(groups).flatMap(([group, { size, chances }]) =>
    Array.from({ length: size }, (_, index) => ({
      group,
      chance: chances[index % chances.length],
    })),
  );
  const subsets = people.reduce(
    (sets, person) => [...sets, ...sets.map((set) => [...set, person])],
    [[]],
  );
  const heard = Object.fromEntries(Object.keys(groups).map((name) => [name, 0]));
  for (const size of meetingSizes) {
    const rooms = subsets.filter((room) => room.length === size);
    for (const room of rooms) {
      const heads = Object.fromEntries(
        Object.keys(groups).map((name) => [
          name,
          room.filter(({ group }) => group === name).length,
        ]),
      );
      for (const { group, chance } of room) {
        if (!rule({ group, own: heads[group], others: size - heads[group], heads })) continue;
        for (const listener of room.filter((other) => other.group !== group)) {
          heard[listener.group] +=
            (meetings * chance) / meetingSizes.length / rooms.length / groups[listener.group].size;
        }
      }
    }
  }
  return heard;
}

test("exact answers match an enumeration of every possible room", () => {
  fc.assert(
    fc.property(communities({ groups: 3, size: 3 }), (model) => {
      const exact = expected(model);
      for (const [name, heard] of Object.entries(bruteForce(model)))
        expectNear(exact[name], heard, 1e-9);
    }),
  );
});

test("under a symmetric rule, swapping two groups swaps their results", () => {
  fc.assert(
    fc.property(communities({ rule: symmetricRules }), (model) => {
      const { a, b } = model.groups;
      const before = expected(model);
      const after = expected({ ...model, groups: { ...model.groups, a: b, b: a } });
      expectNear(after.a, before.b, 1e-9);
      expectNear(after.b, before.a, 1e-9);
    }),
  );
});

test("the inverse question returns the chances that produced its input", () => {
  fc.assert(
    fc.property(communities(), (model) => {
      let chances;
      try {
        chances = impliedChances(model, expected(model));
      } catch (error) {
        expect(error.message).toMatch(/cannot tell/);
        fc.pre(false);
      }
      for (const [name, group] of Object.entries(model.groups))
        expectNear(chances[name], meanChance(group), 1e-7);
    }),
  );
});

test("the inverse question is refused where a group is never heard", () => {
  expect(() => impliedChances({ ...blog(), meetingSizes: [2] }, { men: 0, women: 3 })).toThrow(
    /never heard/,
  );
});

test.each([[[2, 8]], [[5000]]])(
  "100,000 people in meetings of %j match the closed form for anyone speaking",
  (meetingSizes) => {
    const groups = {
      men: { size: 80_000, chances: USUAL },
      women: { size: 20_000, chances: USUAL },
    };
    // Two given people share a meeting of k with chance k(k - 1) / (N(N - 1)).
    const together =
      meetingSizes.reduce((sum, k) => sum + k * (k - 1), 0) / meetingSizes.length / (1e5 * 99_999);
    const { women } = expected({ groups, meetings: 500, meetingSizes, rule: rules.anyone });
    expectNear(women / (500 * together * 80_000 * 0.3), 1, 1e-9);
  },
);

test("an answer out of reach is refused, with what to do instead", () => {
  const groups = Object.fromEntries(
    [..."abcdefghijkl"].map((name) => [name, { size: 100, chances: [1] }]),
  );
  const model = { ...blog(), groups, meetingSizes: [40] };
  expect(() => expected({ ...model, rule: ({ heads }) => heads.a > 2 })).toThrow(
    /out of reach.*petrie.runs/,
  );
  // A rule that sets each group against the rest is within reach, as if there were two groups.
  const two = { a: groups.a, rest: { size: 1100, chances: [1] } };
  const ofA = ({ group, own }) => group === "a" && own >= 4;
  expectNear(
    expected({ ...model, rule: ofA }).b,
    expected({ ...model, groups: two, rule: ofA }).rest,
    1e-9,
  );
});

test("an even group keeps the list's mean at any size, where repetition does not", () => {
  expectNear(meanChance({ size: 5, chances: USUAL }), 0.6, 1e-12);
  for (let size = 1; size < 46; size++) expectNear(meanChance(evenGroup(size, USUAL)), 0.3, 1e-12);
});
