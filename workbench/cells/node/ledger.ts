// The one way to tell our files in out/ from the user's: a list of the checksums of what we wrote.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export const LEDGER = "outnumbered-checksums.json";

export const sha256Of = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex");

/** Gives a file's JSON, or an empty object if the file is absent or damaged. */
export function readJson<Content extends object>(path: string): Partial<Content> {
  try {
    return { ...JSON.parse(readFileSync(path, "utf8")) };
  } catch {
    return {};
  }
}

/** Jupyter rewrites a notebook that is merely opened, so only the text of its cells counts. */
function checksumOf(path: string): string {
  const { cells } = path.endsWith(".ipynb") ? readJson<{ cells: { source: [] }[] }>(path) : {};
  const sources = cells?.map(({ source }) => [source].flat().join(""));
  return sha256Of(sources ? JSON.stringify(sources) : readFileSync(path));
}

const namesIn = (folder: string, ending: string): string[] =>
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
    const text = readFileSync(join(out, name), "utf8");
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
    const file = join(this.out, path);
    const isFile = statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
    return isFile && this.checksums.get(path) === checksumOf(file);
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

  /** Gives the checksum of a file's bytes, as records hold it, if there is such a file. */
  sha256At(path: string): string | undefined {
    const file = join(this.out, path);
    return existsSync(file) && statSync(file).isFile() ? sha256Of(readFileSync(file)) : undefined;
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
