import seedrandom from "seedrandom";
import { beforeEach, expect, test, vi } from "vitest";
import {
  count,
  multiverse,
  regress,
  subgroups,
  womansCurve,
  womansView,
} from "../../../../lib/chess";
import { Support } from "../../../../lib/chess/reanalysis/support";
import { expectNear } from "../../../helpers";
import { gamesOf } from "../games";

const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
beforeEach(() => void warn.mockClear());
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const terms = ({ woman }) => ({ woman });
const NONE = { se: NaN, seClustered: NaN, low: NaN, high: NaN, errors: "none" };

/** Gives games in which sex has no effect, but ratings misjudge each woman by a little. */
function nullGames(seed, { women, each, men = 600, chance = 0.5 }) {
  const random = seedrandom.alea(seed);
  let players = women;
  const result = (expected) => Number(random() < expected);
  const hers = times(women, (woman) => {
    const own = chance + (random() - 0.5) * Math.min(chance, 1 - chance);
    return times(each, () => ["FM", 2000, 2000, result(own), woman + 1, ++players]);
  });
  const theirs = times(men, () => ["MM", 2000, 2000, result(chance), ++players, ++players]);
  return gamesOf([...theirs, ...hers.flat()]);
}

test.each([
  ["games between different players", (game) => [2 * game + 1, 2 * game + 2], 12],
  ["games with no ids", () => [0, 0], 12],
  ["one player's games", (game) => [1, game + 2], 1],
  [
    "three players' games, in both colours",
    (game) => (game < 6 ? [1 + (game % 3), game + 9] : [game + 9, 1 + (game % 3)]),
    3,
  ],
])("the effective number of twelve %s", (_, players, wanted) => {
  const [white, black] = [0, 1].map((colour) => times(12, (game) => players(game)[colour]));
  const support = new Support(30);
  for (let game = 0; game < 12; game++) {
    support.addGames(0.7, 0.25);
    support.addPlayers({ white, black }, game, 0.7);
  }
  expectNear(support.effective, wanted, 1e-9);
});

test.each(["score", "ordered", "draw"])(
  "a term on one game in 6,000 has no p, by %s",
  (outcome) => {
    // Its one draw is fitted exactly, so its residual is 0. For a draw's odds it needs a second game.
    const rows = times(6000, (game) => ["MM", 2000, 2000, (game % 3) / 2]);
    const odd = (outcome === "draw" ? [0.5, 1] : [0.5]).map((score) => ["MM", 2100, 2000, score]);
    const [rare, usual] = regress(gamesOf([...rows, ...odd]), {
      outcome,
      terms: ({ diff }) => ({ rare: diff > 0 }),
    }).reverse();
    expect(rare).toMatchObject({ term: "rare", ...NONE, p: NaN });
    expect(usual.se).toBeGreaterThan(0);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('no interval or p for "rare":')]]);
  },
);

test("many games by three women give no interval anywhere, and each warning says for what", () => {
  const games = nullGames("three", { women: 3, each: 200 });
  const [constant, ...hers] = regress(games, { terms });
  expect(constant.errors).toBe("clustered by player");
  const rows = [
    ...hers,
    womansView(games),
    ...subgroups(games, { by: () => "all" }),
    ...womansCurve(games, { binWidth: 125 }),
    ...multiverse(games),
  ];
  for (const row of rows) expect(row).toMatchObject(NONE);
  expect(warn.mock.calls.join()).toMatch(
    /"woman", "woman's effect"[^]*woman's view[^]*group "all"[^]*bin at [^]*of the 24 matchings/,
  );
});

test("counts give no interval on few games, a thin baseline, or results that are nearly certain", () => {
  const errors = (world) => womansView(count(nullGames("counts", { each: 1, ...world }))).errors;
  expect(errors({ women: 60 })).toBe("plain");
  expect(errors({ women: 11 })).toBe("none");
  expect(errors({ women: 600, men: 10 })).toBe("none");
  expect(errors({ women: 60, chance: 0.97 })).toBe("none");
});

// With 100 men's games, all the games together count as over 30: 34 for 23 single games by women.
test.each([1, 2])("men's games do not make up for under 30 women with %i games each", (each) => {
  const errors = (women) => {
    const games = nullGames("few women", { women, each, men: 100 });
    const rows = [womansView(games), ...regress(games, { terms }).slice(1)];
    return rows.map((row) => row.errors);
  };
  expect(errors(23)).toEqual(["none", "none", "none"]);
  expect(errors(40)).not.toContain("none");
});

test("nor do they in counts", () => {
  const counts = count(nullGames("few women", { women: 23, each: 1, men: 100 }));
  expect(womansView(counts)).toMatchObject({ games: 23, ...NONE });
});

// Every 31st game is one of 200 by different women. One woman plays 500 of the 700 mixed games.
test("whether a term has an interval does not depend on the order of the games", () => {
  let players = 1;
  const game = (pair, at, white = ++players) => [pair, 2000, 2000, at % 2, white, ++players];
  const rows = times(31 * 200, (at) =>
    at % 31 === 0 ? game("FM", at) : at <= 516 ? game("FM", at, 1) : game("MM", at),
  );
  const errors = (own) => regress(gamesOf(own), { terms }).map((row) => row.errors);
  expect(errors(rows).slice(1)).toEqual(["none", "none"]);
  expect(errors([...rows.slice(1), rows[0]])).toEqual(errors(rows));
});

// At a true rate of 6%, 1,000 studies reach 8% about once in 150 seeds.
test("just above the threshold, under 8% of null studies are significant", () => {
  const studies = times(1000, (study) => {
    const games = nullGames(`null ${study}`, { women: 33, each: 3, men: 400 });
    return [...regress(games, { terms }).slice(1), womansView(games)];
  });
  for (const at of [0, 1, 2]) {
    const rows = studies.map((study) => study[at]);
    expect(rows.filter(({ errors }) => errors === "none")).toHaveLength(0);
    expect(rows.filter(({ low, high }) => low > 0 || high < 0).length).toBeLessThan(80);
  }
});
