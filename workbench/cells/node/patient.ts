// Node's file functions, made to wait while a virus scanner or a syncing program holds a file.
// graceful-fs does this only for calls that are awaited, and a table is saved without awaiting.
import fs from "node:fs";

/** In milliseconds. A file that is held for longer is probably open in a program. */
const LONGEST_WAIT = 3000;
const PAUSE = 50;

export const isHeld = (error: unknown): boolean =>
  ["EBUSY", "EPERM", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "");

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Tries an action again while its file is held, and in the end throws its last error. */
function patiently<Result>(action: () => Result): Result {
  for (let waited = 0; ; waited += PAUSE) {
    try {
      return action();
    } catch (error) {
      if (!isHeld(error) || waited >= LONGEST_WAIT) throw error;
      pause(PAUSE);
    }
  }
}

const patient = <Name extends keyof typeof fs & `${string}Sync`>(name: Name): (typeof fs)[Name] =>
  ((...given: unknown[]) => patiently(() => Reflect.apply(fs[name], fs, given))) as never;

export const appendFileSync = patient("appendFileSync");
export const readFileSync = patient("readFileSync");
export const renameSync = patient("renameSync");
export const rmdirSync = patient("rmdirSync");
export const rmSync = patient("rmSync");
export const statSync = patient("statSync");
export const truncateSync = patient("truncateSync");
export const writeFileSync = patient("writeFileSync");
