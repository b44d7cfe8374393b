// Where saved files go, and the record of what each was made from.
import { existsSync, readFileSync } from "node:fs";
import { basename, isAbsolute, join, relative } from "node:path";
import { projectRoot, resolveData, VERSION, writeWhole } from "./files";
import { Ledger, readJson, sha256Of } from "./ledger";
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
  /** The checksum of the file itself. */
  sha256?: string;
  /** It was saved from the lab or a program, and not by `outnumbered run`. */
  savedByHand?: true;
}

/** By path, with a star for the file's own name. */
export type Files = Record<string, string | Uint8Array>;

/** By each file's path under out/. */
export type Entries = Record<string, Entry>;

export const recordOf = (notebook: string): string => `records/${notebook || "unnamed"}.json`;

export const pageOf = (notebook: string): string =>
  notebook === "index" ? "index-notebook.html" : `${notebook}.html`;

export const addressOf = (path: string): string =>
  path.split("/").map(encodeURIComponent).join("/");

export const readRecord = (out: string, notebook: string): Entries =>
  readJson(join(out, recordOf(notebook))) as Entries;

export function writeRecord(out: string, notebook: string, entries: Entries): void {
  writeWhole(join(out, recordOf(notebook)), `${JSON.stringify(entries, null, 2)}\n`);
}

export const outFolder = (): string => process.env.OUTNUMBERED_OUT ?? join(projectRoot(), "out");

/** Under `run`, what a notebook saves waits in a stage until it ends. It can still load it from out/. */
export function latestCopy(path: string): string {
  const stage = process.env.OUTNUMBERED_STAGE;
  const inside = relative(outFolder(), path);
  const staged = stage && !inside.startsWith("..") && !isAbsolute(inside) && join(stage, inside);
  return staged && /^(figures|tables|methods)./.test(inside) && existsSync(staged) ? staged : path;
}

/** A page must not offer, under its own figure, a file that has since been saved from other numbers. */
function unlinkFromPage(ledger: Ledger, notebook: string, path: string): void {
  const page = pageOf(notebook);
  if (!ledger.isOurs(page)) return;
  const html = readFileSync(join(ledger.out, page), "utf8");
  const [before, ...links] = html.split(`<a href="${addressOf(path)}">`);
  const rest = links.map((part) => part.replace("</a>", " (replaced since this run)"));
  if (links.length) ledger.write(page, before + rest.join(""));
}

export type Origin = Pick<Entry, "parameters" | "data">;

/** Gives what a file saved at this moment is made from. */
export const originNow = (): Origin => ({
  parameters: session.parameters,
  data: [...session.checksums].map(([path, sha256]) => ({ file: basename(path), sha256 })),
});

/** Writes files under out/, and beside them what they were made from. */
export function writeFiles(
  { parameters, data }: Origin,
  name: string,
  starred: Files,
  size?: Entry["size"],
): { paths: string[]; replaced?: Entry } {
  const { OUTNUMBERED_STAGE: stage, JPY_SESSION_NAME = "" } = process.env;
  const out = stage ?? outFolder();
  const notebook = basename(JPY_SESSION_NAME, ".ipynb");
  const entries = readRecord(out, notebook);
  const stem = notebook ? `${notebook}-${name}` : name;
  const files = Object.fromEntries(
    Object.entries(starred).map(([path, content]) => [path.replace("*", () => stem), content]),
  );
  const paths = Object.keys(files);
  const replaced = existsSync(join(out, paths[0])) ? entries[paths[0]] : undefined;
  const ledger = stage ? undefined : new Ledger(out);
  for (const [path, content] of Object.entries(files)) {
    const sha256 = sha256Of(content);
    writeWhole(join(out, path), content);
    ledger?.release(path);
    if (ledger && entries[path]?.sha256 !== sha256) unlinkFromPage(ledger, notebook, path);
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
  ledger?.save();
  return { paths, replaced };
}

export const SOURCES = "outnumbered.bib";

/** Writes the bibliography, unless the user has edited it. */
export function writeSources(out: string): void {
  const ledger = new Ledger(out);
  ledger.write(SOURCES, readFileSync(resolveData("outnumbered:sources.bib"), "utf8"));
  ledger.save();
}
