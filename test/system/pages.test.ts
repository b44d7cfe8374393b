// The pages as something to read.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { afterAll, expect, test } from "vitest";
import { FULL_RUN as out } from "../full-run";
import {
  file,
  folder,
  notebook,
  NOTEBOOKS,
  outnumbered,
  outputsOf,
  ROOT,
  succeed,
  text,
} from "../helpers";
import { labelFaults, launch, watchedPage } from "./browser";
import { control, fileBase, press, set, settled } from "./site";

const browser = await launch();
afterAll(() => browser.close());

const addressOf = (name) => fileBase(out) + name.replace("ipynb", "html");
const FIGURES = "figure:visible";

/** The index has one figure of each notebook. A page opens with a copy, but the lesson shows one. */
function countFigures(name) {
  if (name === "index.ipynb") return NOTEBOOKS.length;
  const own = outputsOf(out, "notebooks", name).filter(({ data }) => data?.["image/png"]);
  return own.length + Number(!name.startsWith("00"));
}

async function open(name, width, options = {}) {
  const watched = await watchedPage(browser, { viewport: { width, height: 800 }, ...options });
  await watched.page.goto(addressOf(name));
  await expect
    .poll(() => watched.page.locator(`${FIGURES} [role=img][aria-label] .cartesianlayer`).count())
    .toBe(countFigures(name));
  return watched;
}

