// The stop button. Node can end only code that runs inside a call to `vm`, and what follows an
// `await` does not. So a translated cell makes such calls where it can, and elsewhere checks for Stop.
import { once } from "node:events";
import { mend } from "./mend";
import type { Turn } from "./translate";
import { isStoppedDuring, startWatchdog } from "./watchdog";

/** Windows has no signal that a process can send itself, so there only the checks hear Stop. */
export const HAS_SIGNALS = process.platform !== "win32";

/** Holds 1 from Stop until the next cell starts. Other threads set it. */
export const stopFlag = new Int32Array(new SharedArrayBuffer(4));

/** Whether we are inside a call to `vm`, where Stop needs no checks. */
let isStoppable = false;

/** Unwinds the code of a stopped cell. */
export class Interrupted extends Error {
  override name = "Interrupted";
  override message = "The cell was interrupted.";
}

/** A turn that was stopped stays so, and none of its code goes on, even during a later cell. */
class CellTurn implements Turn {
  isStopped = false;

  constructor(readonly onStop = (): void => {}) {}

  check<Value>(value?: Value): Value | undefined {
    if (!isStoppable && this === current && isStopped()) stop();
    if (this.isStopped) throw new Interrupted();
    return value;
  }

  run<Value>(work: () => Value): Value {
    this.check();
    if (isStoppable || !HAS_SIGNALS) return work();
    let value: Value | undefined;
    isStoppable = true;
    try {
      if (!isStoppedDuring(() => (value = work()))) return value as Value;
    } finally {
      isStoppable = false;
    }
    stop();
    throw new Interrupted();
  }
}

let current = new CellTurn();

export const currentTurn = (): Turn => current;

export const isStopped = (): boolean => Atomics.load(stopFlag, 0) === 1;

function stop(): void {
  Atomics.store(stopFlag, 0, 1);
  current.isStopped = true;
  current.onStop();
}

/** Ends a waiting cell, unless the Stop was meant for an earlier one. */
export function noticeStop(): void {
  if (isStopped()) stop();
}

/** Makes SIGINT mean Stop. Call it before anything else listens for that signal. */
export async function listenForStop(): Promise<void> {
  // Adding or removing a listener would take the signal away from the watchdog.
  mend(
    process,
    "on",
    (on) =>
      ((event: string, listener: () => void) =>
        event === "SIGINT" ? process : on.call(process, event, listener)) as typeof on,
  );
  const watchdog = startWatchdog(stopFlag);
  await once(watchdog, "message");
  watchdog.on("message", noticeStop).unref();
}

/** Forgets any earlier Stop, and gives a promise of the next one. */
export function nextStop(): Promise<void> {
  Atomics.store(stopFlag, 0, 0);
  return new Promise((onStop) => (current = new CellTurn(onStop)));
}
