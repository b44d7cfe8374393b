import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../../lib/basics/errors";
import { renameSync, rmSync, statSync, writeFileSync } from "./patient";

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

/** Writes beside the file, and then renames. The libraries for this do not wait for a held file. */
function replaceFile(file: string, content: string | Uint8Array): void {
  const partial = `${file}.${process.pid}`;
  try {
    writeFileSync(partial, content);
    if (existsSync(file)) chmodSync(partial, statSync(file).mode);
    renameSync(partial, file);
  } finally {
    if (existsSync(partial)) rmSync(partial);
  }
}

/** The file is either as it was or complete. A link to it stays a link. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(existsSync(path) ? realpathSync(path) : path, content);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      `${path}: it cannot be written (${code}). Check the folder, and the space on its disk.`,
    );
  }
}
