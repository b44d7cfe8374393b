// The plots, saves and loads that cells start. They take turns, and a cell ends only after them.
import { host } from "./host";

// It is global because a notebook may load another copy of the package than its kernel's.
const shared = globalThis as { outnumberedTasks?: { last: Promise<unknown> } };
const tasks = (shared.outnumberedTasks ??= { last: Promise.resolve() });

/** Does this work after all that was started before it, unless the cell is stopped. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = tasks.last.then(async () => {
    host.checkStop?.();
    const result = await work();
    host.checkStop?.();
    return result;
  });
  tasks.last = done.catch(() => {});
  // This promise is the caller's alone, so that its host hears of a failure that nobody awaits.
  return done.then((result) => result);
}

/** Waits until no work is left. `pause` must let the host report failures that nobody awaited. */
export async function allDone(pause: () => Promise<unknown>): Promise<void> {
  let last;
  while (last !== tasks.last) {
    last = tasks.last;
    await last;
    await pause();
  }
}
