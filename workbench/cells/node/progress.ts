// One bar to a cell, or one line on the terminal.
import { randomUUID } from "node:crypto";
import { InputError } from "../../../lib/basics/errors";
import { escapeText } from "../../figures/figure";
import { session } from "./session";

/** In milliseconds. Quick work shows nothing; a log that is not a terminal gets few lines. */
const EVERY = { live: 400, logged: 3000 };

/** A line on the terminal that each call replaces. */
export function statusLine(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r${text.slice(0, process.stderr.columns - 1 || 79)}\x1b[K`);
  else if (text) process.stderr.write(`${text}\n`);
}

function put(text: string, share?: number): void {
  if (!session.display) return statusLine(text);
  const bar = `<progress${Number.isFinite(share) ? ` value="${share}"` : ""}></progress> ${escapeText(text)}`;
  const data = { "text/plain": text, ...(text && { "text/html": bar }) };
  const isUpdate = session.bar !== undefined;
  const transient = { display_id: (session.bar ??= randomUUID()) };
  session.display({ data, metadata: { outnumbered: { progress: true } }, transient }, isUpdate);
}

/** With no share it clears the bar, so that stored output does not depend on the machine's speed. */
export function showProgress(label: string, share?: number): void {
  const { work, display } = session;
  if (share === undefined) {
    session.work = undefined;
    if (work?.shown) put("");
  } else if (!work) session.work = { since: Date.now(), shown: false };
  else if (
    Date.now() - work.since >=
    (display || process.stderr.isTTY ? EVERY.live : EVERY.logged)
  ) {
    put(Number.isFinite(share) ? `${label}: ${Math.floor(100 * share)}%` : `${label}...`, share);
    session.work = { since: Date.now(), shown: true };
  }
}

/** Ends work that the stop button cannot reach, because no cell's code is waiting on the stack. */
export function checkStop(): void {
  if (session.isStopped?.()) throw new InputError("The cell was interrupted.");
}

/** A bar for work that awaits. */
export function progress(label: string): { update: (share: number) => void; finish: () => void } {
  return {
    update(share) {
      checkStop();
      showProgress(label, share);
    },
    finish: () => showProgress(label),
  };
}
