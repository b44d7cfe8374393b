import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";

export const ROOT = resolve(__dirname, "..");
export const BIN = join(ROOT, "workbench/cli/outnumbered.js");
export const NOTEBOOKS = readdirSync(join(ROOT, "notebooks")).filter((name) =>
  name.endsWith(".ipynb"),
);
/** Real games and lists, which may not be committed. Tests that need them are skipped without. */
export const REAL = process.env.OUTNUMBERED_REAL_DATA && resolve(process.env.OUTNUMBERED_REAL_DATA);

const folders = [];
export const removeFolders = () =>
  folders.splice(0).forEach((path) => rmSync(path, { recursive: true, force: true }));

/** A scratch folder holding these files. Its name has a space, as users' folders do. */
export function folder(files = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "outnumbered test ")));
  folders.push(path);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

export const file = (content, name = "games.csv") => join(folder({ [name]: content }), name);
export const text = (...path) => readFileSync(join(...path), "utf8");
export const json = (...path) => JSON.parse(text(...path));
export const csv = (...path) => parse(text(...path), { columns: true, cast: true });
/** Every file under a folder, by its path. */
export const contents = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true })
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => [path, readFileSync(join(root, path), "latin1")]),
  );
/** See expected/README.md for where each file comes from. */
export const expected = (name) => csv(ROOT, "test/expected", name);

export function expectNear(actual, wanted, tolerance, label = "") {
  expect(Math.abs(actual - wanted), `${label} ${actual} against ${wanted}`).toBeLessThanOrEqual(
    tolerance,
  );
}

/** Rows to compare others with. The last digit of a logarithm differs between versions of Node. */
export const nearly = (rows) =>
  rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([column, value]) => [
        column,
        typeof value === "number" ? expect.closeTo(value, 9) : value,
      ]),
    ),
  );

export function start(command, words, options = {}) {
  const child = spawn(command, words, { ...options, env: { ...process.env, ...options.env } });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (seen[name] += chunk));
  return { child, seen, done: once(child, "close").then(([status]) => ({ ...seen, status })) };
}

/** Smaller simulations, for tests that run every notebook but not for its numbers. */
export const QUICK = { studies: 5, runs: 20, simulatedGames: 100_000, leaguePlayers: 300 };

/** Gives parameters as the flags of `outnumbered run`. */
export const flags = (parameters) =>
  Object.entries(parameters).flatMap((setting) => ["-p", setting.join("=")]);

export const outnumbered = (words, options = {}) =>
  start(process.execPath, [BIN, ...words], options).done;

/** On Linux. A process that has died, but that nobody has waited for, is not running. */
export const isRunning = (pid) =>
  existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(text(`/proc/${pid}/status`));

export async function succeed(running) {
  const result = await running;
  expect(result.status, result.stderr).toBe(0);
  return result;
}

/** The words by which a cell of `notebook` gets each tag. */
const TAGS = { parameters: "// Parameters", summary: "// Summary", defaults: "At the defaults" };

/** A notebook's text. Cells that start with # are Markdown. */
export function notebook(...sources) {
  const cells = sources.map((source, index) => ({
    id: `cell-${index}`,
    source,
    metadata: { tags: Object.keys(TAGS).filter((tag) => source.includes(TAGS[tag])) },
    ...(source.startsWith("#")
      ? { cell_type: "markdown" }
      : { cell_type: "code", outputs: [], execution_count: null }),
  }));
  const kernelspec = { name: "outnumbered", display_name: "Outnumbered", language: "typescript" };
  return JSON.stringify({ cells, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 5 });
}

export const outputsOf = (...path) => json(...path).cells.flatMap((cell) => cell.outputs ?? []);
export const printed = (...path) =>
  outputsOf(...path)
    .map((output) => [output.text ?? output.data?.["text/plain"]].flat().join(""))
    .join("\n");
