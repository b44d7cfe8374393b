// How far long work has come. Work within work fills its part of the one bar.

/** Called with no share when the work is done. */
export type Listener = (label: string, share?: number) => void;

let listener: Listener | undefined;
/** The outermost work's label, and the part of the bar that the current step has to itself. */
let current: { label: string; from: number; size: number } | undefined;

export const onProgress = (own: Listener): void => void (listener = own);

/** Maps `items`, reporting before each. */
export function withProgress<Item, Result>(
  label: string,
  items: Item[],
  step: (item: Item) => Result,
): Result[] {
  const outer = current;
  // Jupyter's stop button skips even a finally block.
  if (!outer) void Promise.resolve().then(() => (current = undefined));
  const whole = outer ?? { label, from: 0, size: 1 };
  const size = whole.size / items.length;
  try {
    return items.map((item, index) => {
      current = { label: whole.label, from: whole.from + index * size, size };
      listener?.(current.label, current.from);
      return step(item);
    });
  } finally {
    current = outer;
    if (!outer) listener?.(label);
  }
}
