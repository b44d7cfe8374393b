import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  count,
  multiverse,
  select,
  simulateGames,
  subgroups,
  womansView,
} from "../../../../lib/chess";
import { toCsv } from "../../../../workbench/cells/csv";
import { readGames } from "../../../../workbench/read/chess/games";
import { expected, expectNear, REAL, ROOT } from "../../../helpers";
import { gamesOf, someGames } from "../games";

const read = async (...path) => (await readGames([join(...path)])).sample;
const byShare = await read(ROOT, "data/twic-by-share.csv.gz");
const byYear = await read(ROOT, "data/twic-by-year.csv.gz");
const games = REAL && (await read(REAL, "games-events.csv.gz"));
const ages = [0, 12, 15, 18, 21, 25, 30, 40, 50, 60, 120];

for (const [name, sampleFor] of Object.entries({
  "the shipped counts": (by) => (by === "year" ? byYear : byShare),
  "the real games": () => games,
})) {
  describe.skipIf(!sampleFor())(`${name} match pandas`, () => {
    test.each(["none", "share", "herAge", "year"])("split by %s", (by) => {
      const wanted = expected("games-subgroups.csv").filter((row) => row.by === by);
      const edges = [wanted[0].low, ...wanted.map(({ high }) => high)];
      const ours =
        by === "none"
          ? [womansView(sampleFor(by), { ages })]
          : subgroups(sampleFor(by), { by, edges, ages });
      for (const row of wanted) {
        const own = ours.find(({ to }) => to === (row.high || undefined));
        for (const column of [
          "games",
          "effect",
          "se",
          ...(sampleFor() === games ? ["seClustered"] : []),
        ])
          expectNear(own[column], row[column], 1e-9, `${row.high} ${column}`);
      }
      const accounted = ours.map(
        (row) => row.games + row.outOfRange + row.ageUnknown + row.unmatched,
      );
      expect(accounted.reduce((sum, each) => sum + each)).toBe(63_766);
    });
  });
}

test.skipIf(!REAL).each([
  ["twic-by-share.csv.gz", { shares: true }],
  ["twic-by-year.csv.gz", { years: [2011, 2013, 2015, 2017] }],
])("%s is what tally makes of the real games", (name, bands) => {
  const stored = gunzipSync(readFileSync(join(ROOT, "data", name))).toString();
  expect(toCsv(count(games, { ages, ...bands })) === stored).toBe(true);
});

test("a case worked by hand: every group is held against all the men's games", () => {
  // Men score 0.5 as White. She wins at the low level, and draws and loses at the high one.
  const sample = gamesOf([
    ["MM", 2010, 2000, 1],
    ["MM", 2020, 2000, 0],
    ["FM", 1510, 1500, 1],
    ["FM", 2510, 2500, 0.5],
    ["MF", 2510, 2500, 1],
  ]);
  expect(subgroups(sample, { by: "level", edges: [2000], level: false })).toMatchObject([
    { group: "up to 2000", from: 0, to: 2000, games: 1, effect: 0.5, low: NaN },
    { group: "over 2000", games: 2, effect: -0.25, low: NaN },
  ]);
  expect(
    subgroups(sample, { by: (game) => (game.level > 2000 ? game.pair : null), level: false }),
  ).toMatchObject([
    { group: "FM", effect: 0 },
    { group: "MF", effect: -0.5 },
    { group: "unknown", effect: 0.5 },
  ]);
});

test("the groups' effects average to the whole, and counts give the same as games", () => {
  fc.assert(
    fc.property(someGames(200, 50), fc.integer({ min: -4, max: 4 }), (rows, band) => {
      const sample = gamesOf(rows);
      const by = (game) => game.diff > 25 * band;
      const parts = subgroups(sample, { by });
      const whole = womansView(sample);
      expect(subgroups(count(sample), { by })).toEqual(parts);
      const gain = parts.reduce((sum, { games, effect }) => sum + (games && games * effect), 0);
      expectNear(gain, whole.games && whole.games * whole.effect, 1e-9);
    }),
  );
});

test("edges that counts lack, and variables that a sample lacks, are errors that say what works", () => {
  expect(() => womansView(byShare, { ages: [20] })).toThrow(/edge at 20.*0, 12, 15, 18, 21/);
  const shares = /share \(0.1, 0.2\] cannot be divided: the edges that work are 0.05, 0.1, 0.2\./;
  expect(() => subgroups(byShare, { by: "share", edges: [0.15] })).toThrow(shares);
  expect(() => womansView(byShare, { also: { by: "share", edges: [0.15] } })).toThrow(shares);
  expect(() => subgroups(byShare, { by: "herAge", edges: [20] })).toThrow(
    /edges that work are 12, 15, 18, 21, 25, 30, 40, 50, 60\./,
  );
  expect(() => subgroups(byShare, { by: "year" })).toThrow(/tallied .*option "years"/);
  expect(() => subgroups(byShare, { by: "age" })).toThrow(/by must be "herAge"/);
  expect(() => womansView(byShare, { ages: [30, 15] })).toThrow(/rising list/);
  const simulated = simulateGames({ seed: 1, games: 5000 });
  expect(() => subgroups(simulated, { by: "share", edges: [0.1] })).toThrow(
    /events, ids and sexes/,
  );
  expect(() => subgroups(simulated, { by: (game) => game.whiteRating })).toThrow(/over 200/);
});

test("a function is asked once for each mixed game, though its reading adds to the match", () => {
  const sample = simulateGames({ seed: 1, games: 20_000 });
  const isOlder = (game) => game.herAge > 20 && game.level > 2000;
  let asked = 0;
  const groups = subgroups(sample, { by: (game) => ++asked && isOlder(game) });
  expect(asked).toBe(select(sample, (game) => game.mixed).size);
  expect(groups).toEqual(subgroups(sample, { by: isOlder, ages: true, level: true }));
});

test("the multiverse tries the bands of age that the data allow", () => {
  const sample = simulateGames({ seed: 1, games: 3000 });
  const tried = (own) =>
    [...new Set(multiverse(own, { ageBands: true }).map(({ ageBands }) => ageBands))].sort(
      (a, b) => a - b,
    );
  expect(tried(sample)).toEqual([0, 4, 5, 10]);
  expect(tried(count(sample, { ages: true }))).toEqual([0, 4, 5]);
  expect(tried(count(sample, { ages: [25, 45] }))).toEqual([0, 3]);
  const usual = { bandWidth: 25, level: false, colour: "both", ageBands: 10 };
  expect(multiverse(sample, { ageBands: true })).toContainEqual(
    expect.objectContaining({ ...usual, ...womansView(sample, { ages }) }),
  );
});

test("the dial of scarcity plants what it says, and at 0 leaves the games as they were", () => {
  const options = { seed: 1, games: 1_000_000 };
  const plain = simulateGames(options);
  const none = simulateGames({ ...options, scarcity: 0 });
  for (const column of ["whiteRating", "blackRating", "outcome"])
    expect(Buffer.from(none[column].buffer).equals(Buffer.from(plain[column].buffer))).toBe(true);
  // Shares of 1% to 15% average 8%, and those of 16% to 30% average 23%.
  const halves = subgroups(simulateGames({ ...options, scarcity: -0.06 }), {
    by: "share",
    edges: [0.15],
  });
  [8, 23].forEach((share, at) =>
    expectNear(halves[at].effect, -0.06 * (1 - share / 30), 4 * halves[at].se),
  );
});
