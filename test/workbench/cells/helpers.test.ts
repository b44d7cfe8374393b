// Expected values are worked by hand.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  chart,
  compare,
  frame,
  inWords,
  originOf,
  petrie,
  room,
  rowsOf,
  say,
  summarise,
  where,
} from "../../../workbench";
import { session } from "../../../workbench/cells/node/session";
import { blog } from "../../lib/petrie/blog";

let shown;
beforeEach(() => {
  shown = [];
  Object.assign(session, { display: (...message) => shown.push(message), bar: undefined });
});
afterEach(() => vi.restoreAllMocks());

const ROWS = [
  { who: "a", run: 1, heard: 1 },
  { who: "b", run: 1, heard: 5 },
  { who: "a", run: 2, heard: 3 },
];

test("compare names each case, and nests", () => {
  const table = compare("size", { small: 1, large: 10 }, (size) =>
    compare("times", [2, 3], (times) => ({ total: size * times })),
  );
  expect([table.columns, table.values]).toEqual([
    ["size", "times", "total"],
    [
      ["small", 2, 2],
      ["small", 3, 3],
      ["large", 2, 20],
      ["large", 3, 30],
    ],
  ]);
  expect(() => compare("who", ["c"], () => ROWS)).toThrow(/name that the results do not use/);
  expect(() => compare("who", ["c"], async () => ROWS)).toThrow(/await/);
});

test("where filters by values, lists or a test, and refuses an unknown column", () => {
  expect(rowsOf(where(frame(ROWS), { who: "a", run: [2, 3] }))).toEqual([ROWS[2]]);
  expect(rowsOf(ROWS, ({ heard }) => heard > 2)).toEqual(ROWS.slice(1));
  expect(where(frame(ROWS), { who: "c" }).columns).toEqual(["who", "run", "heard"]);
  expect(() => where(ROWS, { whom: "a" })).toThrow(/Choose from: who, run, heard/);
});

test("frame adds columns of each kind, and refuses one of another length", () => {
  const table = frame(ROWS, {
    twice: frame(ROWS).heard.mul(2),
    more: ({ twice }) => twice + 1,
    run: 0,
  });
  expect(rowsOf(table)[1]).toEqual({ who: "b", run: 0, heard: 5, twice: 10, more: 11 });
  expect(() => frame(ROWS, { short: [1] })).toThrow(/3 rows/);
  expect([ROWS].map(frame)[0].shape).toEqual([3, 3]);
});

test("summarise works by group, and keeps apart keys that danfojs would join", () => {
  expect(rowsOf(summarise(ROWS, { of: "heard", by: ["who"] }))).toMatchObject([
    { who: "a", average: 2, sd: Math.SQRT2, low: expect.closeTo(0.04), high: 3.96 },
    { who: "b", average: 5, sd: NaN },
  ]);
  const names = [
    { a: "x-y", b: "z", n: 1 },
    { a: "x", b: "y-z", n: 2 },
  ];
  expect(summarise(names, { of: "n", by: ["a", "b"] }).average.values).toEqual([1, 2]);
});

test("sentences round their numbers, and none is said of a number that does not exist", () => {
  expect(say.text`${28.1201} and ${-0.0136682}
    of ${62453}`).toBe("28.1 and −0.0137 of 62,453");
  expect(
    say.text`${1 / 0} times\n\n${inWords({ effect: 1, low: NaN, high: NaN }, "effect")}\n\nKept.`,
  ).toMatch(/^A sentence is left out[^\n]*\n\nKept\.$/);
  expect(inWords({ effect: 0.00405, low: -0.00001, high: 0.00811 }, "effect")).toBe(
    "0.0040 (95% interval 0.0000 to 0.0081)",
  );
});

test("games are named for what they are", () => {
  expect(
    [
      "outnumbered:twic-by-age.csv",
      "outnumbered:made-up/x.pgn",
      "my/club/",
      ["a", "b", "c", "d", "e"],
    ].map(originOf),
  ).toEqual(["The Week in Chess", "Made-up (simulated) games", "club", "a, b, c and 2 more"]);
});

test("work within work fills one labelled bar", () => {
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (now += 1000));
  compare("seed", [1, 2], (seed) => petrie.runs(blog(), { seed, count: 2 }));
  petrie.runs({ ...blog(), meetings: 2e6 }, { seed: 1, count: 1 });
  expect(shown.map(([{ data }]) => data["text/plain"])).toEqual([
    ...[0, 25, 50, 50, 75].map((percent) => `Comparing by seed: ${percent}%`),
    "",
    "Simulating runs: 0%",
    "Simulating runs: 50%",
    "",
  ]);
  expect(shown.filter(([, isUpdate]) => !isUpdate)).toHaveLength(1);
});

test("a histogram counts whole steps, and its table holds reference lines without heights", () => {
  const rows = [0, 0.1, 0.1, 0.3, 0.1 + 0.2].map((heard) => ({ heard }));
  const { table, layout } = chart(rows, {
    name: "bars",
    title: "Bars",
    mark: "histogram",
    x: "heard",
    y: "runs",
    xLines: { exact: 0.15 },
  });
  expect(table).toEqual([
    { heard: 0, runs: 1 },
    { heard: 0.1, runs: 2 },
    { heard: 0.3, runs: 2 },
    { source: "exact", heard: 0.15 },
  ]);
  expect(layout.shapes).toMatchObject([{ x0: 0.15, x1: 0.15, name: "exact" }]);
});

test("a room has a mark for each person, whose area is what they heard", () => {
  const people = [
    ["men", 0],
    ["women", 16],
    ["men", 4],
    ["men", 1],
  ].map(([group, heard], person) => ({ person, group, heard }));
  const { data, table } = room(people, {
    name: "room",
    title: "Room",
    picked: { people: [0, 1], label: "met" },
  });
  expect(
    data.map(({ name, x, marker }) => [
      name,
      x,
      marker.size.map((size) => size / data[2].marker.size[0]),
    ]),
  ).toEqual([
    ["men", [1, 2], [4 / 16, 1 / 16]],
    ["men who heard none", [0], [expect.any(Number)]],
    ["women", [3], [1]],
    ["met", [0, 3], expect.any(Array)],
  ]);
  expect(table.map(({ picked }) => picked)).toEqual([true, true, false, false]);
});
