import fc from "fast-check";
import { expect, test } from "vitest";
import { contrasts, count, gamesByPair, scoreCurves, simulateGames } from "../../../lib/chess";
import { expectNear } from "../../helpers";
import { gamesOf, someGames } from "./games";

const withDiffs = (...diffs) => gamesOf(diffs.map((diff) => ["MM", 2000 + diff, 2000, 1]));

test("bins are closed on the right, as pandas cuts them", () => {
  const filled = scoreCurves(withDiffs(-625, 0, 1, 125, 625, 626), { binWidth: 125 }).filter(
    ({ games }) => games,
  );
  expect(filled.map(({ diffLow, diffHigh, games }) => [diffLow, diffHigh, games])).toEqual([
    [-125, 0, 1],
    [0, 125, 2],
    [500, 625, 1],
  ]);
  expect(gamesByPair(withDiffs(-625, 626, 1500)).MM).toBe(3);
});

test.each([
  [25, 625],
  [50, 650],
  [100, 700],
  [3000, 3000],
])("bins of %i run out to %i", (binWidth, edge) => {
  const curve = scoreCurves(withDiffs(0), { binWidth });
  expect([curve[0].diffLow, curve.at(-1).diffHigh]).toEqual([-edge, edge]);
});

test("a bin with no games is a gap, and one game has no spread", () => {
  const curves = scoreCurves(withDiffs(10), { binWidth: 625, by: "pair" });
  expect(curves.slice(0, 2)).toMatchObject([
    { games: 0, score: NaN, se: NaN },
    { games: 1, score: 1, se: NaN },
  ]);
  expect(contrasts(curves, { groups: ["FM+MF"], baseline: "MM" })).toMatchObject([
    { value: NaN },
    { value: NaN, se: NaN },
  ]);
});

/** pandas' qcut by its definition: linear quantiles of the sorted levels, bands closed on the right. */
function placeOf(rows, quantiles) {
  const sorted = rows.map(([, white, black]) => (white + black) / 2).sort((a, b) => a - b);
  const edge = (step) => {
    const position = ((sorted.length - 1) * step) / quantiles;
    return (
      sorted[Math.floor(position)] +
      (position % 1) * (sorted[Math.ceil(position)] - sorted[Math.floor(position)])
    );
  };
  const edges = Array.from({ length: quantiles }, (_, step) => edge(step + 1));
  return ([, white, black]) => quantiles - edges.findIndex((high) => (white + black) / 2 <= high);
}

test("curves match a game-by-game calculation, also where ties empty a quantile", () => {
  const samples = fc.oneof(someGames(), someGames(2));
  fc.assert(
    fc.property(
      samples,
      fc.integer({ min: 20, max: 700 }),
      fc.integer({ min: 1, max: 7 }),
      (rows, binWidth, quantiles) => {
        const place = placeOf(rows, quantiles);
        for (const point of scoreCurves(gamesOf(rows), { binWidth, by: "level", quantiles })) {
          const inside = (row) =>
            row[1] - row[2] > point.diffLow &&
            row[1] - row[2] <= point.diffHigh &&
            place(row) === parseInt(point.group);
          const scores = rows.filter(inside).map((row) => row[3]);
          expect(point.games).toBe(scores.length);
          if (scores.length < 2) continue;
          const mean = scores.reduce((a, b) => a + b) / scores.length;
          expectNear(point.score, mean, 1e-12);
          expectNear(
            point.sd ** 2,
            scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / (scores.length - 1),
            1e-12,
          );
        }
      },
    ),
  );
});

test("widening counts gives what counting the games gives, in the same order", () => {
  fc.assert(
    fc.property(someGames(800, 150), fc.constantFrom(25, 50, 125), (rows, binWidth) => {
      const fine = count(gamesOf(rows), { levels: 10 });
      fc.pre(new Set(fine.map((row) => row.levelHigh)).size === 10);
      expect(count(fine, { binWidth, levels: 5 })).toEqual(
        count(gamesOf(rows), { binWidth, levels: 5 }),
      );
    }),
  );
});

test("fixed bands of level are not passed off as quintiles", () => {
  const rows = [50, 200, 400, 200, 50].map((wins, band) => ({
    pair: "MM",
    diffLow: 0,
    diffHigh: 25,
    levelLow: 100 * band,
    levelHigh: 100 * band + 100,
    wins,
    draws: 0,
    losses: 0,
  }));
  expect(() => count(rows, { levels: 5 })).toThrow(/can give only 1\./);
});

test("a contrast pairs bins by their edges, whichever a reader has filtered out", () => {
  const games = gamesOf([
    ["MM", 1900, 2000, 0],
    ["MM", 2100, 2000, 0.5],
    ["FF", 2100, 2000, 1],
  ]);
  const curves = scoreCurves(games, { binWidth: 625, by: "pair" }).filter((point) => point.games);
  expect(contrasts(curves, { groups: ["FF"], baseline: "MM" }).map(({ value }) => value)).toEqual([
    NaN,
    0.5,
  ]);
});

test("curves hold the games counted one by one, whichever kind was asked for before", () => {
  const kinds = [{}, { by: "pair" }, { by: "level" }, { by: "level", quantiles: 3 }];
  fc.assert(
    fc.property(someGames(600), fc.shuffledSubarray(kinds), (rows, earlier) => {
      const games = gamesOf(rows);
      const curve = (sample, kind) => scoreCurves(sample, { binWidth: 125, ...kind });
      for (const kind of earlier) expect(curve(games, kind)).toEqual(curve(gamesOf(rows), kind));
      for (const { diffLow, diffHigh, games: found } of curve(games, {})) {
        const inBin = ([, white, black]) => white - black > diffLow && white - black <= diffHigh;
        expect(found).toBe(rows.filter(inBin).length);
      }
    }),
  );
});

test("many games, whose curves are cached, give the curves of their counts in any order", () => {
  const games = simulateGames({ seed: 1, games: 200_000 });
  for (const kind of [{ by: "level", quantiles: 3 }, {}, { by: "level" }, { by: "pair" }]) {
    const counts = count(games, { binWidth: 125, levels: kind.quantiles ?? 5 });
    const options = { binWidth: 125, ...kind };
    expect(scoreCurves(games, options)).toEqual(scoreCurves(counts, options));
  }
});
