// A notebook's outputs wait in a hidden folder, and enter out/ together when it ends.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { Ledger, sha256Of } from "../cells/node/ledger";
import { type Entry, readRecord, recordOf, writeRecord } from "../cells/node/records";
import { isAlive } from "./watchdog";

const FOLDERS = ["notebooks", "figures", "tables", "methods", "records"];
const SAVED = /^(figures|tables|methods)\/[^/\\]+$/;
const PREFIX = ".unfinished-";

/** Finds out now, not after minutes of work, and clears up after runs that were killed outright. */
export function prepareOut(out: string): void {
  for (const folder of [out, ...FOLDERS.map((name) => join(out, name))]) {
    try {
      const made = mkdirSync(folder, { recursive: true });
      rmdirSync(mkdtempSync(join(folder, PREFIX)));
      if (made && folder !== out) rmdirSync(folder);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new InputError(
        `${folder}: this folder cannot be written (${code}). Mend that, or choose another --out.`,
      );
    }
  }
  for (const name of readdirSync(out)) {
    const owner = name.startsWith(PREFIX) && parseInt(name.slice(PREFIX.length));
    if (owner && !isAlive(owner)) rmSync(join(out, name), { recursive: true });
  }
}

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
}

export class Stage {
  readonly folder: string;

  constructor(
    private readonly out: string,
    private readonly notebook: string,
  ) {
    this.folder = mkdtempSync(join(out, `${PREFIX}${process.pid}-`));
    process.once("exit", this.discard);
  }

  /** Gives the checksums of the files that the notebook had read when it saved its own. */
  dataRead(): Entry["data"] {
    const files = Object.values(readRecord(this.folder, this.notebook)).flatMap(({ data }) => data);
    return [...new Map(files.map((file) => [file.sha256, file])).values()];
  }

  /**
   * Moves the saved files and `others` in, and removes what earlier runs made and this one did not.
   * All is written before anything moves, and nothing is awaited, so Ctrl-C cannot come between.
   */
  publish(others: string[]): void {
    const { out, folder, notebook } = this;
    const before = readRecord(out, notebook);
    const made = readRecord(folder, notebook);
    const ledger = new Ledger(out);
    const earlier = Object.keys(before).filter((path) => SAVED.test(path) && ledger.isOurs(path));
    const users = [...new Set([...Object.keys(before), ...Object.keys(made)])].filter(
      (path) => !earlier.includes(path) && existsSync(join(out, path)),
    );
    const clashes = users.filter(
      (path) => made[path] && sha256Of(readFileSync(join(out, path))) !== made[path].sha256,
    );
    const entries = { ...made };
    for (const path of users.filter((path) => !clashes.includes(path))) {
      entries[path] = made[path] ? { ...made[path], savedByHand: true } : before[path];
    }
    const recorded = Object.keys(entries).length > 0;
    if (recorded) writeRecord(folder, notebook, entries);

    if (clashes.length) {
      let number = 1;
      while (existsSync(join(out, "kept", String(number)))) number++;
      const kept = join(out, "kept", String(number));
      writeRecord(kept, notebook, Object.fromEntries(clashes.map((path) => [path, before[path]])));
      for (const path of clashes) move(join(out, path), join(kept, path));
      console.error(
        `${notebook}: ${clashes.length} of its files had been saved or edited outside a run, and are now in ${relative(".", kept)}.`,
      );
    }
    for (const path of [...earlier, recordOf(notebook)]) rmSync(join(out, path), { force: true });
    for (const path of [...Object.keys(made), ...(recorded ? [recordOf(notebook)] : []), ...others])
      move(join(folder, path), join(out, path));
    for (const path of earlier) ledger.release(path);
    for (const path of [...Object.keys(made), ...others])
      if (!entries[path]?.savedByHand) ledger.claim(path);
    ledger.save();
    this.discard();
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  };
}
