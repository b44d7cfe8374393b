// The one set of variables that a notebook's cells share, as in IPython. The kernel and the pages
// both run cells through it.
import { InputError, placeInFile } from "../../lib/basics/errors";
import { isGrid } from "../cells/danfo/table";
import { explain, noteUnset } from "./hints";
import type { Failure } from "./messages";
import { type CellHooks, translate, type Turn } from "./translate";

export interface CellRun {
  /** Runs the cell, and gives its last value. */
  start(): Promise<unknown>;
  /** The names that the cell declares and has not yet set. */
  unset: Set<string>;
}

type Place = [cell: number, line: number];

/** A page stops its cells by ending their worker, so it needs no turns. */
const UNSTOPPED: Turn = { check: (value) => value, run: (work) => work() };

/** JavaScript takes any column for true, so `a.gt(1) && b.gt(2)` would just be the second. */
function refuseConditions<Value>(value: Value): Value {
  if (isGrid(value) && value.$isSeries && value.$dtypes[0] === "boolean") {
    throw new InputError(
      "A column of true and false is not one answer, so &&, ||, ! and if cannot take it. " +
        "Write a.and(b), a.or(b) or a.eq(false).",
    );
  }
  return value;
}

export class Variables {
  /** Runs code in the innermost scope. Each cell that brings new names adds a scope to the chain. */
  private evaluate: (code: string) => unknown;
  private readonly known = new Set<string>();
  private readonly cells: { typed: string; unset?: Set<string> }[] = [];
  private readonly awaitedAt = new WeakMap<object, Place[]>();

  constructor(
    private readonly require: (name: string) => unknown,
    private readonly turn = (): Turn => UNSTOPPED,
  ) {
    this.evaluate = new Function("require", '"use strict"; return ($code) => eval($code);')(
      require,
    );
  }

  /** Gives a variable's present value, if it has been set. */
  get(name: string): unknown {
    return this.known.has(name) ? this.evaluate(name) : undefined;
  }

  compile(typed: string): CellRun {
    const cell = this.cells.push({ typed }) - 1;
    const { code, names: unset } = translate(typed, this.known);
    this.cells[cell].unset = unset;
    const source = `(${code})\n//# sourceURL=outnumbered-cell-${cell}`;
    const run = this.evaluate(source) as (hooks: CellHooks) => Promise<unknown>;
    const hooks: CellHooks = {
      set: (...names) => names.forEach((name) => (this.known.add(name), unset.delete(name))),
      keep: (evaluate) => (this.evaluate = evaluate),
      test: refuseConditions,
      at: (line, value) => this.watch(value, [cell, line]),
      turn: this.turn,
      later: (callback) => {
        if (typeof callback !== "function") return callback;
        const turn = this.turn();
        return function (this: unknown, ...values: unknown[]) {
          return turn.run(() => callback.apply(this, values));
        };
      },
      load: (name) => {
        const module = this.require(name) as Record<string, unknown>;
        return module?.__esModule ? module : { ...module, default: module };
      },
    };
    return { start: () => run(hooks), unset };
  }

  private watch<Value>(value: Value, place: Place): Value {
    if (!(value instanceof Promise)) return value;
    // The cell awaits the promise itself, since one made from it would settle a step later.
    value.catch((error) => {
      if (error instanceof Error)
        this.awaitedAt.set(error, [...(this.awaitedAt.get(error) ?? []), place]);
    });
    return value;
  }

  private placesOf(error: Error & { loc?: { line: number } }): Place[] {
    // The parsers give a syntax error its place.
    if (error.loc) {
      const cell = this.cells.length - 1;
      // A bracket left open is noticed at the very end, which may be an empty line.
      const lastLine = this.cells[cell].typed.trimEnd().split("\n").length;
      return [[cell, Math.min(error.loc.line, lastLine)]];
    }
    const frames = (error.stack ?? "").matchAll(/outnumbered-cell-(\d+):(\d+)/g);
    const places = [...frames].map(([, cell, line]): Place => [Number(cell), Number(line) - 1]);
    return [...places, ...(this.awaitedAt.get(error) ?? [])];
  }

  /** Gives the latest cell's failure as the reader needs it: the message, and their own lines. */
  describe(error: Error): Failure {
    const lines = this.placesOf(error).flatMap(([cell, line]) => {
      const text = this.cells[cell].typed.split("\n")[line - 1];
      const where = cell === this.cells.length - 1 ? "this cell" : "an earlier cell";
      return text === undefined ? [] : `  line ${line} of ${where}: ${text.trim()}`;
    });
    // A parser ends its message with "(line:column)", which the quoted line replaces.
    const message = "loc" in error ? error.message.replace(/ \(\d+:\d+\)$/, "") : error.message;
    const evalue = explain(message, lines[0]);
    noteUnset(this.cells.at(-1)?.unset ?? []);
    const file = placeInFile(error);
    if (file) lines.unshift(`  while reading ${file}`);
    return {
      ename: error.name,
      evalue,
      traceback: [`${error.name}: ${evalue}`, ...new Set(lines)],
    };
  }
}
