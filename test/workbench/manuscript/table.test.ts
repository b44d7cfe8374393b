// Expected cells are rounded by hand.
import fc from "fast-check";
import { expect, test } from "vitest";
import { latexText } from "../../../workbench/manuscript/latex";
import { printed } from "../../../workbench/manuscript/table";

const cellsOf = (rows, options = {}) =>
  Object.fromEntries(
    printed(rows, "t", options).columns.map(({ header, cells }) => [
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
    SE: ["0.0014"],
    "Elo (interval)": ["4.5 (1.4 to 7.6)"],
  });
});

test("numbers line up, with real minus signs, and a gap is a dash", () => {
  const rows = [
    { meanScore: -13.67, low: -16.49, high: -10.84, diffLow: -125, diffHigh: 0 },
    { meanScore: 4.04, low: -0.01, high: 8.1, diffLow: 0, diffHigh: 125 },
    { meanScore: 2, low: NaN, high: NaN, diffLow: 125, diffHigh: NaN },
  ];
  expect(cellsOf(rows)).toEqual({
    "Mean score (interval)": [
      "−13.7 (−16.5 to −10.8)",
      "4.0 ____(0.0 to 8.1)",
      "2.0 _____________(–)",
    ],
    "Diff low": ["−125", "0", "125"],
    "Diff high": ["0", "125", "–"],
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
  expect(() => cellsOf([{ a: 1 }], { columns: { c: "See" } })).toThrow(/one of a/);
});

test("no text can reach LaTeX as a command or a special character", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."\\{}$&#_%~^[]*-ab\n") }), (text) => {
      const rest = latexText(text).replace(/\\text[a-z]+\{\}|\\[{}$&#_%]|\{[[\]*]?\}/g, "");
      expect(rest).toMatch(/^[ab -]*$/);
    }),
  );
});
