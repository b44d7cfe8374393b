// Where saved files go, and the record of what each was made from.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, isAbsolute, join, relative } from "node:path";
import { projectRoot, resolveData, VERSION, writeWhole } from "./files";
import { session } from "./session";

export interface Entry {
  version: string;
  seed: unknown;
  parameters: Record<string, unknown>;
  data: { file: string; sha256: string }[];
  size?: {
    width: number;
    height: number;
    fontSize: number;
    dpi: number;
    submission?: boolean;
    font?: string;
  };
  /** Of the file itself, to tell whether someone has changed it. */
  sha256?: string;
  /** Not by `outnumbered run`, which therefore never removes or overwrites it. */
  savedByHand?: true;
}

/** By path, with a star for the file's own name. */
export type Files = Record<string, string | Uint8Array>;

/** By each file's path under out/. */
export type Entries = Record<string, Entry>;

export const sha256Of = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex");

export const recordOf = (notebook: string): string => `records/${notebook || "unnamed"}.json`;

export const pageOf = (notebook: string): string =>
  notebook === "index" ? "index-notebook.html" : `${notebook}.html`;

export const addressOf = (path: string): string =>
  path.split("/").map(encodeURIComponent).join("/");

export function readRecord(out: string, notebook: string): Entries {
  try {
    return { ...JSON.parse(readFileSync(join(out, recordOf(notebook)), "utf8")) };
  } catch {
    return {}; // none yet, or none that can be saved
  }
}

export function writeRecord(out: string, notebook: string, entries: Entries): void {
  writeWhole(join(out, recordOf(notebook)), `${JSON.stringify(entries, null, 2)}\n`);
}

/** Whether a run wrote this file, and it is still as the run left it. */
export const isFromRun = (out: string, path: string, entry?: Entry): boolean =>
  /^(figures|tables|methods)\/[^/\\]+$/.test(path) &&
  !entry?.savedByHand &&
  existsSync(join(out, path)) &&
  sha256Of(readFileSync(join(out, path))) === entry?.sha256;

export const outFolder = (): string => process.env.OUTNUMBERED_OUT ?? join(projectRoot(), "out");

/** Under `run`, what a notebook saves waits in a stage until it ends. It can still load it from out/. */
export function latestCopy(path: string): string {
  const stage = process.env.OUTNUMBERED_STAGE;
  const inside = relative(outFolder(), path);
  const staged = stage && !inside.startsWith("..") && !isAbsolute(inside) && join(stage, inside);
  return staged && /^(figures|tables|methods)./.test(inside) && existsSync(staged) ? staged : path;
}

/** A page must not offer, under its own figure, a file that has since been saved from other numbers. */
function unlinkFromPage(out: string, notebook: string, path: string): void {
  const page = join(out, pageOf(notebook));
  if (!existsSync(page)) return;
  const [before, ...links] = readFileSync(page, "utf8").split(`<a href="${addressOf(path)}">`);
  const rest = links.map((part) => part.replace("</a>", " (replaced since this run)"));
  if (links.length && before.includes('content="outnumbered"'))
    writeWhole(page, before + rest.join(""));
}

/** Writes files under out/, and beside them what they were made from. */
export function writeFiles(
  name: string,
  starred: Files,
  size?: Entry["size"],
): { paths: string[]; replaced?: Entry } {
  const { OUTNUMBERED_STAGE: stage, JPY_SESSION_NAME = "" } = process.env;
  const out = stage ?? outFolder();
  const notebook = basename(JPY_SESSION_NAME, ".ipynb");
  const entries = readRecord(out, notebook);
  const data = [...session.checksums].map(([path, sha256]) => ({ file: basename(path), sha256 }));
  const { parameters } = session;
  const stem = notebook ? `${notebook}-${name}` : name;
  const files = Object.fromEntries(
    Object.entries(starred).map(([path, content]) => [path.replace("*", () => stem), content]),
  );
  const paths = Object.keys(files);
  const replaced = existsSync(join(out, paths[0])) ? entries[paths[0]] : undefined;
  for (const [path, content] of Object.entries(files)) {
    const sha256 = sha256Of(content);
    writeWhole(join(out, path), content);
    if (entries[path]?.sha256 !== sha256) unlinkFromPage(out, notebook, path);
    entries[path] = {
      version: VERSION,
      seed: parameters.seed ?? null,
      parameters,
      data,
      size,
      sha256,
      ...(!stage && { savedByHand: true }),
    };
  }
  writeRecord(out, notebook, entries);
  return { paths, replaced };
}

export const SOURCES = "outnumbered.bib";

/** Its first line holds the checksum of the rest, so that a copy that someone has edited is kept. */
export function writeSources(out: string): void {
  const stamped = (text: string): string => `% ${sha256Of(text)}\n${text}`;
  const path = join(out, SOURCES);
  const there = existsSync(path) && readFileSync(path, "utf8");
  if (there === false || there === stamped(there.replace(/.*\n/, "")))
    writeWhole(path, stamped(readFileSync(resolveData("outnumbered:sources.bib"), "utf8")));
}
