import fc from "fast-check";
import seedrandom from "seedrandom";
import { describe, expect, test } from "vitest";
import { pValue } from "../../../../lib/basics/statistics";
import { ageSplines, count, regress, select, simulateGames } from "../../../../lib/chess";
import { fit } from "../../../../lib/chess/reanalysis/logit";
import { designOf } from "../../../../lib/chess/reanalysis/terms";
import { csv, expected, expectNear, ROOT } from "../../../helpers";
import { gamesOf, someGames } from "../games";

const times = (count, row) => Array.from({ length: count }, () => row);
const logit = (chance) => Math.log(chance / (1 - chance));
const ratings = ({ diff, level, woman }) => {
  const d = diff / 400;
  const L = (level - 2200) / 400;
  return { d, "d^3": d ** 3, L, "d*L": d * L, woman };
};

describe("the stored estimates", () => {
  const stored = csv(ROOT, "data/twic-regressions.csv");

  test("match statsmodels, errors included", () => {
    const wanted = expected("games-regressions.csv");
    expect(stored.filter(({ unit }) => unit === "log-odds")).toHaveLength(wanted.length);
    for (const row of wanted) {
      const own = stored.find((each) =>
        ["model", "outcome", "term"].every((name) => each[name] === row[name]),
      );
      for (const column of ["games", "estimate", "se", "seClustered"])
        expectNear(own[column], row[column], 1e-7, `${row.model} ${row.term} ${column}`);
    }
  });
});

describe("a table of two groups, worked by hand", () => {
  // Of every ten games as White, men win 6, draw 2 and lose 2. Women win 2, draw 4 and lose 4.
  const results = (pair, ...counts) =>
    counts.flatMap((each, at) => times(10 * each, [pair, 2000, 2000, 1 - at / 2]));
  const games = gamesOf([...results("MM", 6, 2, 2), ...results("FM", 2, 4, 4)]);

  test("gives the log-odds of the mean scores, and their difference in points", () => {
    const [constant, woman, effect] = regress(games, { terms: ({ woman }) => ({ woman }) });
    expectNear(constant.estimate, logit(0.7), 1e-9);
    expectNear(woman.estimate, logit(0.4) - logit(0.7), 1e-9);
    // The scores' variances are 0.16 and 0.14, in 100 games each.
    expectNear(woman.se, Math.sqrt(0.0016 / 0.21 ** 2 + 0.0014 / 0.24 ** 2), 1e-6);
    expect(effect).toMatchObject({
      term: "woman's effect",
      unit: "points a game",
      games: 100,
      errors: "plain",
    });
    expectNear(effect.estimate, -0.3, 1e-9);
    expectNear(effect.se, Math.sqrt(0.0016 + 0.0014), 1e-6);
    expectNear(effect.high, -0.3 + 1.96 * effect.se, 1e-9);
  });

  test("gives the change in the chance of a draw", () => {
    const rows = regress(games, { outcome: "draw", terms: ({ mixed }) => ({ mixed }) });
    expectNear(rows[1].estimate, logit(0.4) - logit(0.2), 1e-9);
    expect(rows[2]).toMatchObject({ unit: "chance of a draw", estimate: expect.closeTo(0.2, 9) });
  });

  test("gives an ordered logit that fits exactly where the odds are proportional", () => {
    // Cumulative odds of 1/4 and 1 for men, and of 1 and 4 for women.
    const ordered = gamesOf([...results("MM", 5, 3, 2), ...results("FM", 2, 3, 5)]);
    const rows = regress(ordered, { outcome: "ordered", terms: ({ woman }) => ({ woman }) });
    [Math.log(1 / 4), 0, -Math.log(4), 0.35 - 0.65].forEach((value, at) =>
      expectNear(rows[at].estimate, value, 1e-9),
    );
  });
});

test("p-values match R's pnorm, far into the tail", () => {
  const wanted = {
    0: 1,
    0.5: 0.617075077451974,
    1.999: 0.0456083538653178,
    2: 0.0455002638963584,
    8: 1.24419211485436e-15,
    20: 5.50724823721247e-89,
  };
  for (const [z, p] of Object.entries(wanted)) expectNear(pValue(-z) / p, 1, 1e-12, z);
});

test("seen from Black's side, the same games give the same slopes", () => {
  const turned = ([pair, white, black, score]) => [
    [...pair].reverse().join(""),
    black,
    white,
    1 - score,
  ];
  fc.assert(
    fc.property(someGames(400, 150), fc.constantFrom("score", "ordered"), (rows, outcome) => {
      const terms = ({ diff, woman }) => ({ d: diff / 400, woman });
      const [before, after] = [rows, rows.map(turned)].map((each) =>
        regress(gamesOf(each), { terms, outcome }).slice(-3),
      );
      before.forEach((row, at) => {
        expectNear(after[at].estimate, row.estimate, 1e-7);
        expectNear(after[at].se, row.se, 1e-5);
      });
    }),
  );
});

