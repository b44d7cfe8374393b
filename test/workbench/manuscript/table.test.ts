// Expected cells are rounded by hand.
import fc from "fast-check";
import { expect, test } from "vitest";
import { chess } from "../../../workbench";
import { readableName, readableNameAmong } from "../../../workbench/figures/names";
import { latexText } from "../../../workbench/manuscript/latex";
import { printed } from "../../../workbench/manuscript/table";

const cellsOf = (rows, options = {}) =>
  Object.fromEntries(
    printed(rows, options).columns.map(({ header, cells }) => [
      header,
      cells.map((cell) => cell.replace(/[\u2002\u2007]/g, "_")),
    ]),
  );

test("an estimate shares a cell with its interval, though its error lies inside it too", () => {
  const row = {
    effect: 0.00405146,
    se: 0.00142,
    low: 0.00127,
    high: 0.00683,
    elo: 4.51,
    eloLow: 1.41,
    eloHigh: 7.62,
  };
  expect(cellsOf([row])).toEqual({
    "Effect (interval)": ["0.0041 (0.0013 to 0.0068)"],
    "Standard error": ["0.0014"],
    "Elo (interval)": ["4.5 (1.4 to 7.6)"],
  });
});

test("numbers line up, with real minus signs, and a gap is a dash", () => {
  const rows = [
    { meanScore: -13.67, low: -16.49, high: -10.84, diffLow: -125, diffHigh: 0 },
    { meanScore: 4.04, low: -0.01, high: 8.1, diffLow: 0, diffHigh: 125 },
    { meanScore: 2, low: NaN, high: NaN, diffLow: 125, diffHigh: NaN },
  ];
  expect(cellsOf(rows, { interval: "meanScore" })).toEqual({
    "Mean score (interval)": [
      "−13.7 (−16.5 to −10.8)",
      "4.0 ____(0.0 to 8.1)",
      "2.0 _____________(–)",
    ],
    "Difference from": ["−125", "0", "125"],
    "Difference to": ["0", "125", "–"],
  });
});

test("tiny p-values are a bound, and other tiny values a power of ten", () => {
  expect(cellsOf([1.3e-23, 0.00099, 0.001, 0.0432].map((p) => ({ p })))).toEqual({
    p: ["< .001", "< .001", ".001", ".043"],
  });
  expect(cellsOf([{ size: -1.3e-23 }])).toEqual({ Size: ["−1.3 × 10⁻²³"] });
});

test("columns can be chosen and named, and a misspelt one is refused", () => {
  expect(cellsOf([{ a: 1, b: "x" }], { columns: { b: "Bee" } })).toEqual({ Bee: ["x"] });
  expect(() => cellsOf([{ a: 1 }], { columns: { c: "See" } })).toThrow(
    /no column "c".*Choose from: a/,
  );
});

test("an interval goes with a name or a declared column, whatever the values", () => {
  const headers = (row, options) => Object.keys(cellsOf([{ ...row, low: 1, high: 3 }], options));
  expect(headers({ estimate: 1.2, median: 1.9 })).toEqual(["Estimate (interval)", "Median"]);
  expect(headers({ median: 2 })).toEqual(["Median", "Low", "High"]);
  expect(headers({ estimate: 2, effect: 2 })).toHaveLength(4);
  expect(headers({ estimate: 2, a: 9 }, { interval: "a" })).toEqual(["Estimate", "A (interval)"]);
  expect(headers({ effect: 2 }, { columns: ["effect", "low"] })).toEqual([
    "Effect",
    "Interval from",
  ]);
  expect(() => headers({ a: 2 }, { interval: "b" })).toThrow(/no column "b"/);
});

test("thousands are separated throughout a table, but never in ids or years", () => {
  const row = { fideId: 1000017, year: 2015, games: 62453, gamesPerYear: 1313 };
  const estimate = { estimate: 2500, low: 1500, high: 3500 };
  expect(Object.values(cellsOf([{ ...row, ...estimate }])).flat()).toEqual([
    "1000017",
    "2015",
    "62,453",
    "1,313",
    "2,500 (1,500 to 3,500)",
  ]);
  expect(cellsOf([{ fideId: 1000017, games: 1313 }]).Games).toEqual(["1313"]);
});

test("digits round every fraction, or the columns named", () => {
  const rows = [{ games: 12, share: -0.004, effect: 1.234, low: 1, high: 1.468, p: 0.0432 }];
  const cells = (digits) => Object.values(cellsOf(rows, { digits })).flat();
  expect(cells(1)).toEqual(["12", "0.0", "1.2 (1.0 to 1.5)", ".043"]);
  expect(cells({ games: 1, p: 2 })).toEqual(["12.0", "−0.0040", "1.23 (1.00 to 1.47)", ".04"]);
  expect(() => cells(-1)).toThrow(/digits must be a whole number/);
  expect(() => cells({ shares: 1 })).toThrow(/no column "shares"/);
});

test("the open end of a band never prints as 120 or 9999", () => {
  const games = chess.simulateGames({ seed: 1, games: 20_000 });
  const dated = { ...games, years: games.whiteRating.map((_, game) => 2012 + (game % 4)) };
  const byYear = cellsOf(chess.subgroups(dated, { by: "year", edges: [2012, 2014] }));
  expect(byYear.Group).toEqual(["up to 2012", "2013–2014", "after 2014"]);
  expect(byYear.To).toEqual(["2012", "2014", "no limit"]);
  const byAge = cellsOf(chess.subgroups(games, { by: "herAge", edges: [20] }));
  expect([byAge.Group, byAge.To]).toEqual([
    ["up to 20", "over 20"],
    ["20", "no limit"],
  ]);
  const counts = cellsOf([{ pair: "MM", wAgeHigh: 120, yearHigh: 9999, wins: 120 }]);
  expect(Object.values(counts).flat()).toEqual(["MM", "no limit", "no limit", "120"]);
});

test("a name has our meaning only where the table is ours", () => {
  const names = ["se", "wins_sum", "perPerson_mean", "middle", "mixedGamesFor80Percent", "1: a_b"];
  expect(names.map(readableName)).toEqual([
    "Standard error",
    "Wins (total)",
    "Remarks heard per person (mean)",
    "Middle",
    "Mixed games for 80 percent",
    "1: a_b",
  ]);
  const curve = ["diffLow", "diffHigh", "middle", "games", "score"];
  expect(readableNameAmong("middle", curve)).toBe("Rating difference");
  expect(readableNameAmong("score", ["pupil", "score"])).toBe("Score");
});

test("no text can reach LaTeX as a command or a special character", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."\\{}$&#_%~^[]*-ab\n") }), (text) => {
      const rest = latexText(text).replace(/\\text[a-z]+\{\}|\\[{}$&#_%]|\{[[\]*]?\}/g, "");
      expect(rest).toMatch(/^[ab -]*$/);
    }),
  );
});
