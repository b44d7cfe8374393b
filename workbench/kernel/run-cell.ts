// Runs one cell in the kernel. tslab checks its types, and it then runs as it would in a page.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { format } from "node:util";
import { nodeHost } from "../cells/node/host";
import { isEnd } from "../cells/needs";
import { showResult } from "../cells/show";
import { allDone } from "../cells/tasks";
import type { TypeCheck } from "./compiler";
import { asChecked } from "./declarations";
import type { Failure } from "./messages";
import { currentTurn, Interrupted, isStopped, nextStop } from "./stop";
import { type CellRun, Variables } from "./variables";

const INTERRUPTED: Failure = {
  ename: "Interrupted",
  evalue: "the cell was interrupted.",
  traceback: ["Interrupted."],
};

/** tslab's `require` also finds the notebook's own source files, which it has compiled. */
const tslab = globalThis as unknown as { __tslab__: { require: NodeJS.Require } };

const load = (name: string): unknown =>
  name === "danfojs-node" ? nodeHost.danfo() : tslab.__tslab__.require(name);

/** To a cell, `require` is Node's, with `resolve` and its other members. */
export const variables = new Variables(
  Object.assign(load, createRequire(resolve("cell.js"))),
  currentTurn,
);

/** The promises of the running cell that failed with nobody waiting, and why. */
let unawaited: Map<unknown, unknown> | undefined;

/** Makes a failure that nobody awaits the failure of the cell that is running. */
export function catchUnawaited(): void {
  process.removeAllListeners("unhandledRejection");
  process.on("unhandledRejection", (reason, promise) => {
    if (reason instanceof Interrupted) return;
    if (unawaited) unawaited.set(promise, reason);
    else console.error(`Work that an earlier cell did not await has failed: ${String(reason)}`);
  });
  // Stop ends a timer's callback by throwing, which is no fault to report.
  const reporters = process.listeners("uncaughtException");
  process.removeAllListeners("uncaughtException");
  process.on("uncaughtException", (error, origin) => {
    if (!(error instanceof Interrupted)) reporters.forEach((report) => report(error, origin));
  });
  process.on("rejectionHandled", (promise) => unawaited?.delete(promise));
}

/** Stop can end a cell half-way through loading a package, and Node would keep the half. */
function forgetHalfLoaded(before: Set<string>): void {
  const forget = (module: NodeJS.Module): void => {
    if (before.has(module.id) || !require.cache[module.id] || module.id.endsWith(".node")) return;
    delete require.cache[module.id];
    module.children.forEach(forget);
  };
  for (const module of Object.values(require.cache)) if (module && !module.loaded) forget(module);
}

function describe(thrown: unknown): Failure {
  const error = thrown instanceof Error ? thrown : new Error(format(thrown));
  const failure = variables.describe(error);
  // The library's own frames are of use only where the fault may be the library's.
  const isOurs = error === thrown && !["InputError", "SyntaxError"].includes(error.name);
  const first = isOurs ? /^ +at .*/m.exec(error.stack ?? "")?.[0] : undefined;
  if (first && !first.includes("outnumbered-cell-"))
    failure.traceback.splice(1, 0, `  thrown ${first.trim()}`);
  return failure;
}

/** Runs a cell and all the work that it starts, and gives its failure, or "ended" after `needs`. */
export async function runCell(
  code: string,
  types: TypeCheck,
): Promise<Failure | "ended" | undefined> {
  const stopped = nextStop();
  const typeError = await types.check(asChecked(code));
  if (typeError) return typeError;
  const modules = new Set(Object.keys(require.cache));
  const thrown: unknown[] = [];
  let cell: CellRun | undefined;
  unawaited = new Map();
  try {
    const { start } = (cell = variables.compile(code));
    const last = await Promise.race([currentTurn().run(start), stopped]);
    await allDone(setImmediate);
    if (!isStopped() && !unawaited.size) await showResult(last, console.log);
  } catch (error) {
    thrown.push(error);
  }
  await allDone(setImmediate);
  thrown.push(...unawaited.values());
  unawaited = undefined;
  if (cell) types.accept(cell.unset);
  if (isStopped()) {
    forgetHalfLoaded(modules);
    return INTERRUPTED;
  }
  const failures = thrown.filter((each) => !isEnd(each));
  if (failures.length) return describe(failures[0]);
  return thrown.length ? "ended" : undefined;
}
