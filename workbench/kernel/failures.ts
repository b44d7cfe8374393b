// A cell's failure as the reader needs it: the message, and the line of their own code.
import { format } from "node:util";
import type { Failure } from "./messages";

interface Compiled {
  typed: string;
  output: string;
  /** Compiles it again with its lines marked, since tslab gives no source map. */
  marked(): string;
}

const cells: Compiled[] = [];

/** Names the compiled cell, so that stack traces can be led back to what was typed. */
export const rememberCell = (cell: Compiled): string =>
  `${cell.output}\n//# sourceURL=outnumbered-cell-${cells.push(cell)}`;

/** Counts the words before a place in the output, and finds the last mark among as many in the marked one. */
function typedLine({ output, marked }: Compiled, line: number, column: number): number {
  const lines = output.split("\n", line);
  let words =
    [...lines.slice(0, -1), lines[line - 1].slice(0, column)].join("\n").match(/\w+/g)?.length ?? 0;
  let found = 1;
  for (const [, mark] of marked().matchAll(/\/\*@(\d+)\*\/|\w+/g)) {
    if (mark) found = Number(mark);
    else if (--words <= 0) break;
  }
  return found;
}

function placesIn(stack: string): string[] {
  const frames = new Set(stack.match(/(?<=^ +at .*outnumbered-cell-)\d+:\d+:\d+/gm));
  const places = [...frames].flatMap((frame) => {
    const [number, line, column] = frame.split(":").map(Number);
    const cell = cells[number - 1];
    if (line > cell.output.split("\n").length) return [];
    const own = typedLine(cell, line, column);
    return `  line ${own} of ${number === cells.length ? "this cell" : "an earlier cell"}: ${cell.typed.split("\n")[own - 1].trim()}`;
  });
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
