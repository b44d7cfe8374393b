// What a reader types in a cell, in the worker that runs a page's cells.
import { afterAll, expect, test } from "vitest";
import { ROOT, text } from "../helpers";
import { FAILING, SHARED, UNAWAITED } from "../workbench/kernel/cell-cases";
import { cellsOf, printedByNode, PROGRAMS } from "../workbench/kernel/programs";
import { launch } from "./browser";

const browser = await launch();
afterAll(() => browser.close());
const page = await browser.newPage();
await page.evaluate(() => {
  window.outnumberedAsset = (source) => {
    window.worker = new Worker(URL.createObjectURL(new Blob([source])));
  };
});
await page.addScriptTag({ content: text(ROOT, "dist/browser/runtime.js") });

let runs = 0;

/** Gives the outputs of each cell that ran. */
const outputsOf = (cells) =>
  page.evaluate(
    (request) =>
      new Promise((done) => {
        const outputs = [];
        window.worker.onmessage = ({ data }) => {
          if (data.type === "cell") outputs.push(data.outputs);
          if (data.type === "done") done(outputs);
        };
        window.worker.postMessage(request);
      }),
    { type: "run", run: ++runs, notebook: "own", cells },
  );

const lastOf = async (cells) => (await outputsOf(cells)).at(-1);

test.each(Object.entries(PROGRAMS))("%s: the cells print what Node prints", async (_, program) => {
  const outputs = (await outputsOf(cellsOf(program))).flat();
  expect(outputs.map(({ text, traceback }) => text ?? traceback).join("")).toBe(
    printedByNode(program),
  );
});

test.each(SHARED)("%j gives %s", async (cells, printed) => {
  expect(await lastOf(cells)).toMatchObject([{ text: `${printed}\n` }]);
});

test.each(FAILING)("%j fails", async (cells, traceback) => {
  expect((await lastOf(cells)).at(-1).traceback.join("\n")).toMatch(traceback);
});

test("a cell waits for the figures that it started", async () => {
  const outputs = await lastOf(UNAWAITED);
  expect(outputs.map(({ data }) => data["text/plain"])).toEqual(["first", "second"]);
});
