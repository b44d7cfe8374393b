// Helpers for the pages: a static host, and a reader's actions.
import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves a folder under a sub-path, as a course's site would. */
export async function serve(out) {
  const server = createServer((request, response) => {
    const [, name] = /^\/course\/week-1\/([^?]*)/.exec(request.url) ?? [];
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

export const control = (page, name) => page.getByLabel(name, { exact: true });

export async function set(page, name, value) {
  const input = control(page, name);
  if (await input.evaluate(({ tagName }) => tagName === "SELECT")) return input.selectOption(value);
  await input.fill(value);
  await input.press("Enter");
}

export const settled = (page, words = /^Up to date/) =>
  page.getByRole("status").filter({ hasText: words }).waitFor();

/** Every table, sentence and printed line, and every figure's points. */
export const results = (page) =>
  page.locator(".outputs > :not(.files)").evaluateAll((all) =>
    all.map((output) => {
      const plot = output.querySelector("[data-plot]")?.dataset.plot;
      const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(9)) : value);
      return plot
        ? JSON.stringify(
            JSON.parse(plot).plot.data.map(({ x, y }) => [x, y]),
            rounded,
          )
        : output.textContent;
    }),
  );
