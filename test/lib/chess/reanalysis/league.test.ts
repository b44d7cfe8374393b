import { expect, test } from "vitest";
import { summarise } from "../../../../lib/basics/statistics";
import { count, gameRows, simulateLeague, subgroups, womansView } from "../../../../lib/chess";
import { expected, expectNear } from "../../../helpers";

const WORLDS = { neither: {}, handicap: { handicap: 25 }, slower: { slower: 3 } };
const GAPS = {
  "gap 150, K 20": { gap: 150 },
  "gap 150, K 40": { gap: 150, k: 40 },
  "no gap, K 40": { k: 40 },
};
const REFERENCES = [...expected("league.csv"), ...expected("league-gap.csv")];
const SEEDS = 20;

// Both means are over 20 seeds. Of 144 comparisons, one passes 3.5 standard errors in under 1 run of 5.
test.each(Object.entries({ ...WORLDS, ...GAPS }))(
  "the means over seeds agree with the reference: %s",
  (world, dials) => {
    const leagues = Array.from({ length: SEEDS }, (_, seed) => {
      const league = simulateLeague({ seed, ...dials });
      const views = subgroups(count(league, { years: true }), { by: "year", also: { by: "year" } });
      return { effects: views.map(({ effect }) => effect), overrated: league.overrated };
    });
    const references = REFERENCES.filter((row) => row.world === world);
    expect(references).toHaveLength(12);
    for (const { year, effect, sdOverSeeds, ratingError } of references) {
      const effects = summarise(leagues.map(({ effects }) => effects[year - 1]));
      const se = Math.hypot(effects.sd, sdOverSeeds) / Math.sqrt(SEEDS);
      expectNear(effects.average, effect, 3.5 * se, `year ${year}`);
      // The reference has no deviation for this, so ours stands in.
      const overrated = summarise(leagues.map(({ overrated }) => overrated[year - 1]));
      expectNear(
        overrated.average,
        ratingError,
        3.5 * overrated.sd * Math.sqrt(2 / SEEDS),
        `year ${year}`,
      );
    }
  },
);

test("everyone plays once a round, and a rating moves by Elo's rule", () => {
  const games = gameRows(simulateLeague({ seed: 1, players: 20, years: 1 }));
  expect(games).toHaveLength(30 * 10);
  const [first, second] = [games.slice(0, 10), games.slice(10, 20)];
  const ratings = new Map(
    second.flatMap((game) => [
      [game.whiteId, game.whiteRating],
      [game.blackId, game.blackRating],
    ]),
  );
  expect(ratings.size).toBe(20);
  for (const { whiteId, whiteRating, blackRating, score } of first) {
    const gain = 20 * (score - 1 / (1 + 10 ** ((blackRating - whiteRating) / 400)));
    // Both ratings were rounded.
    expectNear(ratings.get(whiteId), whiteRating + gain, 1.05);
  }
});

test.each(["handicap", "slower"])("next year's change removes much of the deficit: %s", (world) => {
  const league = simulateLeague({ seed: 1, ...WORLDS[world] });
  const by = (game) => game.whiteNextChange - game.blackNextChange;
  const controlled = womansView(league, { also: { by, edges: [-75, -25, 0, 25, 75] } });
  const left = controlled.effect / womansView(league).effect;
  // A separate program's league left 0.4 and 0.33 of it.
  expectNear(left, 0.37, 0.15);
});

test.each([
  [{ players: 3 }, /players/],
  [{ players: 1e9 }, /players/],
  [{ handicap: "25" }, /handicap/],
  [{ k: -1 }, /k must/],
  [{ handycap: 25 }, /handicap/],
])("%o is refused", (options, message) => {
  expect(() => simulateLeague({ seed: 1, ...options })).toThrow(message);
});
