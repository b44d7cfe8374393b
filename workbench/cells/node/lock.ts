// Lets one process at a time change a folder. Lock libraries need timers and signal handlers, but
// a table is saved without awaiting, and the kernel keeps Ctrl-C for itself.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pause, rmSync, statSync, writeFileSync } from "./patient";

const PREFIX = ".lock-";
/** After this many milliseconds, the number in a lock's name may belong to a new process. */
const LONGEST_HELD = 300_000;

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Tells whether another process has asked for the folder, and clears the requests of dead ones. */
function isTaken(folder: string): boolean {
  return readdirSync(folder).some((name) => {
    const pid = name.startsWith(PREFIX) && Number(name.slice(PREFIX.length));
    const stats = pid && statSync(join(folder, name), { throwIfNoEntry: false });
    if (!stats || pid === process.pid) return false;
    if (isAlive(pid) && Date.now() - stats.mtimeMs < LONGEST_HELD) return true;
    rmSync(join(folder, name), { force: true });
    return false;
  });
}

const requestIn = (folder: string): string => join(folder, `${PREFIX}${process.pid}`);

export function unlock(folder: string): void {
  if (existsSync(requestIn(folder))) rmSync(requestIn(folder), { force: true });
}

/** Waits until the folder is ours. */
export function lock(folder: string): void {
  for (let tries = 1; ; tries++) {
    // Each asks before it looks, so of two that come together at least one sees the other.
    writeFileSync(requestIn(folder), "");
    if (!isTaken(folder)) return;
    unlock(folder);
    if (tries === 20) console.error("Waiting for another run or save to finish writing...");
    pause(20 + 60 * Math.random());
  }
}
