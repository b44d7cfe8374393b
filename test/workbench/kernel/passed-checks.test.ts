// The reference is tslab's own check, made afresh for every cell.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import seedrandom from "seedrandom";
import { afterAll, expect, test, vi } from "vitest";

const require = createRequire(import.meta.url);
const ts = require("@tslab/typescript-for-tslab");
const { skipPassedChecks } = require("../../../dist/workbench/kernel/passed-checks.js");

const folder = mkdtempSync(join(tmpdir(), "passed-checks-"));
let program;
require.cache[require.resolve("@tslab/typescript-for-tslab")].exports = {
  ...ts,
  // With few global types, a check takes milliseconds.
  createWatchCompilerHost: (roots, options, system, _, ...rest) =>
    ts.createWatchCompilerHost(
      roots,
      { ...options, types: [], lib: ["lib.es5.d.ts"] },
      system,
      (...given) => {
        const builder = ts.createEmitAndSemanticDiagnosticsBuilderProgram(...given);
        program = builder.getProgram();
        return builder;
      },
      ...rest,
    ),
};
vi.spyOn(ts.sys, "getCurrentDirectory").mockReturnValue(folder);
const converter = require("tslab/dist/converter").createConverter();
afterAll(() => {
  converter.close();
  rmSync(folder, { recursive: true });
});

/** Gives a function that checks one cell after another, and gives each one's errors. */
function notebook(convert) {
  let declared = "";
  return (code) => {
    const { diagnostics, declOutput } = convert(declared, code);
    declared = declOutput ?? declared;
    return diagnostics.map(({ messageText, start }) => `${start.offset}: ${messageText}`);
  };
}

function remembering() {
  const convert = vi.fn(converter.convert);
  return { convert, run: notebook(skipPassedChecks(convert, () => program)) };
}

/** Each cell, in the versions between which it is edited. */
const CELLS = [
  ["let width = 1, label = 'a';", "let width = 2, label = 'b';", "let width = 'wide';"],
  ["type Elo = number;", "type Elo = string;", "class Elo { points = 1 }"],
  ["interface Game { elo: Elo }", "interface Game { elo: Elo; year: number }"],
  ["const game: Game = { elo: 1 };", "let game: Game;", "function game() {}"],
  ["const doubled = game.elo * 2;", "const doubled = { width };"],
  ["function half(game: number) { return game / width; }", "const half = (of: Elo) => of;"],
  ["let copy: typeof width;", "const Elo = 3;", "enum Elo { Low }"],
  ["copy = half(4);", "label.length + doubled;", "new Elo();"],
  ["Math.abs(width);", "const Math = { abs: 1 };", "namespace Space { export const a = 1; }"],
];

test.each([1, 2, 3])("edits and re-runs give the errors of a fresh check (seed %i)", (seed) => {
  const random = seedrandom(String(seed));
  const pick = (list) => list[Math.floor(random() * list.length)];
  const { convert, run } = remembering();
  const afresh = notebook(converter.convert);
  const cells = CELLS.map(([first]) => first);
  const errors = [];
  for (let round = 0; round < 16; round++) {
    for (const code of [...cells, pick(cells), pick(cells)]) {
      errors.push(afresh(code));
      expect(run(code), `round ${round}: ${code}`).toEqual(errors.at(-1));
    }
    const edited = pick([...cells.keys()]);
    cells[edited] = pick(CELLS[edited]);
  }
  expect(errors.flat().length).toBeGreaterThan(0);
  expect(convert.mock.calls.length).toBeLessThan(errors.length);
});

test("after a new value of the same type, only the edited cell is checked", () => {
  const { convert, run } = remembering();
  const rest = ["const half = (bins: number) => bins / width;", "const bins = half(width);"];
  for (const code of ["let width = 125;", ...rest, "let width = 50;", ...rest])
    expect(run(code)).toEqual([]);
  expect(convert).toHaveBeenCalledTimes(4);
});

test("a change of type is found through other types", () => {
  const { run } = remembering();
  const cells = ["type Elo = number;", "interface Game { elo: Elo }", "let game: Game;"];
  for (const code of [...cells, "game.elo * 2;", "type Elo = string;"])
    expect(run(code)).toEqual([]);
  expect(run("game.elo * 2;").join()).toMatch(/arithmetic operation/);
});

test("a change to a source file is found, also through another file", async () => {
  const { convert, run } = remembering();
  writeFileSync(join(folder, "inner.ts"), "export const rating = 1;");
  writeFileSync(join(folder, "outer.ts"), 'export { rating } from "./inner";');
  for (const code of ['import { rating } from "./outer";', "rating * 2;", "rating * 2;"])
    expect(run(code)).toEqual([]);
  expect(convert).toHaveBeenCalledTimes(2);
  writeFileSync(join(folder, "inner.ts"), 'export const rating = "high";');
  // The compiler hears of the change from a watcher.
  await expect.poll(() => run("rating * 2;").join(), { timeout: 60_000 }).toMatch(/arithmetic/);
});
