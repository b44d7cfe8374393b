import { expect, test } from "vitest";
import { chart, panels } from "../../../workbench";
import { captionOf } from "../../../workbench/figures/caption";
import { drawSvg } from "../../../workbench/figures/export/svg";
import { layOut } from "../../../workbench/figures/lay-out";
import { pageFor } from "../../../workbench/figures/sizes";

const of = (title, kinds, more = {}) =>
  chart(
    kinds.flatMap((kind) => [1, 2].map((x) => ({ x, y: x, kind }))),
    { name: title, title, x: "x", y: "y", series: "kind", ...more },
  );
const join = (...figures) => panels(figures, { name: "both", title: "R&D" });
const legends = ({ data }) =>
  data
    .filter(({ showlegend }) => showlegend)
    .map(({ name, legend = "shared" }) => `${name} ${legend}`);
const labels = async (figure, size) =>
  [...(await drawSvg(figure, pageFor(size))).svg.matchAll(/(?<!<title)>([^<]+)</g)].map(
    ([, text]) => text,
  );

test("a legend is shared only where no look could be misread", () => {
  expect(legends(join(of("A", ["x"]), of("B", ["x", "y"])))).toEqual(["x shared", "y shared"]);
  expect(legends(join(of("A", ["x", "y"]), of("B", ["y"])))).toEqual([
    "x legend2",
    "y legend2",
    "y legend3",
  ]);
  expect(legends(join(of("A", ["x"]), of("B", ["x"], { series: undefined })))).toEqual([
    "x legend2",
  ]);
});

test("each panel has its own axes, side by side or, on a phone, one above the other", () => {
  const figure = join(of("A", ["x", "y"], { panel: "kind" }), {
    name: "own",
    data: [{ y: [5, 6] }],
  });
  expect(figure.data.map(({ xaxis, yaxis }) => xaxis + yaxis)).toEqual(["xy", "xy2", "x3y3"]);
  expect(figure.layout.yaxis2.matches).toBe("y");
  const [wide, narrow] = [{}, { width: 87, fontSize: 8.25 }].map(
    (size) => layOut(figure, pageFor(size)).layout,
  );
  expect(wide.xaxis.domain[1]).toBeLessThan(wide.xaxis3.domain[0]);
  expect(narrow.yaxis3.domain[1]).toBeLessThan(narrow.yaxis2.domain[0]);
  expect(figure.table.map(({ panel, y }) => panel + y)).toEqual([
    "a1",
    "a2",
    "a1",
    "a2",
    "b5",
    "b6",
  ]);
});

test("the submission form moves the words to the caption, and keeps letters and the mark", async () => {
  const figure = join(
    of("First", ["x"], { note: "Real games", sample: "9 games" }),
    of("Second", ["x"], { note: "Simulated games.", sample: "7 runs" }),
  );
  expect(captionOf(figure)).toBe(
    "R&D. (a) First. (b) Second. (a) Real games. (b) Simulated games. Sample: (a) 9 games; (b) 7 runs.",
  );
  const full = await labels(figure, {});
  const bare = await labels(figure, { submission: true });
  for (const kept of ["a", "b", "(b) Simulated data"])
    expect([full, bare]).toEqual(Array(2).fill(expect.arrayContaining([kept])));
  expect(full.join()).toMatch(/First[^]*Real games|Real games[^]*First/);
  expect(bare.join()).not.toMatch(/First|Real games|R&/);
});

test("nature has no gridlines", async () => {
  const lines = async (preset) =>
    (await drawSvg(of("A", ["x"]), pageFor({ preset }))).svg.includes('class="ygrid crisp"');
  expect([await lines("plos"), await lines("nature"), await lines("nature-wide")]).toEqual([
    true,
    false,
    false,
  ]);
});

test("what cannot be joined, or is no font, is refused", async () => {
  expect(() => join(join(of("A", ["x"])))).toThrow(/panels of its own/);
  expect(() => join({ name: "map", data: [{ type: "heatmap" }] })).toThrow(/one of scatter/);
  await expect(drawSvg(of("A", ["x"]), pageFor({ font: "package.json" }))).rejects.toThrow(
    /package.json: this font cannot be read/,
  );
});
