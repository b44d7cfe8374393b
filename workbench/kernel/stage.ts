// A notebook's outputs wait in a hidden folder, and enter out/ together when it ends.
import { existsSync, mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { type Change, changeOut } from "../cells/node/change";
import { readJson, sha256Of } from "../cells/node/ledger";
import { isAlive } from "../cells/node/lock";
import {
  copyOf,
  filesAt,
  placeOf,
  readRecord,
  recordOf,
  savedByOthers,
} from "../cells/node/owners";
import { readFileSync, renameSync, rmdirSync, rmSync } from "../cells/node/patient";
import { type Entry, keep, nextKept, recordText, SAVED_FOLDERS } from "../cells/node/records";
import { nameOf, type Notebook, readNotebook, type Source, writeNotebook } from "./ipynb";
import { joined } from "./messages";
import { publicCopy } from "./public-copy";

const FOLDERS = ["notebooks", ...SAVED_FOLDERS, "records"];
const SAVED = new RegExp(`^(${SAVED_FOLDERS.join("|")})/[^/\\\\]+$`);
const PREFIX = ".unfinished-";

export { copyOf };

/** The folder for what a failed run made, when a good run's outputs are in place. */
export const failedOf = (notebook: string): string => `failed/${notebook}/`;

/** Makes a folder and tries it, now and not after minutes of work. Tells whether it is new. */
export function makeWritable(folder: string): boolean {
  try {
    const made = mkdirSync(folder, { recursive: true });
    rmdirSync(mkdtempSync(join(folder, `${PREFIX}${process.pid}-`)));
    return made !== undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      `${folder}: this folder cannot be written (${code}). Mend that, or choose another --out.`,
    );
  }
}

/** Tries each folder, and clears up after runs that were killed outright. */
export function prepareOut(out: string): void {
  for (const name of FOLDERS) if (makeWritable(join(out, name))) rmdirSync(join(out, name));
  for (const name of readdirSync(out)) {
    const owner = name.startsWith(PREFIX) && parseInt(name.slice(PREFIX.length));
    if (owner && !isAlive(owner)) rmSync(join(out, name), { recursive: true });
  }
}

/** Gives what tells a notebook from others of its name. It survives a move of the whole project. */
export function sourceOf(out: string, path: string): Source {
  return {
    place: placeOf(out, path),
    cells: sha256Of(JSON.stringify(readNotebook(path).cells.map(({ source }) => joined(source)))),
  };
}

const lastRun = (out: string, notebook: string): Notebook["metadata"]["outnumbered"] =>
  readJson<Notebook>(join(out, copyOf(notebook))).metadata?.outnumbered;

/** Refuses to put a notebook's results in place of those of another with its name. */
export function refuseNamesake(out: string, notebook: string, source: Source): void {
  const { place, cells } = lastRun(out, notebook)?.source ?? source;
  if (place === source.place || cells === source.cells || place === "shipped") return;
  throw new InputError(
    `${out} holds the results of another notebook called ${notebook}. Rename this one, or choose another --out. ` +
      `If it is the same one, moved and edited, delete ${join(out, copyOf(notebook))} and run it again.`,
  );
}

export class Stage {
  readonly folder: string;
  private readonly name: string;
  private readonly source: Source;

  constructor(
    private readonly out: string,
    path: string,
  ) {
    this.source = sourceOf(out, path);
    this.name = nameOf(path);
    this.folder = mkdtempSync(join(out, `${PREFIX}${process.pid}-`));
    process.once("exit", this.discard);
  }

  /** Gives the checksums of the files that the notebook had read when it saved its own. */
  private dataRead(): Entry["data"] {
    const files = Object.values(readRecord(this.folder, this.name)).flatMap(({ data }) => data);
    return [...new Map(files.map((file) => [file.sha256, file])).values()];
  }

  private read(path: string): Buffer {
    return readFileSync(join(this.folder, path));
  }

