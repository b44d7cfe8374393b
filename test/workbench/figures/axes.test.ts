// Expected values are worked by hand from the rows, and read from the SVG that Plotly draws.
import fc from "fast-check";
import { JSDOM } from "jsdom";
import { expect, test, vi } from "vitest";
import { chart, panels } from "../../../workbench/cells/chart";
import { show } from "../../../workbench/cells/show";
import { useHost } from "../../../workbench/cells/host";
import { drawSvg } from "../../../workbench/figures/export/svg";
import { layOut } from "../../../workbench/figures/lay-out";
import { pageFor } from "../../../workbench/figures/sizes";

const options = { name: "test", title: "Title", x: "x", y: "y" };
const byHand = (data, layout = {}) => ({ name: "own", data, layout });
const rowsAt = (ys, more = {}) => ys.map((y, at) => ({ x: at + 1, y, ...more }));

async function drawn(figure, selector, size = {}) {
  const { svg } = await drawSvg(figure, pageFor(size));
  return [...JSDOM.fragment(svg).querySelectorAll(selector)];
}
const ticksOf = async (figure, axis) =>
  (await drawn(figure, `.${axis}tick text`)).map(({ textContent }) => textContent);

const ROUNDS = ["1", "2", "Final"];
const SIZES = [3, 4, 5];

test.each([
  ["bars", "x", [{ type: "bar", x: ROUNDS, y: SIZES }]],
  ["flat bars", "y", [{ type: "bar", orientation: "h", x: SIZES, y: [1, 2, "Final"] }]],
  ["points", "y", [{ mode: "markers", x: SIZES, y: ROUNDS }]],
  ["a histogram", "x", [{ type: "histogram", x: ROUNDS }]],
  ["a trace each", "x", ROUNDS.map((round) => ({ mode: "markers", x: [round], y: [1] }))],
  ["named boxes", "x", ROUNDS.map((name) => ({ type: "box", name, y: SIZES }))],
])("numbers and words on one axis all get a place: %s", async (_, letter, data) => {
  expect(await ticksOf(byHand(data), letter)).toEqual(ROUNDS);
  expect(await drawn(byHand(data), ".cartesianlayer :is(.point, path.box)")).toHaveLength(3);
});

test("no mix of numbers, dates and words loses a point", async () => {
  const value = fc.constantFrom(1, 2.5, "3", "20%", "2019", "2020-03", "2021-03-01", "U12", true);
  const keepsAll = fc.asyncProperty(fc.array(value, { minLength: 2, maxLength: 5 }), async (x) => {
    const figure = byHand([{ mode: "markers", x, y: x.map((_, at) => at) }]);
    expect(await drawn(figure, ".scatterlayer .point")).toHaveLength(x.length);
  });
  await fc.assert(keepsAll, { seed: 1, numRuns: 20 });
});

test("numbers in text stay numbers, dates stay dates, and an author's type stays", () => {
  const typeOf = (x, layout) => layOut(byHand([{ x }], layout), pageFor({})).layout.xaxis?.type;
  expect(typeOf(["1", "10%", "", null])).toBeUndefined();
  expect(typeOf(["2019", "2020-03"])).toBe("date");
  expect(typeOf(ROUNDS, { xaxis: { type: "linear" } })).toBe("linear");
});

test("a word among the lengths of bars is refused", () => {
  const figure = byHand([{ type: "bar", x: ROUNDS, y: [30, 10, "n/a"] }]);
  expect(() => layOut(figure, pageFor({}))).toThrow(/Each y of a bar in "own".*null for a gap/);
});

test("whole values get whole ticks, and years no comma, whatever their name", async () => {
  const table = [2017, 2018, 2019].map((season, y) => ({ season, y }));
  const figure = chart(table, { ...options, x: "season" });
  expect(await ticksOf(figure, "x")).toEqual(["2017", "2018", "2019"]);
  expect(await ticksOf(figure, "y")).toEqual(["0", "1", "2"]);
  expect(figure.data[0].hovertemplate).toContain("%{x:.3~f}");
  expect(await ticksOf(byHand([{ x: [2017, 2018], y: [1, 2] }]), "x")).toEqual(["2017", "2018"]);
  expect(await ticksOf(byHand([{ x: [2017.5, 2019], y: [1, 2] }]), "x")).toContain("2018.2");
});

