// Every change to out/ happens whole or not at all. Each step is noted in a journal before it is
// taken, and the file that it replaces waits beside it, so an unfinished change can be undone.
import { existsSync, mkdirSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../../lib/basics/errors";
import { LEDGER, Ledger, sha256Of } from "./ledger";
import { lock, unlock } from "./lock";
import {
  appendFileSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "./patient";

/** The journal has the first name until its last step is taken, and then the second. */
const UNFINISHED = ".changing";
const FINISHED = ".changed";

interface Step {
  path: string;
  existed: boolean;
  /** The checksum of the new file. A removal has none. */
  sha256?: string;
}

const REMEDIES: Record<string, string> = {
  EISDIR: "A folder has its name: move that folder",
  EEXIST: "A file is where a folder should be: move that file",
  ENOSPC: "Make room on its disk",
  EFBIG: "Make room on its disk",
};

/** Does something to a file, and explains any failure. */
function attempt<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    const remedy =
      REMEDIES[code] ?? "Close any program that has it open, check that you may change it";
    throw new InputError(`${file}: it cannot be written (${code}). ${remedy}, and try again.`);
  }
}

/** The old and the new wait in the file's own folder, since a rename cannot leave its disk. */
function filesOf(out: string, path: string, step: number): Record<"file" | "old" | "next", string> {
  const file = join(out, path);
  const folder = dirname(file);
  return { file, old: join(folder, `.old-${step}`), next: join(folder, `.new-${step}`) };
}

function removeEmptyFolders(out: string, path: string): void {
  try {
    for (let folder = dirname(path); folder !== "."; folder = dirname(folder))
      rmdirSync(join(out, folder));
  } catch {
    // This one still holds something.
  }
}

function undo(out: string, { path, existed, sha256 }: Step, step: number): void {
  const { file, old, next } = filesOf(out, path, step);
  if (existsSync(next)) rmSync(next);
  if (existsSync(file) && (!existed || existsSync(old))) {
    // Someone may have edited it since the change was cut short.
    if (sha256Of(readFileSync(file)) === sha256) rmSync(file);
    else renameSync(file, `${file}.yours`);
  }
  if (existsSync(old)) renameSync(old, file);
}

/** Undoes an unfinished change, or clears up after a finished one. It may itself be cut short. */
function settle(out: string): void {
  for (const name of [UNFINISHED, FINISHED]) {
    const journal = join(out, name);
    if (!existsSync(journal)) continue;
    const lines = readFileSync(journal, "utf8").match(/[^\n]+\n/g) ?? [];
    while (lines.length) {
      const step: Step = JSON.parse(lines.pop()!);
      attempt(join(out, step.path), () => {
        if (name === UNFINISHED) undo(out, step, lines.length);
        else rmSync(filesOf(out, step.path, lines.length).old, { force: true });
      });
      removeEmptyFolders(out, step.path);
      truncateSync(journal, Buffer.byteLength(lines.join("")));
    }
    rmSync(journal);
  }
}

/** The ledger, with the means to change the files that it lists. */
export class Change extends Ledger {
  private steps = 0;

  /** Puts a file in place, whatever was there. With no content, it removes the file. */
  put(path: string, content?: string | Uint8Array): void {
    const { file, old, next } = filesOf(this.out, path, this.steps);
    attempt(file, () => {
      const existed = statSync(file, { throwIfNoEntry: false }) !== undefined;
      const sha256 = content === undefined ? undefined : sha256Of(content);
      if (sha256 === (existed ? sha256Of(readFileSync(file)) : undefined)) return;
      const step: Step = { path, existed, sha256 };
      appendFileSync(join(this.out, UNFINISHED), `${JSON.stringify(step)}\n`);
      this.steps++;
      mkdirSync(dirname(file), { recursive: true });
      if (content !== undefined) writeFileSync(next, content);
      if (existed) renameSync(file, old);
      if (content !== undefined) renameSync(next, file);
    });
  }

  remove(path: string): void {
    this.put(path);
    this.release(path);
  }

  /** Writes a file of ours, unless the user's is in its place. */
  write(path: string, content: string | Uint8Array): void {
    if (this.isUsers(path)) return;
    this.put(path, content);
    this.claim(path);
  }
}

function changeWhole<Result>(out: string, work: (change: Change) => Result): Result {
  settle(out);
  try {
    const change = new Change(out);
    const result = work(change);
    change.put(LEDGER, change.text());
    if (existsSync(join(out, UNFINISHED))) renameSync(join(out, UNFINISHED), join(out, FINISHED));
    return result;
  } finally {
    settle(out);
  }
}

/** Makes a change to out/ while nobody else does. If `work` fails, all is as it was. */
export function changeOut<Result>(out: string, work: (change: Change) => Result): Result {
  // The kernel's Stop skips even a `finally`, and would leave the change half made and locked.
  const afterStop = setImmediate(() => changeOut(out, () => {}));
  try {
    attempt(out, () => {
      mkdirSync(out, { recursive: true });
      lock(out);
    });
    return changeWhole(out, work);
  } finally {
    unlock(out);
    clearImmediate(afterStop);
  }
}
