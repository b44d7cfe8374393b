// Runs a notebook's cells in this process, as a page does, and draws nothing. With no kernel to
// start and no files to export, a notebook takes a fraction of its time under `outnumbered run`.
import { createRequire } from "node:module";
import { format } from "node:util";
import { parse } from "csv-parse/sync";
import { vi } from "vitest";
import { json, NOTEBOOKS, QUICK, ROOT } from "../helpers";

// The built package runs several times as fast as source that vitest has instrumented.
const built = (path) => createRequire(__filename)(`../../dist/workbench/${path}`);
const surface = built("index");
const { useHost } = built("cells/host");
const { nodeHost } = built("cells/node/host");
const { showResult } = built("cells/show");
const { isEnd } = built("cells/needs");
const { Variables } = built("kernel/variables");
const { setParameters } = built("kernel/parameters");

const sourcesOf = (start) =>
  json(
    ROOT,
    "notebooks",
    NOTEBOOKS.find((name) => name.startsWith(start)),
  )
    .cells.filter(({ cell_type }) => cell_type === "code")
    .map(({ source }) => source.join(""));

/** Gives the parameters that make this notebook's simulations small. */
export const quick = (start) =>
  Object.fromEntries(
    Object.entries(QUICK).filter(([name]) => sourcesOf(start)[0].includes(`let ${name}`)),
  );

/**
 * Gives what the notebook whose name starts with `start` shows and saves with these parameters,
 * or throws what its failing cell throws. Tables and figures are listed by their own names.
 * `edit` rewrites each cell's code first, as a reader might.
 */
export async function runCells(start, parameters = {}, edit = (source) => source) {
  const sources = sourcesOf(start).map(edit);
  for (const parameter of Object.keys(parameters))
    if (!sources[0].includes(`let ${parameter}`)) throw new Error(`${start} has no ${parameter}.`);
  sources[0] = setParameters(sources[0], new Map(Object.entries(parameters)));

  const result = { shown: "", warnings: "", tables: {}, figures: {}, texts: {} };
  function print(text) {
    result.shown += `${text}\n`;
  }
  function keep(own, texts) {
    for (const [path, text] of Object.entries(texts)) result.texts[path.replace("*", own)] = text;
    if (texts["tables/*.csv"])
      result.tables[own] = parse(texts["tables/*.csv"], { columns: true, cast: true });
  }
  useHost({
    ...nodeHost,
    preview: undefined,
    progress() {},
    display: ({ data }) => print(data["text/plain"]),
    saveTexts: keep,
    async saveFigure(own, texts, figure) {
      keep(own, texts);
      result.figures[own] = figure;
    },
  });
  const log = vi.spyOn(console, "log").mockImplementation((...parts) => print(format(...parts)));
  const warn = vi
    .spyOn(console, "warn")
    .mockImplementation((text) => (result.warnings += `${text}\n`));
  try {
    const variables = new Variables(() => surface);
    for (const source of sources)
      await showResult(await variables.compile(source).start(), (value) => print(format(value)));
    return result;
  } catch (error) {
    if (isEnd(error)) return result;
    throw error;
  } finally {
    log.mockRestore();
    warn.mockRestore();
    useHost(nodeHost);
  }
}

/** A value that was printed raw, or the remark that `say` puts in place of a sentence with a gap. */
export const STRAY = /\b(NaN|undefined|Infinity|Promise|object Object)\b|A sentence is left out/;