test.each([
  ["bars", { mark: "bar" }],
  ["intervals", { interval: true }],
  ["a line", { yLines: { far: 0 } }],
  ["what it must include", { yIncludes: [0] }],
])("close whole values get few ticks on an axis stretched by %s", async (_, more) => {
  const figure = chart(rowsAt([500, 501], { low: 0, high: 900 }), { ...options, ...more });
  expect((await ticksOf(figure, "y")).length).toBeLessThan(12);
});

test.each([
  [[0.2, 0.2], "40%"],
  [[0.2, 0.6 / 3], "40%"],
  [[0, 0], "100%"],
  [[1, 1], "100%"],
])("shares that are all alike, %j, get an axis from 0 to %s", async (shares, top) => {
  const layout = { yaxis: { tickformat: ".0%" } };
  const ticks = await ticksOf(chart(rowsAt(shares), { ...options, layout }), "y");
  expect([ticks[0], ticks.at(-1)]).toEqual(["0%", top]);
});

test("a panel of equal values keeps the scale that it shares", async () => {
  const table = [...rowsAt([0.2, 0.2], { kind: "a" }), ...rowsAt([10, 50], { kind: "b" })];
  expect(await ticksOf(chart(table, { ...options, panel: "kind" }), "y")).toContain("40");
});

test("a lone date has days around it", async () => {
  const ticks = await ticksOf(chart([{ x: new Date("2024-03-01"), y: 1 }], options), "x");
  expect(ticks.join()).toMatch(/^Feb[^:]+Mar[^:]+$/);
});

test("with no points, an axis has only the scale that its author gave", async () => {
  for (const rows of [[], rowsAt([NaN, NaN])]) {
    expect(await ticksOf(chart(rows, options), "y")).toEqual([]);
    expect(chart(rows, options).description).toContain("There are no points to draw.");
  }
  for (const more of [{ yRange: [0, 1] }, { yIncludes: [0, 1] }]) {
    const ticks = await ticksOf(chart(rowsAt([NaN]), { ...options, ...more }), "y");
    expect([ticks[0], ticks.at(-1)]).toEqual(["0", "1"]);
  }
});

const NAMES = [
  ["MM", "MF", "FM", "FF"],
  ["Women", "Men", "Girls", "Boys"],
];
const twoPanels = panels(
  NAMES.map((kinds) =>
    chart(
      kinds.flatMap((kind) => rowsAt([1, 2], { kind, low: 0, high: 3 })),
      { ...options, series: "kind", band: true },
    ),
  ),
  { name: "both", title: "Both" },
);

test.each([
  ["nature", 2],
  ["nature-wide", 1],
])("at %s, four short entries stay under their panel, in %i rows", async (preset, rows) => {
  const half = Math.floor((pageFor({ preset }).width * 96) / 25.4 / 2);
  const offset = (node, at) =>
    node
      ? Number(node.getAttribute?.("transform")?.match(/[-\d.]+/g)?.[at] ?? 0) +
        offset(node.parentNode, at)
      : 0;
  const entries = (await drawn(twoPanels, ".traces > text", { preset }))
    .map((node) => ({ name: node.textContent, x: offset(node, 0), y: offset(node, 1) }))
    .sort((a, b) => a.y - b.y || a.x - b.x);
  expect(new Set(entries.map(({ y }) => y)).size).toBe(rows);
  expect(entries.filter(({ x }) => x < half).map(({ name }) => name)).toEqual(NAMES[0]);
  expect(entries.filter(({ x }) => x >= half).map(({ name }) => name)).toEqual(NAMES[1]);
});

test("the traces of a wide page suit a phone's layout too", () => {
  const dataAt = (size) => layOut(twoPanels, pageFor(size)).data;
  expect(dataAt({ preset: "nature" })).toEqual(dataAt({ width: 87, fontSize: 8.25 }));
});

test.each([{ mark: "curve" }, { mark: "curve", thin: true }, { thin: true }, { band: true }, {}])(
  "the warning counts each of 14 thin bins once: %j",
  async (more) => {
    // Bins 4 to 8, 10 to 13 and 20 have an interval, and bin 0 has no value either.
    const full = [4, 5, 6, 7, 8, 10, 11, 12, 13, 20];
    const bins = Array.from({ length: 24 }, (_, x) => ({
      x,
      y: x ? 0.5 : NaN,
      low: full.includes(x) ? 0.4 : NaN,
      high: full.includes(x) ? 0.6 : NaN,
    }));
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    useHost({ display: () => {} });
    await show(chart(bins, { ...options, interval: true, ...more }));
    expect(warn.mock.calls).toEqual([[expect.stringContaining(" 14 of the points")]]);
    vi.restoreAllMocks();
  },
);