async function seriousFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  return violations
    .filter(({ impact }) => /serious|critical/.test(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

test.each(
  [
    [1280, "light"],
    [390, "dark"],
  ].flatMap((view) => ["index.ipynb", ...NOTEBOOKS].map((name) => [name, ...view])),
)(
  "%s at %i pixels in the %s theme is whole, offline and accessible",
  async (name, width, colorScheme) => {
    const { page, errors, outside } = await open(name, width, { colorScheme });
    for (const figure of await page.locator(".svg-container").all())
      expect.soft(await figure.evaluate(labelFaults)).toEqual([]);
    if (name !== "index.ipynb") await page.getByLabel("Show all code").check();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
    const links = await page
      .locator("a[href]")
      .evaluateAll((all) =>
        all.map(({ href, hash }) => [
          href,
          !hash || !!document.getElementById(decodeURIComponent(hash.slice(1))),
        ]),
      );
    const own = links.filter(([link]) => !link.startsWith("http"));
    expect(own.filter(([link, found]) => !found || !existsSync(fileURLToPath(link)))).toEqual([]);
    if (name !== "index.ipynb") {
      const saved = outputsOf(out, "notebooks", name).flatMap(
        ({ metadata }) => metadata?.outnumbered?.saved ?? [],
      );
      expect(await page.locator(".files a").count()).toBe(saved.length);
      expect(await page.locator(".hljs-keyword").count()).toBeGreaterThan(0);
    }
    if (/0[45]/.test(name)) expect(await page.locator(".katex").count()).toBeGreaterThan(0);
    await page.waitForTimeout(100);
    expect(await seriousFaults(page)).toEqual([]);
    expect([errors, outside]).toEqual([[], []]);
    await page.close();
  },
);

test.each(["light", "dark"])(
  "a page that has failed is accessible too, in the %s theme",
  async (colorScheme) => {
    const { page } = await open("02-chess-paper.ipynb", 1280, { colorScheme });
    await set(page, "binWidth", "30");
    await settled(page, /failed/);
    await page.getByLabel("Show all code").check();
    await page.getByRole("button", { name: "Edit" }).nth(3).click();
    expect(await seriousFaults(page)).toEqual([]);
    await page.close();
  },
);

test("without scripts, the index and each page open with what was found", async () => {
  const { page } = await watchedPage(browser, { javaScriptEnabled: false });
  await page.goto(addressOf("index.ipynb"));
  const headlines = await page.locator("article:has(img) h3").allTextContents();
  expect(await page.locator("h2").allTextContents()).toEqual([
    "A first lesson",
    "Two studies, reproduced",
    "More on remarks",
    "More on chess",
    "Your own data",
  ]);
  for (const name of NOTEBOOKS) {
    await page.goto(addressOf(name));
    const headline = await page.locator(".answer strong").textContent();
    expect(headlines).toContain(`${name.slice(0, 2)} · ${headline.slice(0, -1)}`);
    const answer = await page.locator(".answer").boundingBox();
    const lead = await page.locator(".lead img:visible").boundingBox();
    expect([answer.y < 720, lead.y < 500], name).toEqual([true, true]);
    expect(await page.locator("img:visible").count(), name).toBe(countFigures(name));
  }
  await page.close();
});

test("after a change the computed paragraph leads, and a file of one's own leads with its own", async () => {
  const { page } = await open("10-chess-head-count.ipynb", 1280);
  const opening = () => page.locator(".opening").innerText();
  expect(await opening()).toMatch(/^Head count explains two fifths/);
  await set(page, "best", "5");
  await settled(page);
  expect(await opening()).toMatch(/^Head count alone gives .* for the best 5/);
  const ratings = text(ROOT, "data/made-up/made-up-ratings.csv");
  await control(page, "players").setInputFiles(file(ratings, "club.csv"));
  await expect.poll(opening).toMatch(/^On this list \(club.csv[^]*club.csv/);
  expect(await opening()).not.toContain("FIDE");
  await control(page, "players").setInputFiles(file("sex,rating\nM,2000\nF,1900\n", "two.csv"));
  await expect.poll(opening).toMatch(/^This run has no answer.* needs 5 rated players of each sex/);
  await press(page, "Reset");
  await expect.poll(opening).toMatch(/^Head count explains two fifths[^]*FIDE/);
  await page.close();
});

test("on a phone, hover labels are whole, and figures enlarge", async () => {
  const { page } = await open("05-chess-reanalysis.ipynb", 390);
  const figure = page.locator("figure:has([aria-label^='Women against men'])").first();
  await figure.evaluate((element) => element.scrollIntoView());
  const labels = [];
  for (const point of await figure.locator(".trace .point").all()) {
    await point.hover({ force: true });
    await page.waitForTimeout(120);
    const label = figure.locator(".hovertext");
    const { x, width } = await figure.locator(".hovertext").boundingBox();
    expect([x >= 15, x + width <= 376]).toEqual([true, true]);
    labels.push(
      (await label.locator("tspan.line").allTextContents()).join(" ").replaceAll("\u200b", ""),
    );
  }
  // From test/expected/games-womans-view-by-bin.csv.
  expect(labels).toContainEqual(
    expect.stringMatching(/Her rating minus his: -437.5 .*a game\): 0.0138 interval: \S+ to \S+$/),
  );
  await figure.getByRole("button", { name: "Enlarge" }).click();
  await expect
    .poll(async () => (await figure.locator(".svg-container").boundingBox()).width)
    .toBe(720);
  await page.close();
});

/** Runs in the page: scrolls a table to its end, and gives what can then be read in each row. */
function readableAtEnd(box) {
  box.scrollTo(box.scrollWidth, 0);
  return [...box.querySelectorAll("tr")].map((row) => {
    scrollBy(0, row.getBoundingClientRect().top - 200);
    const isUncovered = (cell) => {
      const { left, right, top } = cell.getBoundingClientRect();
      return [left + 3, right - 3].every((x) => document.elementFromPoint(x, top + 5) === cell);
    };
    return [...row.cells].map((cell) => (isUncovered(cell) ? cell.textContent : null));
  });
}

// The columns that a reader needs to tell one row from another, as the notebooks' prose has them.
test.each([
  ["01-petrie-blog.ipynb", "Percent at or below", ["Run", "Group"]],
  [
    "02-chess-paper.ipynb",
    "Standard deviation",
    ["Group", "Rating difference from", "Rating difference to"],
  ],
  ["04-petrie-interventions.ipynb", "Replicate", ["Scenario"]],
  ["05-chess-reanalysis.ipynb", "she has White", ["Matched on", "Games"]],
  ["07-chess-outnumbered.ipynb", "Split by", ["Split by", "Group"]],
  ["07-chess-outnumbered.ipynb", "Ordered", [""]],
  ["08-petrie-real-rooms.ipynb", "A conference", ["Place", "Who may speak"]],
])("on a phone, the table of %s with %j keeps %j in view", async (name, hasText, names) => {
  const { page } = await open(name, 390);
  const box = page.locator(".outputs .overflows:has(table)", { hasText }).first();
  const rows = await box.evaluate(readableAtEnd);
  expect(rows[0].slice(0, names.length)).toEqual(names);
  for (const row of rows) expect([...row.slice(0, names.length), row.at(-1)]).not.toContain(null);
  await page.close();
});

test("on a phone, formulas and printed text wrap or say that they scroll", async () => {
  const sentence = "A long line of words. ".repeat(9);
  const source = notebook(
    `# Mine\n\n$$${"a + ".repeat(30)}b$$\n\n$$\\frac{${"a + ".repeat(30)}b}{2}$$`,
    `console.log("${sentence}");`,
    `console.log("${"column    ".repeat(12)}");`,
  );
  const own = folder();
  await succeed(outnumbered(["run", file(source, "mine.ipynb"), "--out", own]));
  const { page } = await watchedPage(browser, { viewport: { width: 390, height: 800 } });
  await page.goto(`${fileBase(own)}mine.html`);
  const seen = await page.locator(".katex-display, .printed").evaluateAll((boxes) =>
    boxes.map((box) => {
      if (box.scrollWidth <= box.clientWidth + 1) return "fits";
      return box.tabIndex === 0 && getComputedStyle(box, "::before").content;
    }),
  );
  const sign = expect.stringContaining("Scrolls sideways");
  expect(seen).toEqual(["fits", sign, "fits", sign]);
  await page.close();
});

test("Next and Previous follow the index's order", async () => {
  const { page } = await watchedPage(browser, { javaScriptEnabled: false });
  await page.goto(addressOf("index.ipynb"));
  const listed = await page.locator("h3 a").evaluateAll((links) => links.map(({ href }) => href));
  expect(listed).toHaveLength(NOTEBOOKS.length);
  for (const [at, address] of listed.entries()) {
    await page.goto(address);
    for (const [side, neighbour] of [
      [/^Previous/, listed[at - 1]],
      [/^Next/, listed[at + 1]],
    ]) {
      const links = page.locator("header, footer").getByRole("link", { name: side });
      expect(await links.evaluateAll((all) => all.map(({ href }) => href))).toEqual(
        neighbour ? [neighbour, neighbour] : [],
      );
    }
  }
  await page.close();
});

/** Runs in the page: whether something else, or the window's edge, hides the start of an element. */
function isCovered(element) {
  const [{ left, top, width, height }] = element.getClientRects();
  const seen = document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 12));
  return !element.contains(seen);
}

