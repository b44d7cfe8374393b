import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { chart, panels, save, show } from "../../../workbench";
import { toPdf } from "../../../workbench/figures/export/formats";
import { drawSvg } from "../../../workbench/figures/export/svg";
import { layOut } from "../../../workbench/figures/lay-out";
import { pageFor } from "../../../workbench/figures/sizes";

const lines = (layout = {}, count = 2, name = "lines") =>
  chart(
    Array.from({ length: 2 * count }, (_, at) => ({ x: at % 2, y: at, team: `Team ${at >> 1}` })),
    { name, title: "Teams", x: "x", y: "y", series: "team", layout },
  );
const bars = (layout, name = "bars") => ({
  name,
  layout,
  data: [{ type: "bar", x: ["A"], y: [3] }],
});
const join = (...figures) => panels(figures, { name: "both", title: "Both" });
const draw = (figure, size = {}) => drawSvg(figure, pageFor(size));
const laidOut = (figure) => layOut(figure, pageFor({})).layout;

test("an annotation has its arrow, in the PDF too", async () => {
  const drawing = await draw(lines({ annotations: [{ x: 1, y: 3, text: "peak", arrowhead: 2 }] }));
  const parts = JSDOM.fragment(drawing.svg).querySelectorAll(".annotation-arrow-g path");
  expect([parts.length, drawing.svg.includes(">peak<")]).toEqual([2, true]);
  expect((await toPdf(drawing)).toString("latin1")).toMatch(/^%PDF/);
});

test("a legend inside takes no room below", () => {
  const inside = laidOut(lines({ legend: { x: 0.02, y: 0.98 } }));
  expect(inside.height).toBe(laidOut(lines({ showlegend: false })).height);
});

test("a tall legend makes its figure taller, or is refused where it would be cut", async () => {
  const figure = lines({ legend: { x: 1.02, y: 1 } }, 30);
  const box = JSDOM.fragment((await draw(figure)).svg).querySelector(".legend .bg");
  expect(Number(box.getAttribute("height"))).toBeGreaterThan(30 * 18);
  await expect(draw(figure, { height: 80 })).rejects.toThrow(/legend is too tall/);
});

test.each([
  [{ barmod: "stack" }, {}, /no Plotly option "barmod" in layout.*Did you mean "barmode"/],
  [{}, { mode: "marker" }, /data\[0\].mode.*Did you mean "markers"/],
  [{ yaxis2: { type: "logarithmic" } }, {}, /layout.yaxis2.type/],
  [{ shapes: [{ line: { color: "gery" } }] }, {}, /shapes\[0\].line.color.*a colour/],
  [{ legend: { title: "Team" } }, {}, /layout.legend.title.*an object/],
  [{}, { opacity: 50 }, /opacity.*at most 1/],
  [{ images: [{ source: "logo.png" }] }, {}, /layout.images/],
  [{ font: { family: "Garamond" } }, {}, /font.family is "Garamond"/],
])("%j with %j is refused by name", async (layout, trace, message) => {
  const figure = { name: "odd", layout, data: [{ y: [1, 2], ...trace }] };
  await expect(draw(figure)).rejects.toThrow(message);
});

test.each(["group", "relative"])("barmode %s is known", async (barmode) => {
  expect((await draw(bars({ barmode }))).svg).toContain('class="trace bars"');
});

test("panels keep the options that they agree on, and name one that differs", () => {
  const shares = { barmode: "stack", barnorm: "percent" };
  const boxes = { name: "boxes", layout: { boxmode: "group" }, data: [{ type: "box", y: [1] }] };
  expect(join(bars(shares), boxes).layout).toMatchObject({ ...shares, boxmode: "group" });
  expect(() => join(bars({ barnorm: "percent" }), bars({}, "counts"))).toThrow(
    /layout.barnorm cannot differ.*"bars".*"counts"/,
  );
  expect(() => join(lines({ separators: ",." }), lines())).toThrow(/layout.separators/);
});

test("a panel keeps its legend's title and place, and its arrows", () => {
  const legend = { x: 1, y: 0, xanchor: "right", title: { text: "Team" } };
  const annotations = [{ x: 1, y: 1, ax: 0, ay: 2, axref: "x", ayref: "y", text: "here" }];
  const layout = laidOut(join(lines({ showlegend: false }), lines({ legend, annotations })));
  expect(layout.legend3).toMatchObject({
    title: legend.title,
    xanchor: "right",
    yanchor: "bottom",
  });
  expect(layout.legend3.x).toBeCloseTo(layout.xaxis2.domain[1]);
  expect(layout.legend3.y).toBeCloseTo(layout.yaxis2.domain[0]);
  expect(layout.annotations[0]).toMatchObject({ xref: "x2", axref: "x2", ayref: "y2" });
});

test("each panel keeps its own colour scale, with the bar beside it", () => {
  const shaded = (colorscale) => ({
    name: colorscale,
    layout: { coloraxis: { colorscale } },
    data: [{ y: [1, 2], mode: "markers", marker: { color: [1, 2], coloraxis: "coloraxis" } }],
  });
  const { coloraxis, coloraxis2, xaxis, xaxis2 } = laidOut(join(shaded("Greys"), shaded("Blues")));
  expect([coloraxis.colorscale, coloraxis2.colorscale]).toEqual(["Greys", "Blues"]);
  expect(coloraxis.colorbar.x).toBeGreaterThan(xaxis.domain[1]);
  expect(coloraxis.colorbar.x).toBeLessThan(xaxis2.domain[0]);
});

test("a shape that spans stacked plots still spans them in a panel", () => {
  const figure = lines({ shapes: [{ x0: 0, x1: 1, yref: "paper", y0: 0, y1: 1 }] });
  figure.layout.grid = { rows: 2, columns: 1 };
  figure.data[1].yaxis = "y2";
  const { shapes, yaxis, yaxis2 } = laidOut(join(figure));
  const [from, to] = yaxis.domain;
  expect(from + shapes[0].y0 * (to - from)).toBeCloseTo(yaxis2.domain[0]);
});

test.each([
  ["30,001 marks", [{ mode: "markers", y: Array(30_001).fill(1) }]],
  ["501 series", Array(501).fill({ y: [1] })],
  ["200 panels", Array.from({ length: 200 }, (_, at) => ({ y: [1], yaxis: `y${at + 2}` }))],
])("a figure of %s is refused at once", (size, data) => {
  for (const use of [show, save]) expect(() => use({ name: "big", data })).toThrow(size);
});
