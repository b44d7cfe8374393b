import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const launch = () =>
  chromium.launch({
    executablePath:
      process.env.OUTNUMBERED_CHROMIUM ??
      execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });

/** A page that notes its errors, and notes and blocks any request that would leave this machine. */
export async function watchedPage(browser, options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  const outside = [];
  // This only ends a hang. A wait can span all of notebook 05, on a slow machine that is busy.
  page.setDefaultTimeout(240_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.route(
    (url) => /^(http|ws)/.test(url.protocol) && url.hostname !== "127.0.0.1",
    (route) => (outside.push(route.request().url()), route.abort()),
  );
  return { page, errors, outside };
}

/** Runs in the page: the labels under `root` that are clipped by it, or that overlap another. */
export function labelFaults(root) {
  const frame = root.getBoundingClientRect();
  const labels = [...root.querySelectorAll("text")]
    .filter((label) => label.textContent.trim())
    .map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0);
  // A line's box is a little taller than its letters.
  const slack = 1;
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  return labels.flatMap(({ text, box }, index) => {
    const clipped =
      shared(box, frame, "left", "right") < box.width - slack ||
      shared(box, frame, "top", "bottom") < box.height - slack;
    const touched = labels
      .slice(0, index)
      .filter(
        (other) =>
          shared(box, other.box, "left", "right") > slack &&
          shared(box, other.box, "top", "bottom") > slack,
      );
    return [
      ...(clipped ? [`clipped: ${text}`] : []),
      ...touched.map((other) => `overlap: ${text} | ${other.text}`),
    ];
  });
}
