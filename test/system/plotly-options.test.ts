// Common options, drawn by our export and by Plotly in Chromium, which is the reference.
import { createRequire } from "node:module";
import { afterAll, expect, test } from "vitest";
import { panels } from "../../workbench";
import { drawSvg } from "../../workbench/figures/export/svg";
import { layOut } from "../../workbench/figures/lay-out";
import { pageFor } from "../../workbench/figures/sizes";
import { launch } from "./browser";

const pair = (trace) => [
  { name: "men", x: [1, 2, 3], y: [30, 3, 12], ...trace },
  { name: "women", x: [1, 2, 3], y: [10, 9, 2000], ...trace },
];
const lines = pair({});
const bars = pair({ type: "bar" });
const boxes = pair({ type: "box", x: ["A", "A", "A"] });
const note = { x: 2, y: 900, text: "peak" };

const OPTIONS = {
  arrow: [lines, { annotations: [note] }],
  "arrow in data units": [
    lines,
    { annotations: [{ ...note, axref: "x", ax: 1.5, ayref: "y", ay: 1500, arrowhead: 2 }] },
  ],
  shape: [lines, { shapes: [{ type: "rect", x0: 1.5, x1: 2, yref: "paper", y0: 0, y1: 1 }] }],
  "legend at the top left": [lines, { legend: { x: 0.02, y: 0.98 } }],
  "legend with a title": [
    lines,
    { legend: { x: 0.9, y: 0.1, xanchor: "right", title: { text: "Who" } } },
  ],
  "log axis with a range": [lines, { yaxis: { type: "log", range: [0, 4] } }],
  "reversed axis": [lines, { xaxis: { autorange: "reversed" } }],
  "colours and separators": [lines, { colorway: ["red", "grey"], separators: ",." }],
  stack: [bars, { barmode: "stack", bargap: 0.5 }],
  shares: [bars, { barmode: "stack", barnorm: "percent" }],
  "grouped boxes": [boxes, { boxmode: "group" }],
};

const browser = await launch();
afterAll(() => browser.close());
const page = await browser.newPage();
await page.setContent('<div id="ours"></div><div id="plotly"></div>');
await page.addScriptTag({ path: createRequire(import.meta.url).resolve("plotly.js-dist-min") });

/** Runs in the page: each part's colour and edges, in pixels from the first plot's corner. */
async function drawBoth({ svg, plot }) {
  document.querySelector("#ours").innerHTML = svg;
  await window.Plotly.newPlot("plotly", { ...plot, config: { staticPlot: true } });
  const parts = [
    ".cartesianlayer .point",
    "path.box",
    ".annotation-arrow-g path",
    ".shapelayer path",
  ];
  return ["#ours", "#plotly"].map((id) => {
    const root = document.querySelector(id);
    const [left, bottom] = [".xlines-above", ".ylines-above"].map((line) =>
      root.querySelector(line).getBoundingClientRect(),
    );
    const origin = { x: left.left, y: bottom.bottom };
    const found = [
      ...root.querySelectorAll([...parts, ".infolayer > [class^=legend] > .bg"].join()),
    ];
    return {
      size: [left.width, bottom.height],
      parts: found.map((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const edges = [left - origin.x, right - origin.x, top - origin.y, bottom - origin.y];
        return { edges, fill: part.matches(".point") ? getComputedStyle(part).fill : "" };
      }),
    };
  });
}

function expectAlike([ours, theirs]) {
  expect(theirs.parts.length).toBeGreaterThan(1);
  expect(ours.parts.map(({ fill }) => fill)).toEqual(theirs.parts.map(({ fill }) => fill));
  const gaps = theirs.parts.flatMap(({ edges }, part) =>
    edges.map((edge, side) => Math.abs(edge - ours.parts[part].edges[side])),
  );
  // Plotly rounds margins and boxes to whole pixels, and a browser rounds the widths of text.
  expect(Math.max(...gaps)).toBeLessThan(3);
}

const size = pageFor({});

test.each(Object.entries(OPTIONS))("%s", async (name, [data, own]) => {
  const figure = { name, data, layout: { showlegend: "legend" in own, ...own } };
  for (const drawn of [figure, panels([figure, figure], { name, title: "Twice" })]) {
    const { svg } = await drawSvg(drawn, size);
    expectAlike(await page.evaluate(drawBoth, { svg, plot: layOut(drawn, size) }));
  }

  // Now Plotly gets the author's options untouched, with only our fonts, colours and plot size.
  const { svg } = await drawSvg(figure, size);
  const [ours] = await page.evaluate(drawBoth, { svg, plot: layOut(figure, size) });
  const { template } = layOut(figure, size).layout;
  const { font, colorway, xaxis, yaxis, legend } = template.layout;
  const [width, height] = ours.size.map((length) => Math.round(length) - 1 + 200);
  const layout = {
    ...figure.layout,
    width,
    height,
    margin: { l: 100, r: 100, t: 100, b: 100 },
    template: {
      data: template.data,
      layout: { font, colorway, xaxis, yaxis, legend: { font: legend.font } },
    },
  };
  expectAlike(await page.evaluate(drawBoth, { svg, plot: { data, layout } }));
});
