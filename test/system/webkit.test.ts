// The pages in Safari's engine, opened from the disk. What Chromium gives is the expected value.
import { appendFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHUNK } from "../../workbench/read/formats/chunks";
import { FULL_RUN } from "../full-run";
import { file, folder, notebook, NOTEBOOKS, outnumbered, ROOT, succeed, text } from "../helpers";
import { launch } from "./browser";
import { control, fileBase, opener, resultsInPage, STORED } from "./site";
import { launchWebKit } from "./webkit";

const CHANGES = {
  "00-first-lesson": { majoritySize: "23", minority: "newcomers" },
  "01-petrie-blog": { men: "23", runs: "50" },
  "02-chess-paper": { binWidth: "50" },
  "03-petrie-assumptions": { men: "23", runs: "50" },
  "04-petrie-interventions": { men: "23", runs: "10", periods: "3" },
  "05-chess-reanalysis": { effect: "0.02", studies: "5", simulatedGames: "50000" },
  "06-your-own-games": { binWidth: "100" },
  "07-chess-outnumbered": { scarcity: "0.02", simulatedGames: "50000" },
  "08-petrie-real-rooms": { chance: "0.6" },
  "09-chess-checks": { handicap: "60", leaguePlayers: "1000" },
  "10-chess-head-count": { best: "5" },
};
const OWN_GAMES = "06-your-own-games";
const [, , HEADER, ...ROWS] = text(ROOT, "data/made-up/made-up-spreadsheet.csv").trim().split("\n");
const sheetOf = (rows) => `${[HEADER.replace("Points", "Score"), ...rows].join("\n")}\n`;

const chromium = await launch();
afterAll(() => chromium.close());
const webkit = await launchWebKit();
afterAll(() => webkit.close());
const openChromium = opener(chromium);

// These three run in the page.
const controlOf = (name) => document.getElementById(`parameter:${name}`);
const status = () => document.querySelector("[role=status]").textContent;
function setValues(values) {
  for (const [name, value] of Object.entries(values)) {
    const control = Object.assign(document.getElementById(`parameter:${name}`), { value });
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

/** Each opens a page, and gives the same two actions on it. */
const BROWSERS = {
  async WebKit(address) {
    await webkit.goto(address);
    return {
      evaluate: webkit.evaluate,
      choose: (name, path) => webkit.choose(path, controlOf, name),
    };
  },
  async Chromium(address) {
    const page = await openChromium(address);
    return {
      evaluate: (action, argument) => page.evaluate(action, argument),
      choose: (name, path) => control(page, name).setInputFiles(path),
    };
  },
};

const open = (browser, name, out = FULL_RUN) => BROWSERS[browser](`${fileBase(out)}${name}.html`);

/** Waits for a run to end, well or badly, and gives the status. */
async function ending(page) {
  await expect
    .poll(() => page.evaluate(status), { timeout: 240_000, interval: 250 })
    .not.toMatch(new RegExp(`${STORED.source}|^Running`));
  return page.evaluate(status);
}

async function resultsAfter(browser, name, change) {
  const page = await open(browser, name);
  const stored = await page.evaluate(resultsInPage);
  await change(page);
  expect(await ending(page), browser).toMatch(/^Up to date/);
  const results = await page.evaluate(resultsInPage);
  expect(results, browser).not.toEqual(stored);
  return results;
}

async function expectSame(name, change) {
  const [found, wanted] = await Promise.all(
    ["WebKit", "Chromium"].map((browser) => resultsAfter(browser, name, change)),
  );
  expect(found).toEqual(wanted);
  return found;
}

test.each(NOTEBOOKS.map((name) => name.replace(".ipynb", "")))(
  "%s gives the same results in both after a change",
  (name) => expectSame(name, (page) => page.evaluate(setValues, CHANGES[name])),
);

test("a chosen file of several pieces is read whole, with the same results in both", async () => {
  const copies = Math.ceil((3 * CHUNK) / ROWS.join().length);
  const rows = Array(copies).fill(ROWS).flat();
  const sheet = file(sheetOf(rows), "league.csv");
  const results = await expectSame(OWN_GAMES, (page) => page.choose("spreadsheet", sheet));
  expect(results.join()).toContain(rows.length.toLocaleString("en-GB"));
});

describe("a file that has changed since it was chosen is asked for again", () => {
  const out = folder();
  beforeAll(async () => {
    const reader = notebook(
      "# Reader",
      '// Parameters\nlet games = "outnumbered:twic-by-level.csv";\nlet encoding = "";',
      'import { loadGames } from "outnumbered";\nconst loaded = await loadGames(games, { encoding });',
    );
    const cwd = folder();
    await succeed(outnumbered(["init", "."], { cwd }));
    writeFileSync(join(cwd, "reader.ipynb"), reader);
    await succeed(outnumbered(["run", "reader.ipynb", "--out", out], { cwd }));
  });

  describe.each(Object.keys(BROWSERS))("in %s", (browser) => {
    test.each([
      ["removed", (path) => rmSync(path)],
      ["lengthened", (path) => appendFileSync(path, `${ROWS[0]}\n`)],
      ["sorted", (path) => writeFileSync(path, sheetOf(ROWS.toSorted()))],
    ])("if it was %s", async (_, alter) => {
      const sheet = file(sheetOf(ROWS), "league.csv");
      // A browser may tell the time of a change only to the second.
      utimesSync(sheet, new Date("2020-01-01"), new Date("2020-01-01"));
      const page = await open(browser, "reader", out);
      await page.choose("games", sheet);
      expect(await ending(page)).toMatch(/^Up to date/);
      alter(sheet);
      // Another encoding makes the page read the file again.
      await page.evaluate(setValues, { encoding: "utf-8" });
      expect(await ending(page)).toMatch(/league.csv: it has changed or moved since you chose it/);
    });
  });
});
