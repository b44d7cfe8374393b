// The second promise. Every file here was written by a release itself: see README.md.
import { createHash } from "node:crypto";
import { appendFileSync, cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Ledger } from "../../workbench/cells/node/ledger";
import { folder, json, outnumbered, ROOT, succeed, text } from "../helpers";

test.each([
  ["0b15cdc/counts/plain.csv", []],
  ["0b15cdc/counts/levels-and-ages.csv", ["--levels", "2", "--ages"]],
  ["2dc3f3f/counts/years-and-shares.csv", ["--years", "--shares"]],
])("the counts file %s opens whole", async (name, bands) => {
  const path = join(__dirname, name);
  const { stdout } = await succeed(outnumbered(["tally", path, "--bin-width", "250", ...bands]));
  expect(stdout).toBe(text(path));
});

test.each([
  [
    "twic-by-level.csv",
    ["--levels", "20"],
    "1999269e0a5179c36c66fa1ac7db07e134ad8c3ef411fb20908db9d626d2d77a",
  ],
  [
    "twic-by-age.csv",
    ["--levels", "5", "--ages"],
    "e60534499fc4f2ab0e6bbb62d0e13349893df303875a98c62eb578aceae608b7",
  ],
])("the shipped %s of 0b15cdc opens whole", async (name, bands, sha256) => {
  const { stdout } = await succeed(outnumbered(["tally", `outnumbered:${name}`, ...bands]));
  expect(createHash("sha256").update(stdout).digest("hex")).toBe(sha256);
});

/** Records know a notebook by its place relative to them, so the two are copied together. */
function copyOfResults(release) {
  const project = folder();
  cpSync(join(__dirname, "2dc3f3f/study.ipynb"), join(project, "study.ipynb"));
  cpSync(join(__dirname, release), project, { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(project, "node_modules"), "junction");
  return join(project, "results");
}

async function runAgain(out) {
  const study = join(out, "../study.ipynb");
  await succeed(outnumbered(["run", study, "--out", out, "-p", "seed=2"]));
  expect(text(out, "tables/study-first.csv")).toBe("seed\n2\n");
}

test("the first records do not say who saved a file, so it is kept with its record", async () => {
  const out = copyOfResults("0b15cdc");
  const record = json(out, "records/study.json");
  await runAgain(out);
  expect(text(out, "kept/1/tables/study-first.csv")).toBe("seed\n1\n");
  expect(json(out, "kept/1/records/study.json")).toEqual(record);
});

const RELEASES = ["2dc3f3f", "39fb1e9"];

test.each(RELEASES)(
  "a run replaces that of %s, and leaves what was saved by hand",
  async (release) => {
    const out = copyOfResults(release);
    const byHand = () => json(out, "records/study.json")["tables/study-by-hand.csv"];
    const before = byHand();
    await runAgain(out);
    expect(readdirSync(join(out, "tables")).filter((name) => name.endsWith(".csv"))).toEqual([
      "study-by-hand.csv",
      "study-first.csv",
    ]);
    expect([byHand(), existsSync(join(out, "kept"))]).toEqual([before, false]);
  },
);

const STORED = ["outnumbered.bib", "tables/study-first.csv", "notebooks/study.ipynb"];

test.each(RELEASES.flatMap((release) => STORED.map((path) => [path, release])))(
  "%s of %s is the user's once they have edited it",
  (path, release) => {
    const out = copyOfResults(release);
    expect(new Ledger(out).isOurs(path)).toBe(true);
    appendFileSync(join(out, path), "mine");
    expect(new Ledger(out).isUsers(path)).toBe(true);
  },
);
