// A cell's failure as the reader needs it: the message, and the line of their own code.
import { format } from "node:util";
import { LINE_MARK } from "./cell-syntax";
import type { Failure } from "./messages";

const cells: { typed: string[]; compiled: string[] }[] = [];

/** Names the compiled cell, so that stack traces can be led back to what was typed. */
export function rememberCell(typed: string, compiled: string): string {
  const number = cells.push({ typed: typed.split("\n"), compiled: compiled.split("\n") });
  return `${compiled}\n//# sourceURL=outnumbered-cell-${number}`;
}

function placesIn(stack: string): string[] {
  const places = [...stack.matchAll(/^ +at .*outnumbered-cell-(\d+):(\d+):(\d+)/gm)].flatMap(
    ([, number, line, column]) => {
      const { typed, compiled } = cells[Number(number) - 1];
      const before = [
        ...compiled.slice(0, Number(line) - 1),
        compiled[Number(line) - 1]?.slice(0, Number(column)),
      ];
      const own = Number([...before.join("\n").matchAll(LINE_MARK)].at(-1)?.[1] ?? 1);
      const cell = Number(number) === cells.length ? "this cell" : "an earlier cell";
      return Number(line) > compiled.length
        ? []
        : `  line ${own} of ${cell}: ${typed[own - 1].trim()}`;
    },
  );
  return [...new Set(places)];
}

const isInterruption = (error: Error): boolean =>
  (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED" ||
  error.message === "Interrupted asynchronously";

/** `reports` are the arguments of tslab's calls to console.error. */
export function describeFailure(reports: unknown[][]): Failure {
  const [thrown] = reports[0] ?? [];
  if (!(thrown instanceof Error)) {
    const text = reports.map((parts) => format(...parts)).join("\n");
    return { ename: "Error", evalue: text, traceback: text.split("\n") };
  }
  if (isInterruption(thrown))
    return {
      ename: "Interrupted",
      evalue: "the cell was interrupted.",
      traceback: ["Interrupted."],
    };
  const { name, message, stack = "" } = thrown;
  // The library's own frames are of use only where the fault may be the library's.
  const first = name === "InputError" ? undefined : /^ +at .*/m.exec(stack)?.[0];
  const inside = first && !first.includes("outnumbered-cell-") ? [`  thrown ${first.trim()}`] : [];
  return {
    ename: name,
    evalue: message,
    traceback: [`${name}: ${message}`, ...inside, ...placesIn(stack)],
  };
}

/** Stop can end a cell half-way through loading a package, and Node would keep the half. */
export function forgetHalfLoaded(before: Set<string>): void {
  const forget = (module: NodeJS.Module): void => {
    if (before.has(module.id) || !require.cache[module.id] || module.id.endsWith(".node")) return;
    delete require.cache[module.id];
    module.children.forEach(forget);
  };
  for (const module of Object.values(require.cache)) if (module && !module.loaded) forget(module);
}
