import fc from "fast-check";
import { expect, test } from "vitest";
import { headCount, simulateRatings } from "../../../lib/chess";
import { csv, expected, expectNear, ROOT } from "../../helpers";

const shipped = csv(ROOT, "data/fide-2019.csv");

test.each(expected("top.csv"))("top.csv: $players, the best $top", (reference) => {
  const name = reference.players === "all" ? "all players" : reference.players.split(", ").at(-1);
  const counts = shipped.filter(({ selection }) => selection === name);
  const ours = headCount(counts, { best: reference.top, seed: 1 });
  for (const column of ["men", "women", "gap", "expected"])
    expectNear(ours[column], reference[column], 1e-6, column);
  if (reference.top === 1) return expectNear(ours.chance, reference.chanceOfAsLarge, 1e-6);
  // A mean of ten is close to normal, so its middle 95% spans about 3.92 deviations.
  expectNear((ours.high - ours.low) / 3.92 / reference.sdByShuffles, 1, 0.1);
});

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const countsOf = (players) =>
  players.map(([rating, isWoman]) => ({ rating, men: Number(!isWoman), women: Number(isWoman) }));

/** Gives the gap under every way to choose as many women, by brute force. */
function everyGap(players, best) {
  const women = players.filter(([, isWoman]) => isWoman).length;
  return Array.from({ length: 2 ** players.length }, (_, bits) =>
    players.map(([rating], at) => [rating, Boolean((bits >> at) & 1)]),
  )
    .filter((way) => way.filter(([, isWoman]) => isWoman).length === women)
    .map((way) => gapOf(way, best));
}

function gapOf(players, best) {
  const top = (sex) => {
    const own = players.filter(([, isWoman]) => isWoman === sex).map(([rating]) => rating);
    return mean(own.sort((a, b) => b - a).slice(0, best));
  };
  return top(false) - top(true);
}

test("on small lists with ties, the formula agrees with listing every way", () => {
  const player = fc.tuple(fc.constantFrom(1500, 1600, 1650, 1800, 2000), fc.boolean());
  const lists = fc.array(player, { minLength: 2, maxLength: 9, size: "max" });
  fc.assert(
    fc.property(lists, fc.integer({ min: 1, max: 3 }), (players, best) => {
      const women = players.filter(([, isWoman]) => isWoman).length;
      fc.pre(Math.min(women, players.length - women) >= best);
      const gaps = everyGap(players, best);
      const ours = headCount(countsOf(players), { best });
      expectNear(ours.gap, gapOf(players, best), 1e-9);
      expectNear(ours.expected, mean(gaps), 1e-9);
      if (best === 1)
        expectNear(ours.chance, mean(gaps.map((gap) => Number(gap >= ours.gap))), 1e-12);
    }),
    { numRuns: 400 },
  );
});

test("the range from shuffles is the middle 95% of every way, and follows its seed", () => {
  const players = Array.from({ length: 14 }, (_, at) => [1500 + 3 * at * at, at % 3 === 0]);
  const gaps = everyGap(players, 2);
  const { low, high } = headCount(countsOf(players), { best: 2, seed: 1 });
  const share = (test) => gaps.filter(test).length / gaps.length;
  // Three standard errors of a share of 0.025 in 10,000 shuffles are 0.005.
  for (const beyond of [(gap) => gap < low, (gap) => gap > high])
    expect(share(beyond)).toBeLessThan(0.03);
  for (const atOrBeyond of [(gap) => gap <= low, (gap) => gap >= high])
    expect(share(atOrBeyond)).toBeGreaterThan(0.02);
  const counts = simulateRatings({ seed: 1, men: 300, women: 50 });
  const range = (seed) => headCount(counts, { best: 5, seed, shuffles: 100 });
  expect(range(1)).toEqual(range(1));
  expect(range(2)).not.toEqual(range(1));
});

test.each([
  [[], {}, /men: 0, women: 0/],
  [[{ rating: 2000, men: 5, women: 0 }], {}, /women: 0.*both sexes/],
  [[{ rating: 2000, men: 5, women: 3 }], { best: 4 }, /best to 3 or less/],
  [[{ rating: NaN, men: 1, women: 1 }], {}, /rating/],
  [[{ rating: 2000, sex: "F" }], {}, /men/],
  [[{ rating: 2000, men: 1e7, women: 1 }], { seed: 1 }, /too rare/],
])("%j with %j is refused", (counts, options, message) => {
  expect(() => headCount(counts, options)).toThrow(message);
});