  /** Puts the run in out/, with its pages, as one change. If that fails, the run goes to kept/. */
  publish(executed: Notebook, writePages: (change: Change) => void): void {
    const { out, folder, name, source } = this;
    const outnumbered = { ...executed.metadata.outnumbered, source, data: this.dataRead() };
    const metadata = { ...executed.metadata, outnumbered };
    try {
      writeNotebook(join(folder, copyOf(name)), publicCopy({ ...executed, metadata }));
      const remark = changeOut(out, (change) => {
        refuseNamesake(out, name, source);
        const remark = this.enter(change, outnumbered.failure !== undefined);
        writePages(change);
        return remark;
      });
      if (remark) console.error(`${name}: ${remark}`);
    } catch (error) {
      const kept = join(out, nextKept(out));
      mkdirSync(dirname(kept), { recursive: true });
      renameSync(folder, kept);
      throw new InputError(
        `${name}: ${(error as Error).message}\n  Its earlier outputs are as they were, and this run's are in ${relative(".", kept)}.`,
      );
    } finally {
      this.discard();
    }
  }

  /** Puts the files where they belong, and gives what the user should know of that. */
  private enter(change: Change, hasFailed: boolean): string | undefined {
    const { out, folder, name } = this;
    for (const path of change.oursIn(failedOf(name))) change.remove(path);
    const others = savedByOthers(out, name);
    const earlier = Object.keys(readRecord(out, name)).filter(
      (path) => SAVED.test(path) && change.isOurs(path) && !others.includes(path),
    );
    const last = lastRun(out, name);
    const hasGoodRun = last ? last.failure === undefined : earlier.length > 0;
    if (!hasFailed || !hasGoodRun) return this.replace(change, earlier, others);
    for (const path of [...Object.keys(readRecord(folder, name)), recordOf(name), copyOf(name)])
      if (existsSync(join(folder, path))) change.write(failedOf(name) + path, this.read(path));
    return `the last good run's outputs stay, and this run's are in ${relative(".", join(out, failedOf(name)))}.`;
  }

  /** Puts this run's files in place of the `earlier` ones, and costs the user none of their own. */
  private replace(change: Change, earlier: string[], others: string[]): string | undefined {
    const { out, folder, name, source } = this;
    const before = readRecord(out, name);
    const made = readRecord(folder, name);
    const differs = (path: string): boolean => !change.holds(path, made[path]?.sha256);
    const inTheWay = filesAt(change, Object.keys(made));
    const users = [...new Set([...filesAt(change, Object.keys(before)), ...inTheWay])].filter(
      (path) => !earlier.includes(path),
    );
    const clashes = users.filter(
      (path) => inTheWay.includes(path) && (differs(path) || others.includes(path)),
    );
    const entries = { ...made };
    for (const path of users.filter((path) => !clashes.includes(path))) {
      if (made[path])
        entries[path] = { ...made[path], savedByHand: true, place: before[path]?.place };
      else if (before[path]) entries[path] = before[path];
    }
    // A copy of the notebook in another folder may have read other data.
    const hasMoved = (lastRun(out, name)?.source ?? source).place !== source.place;
    const toKeep = [...clashes, ...(hasMoved ? earlier.filter(differs) : [])];
    // The notebook's copy may have been edited while this run was under way.
    if (change.isUsers(copyOf(name))) toKeep.push(copyOf(name));
    const kept = keep(change, toKeep);

    for (const path of earlier) if (!made[path]) change.remove(path);
    for (const path of [...Object.keys(made), copyOf(name)]) {
      change.put(path, this.read(path));
      if (!entries[path]?.savedByHand) change.claim(path);
    }
    change.put(recordOf(name), Object.keys(entries).length ? recordText(entries) : undefined);
    const mayBeOthers = hasMoved || clashes.some((path) => others.includes(path));
    const how = mayBeOthers
      ? "by hand, by another notebook or from another folder"
      : "or edited outside a run";
    return (
      kept &&
      `${toKeep.length} of its files had been saved ${how}, and are now in ${relative(".", join(out, kept))}.`
    );
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    rmSync(this.folder, { recursive: true, force: true });
  };
}
