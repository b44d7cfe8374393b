// node our-pages.mjs OUT: seconds from a change on a live page to its new lead figure and to its last.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "../system/node_modules/playwright-core/index.mjs";

const CHANGES = {
  "02-chess-paper": ["binWidth", [250, 50, 100, 75, 25, 125]],
  "01-petrie-blog": ["men", [20, 60, 30, 90, 50, 70]],
  "09-chess-checks": ["handicap", [10, 40, 50, 15, 60, 30]],
};

/** Runs in the page. */
async function timeChange(input, value) {
  const until = async (isSo) => {
    while (!isSo()) await new Promise(globalThis.requestAnimationFrame);
  };
  const page = input.ownerDocument;
  const first = () => page.querySelector("[data-plot]");
  const old = first();
  const start = performance.now();
  input.value = value;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  await until(() => first() !== old && first().querySelector(".point, .js-line"));
  const elapsed = () => (performance.now() - start) / 1000;
  const toFirst = elapsed();
  await until(() => !page.querySelector(".stale, [data-plot]:empty:not([hidden] *)"));
  return { first: toFirst, whole: elapsed() };
}

/** Runs in the page. Drags a slider a step each frame, and times each step until the board has caught up with it. */
async function timeDrag(slider, values) {
  const page = slider.ownerDocument;
  const movedAt = [];
  const waits = [];
  while (waits.length < values.length) {
    if (movedAt.length < values.length) {
      slider.value = values[movedAt.length];
      movedAt.push(performance.now());
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await new Promise(globalThis.requestAnimationFrame);
    // With ten in the minority, the ratio and the number of marks each give the majority's size.
    const sizes = [
      Math.round(10 * parseFloat(page.querySelector(".large").textContent)),
      page.querySelectorAll(".board .scatterlayer .point").length - 10,
    ];
    const reached = Math.min(...sizes.map((size) => values.indexOf(size)));
    while (waits.length <= reached) waits.push((performance.now() - movedAt[waits.length]) / 1000);
  }
  return waits;
}

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const seconds = {};
for (const [name, [parameter, values]] of Object.entries(CHANGES)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(pathToFileURL(join(process.argv[2], `${name}.html`)).href);
  seconds[name] = [];
  for (const value of values)
    seconds[name].push(
      await page.locator(`[id="parameter:${parameter}"]`).evaluate(timeChange, value),
    );
  // The first change loads the runtime.
  seconds[name].shift();
  await page.close();
}

const lesson = await browser.newPage({ viewport: { width: 1280, height: 720 } });
await lesson.goto(pathToFileURL(join(process.argv[2], "00-first-lesson.html")).href);
const slider = lesson.locator(".board [type=range]").first();
const steps = [];
for (const value of [15, 20, 60, 30, 90, 25]) {
  steps.push(...(await slider.evaluate(timeDrag, [value])));
  await lesson.getByText(/^Up to date/).waitFor();
}
const upwards = Array.from({ length: 60 }, (_, step) => 41 + step);
// Here too, the first change waits for the runtime.
seconds["00-first-lesson"] = {
  step: steps.slice(1),
  drag: await slider.evaluate(timeDrag, upwards),
};
await browser.close();
console.log(JSON.stringify(seconds));
