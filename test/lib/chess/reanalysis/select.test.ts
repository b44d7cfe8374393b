import fc from "fast-check";
import { expect, test } from "vitest";
import {
  count,
  gameRows,
  gamesByPair,
  recast,
  select,
  simulateGames,
  womansView,
} from "../../../../lib/chess";
import { gamesOf, someGames } from "../games";

const simulated = simulateGames({ seed: 1, games: 4000, scarcity: 0 });
const games = {
  ...simulated,
  years: Uint16Array.from(simulated.outcome, (_, game) => (game % 7 ? 2010 + (game % 7) : 0)),
  ids: {
    white: Uint32Array.from(simulated.outcome, (_, game) => 1 + (game % 301)),
    black: Uint32Array.from(simulated.outcome, (_, game) => 400 + (game % 299)),
  },
};
const bands = { ages: true, years: true, shares: true };
const counts = count(games, bands);

test("selecting everything changes nothing", () => {
  expect({ ...select(games, () => true), truth: games.truth, whole: undefined }).toEqual(games);
  expect(select(counts, () => true)).toEqual(counts);
  expect(select(counts, ({ score }) => score >= 0)).toEqual(counts);
  expect(womansView(select(games, () => true))).toEqual(womansView(games));
});

test("a selection is the rows that a filter keeps, with their ids and shares", () => {
  const keep = ({ year, whiteRating, score }) => year > 2013 && whiteRating > 2000 && score < 1;
  expect(gameRows(select(games, keep))).toEqual(gameRows(games).filter(keep));
  expect(womansView(select(games, ({ year }) => year > 2011)).errors).toBe("clustered by player");
});

test("a game reads as its row says", () => {
  const seen = [];
  const ages = { white: Uint8Array.of(40, 0), black: Uint8Array.of(20, 30) };
  const two = gamesOf([
    ["MF", 2100, 2001, 0],
    ["?", 1500, 1500, 0.5],
  ]);
  const names = "diff level woman mixed herAge hisAge herLead herScore whiteSex blackSex whiteAge";
  select({ ...two, ages }, (game) => seen.push(names.split(" ").map((name) => game[name])));
  expect(seen).toEqual([
    [99, 2050.5, -1, 1, 20, 40, -99, 1, "M", "F", 40],
    [0, 1500, NaN, NaN, NaN, NaN, NaN, NaN, "?", "?", NaN],
  ]);
});

test.each([
  (game) => game.herAge > 20 && game.hisAge <= 30,
  (game) => game.share <= 0.1 || game.year === 2012,
  (game) => game.score === 1 && game.diff > -50,
  (game) => game.herScore > 0,
  (game) => game.diff <= 625 && game.whiteAge + game.blackAge > 0 && game.year > 2011,
])("whole bands can be selected from counts: %s", (keep) => {
  expect(select(counts, keep)).toEqual(count(select(games, keep), bands));
});

test.each([
  [(game) => game.diff >= 0, /whole bands.*diff \(-25, 0\].*edges that work are .*-25, 0, 25/],
  [
    (game) => game.whiteAge === 25 && game.blackAge === 26,
    /whiteAge \(20, 30\].*blackAge \(20, 30\]/,
  ],
  [(game) => game.whiteAge > game.blackAge, /whole bands/],
  [(game) => game.share < 0.05, /share \(0, 0.05\]/],
  [(game) => game.share > 0, /share \(0, 0.05\]/],
  [(game) => game.whiteRating > 2000, /do not hold whiteRating/],
  [(game) => game.level > 2000, /no levels.*option "levels"/],
  [(game) => game.wElo, /no field "wElo"/],
  [() => {}, /gave no answer/],
])("anything finer is an error: %s", (keep, message) => {
  expect(() => select(counts, keep)).toThrow(message);
});

test("a test that catches errors of its own is judged on counts as any other", () => {
  const keep = (game) => {
    try {
      return game.diff > 0 && game.score > 0;
    } catch {
      return false;
    }
  };
  expect(select(counts, keep)).toEqual(count(select(games, keep), bands));
});

test("on counts, a test of the difference is either exact or refused", () => {
  fc.assert(
    fc.property(
      someGames(100),
      fc.integer({ min: -60, max: 60 }),
      fc.nat(50),
      (rows, from, width) => {
        const keep = ({ diff }) => diff > from && diff <= from + width;
        let selected;
        try {
          selected = select(count(gamesOf(rows), { binWidth: 5 }), keep);
        } catch (error) {
          expect([error.name, from % 5 !== 0 || width % 5 !== 0]).toEqual(["InputError", true]);
          return;
        }
        const wanted = rows.filter(([, white, black]) => keep({ diff: white - black }));
        expect(gamesByPair(selected)).toEqual(gamesByPair(gamesOf(wanted)));
      },
    ),
  );
});

test("reading what no game has is an error, not an empty selection", () => {
  expect(() => select(gamesOf([["MM", 2000, 2000, 1]]), ({ year }) => year > 2000)).toThrow(
    /years were asked for.*dates/,
  );
});

test("recast games keep their clustered errors, and agree with recast counts", () => {
  const old = (game) => (game.pair !== "MM" ? "?" : game.whiteAge > 30 ? "FM" : "MM");
  const [ofGames, ofCounts] = [games, counts].map((sample) => womansView(recast(sample, old)));
  expect(ofGames.games).toBeGreaterThan(1000);
  expect([ofGames.effect, ofGames.se]).toEqual([ofCounts.effect, ofCounts.se]);
  expect(ofGames.errors).toBe("clustered by player");
  expect(() => recast(games, () => "F")).toThrow(/A new pair must be/);
});

test("counts can be widened to any of their own edges, in any band", () => {
  const wider = { binWidth: 50, ages: [20, 50], years: [2012], shares: [0.1] };
  expect(count(counts, wider)).toEqual(count(games, wider));
  // So many possible cells that only those with games get a place.
  const finest = count(games, {
    ...bands,
    binWidth: 1,
    ages: Array.from({ length: 121 }, (_, age) => age),
  });
  expect(count(finest, { ...bands, ages: [15, 20, 30, 50] })).toEqual(counts);
});