describe("over 300 seeded simulations, the interval holds the truth 92% to 98% of the time", () => {
  const coverage = (holds) =>
    Array.from({ length: 300 }, (_, study) => holds(study)).filter(Boolean).length / 300;

  test.each(["score", "ordered"])("for the simulator's effect in points, by %s", (outcome) => {
    const share = coverage((replicate) => {
      const games = simulateGames({ seed: 1, replicate, games: 10_000, effect: -0.03 });
      const { low, high } = regress(games, { terms: ratings, outcome }).at(-1);
      return low <= games.truth && games.truth <= high;
    });
    expectNear(share, 0.95, 0.03);
  });

  test("with clustered errors, where ratings misjudge each player and plain errors fail", () => {
    const studies = Array.from({ length: 300 }, (_, study) => {
      const random = seedrandom(`clustered ${study}`);
      const errors = Array.from({ length: 400 }, () => random() - 0.5);
      const rows = Array.from({ length: 6000 }, () => {
        const white = Math.floor(400 * random());
        const black = (white + 1 + Math.floor(399 * random())) % 400;
        const pair = [white, black].map((player) => (player < 100 ? "F" : "M")).join("");
        const chance = 1 / (1 + Math.exp(1.5 * (errors[black] - errors[white])));
        return [pair, 2000, 2000, Number(random() < chance), white + 1, black + 1];
      });
      return regress(gamesOf(rows), { terms: ({ woman }) => ({ woman }) })[1];
    });
    expectNear(
      coverage((at) => studies[at].low <= 0 && 0 <= studies[at].high),
      0.95,
      0.03,
    );
    expect(coverage((at) => Math.abs(studies[at].estimate) <= 1.96 * studies[at].se)).toBeLessThan(
      0.9,
    );
  });
});

describe("terms", () => {
  const games = simulateGames({ seed: 1, games: 3000 });

  test("the age splines follow their formula", () => {
    expect(ageSplines({ whiteAge: 45, blackAge: 25 }, [0, 30, 50, 120])).toEqual({
      age0: 2,
      age30: 1.5,
      age50: 0,
    });
  });

  test.each([
    ["below", (age) => age >= 18, [21, 25, 30, 40, 50, 60]],
    ["above", (age) => age <= 30, [12, 15, 18, 21, 25]],
    ["in a gap among", (age) => age <= 18 || age >= 40, [12, 15, 18, 21, 50, 60]],
  ])("a spline has no bend %s the players' ages", (_, keep, edges) => {
    const many = simulateGames({ seed: 1, games: 20_000 });
    const some = select(many, ({ whiteAge, blackAge }) => keep(whiteAge) && keep(blackAge));
    const fitted = (bends) =>
      regress(some, { terms: (game) => [ratings(game), ageSplines(game, bends)] });
    expect(fitted(undefined)).toEqual(fitted(edges));
  });

  test("a game with a missing term is left out, and counted", () => {
    const known = select(games, ({ whiteAge }) => whiteAge <= 30);
    const terms = ratings;
    const some = regress(games, {
      terms: (game) => ({ ...terms(game), ...(game.whiteAge > 30 && { d: NaN }) }),
    });
    expect(some[0]).toEqual({ ...regress(known, { terms })[0], leftOut: games.size - known.size });
  });

  test("a list of sets is the same as one set", () => {
    expect(regress(games, { terms: (game) => [[ratings(game)], ageSplines(game, [30])] })).toEqual(
      regress(games, { terms: (game) => ({ ...ratings(game), ...ageSplines(game, [30]) }) }),
    );
  });

  test.each([
    [
      (game) => ({ a: game.diff, w: game.woman, b: 2 * game.diff + 1 }),
      /"b" is collinear.*"constant", "a",/,
    ],
    [(game) => ({ d: game.diff, never: game.level > 3900 }), /"never" is collinear.*always 0/],
    [
      (game) => ({ d: game.diff, won: game.score === 1 && game.diff > 400 }),
      /separation: "won" tells/,
    ],
    [(game) => ({ d: game.diff, result: game.score - 0.5 }), /separation: "result" tells/],
    [(game) => ({ d: game.diff, age: game.wAge }), /no field "wAge"/],
    [(game) => ({ d: game.diff, age: NaN }), /"age" is always missing/],
    [(game) => ({ pair: [game.pair] }), /"pair" must be a finite number/],
    [(game) => ({ ratio: 1 / game.woman }), /"ratio" must be a finite number/],
    [(game) => ({ [game.pair]: 1 }), /is given for some games only/],
    [(game) => [ratings(game), { d: 1 }], /"d" is given twice/],
    [(game) => game.diff, /What terms gives must be an object/],
  ])("%s is an error that names the term", (terms, message) => {
    expect(() => regress(games, { terms })).toThrow(message);
  });

  test("so are the same faults in an ordered logit", () => {
    const ordered = (terms) => () => regress(games, { terms, outcome: "ordered" });
    expect(ordered(() => ({ one: 1 }))).toThrow(/"one" is collinear.*"cut1", "cut2"/);
    expect(ordered((game) => ({ won: game.score === 1 && game.diff > 400 }))).toThrow(
      /separation: "won"/,
    );
  });

  test("so is a fit that does not converge", () => {
    const design = designOf(games, ({ diff }) => ({ diff }), "score");
    expect(() => fit(design, new Float64Array(2), 2)).toThrow(/not converge.*"diff"/);
  });

  test("counts are refused", () => {
    expect(() => regress(count(games), { terms: ratings })).toThrow(/needs the games themselves/);
  });
});
