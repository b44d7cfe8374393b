import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { file, folder, NOTEBOOKS, outnumbered, outputsOf, ROOT, succeed, text } from "../helpers";
import { labelFaults, launch, watchedPage } from "./browser";

const out = folder();
const browser = await launch();
beforeAll(() => succeed(outnumbered(["run", "--out", out])));
afterAll(() => browser.close());

test.each([1200, 375])(
  "at %i pixels, every page shows its figures offline, with no error",
  async (width) => {
    const { page, errors, outside } = await watchedPage(browser, {
      viewport: { width, height: 800 },
    });
    for (const name of ["index.ipynb", ...NOTEBOOKS]) {
      await page.goto(pathToFileURL(join(out, name.replace("ipynb", "html"))).href);
      const figures =
        name === "index.ipynb"
          ? []
          : outputsOf(out, "notebooks", name).filter(({ data }) => data?.["image/png"]);
      await expect
        .poll(() => page.locator("[role=img][aria-label] .cartesianlayer").count())
        .toBe(figures.length);
      expect(await page.locator("figcaption a").count()).toBe(4 * figures.length);
      for (const figure of await page.locator(".svg-container").all())
        expect.soft(await figure.evaluate(labelFaults), name).toEqual([]);
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth),
        name,
      ).toBeLessThanOrEqual(width);
      const links = await page
        .locator("main a:not(.modebar a)")
        .evaluateAll((all) => all.map(({ href }) => href));
      expect(links.filter((link) => !existsSync(fileURLToPath(link)))).toEqual([]);
      if (/0[45]/.test(name)) expect(await page.locator(".katex").count()).toBeGreaterThan(0);
      if (figures.length) expect(await page.locator(".hljs-keyword").count()).toBeGreaterThan(0);
    }
    expect([errors, outside]).toEqual([[], []]);
  },
);

test("markup in a file's name, and so in a label, stays text", async () => {
  const name = '<img src=x onerror=alert(1)> "R&D" <b>.csv';
  const games = file(
    text(ROOT, "data/made-up/made-up-spreadsheet.csv").replace("Points", "Result"),
    name,
  );
  const own = folder();
  await succeed(outnumbered(["run", "06", "--out", own, "-p", `spreadsheet=${games}`]));
  const { page, errors } = await watchedPage(browser);
  await page.goto(pathToFileURL(join(own, "06-your-own-games.html")).href);
  await expect.poll(() => page.locator(".gtitle").last().textContent()).toContain(name);
  expect([await page.locator("img").count(), errors]).toEqual([0, []]);
});
