// The one way to tell our files in out/ from the user's: a list of the checksums of what we wrote.
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isHeld, readFileSync, statSync } from "./patient";

export const LEDGER = "outnumbered-checksums.json";

export const sha256Of = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex");

/** On Windows and macOS, names that differ only in case are one file. */
export const caseless = (path: string): string => path.normalize().toLowerCase();

/** On Windows, git may end each line of a text file with a carriage return as well. */
const withPlainLineEnds = (content: Buffer): Buffer =>
  Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1");

/** Gives a file's JSON, or an empty object if the file is absent or damaged. */
export function readJson<Content extends object>(path: string): Partial<Content> {
  try {
    return { ...JSON.parse(readFileSync(path, "utf8")) };
  } catch (error) {
    if (isHeld(error)) throw error;
    return {};
  }
}

/** Jupyter rewrites a notebook that is merely opened, so only the text of its cells counts. */
function checksumOf(path: string): string {
  const { cells } = path.endsWith(".ipynb") ? readJson<{ cells: { source: [] }[] }>(path) : {};
  const sources = cells?.map(({ source }) => [source].flat().join(""));
  return sha256Of(sources ? JSON.stringify(sources) : readFileSync(path));
}

export const namesIn = (folder: string, ending: string): string[] =>
  existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(ending)) : [];

/** Gives the list for a folder that version 0.2.0 wrote, in which each kind of file had a mark. */
function migrated(out: string): [path: string, checksum?: string][] {
  type OldRecord = Record<string, { sha256?: string; savedByHand?: true }>;
  type OldNotebook = { metadata: { outnumbered?: { fingerprint?: string } } };
  const list: [string, string?][] = [];
  for (const name of namesIn(join(out, "records"), ".json")) {
    for (const [path, entry] of Object.entries(readJson<OldRecord>(join(out, "records", name))))
      if (!entry?.savedByHand) list.push([path, entry?.sha256]);
  }
  for (const name of namesIn(join(out, "notebooks"), ".ipynb")) {
    const { metadata } = readJson<OldNotebook>(join(out, "notebooks", name));
    list.push([`notebooks/${name}`, metadata?.outnumbered?.fingerprint]);
  }
  for (const name of [...namesIn(out, ".html"), ...namesIn(out, ".bib")]) {
    const text = withPlainLineEnds(readFileSync(join(out, name))).toString();
    const isOurPage = text.includes('<meta name="generator" content="outnumbered">');
    const isOurBibliography = text.startsWith(`% ${sha256Of(text.replace(/.*\n/, ""))}\n`);
    if (isOurPage || isOurBibliography) list.push([name, checksumOf(join(out, name))]);
  }
  return list;
}

/** The files that we may replace or remove, by their paths under out/. */
export class Ledger {
  private readonly checksums: Map<string, string | undefined>;

  constructor(readonly out: string) {
    const path = join(out, LEDGER);
    this.checksums = new Map(
      existsSync(path)
        ? Object.entries(readJson<Record<string, string>>(path))
        : migrated(out).map(([name, checksum]) => [name, checksum]),
    );
  }

  /** Tells whether we wrote this file, and it is still as we left it. */
  isOurs(path: string): boolean {
    if (!this.isFile(path)) return false;
    const spellings = [...this.checksums].filter(([name]) => caseless(name) === caseless(path));
    return spellings.some(
      ([, checksum]) => checksum === checksumOf(join(this.out, path)) || this.holds(path, checksum),
    );
  }

  /** Tells whether something is there that someone else wrote or edited. */
  isUsers(path: string): boolean {
    return existsSync(join(this.out, path)) && !this.isOurs(path);
  }

  /** Gives our files in a folder, whose name ends with a slash. */
  oursIn(folder: string): string[] {
    return [...this.checksums.keys()].filter(
      (path) => path.startsWith(folder) && this.isOurs(path),
    );
  }

  isFile(path: string): boolean {
    const file = join(this.out, path);
    return existsSync(file) && statSync(file).isFile();
  }

  /** Tells whether there is a file with this checksum, as records hold it, whatever its line ends. */
  holds(path: string, sha256?: string): boolean {
    if (!this.isFile(path)) return false;
    const content = readFileSync(join(this.out, path));
    return sha256 === sha256Of(content) || sha256 === sha256Of(withPlainLineEnds(content));
  }

  /** Notes a file that we have just put in place. */
  claim(path: string): void {
    this.checksums.set(path, checksumOf(join(this.out, path)));
  }

  /** Notes that a file is gone, or is now the user's. */
  release(path: string): void {
    this.checksums.delete(path);
  }

  /** Gives the list as it is stored. */
  text(): string {
    const sorted = [...this.checksums].sort(([a], [b]) => (a < b ? -1 : 1));
    return `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`;
  }
}
