// Whose a saved file is. A notebook is known by its name, which its record bears, and by its place.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { PACKAGE_ROOT } from "./files";
import { caseless, type Ledger, namesIn, readJson, sha256Of } from "./ledger";
import type { Entries, Entry } from "./records";

export const copyOf = (notebook: string): string => `notebooks/${notebook}.ipynb`;

export const recordOf = (notebook: string): string => `records/${notebook || "unnamed"}.json`;

export const readRecord = (out: string, notebook: string): Entries =>
  readJson(join(out, recordOf(notebook))) as Entries;

/** Gives the names of the notebooks that have a record. */
export const notebooksOf = (out: string): string[] =>
  namesIn(join(out, "records"), ".json").map((name) => basename(name, ".json"));

/** Gives a checksum of the way from out/ to a notebook's folder, which gives away no path. */
export function placeOf(out: string, notebookPath: string): string {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));
  const folder = real(dirname(notebookPath));
  if (relative(folder, join(PACKAGE_ROOT, "notebooks")) === "") return "shipped";
  return sha256Of(relative(real(out), folder).replaceAll("\\", "/"));
}

/** Tells whether a path stands for one notebook. Each new notebook is "Untitled" for a while. */
export const isNamed = (notebookPath: string): boolean =>
  /^(?!Untitled-?\d*\.).+\.ipynb$/.test(basename(notebookPath));

/** Gives the place of the notebook that saved a file, if that is known. */
export function placeOfSaver(out: string, notebook: string, entry: Entry): string | undefined {
  type Copy = { metadata: { outnumbered?: { source?: { place: string } } } };
  if (entry.savedByHand) return entry.place;
  return readJson<Copy>(join(out, copyOf(notebook))).metadata?.outnumbered?.source?.place;
}

/** Gives the files in others' records. Notebook "a" may save "b-c", and notebook "a-b" save "c". */
export const savedByOthers = (out: string, notebook: string): string[] =>
  notebooksOf(out)
    .filter((other) => recordOf(other) !== recordOf(notebook))
    .flatMap((other) => Object.keys(readRecord(out, other)));

/** Gives the files that are at these paths, in any capitals, as their folders spell them. */
export function filesAt(ledger: Ledger, paths: string[]): string[] {
  const wanted = new Set(paths.map(caseless));
  return [...new Set(paths.map((path) => dirname(path)))]
    .flatMap((folder) => namesIn(join(ledger.out, folder), "").map((name) => `${folder}/${name}`))
    .filter((path) => wanted.has(caseless(path)) && ledger.isFile(path));
}
