// Expected values are worked by hand from the rows, and from Plotly's reference for its options.
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { chart, panels } from "../../../workbench/cells/chart";
import { drawSvg } from "../../../workbench/figures/export/svg";
import { pageFor } from "../../../workbench/figures/sizes";

const options = { name: "test", title: "Title", x: "x", y: "y" };
const rowsAt = (ys, more = {}) =>
  ys.map((y, at) => ({ x: at + 1, y, low: y - 1, high: y + 1, ...more }));
const rows = rowsAt([10, 100, 1000]);
const two = [...rowsAt([2, 3, 4], { kind: "a" }), ...rowsAt([5, 6, 7], { kind: "b" })];
const noteOf = ({ layout }) => layout.title.text.split("<br>")[1] ?? "";

async function drawn(figure, selector) {
  const { svg } = await drawSvg(figure, pageFor({}));
  return [...JSDOM.fragment(svg).querySelectorAll(selector)];
}
const ticksOf = async (figure, letter) =>
  (await drawn(figure, `.${letter}tick text`)).map(({ textContent }) => textContent);

test.each(["line", "curve", "point", "bar", "hollow"])(
  "in grey, %s has no colour, and series differ in more than shade",
  (mark) => {
    const table = [0, 1, 2, 3, 4].flatMap((kind) => rowsAt([2, 3], { kind }));
    const more = { series: "kind", mark, interval: true, yLines: { level: 1 }, grey: true };
    const { data, layout } = chart(table, { ...options, ...more });
    for (const colour of JSON.stringify([data, layout]).match(/#\w{6}/g))
      expect(colour).toMatch(/^#(..)\1\1$/);
    const textures = data
      .filter(({ fill }) => !fill)
      .map(({ marker, line }) => [marker?.symbol, marker?.pattern?.shape, line?.dash].join());
    expect(new Set(textures).size).toBe(5);
  },
);

test("in grey, bands differ in their edges", () => {
  const { data } = chart(two, { ...options, series: "kind", band: true, grey: true });
  expect(data.filter(({ fill }) => fill).map(({ line }) => line.dash)).toEqual(["solid", "dash"]);
});

test("a legend goes in a corner, or away", () => {
  const layoutFor = (legend) => chart(two, { ...options, series: "kind", legend }).layout;
  const corner = { x: 0.98, y: 0.02, xanchor: "right", yanchor: "bottom" };
  expect(layoutFor("bottom right").legend).toMatchObject(corner);
  expect(layoutFor("top left").legend).toMatchObject({ x: 0.02, y: 0.98 });
  expect(layoutFor("none").showlegend).toBe(false);
});

test("a range is in the data's units, in every panel, and the note counts what it hides", () => {
  const logged = chart(rows, { ...options, log: "y", yRange: [1, 100] });
  expect(logged.layout.yaxis.range).toEqual([0, 2]);
  expect(noteOf(logged)).toBe("1 value lies outside the range shown.");
  const split = chart(two, { ...options, panel: "kind", yRange: [3, 6] });
  expect(split.layout).toMatchObject({ yaxis: { range: [3, 6] }, yaxis2: { range: [3, 6] } });
  expect(noteOf(split)).toMatch(/^2 values lie/);
  const days = [1, 9].map((day) => ({ x: new Date(Date.UTC(2024, 2, day)), y: day }));
  const dated = chart(days, { ...options, xRange: ["2024-02-01", days[1].x] });
  expect([dated.layout.xaxis.range, noteOf(dated)]).toEqual([["2024-02-01", "2024-03-09"], ""]);
});

test("a range counts stacked bars by where they end", () => {
  const bars = { ...options, series: "kind", mark: "bar", yRange: [0, 8] };
  expect(noteOf(chart(two, bars))).toBe("");
  expect(noteOf(chart(two, { ...bars, layout: { barmode: "stack" } }))).toMatch(/^2 values/);
});

test("a short range on a log axis still has ticks", async () => {
  const figure = chart(rows, { ...options, log: "y", yRange: [40, 90] });
  expect(await ticksOf(figure, "y")).toContain("60");
});

test("a band lies behind its markers, in the layer that asks for it", () => {
  const layers = [
    { table: rows, source: "banded", band: true },
    { table: rows, source: "barred" },
  ];
  const [band, marks, other] = chart(layers, { ...options, interval: true }).data;
  expect(band).toMatchObject({ x: [1, 2, 3, 3, 2, 1], y: [9, 99, 999, 1001, 101, 11] });
  expect([marks.mode, marks.error_y]).toEqual(["lines+markers", undefined]);
  expect(other.error_y.array).toEqual([1, 1, 1]);
});

test("a curve and its band run from left to right and break at a gap; the table keeps its order", () => {
  const table = rowsAt([2, 3, NaN, 5, 6, NaN, 8]).reverse();
  const figure = chart(table, { ...options, mark: "curve", interval: true });
  const [band, curve] = figure.data;
  expect(band.x).toEqual([1, 2, 2, 1, null, 4, 5, 5, 4]);
  expect(curve.y).toEqual([2, 3, null, 5, 6, null, 8]);
  expect(curve.error_y.array).toEqual([null, null, null, null, null, null, 1]);
  expect(figure.table).toEqual(table);
});

test("without low and high, an interval's ends are named after its column", () => {
  const table = [{ x: 1, elo: 5, eloLow: 3, eloHigh: 6 }];
  const [trace] = chart(table, { ...options, y: "elo", interval: true }).data;
  expect(trace.error_y).toMatchObject({ array: [1], arrayminus: [2] });
});

test("a note points at its value, in its panel, and stays text", () => {
  const notes = [{ x: 2, y: 100, text: "<b>R&D" }];
  expect(chart(rows, { ...options, log: "y", notes }).layout.annotations).toMatchObject([
    { x: 2, y: 2, text: "&lt;b&gt;R&amp;D", showarrow: true },
  ]);
  const both = [
    { x: 1, y: 5, text: "at a mark" },
    { x: 1, y: 2, text: "named", panel: "b" },
  ];
  const { annotations } = chart(two, { ...options, panel: "kind", notes: both }).layout;
  expect(annotations.slice(2).map(({ xref, yref }) => xref + yref)).toEqual(["xy2", "xy2"]);
});

test.each([
  [{ legend: "top" }, /"top left", "top right", "bottom left", "bottom right" or "none"/],
  [{ yRange: [1] }, /yRange must be two different ends/],
  [{ yRange: [0, 10], log: "y" }, /above 0/],
  [{ x: "kind", xRange: [0, 1] }, /kind holds text/],
  [{ band: true, interval: false }, /band needs the columns/],
  [{ yLines: { none: 0 }, log: "y" }, /"none" must be above 0/],
  [{ notes: [{ x: 1, y: 2 }] }, /note's text/],
  [{ notes: [{ x: 1, y: 9, text: "far" }], yRange: [0, 8] }, /"far", must be within yRange/],
  [{ notes: [{ x: "c", y: 2, text: "lost" }], x: "kind" }, /one of a, b/],
  [{ notes: [{ x: 1, y: 2, text: "lost", panel: "c" }], panel: "kind" }, /"a" or "b"/],
])("%j is refused", (wrong, message) => {
  expect(() => chart(two, { ...options, ...wrong })).toThrow(message);
});

test("stacked bars stand on each other, as shares", async () => {
  const table = [
    { x: "A", y: 30, group: "men" },
    { x: "A", y: 10, group: "women" },
  ];
  const layout = { barmode: "stack", barnorm: "percent" };
  const figure = chart(table, { ...options, mark: "bar", series: "group", layout });
  const [men, women] = (await drawn(figure, ".barlayer .point path")).map((bar) => {
    const [left, bottom, top] = bar
      .getAttribute("d")
      .match(/[\d.]+/g)
      .map(Number);
    return { left, bottom, top };
  });
  expect([women.left, women.bottom]).toEqual([men.left, men.top]);
  expect((men.bottom - men.top) / (men.bottom - women.top)).toBeCloseTo(0.75, 2);
});

test("a zero on a log axis is a gap that the note tells of, and stays in the table", () => {
  const figure = chart(rowsAt([8, 0, NaN, 1]), { ...options, log: "y" });
  expect(figure.data[0].y).toEqual([8, null, null, 1]);
  expect(noteOf(figure)).toBe("1 value of zero or less is left out of the log scale.");
  expect(figure.table[1].y).toBe(0);
});

test("the author's layout adds to headings and lines, and holds in every panel", () => {
  const own = {
    annotations: [{ text: "mine" }],
    shapes: [{ type: "rect" }],
    colorway: ["red", "blue"],
    yaxis: { tickformat: ".0%", ticksuffix: "!" },
    yaxis2: { ticksuffix: "?" },
  };
  const more = { panel: "kind", series: "kind", yLines: { level: 1 }, layout: own };
  const { data, layout } = chart(two, { ...options, ...more });
  expect(layout.annotations.map(({ text }) => text)).toEqual(["a", "b", "mine"]);
  expect(layout.shapes.map(({ type }) => type)).toEqual(["line", "line", "rect"]);
  expect(data.map(({ line }) => line.color)).toEqual(["red", "blue"]);
  expect(layout.yaxis2).toMatchObject({ tickformat: ".0%", ticksuffix: "?" });
});

test("labels keep whole numbers exact", () => {
  const table = [2015, 62453, 0.12345, NaN].map((value, x) => ({ x, y: 1, value }));
  const [{ text }] = chart(table, { ...options, label: "value" }).data;
  expect(text).toEqual(["2015", "62453", "0.123", ""]);
});

test("years and ids have no separators and no halves", async () => {
  const table = [0, 1].map((step) => ({ year: 2012 + step, playerId: 1000017 + step }));
  const figure = chart(table, { ...options, x: "year", y: "playerId" });
  expect(await ticksOf(figure, "x")).toEqual(["2012", "2013"]);
  expect(await ticksOf(figure, "y")).toEqual(["1000017", "1000018"]);
  expect(figure.data[0].hovertemplate).toContain("%{y:~f}");
});

test("axes and hover labels have readable names", () => {
  const table = [{ x: 1, waitingTime: 2 }];
  const { data, layout } = chart(table, { ...options, y: "waitingTime", log: "y" });
  expect(layout.yaxis.title.text).toBe("Waiting time (log scale)");
  expect(data[0].hovertemplate).toContain("Waiting time:");
});

test("the options carry over into panels", () => {
  const notes = [{ x: 2, y: 6, text: "here" }];
  const more = { series: "kind", grey: true, band: true, log: "y", yRange: [1, 10], notes };
  const own = chart(two, { ...options, ...more });
  const { data, layout } = panels([chart(rows, options), own], { name: "both", title: "Both" });
  expect(data.slice(1)).toMatchObject(own.data.map(({ line, y }) => ({ line, y })));
  expect(layout.yaxis2.range).toEqual([0, 1]);
  expect(layout.annotations).toMatchObject([{ text: "here", xref: "x2", yref: "y2" }]);
});

test("side by side along a log scale, every point stays in the figure", async () => {
  const wide = two.map((row, at) => ({ ...row, x: [30, 1000, 10_000][at % 3] }));
  const logged = { ...options, series: "kind", mark: "point", log: "x" };
  const figure = chart(wide, { ...logged, sideBySide: true });
  expect(await ticksOf(figure, "x")).toEqual(await ticksOf(chart(wide, logged), "x"));
  expect(noteOf(figure)).toBe("");
});
