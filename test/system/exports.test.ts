// Every figure of every notebook at the narrowest preset and at one other, checked by poppler and Chromium.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { chart, save } from "../../workbench";
import { drawSvg } from "../../workbench/figures/export/svg";
import { pageFor } from "../../workbench/figures/sizes";
import { expectNear, folder, NOTEBOOKS } from "../helpers";
import { quick, runCells } from "../notebooks/cells";
import { labelFaults, launch } from "./browser";

const poppler = (tool, ...words) => execFileSync(tool, words, { encoding: "utf8" });

// The figures do not depend on the preset, so the cells run once, at a small size.
const figures = [];
for (const name of NOTEBOOKS) {
  for (const figure of Object.values((await runCells(name, quick(name))).figures))
    figures.push({ ...figure, name: `${name.slice(0, 2)}-${figure.name}` });
}

/** The narrowest preset takes every figure, and the others a third each. */
const WIDER = ["nature-wide", "plos", "apa"];
const figuresAt = (preset) =>
  figures.filter((_, index) => preset === "nature" || WIDER[index % 3] === preset);

// The journals' limits: width and greatest height in mm, then the least and greatest text in points.
test.each([
  ["nature", 89, 170, 5, 7, 600],
  ["nature-wide", 183, 170, 5, 7, 600],
  ["plos", 132, 222.3, 8, 12, 300],
  ["apa", 165.1, 228.6, 8, 14, 300],
])("%s", async (preset, width, tallest, smallest, largest, dpi) => {
  const out = folder();
  vi.stubEnv("OUTNUMBERED_OUT", out);
  expect(figuresAt(preset).length).toBeGreaterThan(preset === "nature" ? 35 : 10);
  const browser = await launch();
  const page = await browser.newPage();
  for (const figure of figuresAt(preset)) {
    await save(figure, { preset });
    const { name } = figure;
    const path = (ending) => join(out, "figures", `${name}.${ending}`);
    const [across, down] = /Page size: +(\S+) x (\S+)/
      .exec(poppler("pdfinfo", path("pdf")))
      .slice(1)
      .map((points) => (points * 25.4) / 72);
    expectNear(across, width, 0.01, name);
    expect(down, name).toBeLessThanOrEqual(tallest);
    for (const font of poppler("pdffonts", path("pdf")).trim().split("\n").slice(2))
      expect(font).toMatch(/Arimo.* yes +yes +yes/);

    for (const format of preset === "plos" ? ["png", "tiff"] : ["png"]) {
      expect(await sharp(path(format)).metadata()).toMatchObject({
        format,
        density: dpi,
        width: Math.round((width * dpi) / 25.4),
        hasAlpha: false,
      });
      expect(statSync(path(format)).size).toBeLessThan(10e6);
    }

    await page.goto(pathToFileURL(path("svg")).href);
    expect.soft(await page.locator(":root").evaluate(labelFaults), name).toEqual([]);
    const sizes = await page
      .locator("text")
      .evaluateAll((labels) =>
        labels
          .filter((label) => label.textContent)
          .map((label) => 0.75 * parseFloat(getComputedStyle(label).fontSize)),
      );
    expect(
      sizes.filter((size) => size < smallest - 0.01 || size > largest + 0.01),
      name,
    ).toEqual([]);

    // The PDF's text is selectable, and fills the page as the SVG's does.
    const [word, right] = await page
      .locator(".gtitle")
      .evaluate((title) => [title.textContent.split(" ")[0], title.getBoundingClientRect().right]);
    const words = poppler("pdftotext", "-bbox", path("pdf"), "-");
    expect(words.replaceAll("&apos;", "'"), name).toContain(`>${word}<`);
    const edges = [...words.matchAll(/xMax="([\d.]+)"/g)].map(([, points]) => points / 0.75);
    expect(Math.min(...edges.map((edge) => Math.abs(edge - right))), name).toBeLessThan(3);
  }
  await browser.close();
});

test.each([2, 6, 12])("%i long tick labels fit at the nature size", async (count) => {
  const rows = Array.from({ length: count }, (_, y) => ({
    x: `Section ${y}: internationally rated rapid championship`,
    y,
  }));
  const browser = await launch();
  const page = await browser.newPage();
  for (const columns of [
    { x: "x", y: "y" },
    { x: "y", y: "x" },
  ]) {
    const figure = chart(rows, {
      name: "long",
      title: "Long labels",
      mark: "bar",
      xTitle: "Across",
      ...columns,
    });
    await page.setContent((await drawSvg(figure, pageFor({ preset: "nature" }))).svg);
    expect(await page.locator("svg").evaluate(labelFaults)).toEqual([]);
    expect(await page.locator("text", { hasText: "championship" }).count()).toBe(count);
  }
  await browser.close();
});

test("the check on labels does find a clipped one and an overlap", async () => {
  const browser = await launch();
  const page = await browser.newPage();
  await page.setContent(
    '<svg width="99" height="99"><text y="3">top</text><text y="50">one</text><text x="9" y="55">two</text></svg>',
  );
  expect(await page.locator("svg").evaluate(labelFaults)).toEqual([
    "clipped: top",
    "overlap: two | one",
  ]);
  await browser.close();
});
