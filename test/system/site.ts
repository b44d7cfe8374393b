// Helpers for the pages: a static host, and a reader's actions.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { afterEach, expect } from "vitest";
import { watchedPage } from "./browser";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves a folder under a sub-path, as a course's site would. */
export async function serve(out) {
  const server = createServer((request, response) => {
    const [, name] = /^\/course\/week-1\/([^?]*)/.exec(request.url.replace(/\/+/g, "/")) ?? [];
    const path = name && join(out, decodeURIComponent(name));
    if (!path || !existsSync(path)) return response.writeHead(404).end();
    createReadStream(path).pipe(
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    base: `http://127.0.0.1:${server.address().port}/course/week-1/`,
    close: () => server.close().closeAllConnections(),
  };
}

export const fileBase = (out) => `${pathToFileURL(out).href}/`;

export const launchFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
    defaultViewport: { width: 1280, height: 900 },
  });

/** Gives a function that opens a page. After each test, its pages are closed and must have had no errors. */
export function opener(browser) {
  const watched = [];
  afterEach(async () => {
    const pages = watched.splice(0);
    for (const { page } of pages) await page.close();
    expect(pages.flatMap(({ errors, outside }) => [...errors, ...outside])).toEqual([]);
  });
  return async (address, options = {}) => {
    const viewport = { width: 1280, height: 900 };
    const opened = await watchedPage(browser, { viewport, ...options });
    watched.push(opened);
    await opened.page.goto(address);
    return opened.page;
  };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Replaces the code of the last cell that holds `part`, and gives its editor. */
export async function type(page, part, code) {
  await page.getByLabel("Show all code").check();
  const cell = page.locator(".cell", { has: page.locator("pre code", { hasText: part }) }).last();
  const start = cell.getByRole("button", { name: "Edit", exact: true });
  if (await start.isVisible()) await start.click();
  const editor = await cell.locator("pre code").elementHandle();
  await editor.fill(code);
  return editor;
}

export const edit = async (page, part, code) => (await type(page, part, code)).press("Shift+Enter");

export async function downloaded(page, link) {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return readFileSync(await download.path());
}

export const control = (page, name) => page.locator(`[id="parameter:${name}"]`);

export async function set(page, name, value) {
  const input = control(page, name);
  const fold = page.locator("fieldset details:not([open])", { has: input });
  if (await fold.count()) await fold.locator("summary").click();
  if (await input.evaluate(({ tagName }) => tagName === "SELECT")) return input.selectOption(value);
  await input.fill(value);
  await input.press("Enter");
}

export const STORED = /^These are the stored results/;

export const settled = (page, words = /^Up to date/) =>
  page.getByRole("status").filter({ hasText: words }).waitFor();

/** Runs in the page: every table, sentence and printed line, and every figure's points. */
export const resultsInPage = () =>
  [...document.querySelectorAll(".outputs > :not(.files)")].map((output) => {
    const plot = output.querySelector("[data-plot]")?.dataset.plot;
    const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(9)) : value);
    return plot
      ? JSON.stringify(
          JSON.parse(plot).plot.data.map(({ x, y }) => [x, y]),
          rounded,
        )
      : output.textContent;
  });

export const results = (page) => page.evaluate(resultsInPage);
