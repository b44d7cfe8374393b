import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../../../lib/basics/errors";
import { patiently } from "./patient";

/** The folder of our package.json. Built files lie one level deeper than their source, in dist/. */
export const PACKAGE_ROOT = resolve(__dirname, "..", "..", "..").replace(/[\\/]dist$/, "");

export const VERSION: string = JSON.parse(
  readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"),
).version;

/** The nearest folder with a package.json, outside node_modules; failing that, where we are. */
export function projectRoot(from = process.cwd()): string {
  const start = resolve(from).split(/[\\/]node_modules(?:[\\/]|$)/)[0];
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json"))) return folder;
  }
  return start;
}

/** A path that starts with ~ is in the home folder, as in a shell. */
export const fromHome = (path: string): string => path.replace(/^~(?=[\\/]|$)/, homedir);

/** "outnumbered:NAME" is a file in the package's data folder, wherever that is installed. */
export function resolveData(path: string): string {
  const shipped = /^outnumbered:(.*)/.exec(path);
  return shipped ? join(PACKAGE_ROOT, "data", shipped[1]) : fromHome(path);
}

/** The file is either as it was or complete. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // We fill its temporary file ourselves: its own write ignores a disk that fills half-way.
    const tmpfileCreated = (partial: string): void => writeFileSync(partial, content);
    patiently(() => writeFileAtomic.sync(path, "", { fsync: false, tmpfileCreated }));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      `${path}: it cannot be written (${code}). Check the folder, and the space on its disk.`,
    );
  }
}
