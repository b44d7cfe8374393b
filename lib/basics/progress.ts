// Reports how far long work has come. There is one bar, and an inner task fills its step's part.

/** Is told the share of the work that is done, from 0 to 1, and no share once it has ended. */
export type Listener = (label: string, share?: number) => void;

let listener: Listener | undefined;
/** The outermost work's label, and the part of the bar that the current step has to itself. */
let current: { label: string; from: number; size: number } | undefined;

/** Sends all later reports of progress to this listener. */
export function onProgress(newListener: Listener): void {
  listener = newListener;
}

let stopCheck: (() => void) | undefined;

/** Has long loops call this check, which throws if the work is no longer wanted. */
export function onCheckpoint(check?: () => void): void {
  stopCheck = check;
}

/** Lets a long loop be stopped. A loop of quick rounds gives the round, so that few are checked. */
export function checkpoint(round = 0): void {
  if ((round & 0xfff) === 0) stopCheck?.();
}

/** Gives `items.map(step)`, and reports the progress before each step. */
export function withProgress<Item, Result>(
  label: string,
  items: Item[],
  step: (item: Item) => Result,
): Result[] {
  const outer = current;
  // Jupyter's stop button skips even a finally block, so the bar is also reset afterwards.
  if (!outer) void Promise.resolve().then(() => (current = undefined));
  const whole = outer ?? { label, from: 0, size: 1 };
  const size = whole.size / items.length;
  try {
    return items.map((item, index) => {
      current = { label: whole.label, from: whole.from + index * size, size };
      checkpoint();
      listener?.(current.label, current.from);
      return step(item);
    });
  } finally {
    current = outer;
    if (!outer) listener?.(label);
  }
}
