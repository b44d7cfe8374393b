// The first lesson as a page: its first screen, its sliders, its folded answers and its handout.
import { execFileSync } from "node:child_process";
import { afterAll, expect, test } from "vitest";
import { FULL_RUN } from "../full-run";
import { launch } from "./browser";
import { control, fileBase, opener, set, settled } from "./site";

const browser = await launch();
afterAll(() => browser.close());
const open = opener(browser);

const LESSON = `${fileBase(FULL_RUN)}00-first-lesson.html`;
const CHANGED = `${LESSON}?majority=white people&minority=Asian students&remarks=racist jokes&speakers=those not outnumbered`;
const MARKS = ".board .scatterlayer .point";
const ratioOf = (page) => page.locator(".large p").first().textContent();

test.each([
  [1280, 720],
  [1366, 768],
  [390, 664],
])(
  "at %i by %i, the first screen has the sliders, the ratio and the room",
  async (width, height) => {
    const page = await open(CHANGED, { viewport: { width, height } });
    await settled(page);
    const floor = width < 1100 ? (await page.locator("aside").boundingBox()).y : height;
    const parts = await page.locator(".board [type=range], .large, [data-plot]").all();
    expect(parts).toHaveLength(4);
    for (const part of parts) {
      const box = await part.boundingBox();
      expect(box.y + box.height).toBeLessThanOrEqual(floor);
      expect(box.x + box.width).toBeLessThanOrEqual(width);
    }
    expect(await page.locator(".board label").allTextContents()).toEqual([
      "white people",
      "Asian students",
    ]);
  },
);

test("the ratio and the room follow a drag, and never blink or move", async () => {
  const page = await open(LESSON);
  await set(page, "majoritySize", "41");
  await settled(page);
  // The slider moves at every frame, until five ratios have been seen.
  const frames = await page
    .locator(".board [type=range]")
    .first()
    .evaluate(async (slider, marks) => {
      const seen = [];
      while (new Set(seen.map(({ ratio }) => ratio)).size < 5 && seen.length < 3000) {
        slider.value = 42 + (seen.length % 59);
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        const boxes = [slider, document.querySelector("[data-plot]")];
        seen.push({
          ratio: document.querySelector(".large p").textContent,
          marks: document.querySelectorAll(marks).length,
          places: JSON.stringify(boxes.map((box) => box.getBoundingClientRect())),
        });
      }
      return seen;
    }, MARKS);
  expect(new Set(frames.map(({ ratio }) => ratio)).size).toBe(5);
  expect(frames.filter(({ marks }) => marks < 51)).toEqual([]);
  expect(new Set(frames.map(({ places }) => places)).size).toBe(1);

  await settled(page);
  const last = 42 + ((frames.length - 1) % 59);
  expect(await ratioOf(page)).toBe(`${last / 10}×`);
  expect(await page.locator(MARKS).count()).toBe(last + 10);
  expect(await control(page, "majoritySize").inputValue()).toBe(String(last));
});

test("equal names get a message in the opening", async () => {
  const page = await open(`${LESSON}?minority=men`);
  await page.locator(".summary").getByText("two different names").waitFor();
  expect(await page.locator("[data-plot]").count()).toBe(0);
});

test.each([true, false])("answers start folded (scripts: %s)", async (javaScriptEnabled) => {
  const page = await open(LESSON, { javaScriptEnabled });
  const answer = page.locator(".reading", { hasText: "The ratio is 8." });
  expect(await page.locator(".folded:not([open])").count()).toBe(3);
  expect(await answer.isVisible()).toBe(false);
  await page.getByText("Show the answer").first().click();
  expect(await answer.isVisible()).toBe(true);
  expect(await ratioOf(page)).toBe("4×");
});

async function sheetsOf(page, format) {
  const input = await page.pdf({ format });
  const text = execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" });
  return text.split("\f").slice(0, -1);
}

test.each([
  ["at the defaults", LESSON],
  ["after a change", CHANGED],
])("%s it prints on two pages, with only the answers that are unfolded", async (_, address) => {
  const page = await open(address);
  await settled(page, /^(Up to date|These are the stored)/);
  for (const format of ["A4", "Letter"]) {
    const sheets = await sheetsOf(page, format);
    expect(sheets).toHaveLength(2);
    expect(sheets[1]).toContain("3. Suppose");
    expect(sheets.join("")).not.toMatch(/answer/i);
  }
  await page.getByText("Show the answer").nth(1).click();
  expect((await sheetsOf(page, "A4")).join("").match(/Answer \d/g)).toEqual(["Answer 2"]);
});
