// The pages as handouts. Poppler reads each PDF, and what the screen shows is the expected value.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { FULL_RUN } from "../full-run";
import { file, folder, notebook, NOTEBOOKS, outnumbered, succeed } from "../helpers";
import { launch, watchedPage } from "./browser";
import { fileBase, set, settled } from "./site";

const browser = await launch();
afterAll(() => browser.close());

/** In points, a little under the 16 mm that the pages ask for. */
const MARGIN = 43;
/** A frame of a colour that no figure uses shows where each drawing ends up. */
const FRAME = `<style>.main-svg:last-of-type, figure img { outline: 4px solid #f0f; outline-offset: -4px }</style>`;
const CONTROLS =
  /Download|Enlarge|Dark theme|Show all code|Code \(|Code of the|Reset|Scrolls|Contents|Next:|Up to date|\bEdit\n/;

const poppler = (tool, ...words) => execFileSync(tool, words, { maxBuffer: 1e8 });
const squeezed = (text) => text.normalize("NFKC").replace(/[\s\u200b]/g, "");

/** Gives a sheet's size and colours, at one pixel to the point. */
function pictureOf(pdf, number) {
  const range = ["-f", number, "-l", number].map(String);
  const bytes = poppler("pdftoppm", ...range, "-r", "72", "-aa", "no", pdf);
  const [header, width, height] = /^P6\s(\d+) (\d+)\s255\s/.exec(bytes.toString("latin1", 0, 30));
  const channel = (x, y, offset) => bytes[header.length + 3 * (y * width + x) + offset];
  return { width: Number(width), height: Number(height), channel };
}

/** Gives the shape of each whole frame on a sheet, and NaN for a piece of one. */
function framesOn({ width, height, channel }) {
  const isFrame = (x, y) => channel(x, y, 0) - channel(x, y, 1) > 200 && channel(x, y, 2) > 200;
  const runs = [[]];
  for (let y = 0; y < height; y++) {
    const xs = Array.from({ length: width }, (_, x) => x).filter((x) => isFrame(x, y));
    if (xs.length) runs.at(-1).push(xs);
    else if (runs.at(-1).length) runs.push([]);
  }
  return runs.slice(0, -1).map((rows) => {
    const across = Math.max(...rows.map((xs) => xs.at(-1) - xs[0] + 1));
    const hasSides = rows.slice(2, -2).every((xs) => xs.at(-1) - xs[0] > across - 4);
    const hasEnds = [rows[1], rows.at(-2)].every((xs) => xs?.length > across - 4);
    return hasSides && hasEnds ? across / rows.length : NaN;
  });
}

/** Gives the words of a sheet that leave its margins, or that are not dark on light. */
function badWordsOn(boxes, { width, height, channel }) {
  const words = boxes.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g);
  return [...words].flatMap((match) => {
    const [left, top, right, bottom] = match.slice(1, 5).map(Math.round);
    const word = match[5];
    if (Math.min(left, width - right, top + 5, height - bottom + 5) < MARGIN)
      return [`outside: ${word}`];
    const greens = [];
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) greens.push(channel(x, y, 1));
    const isLegible = Math.min(...greens) < 128 && Math.max(...greens) > 230;
    return isLegible || !/\w{3}/.test(word) ? [] : [`faint: ${word}`];
  });
}

/** Prints a page, checks all that every handout owes its reader, and gives its text. */
async function expectHandout(page, format) {
  const shown = await page.evaluate((frame) => {
    document.head.insertAdjacentHTML("beforeend", frame);
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
      // By lines, since a figure's text comes between those of two sheets.
      rows: all(":is(main tr, .printed, .reading):not([hidden] *, .folded:not([open]) *)").flatMap(
        (row) => (row.matches(".printed") ? row.textContent.split("\n") : row.textContent),
      ),
      layouts: all("[data-plot]:not([hidden] *)").map(
        (holder) => JSON.parse(holder.dataset.plot).plot.layout,
      ),
    };
  }, FRAME);
  const pdf = join(folder(), "handout.pdf");
  await page.pdf({ path: pdf, format, printBackground: true });
  const text = poppler("pdftotext", "-raw", pdf, "-").toString();
  const sheets = poppler("pdftotext", "-bbox", pdf, "-").toString().split("<page ").slice(1);
  const pictures = sheets.map((_, at) => pictureOf(pdf, at + 1));

  expect(text).not.toMatch(CONTROLS);
  const whole = squeezed(text);
  expect(shown.rows.filter((row) => !whole.includes(squeezed(row)))).toEqual([]);
  expect(sheets.flatMap((boxes, at) => badWordsOn(boxes, pictures[at]))).toEqual([]);
  expect(pictures.flatMap(framesOn)).toEqual(
    shown.layouts.map(({ width, height }) => expect.closeTo(width / height, 1)),
  );
  return text;
}