test.each([
  [390, "folded"],
  [390, "open"],
  [1280, "open"],
])(
  "at %i pixels, nothing hides the focus or a link's target, with the panel %s",
  async (width, panel) => {
    const { page } = await open("01-petrie-blog.ipynb", width);
    await page.setViewportSize({ width, height: 600 });
    await page.getByText("Contents", { exact: true }).click();
    if (width === 390 && panel === "open") await page.locator("aside summary").first().click();
    const ends = { Tab: page.locator("footer a").last(), "Shift+Tab": page.locator("a").first() };
    const covered = [];
    await ends["Shift+Tab"].focus();
    for (const [key, end] of Object.entries(ends)) {
      while (!(await end.evaluate((link) => link === document.activeElement))) {
        await page.keyboard.press(key);
        const focus = page.locator(":focus");
        if (await focus.evaluate(isCovered))
          covered.push(await focus.evaluate((it) => it.outerHTML));
      }
    }
    for (const link of await page.getByLabel("Contents").getByRole("link").all()) {
      await link.press("Enter");
      if (await page.locator(":target").evaluate(isCovered)) covered.push(page.url());
    }
    expect(covered).toEqual([]);
    await page.close();
  },
);

test.each([
  ["01-petrie-blog.ipynb", ["petrie.rules[rule]"]],
  ["02-chess-paper.ipynb", ["// sample = chess.select"]],
  ["03-petrie-assumptions.ipynb", ["const myRule"]],
  ["04-petrie-interventions.ipynb", ["const rule", "const scenarios"]],
])("%s starts with only the cells unfolded that its prose says to edit", async (name, words) => {
  const { page } = await open(name, 1280);
  expect(await page.locator(".cell pre code:visible").allTextContents()).toEqual(
    words.map((word) => expect.stringContaining(word)),
  );
  await page.close();
});

test("tables look the same after the window was narrow for a while", async () => {
  const { page } = await open("08-petrie-real-rooms.ipynb", 1280);
  const widths = () =>
    page.locator("table").evaluateAll((tables) => tables.map((table) => table.offsetWidth));
  const before = await widths();
  await page.setViewportSize({ width: 320, height: 800 });
  await expect.poll(() => page.locator(".tight").count()).toBeGreaterThan(0);
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect.poll(widths).toEqual(before);
  await page.close();
});

test("a zoomed log axis keeps its ticks, and figures add nothing to the Tab order", async () => {
  const { page } = await open("03-petrie-assumptions.ipynb", 1280);
  expect(await page.locator("figure :is(a, button, [tabindex]):visible").count()).toBe(0);
  const figure = page.locator("[data-plot]").first();
  const ticks = figure.locator(".xtick", { hasText: /\d/ });
  await figure.evaluate((holder) => window.Plotly.relayout(holder, { "xaxis.range": [0.55, 0.9] }));
  await expect.poll(() => ticks.count()).toBeGreaterThan(2);
  await page.getByRole("button", { name: "Undo the zoom" }).click();
  await expect.poll(() => ticks.allTextContents()).toEqual(["1", "3", "10", "30", "100"]);
  await page.close();
});

test("markup in a file's name, and so in a label, stays text", async () => {
  const name = '<img src=x onerror=alert(1)> "R&D" <b>.csv';
  const games = file(
    text(ROOT, "data/made-up/made-up-spreadsheet.csv").replace("Points", "Result"),
    name,
  );
  const own = folder();
  await succeed(outnumbered(["run", "06", "--out", own, "-p", `spreadsheet=${games}`]));
  const { page, errors } = await watchedPage(browser);
  await page.goto(`${fileBase(own)}06-your-own-games.html`);
  await expect.poll(() => page.locator(".lead .gtitle:visible").textContent()).toContain(name);
  expect([await page.locator("img:not([src^='data:'])").count(), errors]).toEqual([0, []]);
});
