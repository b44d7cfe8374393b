import { expect, test } from "vitest";
import * as chess from "../../../lib/chess";

const games = chess.simulateGames({ seed: 1, games: 3000 });
const counts = chess.count(games);

const ANALYSES = [
  chess.count,
  chess.contents,
  chess.gamesByPair,
  chess.multiverse,
  chess.womansView,
  (sample) => chess.womansCurve(sample, { binWidth: 125 }),
  (sample) => chess.scoreCurves(sample, { binWidth: 125 }),
];

test.each([
  ["another width", chess.count(games, { binWidth: 125 }), /does not go with the earlier/],
  [
    "ages",
    chess.count(games, { ages: true }),
    /bands of diff, wAge, bAge, but earlier rows have diff/,
  ],
  ["levels", chess.count(games, { levels: 5 }), /bands of diff, level, but/],
  ["a negative count", [{ ...counts[0], wins: -1 }], /wins is -1/],
  ["a count as text", [{ ...counts[0], draws: "2" }], /draws is "2"/],
  ["an unknown pair", [{ ...counts[0], pair: "mm" }], /its pair is "mm"/],
  ["a band off the grid", [{ ...counts[0], diffLow: 5001, diffHigh: 5026 }], /off the grid/],
  ["no band", [{ ...counts[0], diffLow: undefined, diffHigh: undefined }], /needs numbers/],
])("counts joined to rows with %s are refused, with the row", (_, rows, message) => {
  for (const analyse of ANALYSES) {
    expect(() => analyse([...counts, ...rows])).toThrow(message);
    expect(() => analyse([...counts, ...rows])).toThrow(`row ${counts.length + 1}:`);
  }
});

test("unknown ages that JSON has turned into null are not matched as a band", () => {
  const aged = { ...games, ages: { ...games.ages, white: new Uint8Array(games.size) } };
  const rows = JSON.parse(JSON.stringify(chess.count(aged, { ages: true })));
  expect(() => chess.womansView(rows, { ages: true })).toThrow(/NaN for an unknown age/);
});

test("counts with the same edges add, as lists too", () => {
  expect(chess.womansView([...counts, ...counts]).games).toBeGreaterThanOrEqual(
    2 * chess.womansView(counts).games,
  );
  expect(chess.count([...counts, ...counts]).map(({ wins }) => wins)).toEqual(
    counts.map(({ wins }) => 2 * wins),
  );
});

test("the curves of two samples are not pooled by accident", () => {
  const curves = chess.scoreCurves(games, { binWidth: 125, by: "pair" });
  expect(() => chess.contrasts([...curves, ...curves], { groups: ["FF"], baseline: "MM" })).toThrow(
    /overlap/,
  );
});

test.each([
  [
    () => chess.womansView(games, { level: 10 }),
    /level, in chess.womansView, must be true or false, but is 10/,
  ],
  [() => chess.womansCurve(games, { binWidth: 125, ages: "no" }), /ages.*true or false/],
  [() => chess.count(games, { ages: 20 }), /ages.*true or false/],
  [() => chess.womansView(games, "ages"), /options of chess.womansView must be an object/],
  [() => chess.contrasts([], { groups: "FF", baseline: "MM" }), /groups.*a list/],
  [() => chess.power({ effect: 0.1, spread: "wide", games: 9 }), /spread.*a number/],
])("a value of the wrong type is refused: %s", (call, message) => expect(call).toThrow(message));
