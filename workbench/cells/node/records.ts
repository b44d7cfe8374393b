// Where saved files go, and the record of what each was made from.
import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { InputError } from "../../../lib/basics/errors";
import { type Change, changeOut } from "./change";
import { projectRoot, resolveData, VERSION, writeWhole } from "./files";
import { caseless, sha256Of } from "./ledger";
import {
  filesAt,
  isNamed,
  notebooksOf,
  placeOf,
  placeOfSaver,
  readRecord,
  recordOf,
  savedByOthers,
} from "./owners";
import { readFileSync } from "./patient";
import { withoutPaths } from "./private-paths";
import { session } from "./session";

export { caseless, recordOf };

export interface Entry {
  version: string;
  seed: unknown;
  parameters: Record<string, unknown>;
  data: { file: string; sha256: string }[];
  /** Sentences on its sample or model, each selection, and the method. */
  origin?: string[];
  size?: {
    width: number;
    height: number;
    fontSize: number;
    dpi: number;
    submission?: boolean;
    font?: string;
  };
  /** The checksum of the file itself. */
  sha256?: string;
  /** It was saved from the lab or a program, and not by `outnumbered run`. */
  savedByHand?: true;
  /** For a file saved by hand from a named notebook, what `placeOf` gave for that notebook. */
  place?: string;
}

/** By path, with a star for the file's own name. */
export type Files = Record<string, string | Uint8Array>;

/** By each file's path under out/. */
export type Entries = Record<string, Entry>;

export const pageOf = (notebook: string): string =>
  notebook === "index" ? "index-notebook.html" : `${notebook}.html`;

export const addressOf = (path: string): string =>
  path.split("/").map(encodeURIComponent).join("/");

export function recordText(entries: Entries): string {
  const published = (_: string, value: unknown): unknown =>
    typeof value === "string" ? withoutPaths(value, [value]) : value;
  return `${JSON.stringify(entries, published, 2)}\n`;
}

/** Gives the first folder under kept/ that is free. */
export function nextKept(out: string): string {
  let number = 1;
  while (existsSync(join(out, "kept", String(number)))) number++;
  return `kept/${number}`;
}

/** Moves files, with their records, out of the way of new ones. Gives their new folder, if any. */
export function keep(change: Change, paths: string[]): string | undefined {
  if (!paths.length) return;
  const kept = nextKept(change.out);
  for (const notebook of notebooksOf(change.out)) {
    const entries = Object.entries(readRecord(change.out, notebook));
    const moving = entries.filter(([path]) => paths.includes(path));
    if (!moving.length) continue;
    const staying = entries.filter(([path]) => !paths.includes(path));
    change.put(`${kept}/${recordOf(notebook)}`, recordText(Object.fromEntries(moving)));
    change.put(recordOf(notebook), recordText(Object.fromEntries(staying)));
    for (const [path] of moving) unlinkFromPage(change, notebook, path);
  }
  for (const path of paths) {
    change.put(`${kept}/${path}`, readFileSync(join(change.out, path)));
    change.remove(path);
  }
  return kept;
}

export const outFolder = (): string => process.env.OUTNUMBERED_OUT ?? join(projectRoot(), "out");

/** The folders under out/ that cells save to. */
export const SAVED_FOLDERS = ["figures", "tables", "methods", "values"];

/** Under `run`, what a notebook saves waits in a stage until it ends. It can still load it from out/. */
export function latestCopy(path: string): string {
  const stage = process.env.OUTNUMBERED_STAGE;
  const inside = relative(outFolder(), path);
  const staged = stage && !inside.startsWith("..") && !isAbsolute(inside) && join(stage, inside);
  const isSaved = SAVED_FOLDERS.includes(dirname(inside));
  return staged && isSaved && existsSync(staged) ? staged : path;
}

/** A page must not offer, under its own figure, a file that has since been saved from other numbers. */
function unlinkFromPage(change: Change, notebook: string, path: string): void {
  const page = pageOf(notebook);
  if (!change.isOurs(page)) return;
  const html = readFileSync(join(change.out, page), "utf8");
  const [before, ...links] = html.split(`<a href="${addressOf(path)}">`);
  const rest = links.map((part) => part.replace("</a>", " (replaced since this run)"));
  if (links.length) change.write(page, before + rest.join(""));
}

export type Origin = Pick<Entry, "parameters" | "data" | "origin">;

/** Gives what a file saved at this moment is made from. */
export const originNow = (origin?: string[]): Origin => ({
  origin: origin?.length ? origin : undefined,
  parameters: session.parameters,
  data: [...session.checksums].map(([path, sha256]) => ({ file: basename(path), sha256 })),
});

/** All that one save may write: a figure or a table, a methods paragraph, or values. */
const FAMILIES = [
  [
    ...["svg", "pdf", "png", "tiff", "caption.txt", "caption.tex"].map((end) => `figures/*.${end}`),
    ...["csv", "tex", "docx"].map((end) => `tables/*.${end}`),
  ],
  ["methods/*.txt", "methods/*.tex"],
  ["values/*.tex", "values/*.json"],
];

