import fc from "fast-check";
import { expect, test } from "vitest";
import { count, multiverse, simulateGames, womansView } from "../../../../lib/chess";
import { expectNear } from "../../../helpers";
import { gamesOf, someGames } from "../games";

const swap = (pair) => ({ FM: "MF", MF: "FM" })[pair] ?? pair;

test("a case worked by hand", () => {
  // Men score 0.75 as White here. She gains 0.25 as White and 0.75 as Black; one game has no match.
  // Each game is there 100 times, so that there are enough for an error.
  const view = womansView(
    gamesOf(
      [
        ["MM", 2010, 2000, 1],
        ["MM", 2020, 2000, 0.5],
        ["FM", 2005, 2000, 1],
        ["MF", 2001, 2000, 0],
        ["FM", 2100, 2000, 1],
        ["FM", 2900, 2000, 1],
      ].flatMap((row) => Array(100).fill(row)),
    ),
  );
  expect(view).toMatchObject({
    games: 200,
    effect: 0.5,
    unmatched: 100,
    outOfRange: 100,
    errors: "plain",
  });
  expectNear(view.se, Math.hypot(0.125, 0.125) / 10, 1e-12);
});

test("swapping the sexes' labels in the mixed games flips the sign", () => {
  fc.assert(
    fc.property(someGames(60, 60), (few) => {
      const rows = Array(5).fill(few).flat();
      const [before, after] = [rows, rows.map(([pair, ...rest]) => [swap(pair), ...rest])].map(
        (each) => womansView(gamesOf(each)),
      );
      fc.pre(before.errors !== "none");
      expectNear(after.effect, -before.effect, 1e-12);
      expectNear(after.se, before.se, 1e-12);
    }),
  );
});

test("games and their counts give the same view", () => {
  fc.assert(
    fc.property(someGames(200), (rows) => {
      expect(womansView(count(gamesOf(rows)))).toEqual(womansView(gamesOf(rows)));
    }),
  );
});

test("clustering changes nothing when nobody plays twice, and is not claimed for a few women", () => {
  const games = simulateGames({ seed: 1, games: 5000 });
  const ids = (number) => ({
    white: Uint32Array.from(games.outcome, (_, game) => number(2 * game)),
    black: Uint32Array.from(games.outcome, (_, game) => number(2 * game + 1)),
  });
  const view = womansView({ ...games, ids: ids((seat) => seat + 1) });
  expectNear(view.seClustered, view.se, 1e-12);
  expect(womansView({ ...games, ids: ids((seat) => (seat % 20) + 1) })).toMatchObject({
    errors: "none",
    seClustered: NaN,
  });
});

test("Elo points recover a shift planted on an exact logistic curve", () => {
  const rows = ["MM", "FM", "MF"].flatMap((pair, index) =>
    Array.from({ length: 50 }, (_, band) => {
      const diffLow = 25 * band - 625;
      const wins = Math.round(1e7 / (1 + 10 ** (-(diffLow + 13 + 30 + [0, -40, 40][index]) / 400)));
      return { pair, diffLow, diffHigh: diffLow + 25, wins, draws: 0, losses: 1e7 - wins };
    }),
  );
  expectNear(womansView(rows).elo, -40, 0.01);
});

test("games of unknown age are reported, not guessed", () => {
  const rows = [
    ["MM", 2010, 2000, 1],
    ["MM", 2020, 2000, 0],
    ["FM", 2005, 2000, 1],
    ["FM", 2005, 2000, 0],
  ];
  const ages = { white: Uint8Array.of(25, 25, 25, 0), black: Uint8Array.of(40, 40, 40, 40) };
  expect(womansView({ ...gamesOf(rows), ages }, { ages: true })).toMatchObject({
    games: 1,
    effect: 0.5,
    ageUnknown: 1,
  });
});

test("the multiverse has every choice that the data allow, and marks wide bands", () => {
  const games = simulateGames({ seed: 1, games: 3000 });
  expect(multiverse(games)).toHaveLength(4 * 2 * 2 * 3);
  const coarse = multiverse(count(games, { binWidth: 50 }));
  expect(
    new Set(
      coarse.map(({ bandWidth, wide, ages, level }) => [bandWidth, wide, ages, level].join()),
    ),
  ).toEqual(new Set(["50,false,false,false", "250,true,false,false"]));
});

test("clustered errors, worked by hand from the formula in docs/methods.md", () => {
  // Men 1 and 2 win one game each as White, so m = 1/2. Each of 30 women has White twice against a
  // man of her own: 15 win both games and 15 lose both. The effect is 0.
  const rows = [
    ["MM", 2010, 2000, 1, 1, 2],
    ["MM", 2010, 2000, 0, 3, 1],
    ...Array.from({ length: 60 }, (_, game) => {
      const woman = game >> 1;
      return ["FM", 2010, 2000, Number(woman < 15), 100 + woman, 200 + woman];
    }),
  ];
  // That is too few for an error, so we take 100 copies with new players, which divides it by 10.
  const copies = (some) =>
    gamesOf(
      Array.from({ length: 100 }, (_, copy) =>
        some.map((row) => [...row.slice(0, 4), ...row.slice(4).map((id) => id && id + 300 * copy)]),
      ).flat(),
    );
  // In one copy, psi is ±1/120 in a mixed game, and -60 (±1/2) / (2 x 60) = ∓1/4 in the men's two games.
  const view = womansView(copies(rows));
  expectNear(10 * view.se, Math.sqrt(60 / 120 ** 2 + 2 / 4 ** 2), 1e-12);
  // Players: 60 have ±2/120, man 1 has 0, and men 2 and 3 have ∓1/4. Pairs: 30 have ±2/120, two ∓1/4.
  const players = 60 / 60 ** 2 + 2 / 4 ** 2;
  const pairs = 30 / 60 ** 2 + 2 / 4 ** 2;
  expectNear(10 * view.seClustered, Math.sqrt(players - pairs), 1e-12);
  expect(view.errors).toBe("clustered by player");
  expectNear(10 * view.high, 1.96 * Math.sqrt(1 / 120), 1e-12);

  // With no ids for the women's opponents, each is seen once: 60 players and 60 pairs of ±1/120.
  const strangers = rows.map((row) => (row[0] === "FM" ? [...row.slice(0, 5), 0] : row));
  expectNear(10 * womansView(copies(strangers)).seClustered, Math.sqrt(30 / 60 ** 2), 1e-12);
});