async function open(out, name, options) {
  const { page } = await watchedPage(browser, options);
  await page.goto(fileBase(out) + name.replace("ipynb", "html"));
  return page;
}

const PHONE = { viewport: { width: 390, height: 800 } };
const drawn = (page) => expect.poll(() => page.locator("[data-plot] img:visible").count()).toBe(0);

test.each(["index.ipynb", ...NOTEBOOKS])(
  "%s prints on A4, from a phone in the dark theme",
  async (name) => {
    const page = await open(FULL_RUN, name, { ...PHONE, colorScheme: "dark" });
    await drawn(page);
    await expectHandout(page, "A4");
    // The screen gets its own layout back.
    await expect.poll(() => page.locator("figure .overflows").count()).toBe(0);
    await page.close();
  },
);

test.each(["01-petrie-blog.ipynb", "02-chess-paper.ipynb", "05-chess-reanalysis.ipynb"])(
  "%s prints on Letter, without scripts",
  async (name) => {
    const page = await open(FULL_RUN, name, { javaScriptEnabled: false, colorScheme: "dark" });
    await expectHandout(page, "Letter");
    await page.close();
  },
);

test("after a change, a page prints the new values, and figures that it has yet to draw", async () => {
  const page = await open(FULL_RUN, "01-petrie-blog.ipynb", { colorScheme: "light" });
  await drawn(page);
  // The figures wait their turn behind a timer with no delay, which now never ends.
  await page.evaluate(() => {
    const wait = setTimeout;
    window.setTimeout = (work, delay) => (delay === undefined ? 0 : wait(work, delay));
  });
  await set(page, "women", "20");
  await settled(page);
  expect(await page.locator("[data-plot]:empty").count()).toBeGreaterThan(0);
  const text = await expectHandout(page, "Letter");
  expect(text).toMatch(/^women 20$/m);
  expect(text).not.toMatch(/^women 10$/m);
  expect(text).toContain("Our run (seed 1): 40 men, 20 women");
  await page.close();
});

test("an edit prints though its cell is folded, and results from before an error say so", async () => {
  const page = await open(FULL_RUN, "02-chess-paper.ipynb");
  const cell = page.locator('.cell[data-tags~="unfolded"]');
  await cell.getByRole("button", { name: "Edit", exact: true }).click();
  await cell.getByRole("textbox").fill("let sample = myOwnMistake;");
  await page.keyboard.press("Shift+Enter");
  await settled(page, /failed/);
  await cell.locator("summary").click();
  const pdf = file(await page.pdf(), "handout.pdf");
  const text = poppler("pdftotext", "-raw", pdf, "-").toString();
  expect(text).toContain("let sample = myOwnMistake;");
  expect(text).toMatch(/myOwnMistake[^]*Out of date: this is from an earlier run/);
  await page.close();
});

test.each([true, false])(
  "wide tables and a tall figure print whole (scripts: %s)",
  async (scripts) => {
    const source = notebook(
      "# Mine",
      `import { chart, show } from "outnumbered";
    const row = (count: number, start: number) =>
      Object.fromEntries(Array.from({ length: count }, (_, at) => ["w" + at, start + at + 0.25]));
    for (const count of [14, 18, 40]) show([row(count, 100), row(count, 200)]);
    console.log("column    ".repeat(30));`,
      'await show(chart([{ x: 1, y: 2 }], { name: "tall", title: "Tall", x: "x", y: "y" }), { height: 400 });',
    );
    const own = folder({ "mine.ipynb": source });
    await succeed(outnumbered(["init", "."], { cwd: own }));
    await succeed(outnumbered(["run", "mine.ipynb"], { cwd: own }));
    const page = await open(join(own, "out"), "mine.ipynb", { javaScriptEnabled: scripts });
    if (scripts) await drawn(page);
    // The last number of each table is in one piece.
    expect(await expectHandout(page, "Letter")).toMatch(/213\.25[^]*217\.25[^]*239\.25/);
    await page.close();
  },
);
