import { expect, test } from "vitest";
import {
  contrasts,
  gamesByPair,
  gamesNeeded,
  power,
  scoreCurves,
  simulateGames,
  womansCurve,
  womansView,
} from "../../../../lib/chess";
import { pairIn, PAIRS } from "../../../../lib/chess/games";
import { range } from "../../../../lib/basics/lists";
import { summarise } from "../../../../lib/basics/statistics";
import { expected, expectNear } from "../../../helpers";

const mean = (values) => summarise(Array.from(values, Number)).average;
const studies = (count, dials) =>
  range(count).map((replicate) =>
    womansView(simulateGames({ seed: 1, replicate, games: 10_000, ...dials })),
  );

test("at the paper's size it has the paper's curves and pairings", () => {
  const games = simulateGames({ seed: 1, games: 6_706_843 });
  const [all, levels] = [undefined, "level"].map((by) => scoreCurves(games, { binWidth: 125, by }));
  expected("paper-published.csv").forEach((row, bin) => {
    expectNear(all[bin].score, row.all, 0.01);
    expectNear(levels[bin].score, row.quintile3 + row.quintile1Minus3, 0.02);
    expectNear(levels[20 + bin].score, row.quintile3, 0.02);
    expectNear(levels[40 + bin].score, row.quintile3 + row.quintile5Minus3, 0.02);
  });
  // From Stafford's notebook.
  for (const [pair, his] of Object.entries({
    MM: 5_612_908,
    FM: 373_679,
    MF: 376_450,
    FF: 343_806,
  }))
    expectNear(gamesByPair(games)[pair] / his, 1, 0.01);
});

test("women are younger and lower rated than their opponents", () => {
  const { outcome, ages, whiteRating, blackRating } = simulateGames({ seed: 1, games: 100_000 });
  const asWhite = range(100_000).filter((game) => PAIRS[pairIn(outcome[game])] === "FM");
  expect(mean(asWhite.map((game) => ages.white[game] - ages.black[game]))).toBeLessThan(-5);
  expectNear(mean(asWhite.map((game) => whiteRating[game] - blackRating[game])), -100, 12);
});

test.each([0, -0.03])(
  "the interval covers an effect of %d in 92 to 98 per cent of 600 studies",
  (effect) => {
    expectNear(
      mean(studies(600, { effect }).map(({ low, high }) => low <= effect && effect <= high)),
      0.95,
      0.03,
    );
  },
);

test("a constant effect only tilts FM+MF, and the woman's view recovers it", () => {
  const games = simulateGames({ seed: 1, games: 2_000_000, effect: -0.03 });
  const tilt = contrasts(scoreCurves(games, { binWidth: 625, by: "pair" }), {
    groups: ["FM+MF"],
    baseline: "MM",
  });
  expect(tilt[0].high).toBeLessThan(0);
  expect(tilt[1].low).toBeGreaterThan(0);
  expectNear(tilt[0].value + tilt[1].value, 0, 4 * Math.hypot(tilt[0].se, tilt[1].se));
  const { effect, se } = womansView(games);
  expectNear(effect, -0.03, 4 * se);
});

test("the challenge dial acts only where he outrates her", () => {
  const curve = womansCurve(simulateGames({ seed: 1, games: 2_000_000, challenge: -0.01 }), {
    binWidth: 125,
  });
  for (const { middle, effect, se } of curve)
    expectNear(effect, Math.min(0, middle) / 10_000, 4 * se);
});

test("underrated youth gives a false effect, which matching on ages mostly removes", () => {
  const games = simulateGames({ seed: 1, games: 2_000_000, youth: 100 });
  const [unmatched, matched] = [false, true].map((ages) => womansView(games, { ages }));
  expect(games.truth).toBe(0);
  expect(unmatched.low).toBeGreaterThan(0.01);
  expect(Math.abs(matched.effect)).toBeLessThan(unmatched.effect / 4);
});

test("the power formula agrees with simulation", () => {
  const views = studies(600, { effect: -0.025 });
  const predicted = mean(
    views.map(({ se, games }) => power({ effect: 0.025, spread: se * Math.sqrt(games), games })),
  );
  expectNear(
    mean(views.map(({ low, high }) => high < 0 || low > 0)),
    predicted,
    3 * Math.sqrt(0.25 / 600),
  );
});

test("the games needed are the textbook's ((1.96 + 0.8416) x spread / effect)^2", () => {
  expectNear(gamesNeeded({ effect: 0.02, spread: 0.4 }), 3140, 1);
});

// The expected values come from Python's math.erfc.
test("power is accurate to twelve decimals", () => {
  const wanted = { 100: 0.07909188775452, 3140: 0.80004684529503, 20000: 0.99999983982852 };
  for (const [games, chance] of Object.entries(wanted))
    expectNear(power({ effect: 0.02, spread: 0.4, games: Number(games) }), chance, 1e-12, games);
});
