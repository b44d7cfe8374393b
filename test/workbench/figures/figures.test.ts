import sharp from "sharp";
import { expect, test } from "vitest";
import { toPdf, toPixels } from "../../../workbench/figures/export/formats";
import { drawSvg } from "../../../workbench/figures/export/svg";
import { pageFor } from "../../../workbench/figures/sizes";
import { chart, room } from "../../../workbench/cells/chart";

const rows = [1, 2, 3].map((x) => ({
  x,
  y: x === 2 ? NaN : x,
  low: x - 0.5,
  high: x + 1,
  kind: "a",
}));
const options = { name: "test", title: "Title", x: "x", y: "y" };
const draw = (figure, size = {}) => drawSvg(figure, pageFor(size));

test("a gap stays a gap, and an interval becomes distances from its point", () => {
  const [trace] = chart(rows, { ...options, interval: ["low", "high"] }).data;
  expect(trace).toMatchObject({
    y: [1, null, 3],
    error_y: { array: [1, null, 1], arrayminus: [0.5, null, 0.5] },
  });
});

test("published values share their series' colour, but are hollow and named apart", () => {
  const figure = chart(
    [
      { table: rows, source: "ours" },
      { table: rows, source: "published", mark: "hollow" },
    ],
    { ...options, series: "kind" },
  );
  const [ours, theirs] = figure.data;
  expect([ours.name, theirs.name, theirs.marker.symbol, theirs.marker.color]).toEqual([
    "a, ours",
    "a, published",
    "circle-open",
    ours.marker.color,
  ]);
  expect(figure.table.map(({ source }) => source)).toEqual([
    ...Array(3).fill("ours"),
    ...Array(3).fill("published"),
  ]);
});

test("a misspelt column is an error that lists the real ones", () => {
  expect(() => chart(rows, { ...options, y: "why" })).toThrow(
    /no column "why".*Choose from: x, y, low, high, kind/,
  );
});

test("markup in a label stays text", async () => {
  const label = '<a href="https://example.org">R&D</a>';
  const { svg } = await draw(
    chart(
      rows.map((row) => ({ ...row, kind: label })),
      { ...options, title: label, series: "kind" },
    ),
  );
  expect(svg).not.toMatch(/<a[ >]/);
  expect(svg.match(/>&lt;a href="https:\/\/example.org"&gt;R&amp;D&lt;\/a&gt;</g)).toHaveLength(2);
});

test("ordinary Plotly options restyle a chart, and a plain Plotly figure exports", async () => {
  expect(
    (await draw(chart(rows, { ...options, layout: { plot_bgcolor: "rgb(1, 2, 3)" } }))).svg,
  ).toContain("rgb(1, 2, 3)");
  for (const type of ["scatter", "bar", "histogram", "box"]) {
    const drawing = await draw({
      name: "own",
      data: [{ type, y: [1, 2, 2, 5] }],
      layout: { title: { text: "H<sub>2</sub>O" } },
    });
    expect(drawing.svg).toMatch(
      new RegExp(`class="[^"]*${type === "histogram" ? "bar" : type}layer`),
    );
    expect((await toPdf(drawing)).toString("latin1")).toContain("/FontFile2");
  }
});

// Plotly groups five digits, and "~s" is d3-format's SI prefix. A hoverformat would override both.
test.each([
  [{ tickvals: [12345] }, ">12,345<"],
  [{ tickvals: [12000], tickformat: "~s" }, ">12k<"],
])("a reader's own ticks keep their digits and format: %j", async (xaxis, label) => {
  const figure = { name: "own", data: [{ x: [0, 20000], y: [1, 2] }], layout: { xaxis } };
  expect((await draw(figure)).svg).toContain(label);
});

test.each([
  [{ data: [{ type: "heatmap", z: [[1]] }] }, /heatmap trace/],
  [{ data: [{ type: "scattergl", y: [1] }] }, /scattergl trace/],
  [{ layout: { title: { text: "棋" } } }, /font has no "棋"/],
  [{ layout: { title: { text: "$x^2$" } } }, /LaTeX/],
])("what cannot be drawn is an error: %j", (parts, message) =>
  expect(draw({ name: "own", data: [{ y: [1] }], ...parts })).rejects.toThrow(message),
);

