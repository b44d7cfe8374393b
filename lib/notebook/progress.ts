import { randomUUID } from "node:crypto";
import { checkWhole, InputError, range } from "../common";
import { session } from "./session";

/** In milliseconds. Quick work shows nothing; a log that is not a terminal gets few lines. */
const EVERY = { live: 400, logged: 3000 };
const MOST_STEPS = 10_000_000;

interface Progress {
  update: (share: number) => void;
  /** Clears the line, so that saved output does not depend on the machine's speed. */
  finish: () => void;
}

/** A line on the terminal that each call replaces. */
export function statusLine(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r${text.slice(0, process.stderr.columns - 1 || 79)}\x1b[K`);
  else if (text) process.stderr.write(`${text}\n`);
}

export function progress(label: string): Progress {
  const { display, interruptions } = session;
  const id = randomUUID();
  let [shown, last] = [false, Date.now()];
  const put = (text: string): void => {
    const message = { data: { "text/plain": text }, metadata: { outnumbered: { progress: true } } };
    if (display) display({ ...message, transient: { display_id: id } }, shown);
    else statusLine(text);
    [shown, last] = [true, Date.now()];
  };
  return {
    update(share) {
      // tslab gives up on an interrupted cell that has passed an await, but does not stop its work.
      if (session.interruptions > interruptions) throw new InputError(`${label}: interrupted.`);
      if (Date.now() - last < (display || process.stderr.isTTY ? EVERY.live : EVERY.logged)) return;
      put(Number.isFinite(share) ? `${label}: ${Math.floor(100 * share)}%` : `${label}...`);
    },
    finish: () => void (shown && put("")),
  };
}

/**
 * Gathers the rows that `step` gives for each value (or for 0 to n - 1), showing progress.
 * Jupyter can interrupt it as long as no `await` comes before it in its cell.
 */
export function sweep<Value, Result>(
  values: Value[],
  step: (value: Value) => Result | Result[],
): Result[];
export function sweep<Result>(count: number, step: (index: number) => Result | Result[]): Result[];
export function sweep(values: unknown[] | number, step: (value: never) => unknown): unknown[] {
  if (!Array.isArray(values)) checkWhole("The number of runs or studies", values, 1, MOST_STEPS);
  const list = Array.isArray(values) ? values : range(values);
  const { update, finish } = progress("Working");
  try {
    return list.flatMap((value, index) => {
      update(index / list.length);
      return step(value as never);
    });
  } finally {
    finish();
  }
}
