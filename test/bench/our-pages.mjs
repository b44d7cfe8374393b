// node our-pages.mjs OUT: seconds from a change on a live page to its first new figure and to its last.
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
  await until(() => !page.querySelector(".stale, [data-plot]:empty"));
  return { first: toFirst, whole: elapsed() };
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
      await page.getByLabel(parameter, { exact: true }).evaluate(timeChange, value),
    );
  // The first change loads the runtime.
  seconds[name].shift();
  await page.close();
}
await browser.close();
console.log(JSON.stringify(seconds));