// Widths from the journals' guides; pixels and points follow from 25.4 mm and 72 points to the inch.
test.each([
  [{ preset: "nature" }, 89, 600],
  [{ preset: "nature-wide" }, 183, 600],
  [{ width: 100, fontSize: 9, dpi: 254 }, 100, 254],
])("%j has its size and dpi", async (size, width, dpi) => {
  const drawing = await draw(chart(rows, options), size);
  expect(drawing.svg).toContain(`width="${width}mm"`);
  expect(
    Number(/MediaBox \[0 0 (\S+)/.exec((await toPdf(drawing)).toString("latin1"))[1]),
  ).toBeCloseTo((width * 72) / 25.4, 4);
  for (const format of ["png", "tiff"]) {
    expect(await sharp(await toPixels(drawing, dpi, format)).metadata()).toMatchObject({
      format,
      width: Math.round((width * dpi) / 25.4),
      density: dpi,
      hasAlpha: false,
    });
  }
});

test("impossible sizes are refused by name", () => {
  expect(() => pageFor({ preset: "science" })).toThrow(/"nature-wide", "plos" or "apa"/);
  expect(() => pageFor({ width: 3.5 })).toThrow(/width \(in mm/);
  expect(() => pageFor({ preset: "nature", height: 200 })).toThrow(/height.*170/);
});

const pointsIn = (svg) => svg.match(/class="point"/g)?.length;

test.each([
  ["number", "text"],
  ["text", "number"],
])("panels with a %s and then a %s along x each draw their points", async (...kinds) => {
  const tables = {
    number: [
      { at: 10, y: 1 },
      { at: 20, y: 2 },
    ],
    text: [
      { at: "low", y: 3 },
      { at: "high", y: 4 },
    ],
  };
  const layers = kinds.map((source) => ({
    source,
    table: tables[source].map(({ at, y }) => ({ [source]: at, y })),
    x: source,
  }));
  const { svg } = await draw(
    chart(layers, { ...options, x: kinds[0], panel: "source", mark: "point" }),
  );
  expect(pointsIn(svg)).toBe(4);
  for (const label of ["low", "high", "20", "Number"]) expect(svg).toContain(`>${label}<`);
});

test("dates and booleans are drawn, and anything else is refused", async () => {
  const dated = chart(
    [1, 2].map((day) => ({ x: new Date(Date.UTC(2024, 2, day)), y: day })),
    options,
  );
  expect([dated.data[0].x, dated.layout.xaxis.type]).toEqual([
    ["2024-03-01", "2024-03-02"],
    "date",
  ]);
  expect(pointsIn((await draw(dated)).svg)).toBe(2);
  expect(
    chart(
      [
        { x: true, y: 1 },
        { x: false, y: 2n },
      ],
      options,
    ).data[0],
  ).toMatchObject({ x: ["true", "false"], y: [1, 2] });
  expect(() => chart([{ x: [1], y: 1 }], options)).toThrow(/Each value of x/);
});

test("an axis of text keeps the title that it is given", async () => {
  expect((await draw(chart(rows, { ...options, x: "kind", xTitle: "Sort" }))).svg).toContain(
    ">Sort<",
  );
  expect((await draw(chart(rows, { ...options, y: "kind", yTitle: "Sort" }))).svg).toContain(
    ">Sort<",
  );
});

test.each(["line", "curve", "point", "bar", "hollow"])(
  "35 series of %s all look different",
  (mark) => {
    const table = Array.from({ length: 35 }, (_, kind) => ({ x: 1, y: 1, kind }));
    const looks = chart(table, { ...options, series: "kind", mark }).data.map(({ marker, line }) =>
      JSON.stringify([marker, line]),
    );
    expect(new Set(looks).size).toBe(35);
  },
);

test("a reference line is in every panel, and once in the legend", () => {
  const both = ["a", "b"].flatMap((kind) => rows.map((row) => ({ ...row, kind })));
  const lines = { xLines: { here: 2 }, yLines: { level: 1 } };
  expect(chart(both, { ...options, ...lines, panel: "kind" }).layout.shapes).toMatchObject([
    { x0: 2, yref: "y domain", showlegend: true },
    { x0: 2, yref: "y2 domain", showlegend: false },
    { y0: 1, yref: "y", showlegend: true },
    { y0: 1, yref: "y2", showlegend: false },
  ]);
});

test("a room has a row for each team, whose name stays text", () => {
  const people = ["<b>", "Two", "<b>", undefined].map((team, index) => ({
    person: index + 1,
    team,
    group: index ? "men" : "women",
    heard: 1,
  }));
  const { data, layout } = room(people, { name: "room", title: "Title" });
  expect(layout.yaxis).toMatchObject({
    ticktext: ["&lt;b&gt;", "Two", "No team"],
    tickvals: [0, 1.5, 3],
  });
  expect(data).toMatchObject([
    { name: "women", x: [0], y: [0] },
    { name: "men", x: [0, 1, 0], y: [1.5, 0, 3] },
  ]);
});
