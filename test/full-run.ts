// The one run of all the notebooks at full size, which every test that needs it shares.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const ROOT = join(__dirname, "..");
const text = (...path) => readFileSync(join(...path), "utf8");

/** Tests only read this folder. */
export const FULL_RUN = join(ROOT, ".outnumbered", "full run");
const STAMP = join(FULL_RUN, "made-from.txt");

/** Gives a checksum of everything that the run depends on. */
function madeFrom() {
  const hash = createHash("sha256").update(process.version).update(text(ROOT, "package-lock.json"));
  for (const folder of ["dist", "data"]) {
    for (const name of readdirSync(join(ROOT, folder), { recursive: true }).sort()) {
      const path = join(ROOT, folder, name);
      if (statSync(path).isFile() && !name.endsWith(".tsbuildinfo"))
        hash.update(name).update(readFileSync(path));
    }
  }
  for (const name of readdirSync(join(ROOT, "notebooks")).filter((name) =>
    name.endsWith(".ipynb"),
  )) {
    const { cells, metadata } = JSON.parse(text(ROOT, "notebooks", name));
    hash.update(
      JSON.stringify([name, metadata, cells.map((cell) => [cell.source, cell.metadata])]),
    );
  }
  return hash.digest("hex");
}

/** Makes the run, unless it was already made from the same code, notebooks and data. */
export async function setup() {
  const stamp = madeFrom();
  if (existsSync(STAMP) && text(STAMP) === stamp) return;
  rmSync(FULL_RUN, { recursive: true, force: true });
  const command = [join(ROOT, "workbench/cli/outnumbered.js"), "run", "--out", FULL_RUN];
  await promisify(execFile)(process.execPath, command, { cwd: ROOT });
  writeFileSync(STAMP, stamp);
}