export interface Written {
  paths: string[];
  /** The record of the file that the first of them replaced. */
  replaced?: Entry;
  /** The files of the last save under this name that this one has no use for. */
  removed?: string[];
  /** The folder to which files were moved that were edited, or may be another notebook's. */
  kept?: string;
}

/** Writes files under out/, and beside them what they were made from. */
export function writeFiles(
  { parameters, data, origin }: Origin,
  name: string,
  starred: Files,
  size?: Entry["size"],
): Written {
  const { OUTNUMBERED_STAGE: stage, JPY_SESSION_NAME = "" } = process.env;
  const notebook = basename(JPY_SESSION_NAME, ".ipynb");
  const named = (path: string): string =>
    path.replace("*", () => (notebook ? `${notebook}-${name}` : name));
  const files = Object.entries(starred).map(([path, content]) => [named(path), content] as const);
  const paths = files.map(([path]) => path);
  const family = FAMILIES.find((family) => family.some((path) => path in starred))!.map(named);
  const isNamesake = (path: string): boolean => family.map(caseless).includes(caseless(path));
  const entryFor = (content: Files[string]): Entry => ({
    version: VERSION,
    seed: parameters.seed ?? null,
    parameters,
    data,
    origin,
    size,
    sha256: sha256Of(content),
  });

  if (stage) {
    const entries = readRecord(stage, notebook);
    const taken = Object.keys(entries).find(isNamesake);
    if (taken) refuseSecond(name, taken);
    for (const [path, content] of files) {
      writeWhole(join(stage, path), content);
      entries[path] = entryFor(content);
    }
    writeWhole(join(stage, recordOf(notebook)), recordText(entries));
    return { paths };
  }
  const made = files.map(([path, content]) => ({ path, content, entry: entryFor(content) }));
  return changeOut(outFolder(), (change) => {
    const place = isNamed(JPY_SESSION_NAME) ? placeOf(change.out, JPY_SESSION_NAME) : undefined;
    return saveByHand(change, { notebook, place }, made, family);
  });
}

function refuseSecond(name: string, taken: string): never {
  const remedies: Record<string, string> = {
    methods: "Call methods once, with the whole text.",
    values: `Call saveValues once, with all the values, or give this call another name, as in saveValues({ ... }, { name: "${name}-2" }).`,
  };
  const remedy =
    remedies[dirname(taken)] ??
    `Give this one another name, as in { name: "${name}-2" }. Figures and tables share their names, and capitals make no difference.`;
  throw new InputError(`This notebook has already saved ${taken}, which would be lost. ${remedy}`);
}

/** Outside a run, a save replaces this notebook's last one under its name, and keeps anyone else's. */
function saveByHand(
  change: Change,
  { notebook, place }: { notebook: string; place?: string },
  made: { path: string; content: Files[string]; entry: Entry }[],
  family: string[],
): Written {
  const before = readRecord(change.out, notebook);
  const others = savedByOthers(change.out, notebook);
  const paths = made.map(({ path }) => path);
  const inTheWay = filesAt(change, paths);
  const found = filesAt(change, family).filter(
    (path) => inTheWay.includes(path) || before[path] || others.includes(path),
  );
  const isRecorded = (path: string): boolean =>
    family.includes(path) && !others.includes(path) && change.holds(path, before[path]?.sha256);
  // With no place we cannot tell whose they are, but saving the very same files again loses nothing.
  const isRepeat = found.every((path) =>
    change.holds(path, made.find((file) => file.path === path)?.entry.sha256),
  );
  const own = found.filter(
    (path) =>
      isRecorded(path) &&
      (place ? placeOfSaver(change.out, notebook, before[path]) === place : isRepeat),
  );
  const kept = keep(
    change,
    found.filter((path) => !own.includes(path)),
  );

  const entries = readRecord(change.out, notebook);
  const replaced = own.includes(paths[0]) ? entries[paths[0]] : undefined;
  const removed = own.filter((path) => !paths.includes(path));
  for (const path of removed) {
    change.remove(path);
    unlinkFromPage(change, notebook, path);
    delete entries[path];
  }
  for (const { path, content, entry } of made) {
    change.put(path, content);
    change.release(path);
    if (entries[path]?.sha256 !== entry.sha256) unlinkFromPage(change, notebook, path);
    entries[path] = { ...entry, savedByHand: true, place };
  }
  change.put(recordOf(notebook), recordText(entries));
  return { paths, replaced, removed, kept };
}

export const SOURCES = "outnumbered.bib";

/** Writes the bibliography, unless the user has edited it. */
export function writeSources(change: Change): void {
  change.write(SOURCES, readFileSync(resolveData("outnumbered:sources.bib"), "utf8"));
}
