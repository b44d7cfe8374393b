// out/ loses nothing and leaks nothing. These tests publish as `run` does, but start no kernel.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { save } from "../../../workbench";
import { changeOut } from "../../../workbench/cells/node/change";
import { withoutPaths } from "../../../workbench/cells/node/private-paths";
import { readNotebook, SHIPPED } from "../../../workbench/kernel/ipynb";
import { Stage } from "../../../workbench/kernel/stage";
import { writePages } from "../../../workbench/site/pages";
import { contents, folder, json, notebook, ROOT, start, succeed, text } from "../../helpers";

const rename = fs.renameSync;
vi.spyOn(fs, "renameSync");
const remarks = vi.spyOn(console, "error").mockImplementation(() => {});
vi.spyOn(console, "log").mockImplementation(() => {});
afterEach(() => {
  vi.unstubAllEnvs();
  fs.renameSync.mockImplementation(rename);
});

const STUDY = notebook("// Parameters\nlet seed = 1;");
const TABLES = ["a", "b", "c"];

/** Publishes a run that saved these tables. */
function publish(out, seed, { path = join(out, "../study.ipynb"), names = TABLES, failure } = {}) {
  const stage = new Stage(out, path);
  vi.stubEnv("OUTNUMBERED_STAGE", stage.folder).stubEnv("JPY_SESSION_NAME", path);
  const executed = readNotebook(path);
  executed.cells[0].source = `let seed = ${seed};`;
  executed.metadata.outnumbered = { failure };
  try {
    for (const name of names) save([{ seed }], { name });
    stage.publish(executed, writePages);
  } finally {
    stage.discard();
    vi.stubEnv("OUTNUMBERED_STAGE", undefined).stubEnv("OUTNUMBERED_OUT", out);
  }
}

function afterOneRun() {
  const out = join(folder({ "study.ipynb": STUDY }), "out");
  fs.mkdirSync(out);
  publish(out, 1);
  return out;
}

const seeds = (out) => TABLES.map((name) => Number(text(out, `tables/study-${name}.csv`).slice(5)));
const published = (out) =>
  Object.entries(contents(out)).filter(([path]) => !/^(kept|\.unfinished)/.test(path));

function expectBothRunsWhole(out, message) {
  const before = published(out);
  expect(() => publish(out, 2)).toThrow(message);
  expect(published(out)).toEqual(before);
  expect(seeds(join(out, "kept/1"))).toEqual([2, 2, 2]);
  expect(text(out, "kept/1/notebooks/study.ipynb")).toContain("seed = 2");
}

test.each(["tables/study-b.csv", "records/study.json", "study.html", "outnumbered-checksums.json"])(
  "if %s cannot be replaced, the old run stays whole and the new one is kept",
  (path) => {
    const out = afterOneRun();
    fs.renameSync.mockImplementation((from, to) => {
      if (from === join(out, path)) throw Object.assign(new Error("busy"), { code: "EBUSY" });
      rename(from, to);
    });
    expectBothRunsWhole(out, `${join(out, path)}: it cannot be written (EBUSY). Close any program`);
  },
);

test("likewise with a file that the system has really locked", ({ skip }) => {
  const out = afterOneRun();
  const chattr = (flag) => spawnSync("chattr", [flag, join(out, "tables/study-b.csv")]).status;
  skip(chattr("+i") !== 0, "chattr +i is not allowed here");
  onTestFinished(() => void chattr("-i"));
  expectBothRunsWhole(out, /study-b.csv: it cannot be written \(EPERM\)/);
});

test("likewise if a folder has taken a file's name", () => {
  const out = afterOneRun();
  fs.rmSync(join(out, "tables/study-b.csv"));
  fs.mkdirSync(join(out, "tables/study-b.csv"));
  expectBothRunsWhole(out, /study-b.csv: .* move that folder[^]*this run's are in .*kept.1/);
});

test("out/tables may be a link to another file system", ({ skip }) => {
  const out = afterOneRun();
  const device = (path) => fs.statSync(path, { throwIfNoEntry: false })?.dev;
  skip([undefined, device(out)].includes(device("/dev/shm")), "there is no second file system");
  const other = fs.mkdtempSync("/dev/shm/outnumbered-");
  onTestFinished(() => fs.rmSync(other, { recursive: true }));
  fs.cpSync(join(out, "tables"), other, { recursive: true });
  fs.rmSync(join(out, "tables"), { recursive: true });
  fs.symlinkSync(other, join(out, "tables"));
  publish(out, 2);
  expect([seeds(out), fs.readdirSync(other).length]).toEqual([[2, 2, 2], 9]);
});

test("no rename enters or leaves out/tables", () => {
  const out = afterOneRun();
  const isInside = (path) => path.startsWith(join(out, "tables"));
  fs.renameSync.mockImplementation((from, to) => {
    if (isInside(from) !== isInside(to)) throw Object.assign(new Error("far"), { code: "EXDEV" });
    rename(from, to);
  });
  publish(out, 2);
  expect(seeds(out)).toEqual([2, 2, 2]);
});

test("a failed run leaves the last good one's files, and the page says whose they are", () => {
  const out = afterOneRun();
  const files = () => published(out).filter(([path]) => /^(tables|records|notebooks)/.test(path));
  const before = files();
  publish(out, 2, { names: [], failure: "first slip" });
  publish(out, 3, { names: ["a"], failure: "second slip" });
  expect(files()).toEqual(before);
  expect(text(out, "failed/study/tables/study-a.csv")).toBe("seed\n3\n");
  for (const page of ["study.html", "index.html"])
    expect(text(out, page)).toMatch(/latest run failed. second slip[^]*good run, with seed = 1\./);
  publish(out, 4);
  expect(text(out, "study.html")).not.toContain("failed");
  expect(fs.existsSync(join(out, "failed"))).toBe(false);
});

test("wherever publishing is cut short, the next change finds one whole run", () => {
  const out = afterOneRun();
  fs.writeFileSync(join(out, "tables/study-a.csv"), "edited");
  const before = contents(out);
  const moments = [];
  const copy = () => fs.cpSync(out, moments[moments.push(folder()) - 1], { recursive: true });
  fs.renameSync.mockImplementation((from, to) => (copy(), rename(from, to), copy()));
  publish(out, 2, { names: ["a", "d"] });
  fs.renameSync.mockImplementation(rename);
  expect(moments.length).toBeGreaterThan(30);
  for (const moment of moments) {
    changeOut(moment, () => {});
    const found = Object.entries(contents(moment)).filter(([path]) => !/^\.unfinished/.test(path));
    expect(Object.fromEntries(found)).toEqual(moment === moments.at(-1) ? contents(out) : before);
  }
});

test("a save that the kernel stops half-way is undone, and frees the folder", async () => {
  const out = afterOneRun();
  const before = contents(out);
  const work = (change) => {
    change.remove("tables/study-a.csv");
    for (;;);
  };
  // A time limit ends a script as Stop does, with no `finally`.
  const stopped = () =>
    runInNewContext("changeOut(out, work)", { changeOut, out, work }, { timeout: 500 });
  expect(stopped).toThrow(/timed out/);
  await setImmediate();
  expect(contents(out)).toEqual(before);
});

/** Starts a process that changes two tables, and does `between` after the first. */
function changeElsewhere(out, between) {
  const code = `require("./dist/workbench/cells/node/change").changeOut(process.argv[1], (change) => {
    change.write("tables/study-a.csv", "seed\\n9\\n");
    require("node:fs").writeSync(1, "half-way");
    ${between};
    change.write("tables/study-b.csv", "seed\\n9\\n");
  })`;
  return start(process.execPath, ["-e", code, out], { cwd: ROOT });
}

test("a killed run's lock holds nobody up, and an edit made since survives", async () => {
  const out = afterOneRun();
  await changeElsewhere(out, 'process.kill(process.pid, "SIGKILL")').done;
  expect(seeds(out)).toEqual([9, 1, 1]);
  fs.writeFileSync(join(out, "tables/study-a.csv"), "edited");
  changeOut(out, () => {});
  expect([seeds(out), text(out, "tables/study-a.csv.yours")]).toEqual([[1, 1, 1], "edited"]);
});

test.each([
  ["a run", (out) => publish(out, 2), [2, 2, 2]],
  ["a save from the lab", () => save([{ seed: 2 }], { name: "b" }), [9, 2, 1]],
])("%s waits for a run that is publishing", async (_, second, wanted) => {
  const out = afterOneRun();
  const pause = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000)";
  const { seen, done } = changeElsewhere(out, pause);
  await vi.waitFor(() => expect(seen.stdout).toBe("half-way"), 60_000);
  second(out);
  await succeed(done);
  expect(seeds(out)).toEqual(wanted);
});

test("another notebook of the same name is refused, but not a moved project or a plain copy", () => {
  const out = afterOneRun();
  const other = join(folder({ "study.ipynb": notebook("// Parameters", "2") }), "study.ipynb");
  expect(() => publish(out, 2, { path: other })).toThrow(/another notebook called study. Rename/);
  expect(seeds(out)).toEqual([1, 1, 1]);

  const moved = folder();
  fs.cpSync(join(out, ".."), moved, { recursive: true });
  fs.copyFileSync(other, join(moved, "study.ipynb"));
  publish(join(moved, "out"), 3);
  expect(seeds(join(moved, "out"))).toEqual([3, 3, 3]);

  publish(out, 4, { path: join(folder({ "study.ipynb": STUDY }), "study.ipynb") });
  expect([seeds(out), seeds(join(out, "kept/2"))]).toEqual([
    [4, 4, 4],
    [1, 1, 1],
  ]);
  expect(remarks).toHaveBeenLastCalledWith(expect.stringMatching(/another folder.*kept.2/));
});

test("an edited copy of a shipped notebook takes its place, but not the other way round", () => {
  const name = "06-your-own-games.ipynb";
  const out = folder();
  publish(out, 1, { path: join(SHIPPED, name) });
  publish(out, 2, { path: join(folder({ [name]: STUDY }), name) });
  expect(() => publish(out, 3, { path: join(SHIPPED, name) })).toThrow(/another notebook/);
  expect(text(out, "tables/06-your-own-games-a.csv")).toBe("seed\n2\n");
});

test.each(["a", "A"])("in a run, saving a and then %s is an error", (name) => {
  expect(() => publish(afterOneRun(), 2, { names: ["a", name] })).toThrow(
    /already saved tables\/study-a.csv.*another name/,
  );
});

test("in a run, a figure's numbers and a table cannot share a name", async () => {
  vi.stubEnv("OUTNUMBERED_STAGE", folder()).stubEnv("JPY_SESSION_NAME", "study.ipynb");
  save([{ a: 1 }], { name: "line" });
  await expect(save({ name: "line", data: [{ y: [1] }] })).rejects.toThrow(/already saved/);
});

test("in the lab, a save replaces all its own files, and keeps edits and names in other capitals", () => {
  const out = afterOneRun();
  const named = (names) => names.filter((name) => /study-a/i.test(name));
  save(Array(201).fill({ seed: 4 }), { name: "a" });
  expect(named(fs.readdirSync(join(out, "tables")))).toEqual(["study-a.csv"]);
  expect(fs.existsSync(join(out, "kept"))).toBe(false);
  save(Array(201).fill({ seed: 5 }), { name: "A" });
  expect(text(out, "kept/1/tables/study-a.csv")).toMatch(/^seed\n4\n/);
  expect(named(fs.readdirSync(join(out, "tables")))).toEqual(["study-A.csv"]);
  expect(named(Object.keys(json(out, "records/study.json")))).toEqual(["tables/study-A.csv"]);
  fs.writeFileSync(join(out, "tables/study-b.tex"), "edited");
  save([{ seed: 5 }], { name: "b" });
  expect(text(out, "kept/2/tables/study-b.tex")).toBe("edited");
});

test("the lab and a run keep the files of a namesake in another folder", () => {
  const out = afterOneRun();
  vi.stubEnv("JPY_SESSION_NAME", join(out, "../2026/study.ipynb"));
  save([{ seed: 2026 }], { name: "a" });
  expect(text(out, "kept/1/tables/study-a.csv")).toBe("seed\n1\n");
  expect(json(out, "kept/1/records/study.json")["tables/study-a.csv"]).toBeDefined();
  publish(out, 2);
  expect(text(out, "kept/2/tables/study-a.csv")).toBe("seed\n2026\n");
  expect(seeds(out)).toEqual([2, 2, 2]);
});

test.each([
  ["study-x.ipynb", "a", "study-x-a.csv"],
  ["Study.ipynb", "x-a", "Study-x-a.csv"],
])("runs of study.ipynb and %s keep each other's files", (other, name, file) => {
  const out = afterOneRun();
  const path = join(out, "..", other);
  fs.writeFileSync(path, STUDY);
  publish(out, 2, { names: ["x-a"] });
  publish(out, 3, { path, names: [name] });
  publish(out, 4, { names: ["x-a"] });
  expect(text(out, "kept/1/tables/study-x-a.csv")).toBe("seed\n2\n");
  expect(text(out, "kept/2/tables", file)).toBe("seed\n3\n");
  expect(text(out, "tables/study-x-a.csv")).toBe("seed\n4\n");
});

test.each([
  ["", "a.csv"],
  ["Untitled.ipynb", "Untitled-a.csv"],
])("with the name %j, a replaced file is kept, unless it is the same", (name, file) => {
  const out = folder();
  vi.stubEnv("OUTNUMBERED_OUT", out).stubEnv("JPY_SESSION_NAME", name);
  for (const seed of [1, 1, 2]) save([{ seed }], { name: "a" });
  expect(fs.readdirSync(join(out, "kept"))).toEqual(["1"]);
  expect(["kept/1", "."].map((at) => text(out, at, "tables", file))).toEqual([
    "seed\n1\n",
    "seed\n2\n",
  ]);
});

test.each(["EBUSY", "EPERM", "EACCES"])(
  "a file that is held for a moment (%s) is waited for",
  (code) => {
    const out = afterOneRun();
    const { rmSync } = fs;
    const held = new Set();
    /** Fails the first time that it meets each file. */
    const once = (name, action) => (path, more) => {
      if (held.has(name + path)) return action(path, more);
      held.add(name + path);
      throw Object.assign(new Error("held"), { code });
    };
    fs.renameSync.mockImplementation(once("rename", rename));
    const removing = vi.spyOn(fs, "rmSync").mockImplementation(once("remove", rmSync));
    try {
      publish(out, 2, { names: ["a"] });
    } finally {
      removing.mockRestore();
    }
    expect(held).toContain(`rename${join(out, "tables/study-a.csv")}`);
    expect(text(out, "tables/study-a.csv")).toBe("seed\n2\n");
    expect(Object.keys(contents(out)).filter((path) => /^kept|(^|[\\/])\./.test(path))).toEqual([]);
  },
);

test("a committed out/ that git checks out with autocrlf is not taken as edited", () => {
  const project = join(afterOneRun(), "..");
  const clone = folder();
  const git = (...words) =>
    expect(spawnSync("git", ["-c", "core.autocrlf=true", ...words], { cwd: project }).status).toBe(
      0,
    );
  git("init");
  git("add", "--force", ".");
  git("checkout-index", "--all", `--prefix=${clone}/`);
  const out = join(clone, "out");
  expect(text(out, "tables/study-a.csv")).toBe("seed\r\n1\r\n");
  const listed = Object.keys(json(out, "outnumbered-checksums.json"));
  expect(listed).toContain("index.html");
  expect(changeOut(out, (change) => listed.filter((path) => !change.isOurs(path)))).toEqual([]);
  vi.stubEnv("OUTNUMBERED_OUT", out).stubEnv("JPY_SESSION_NAME", join(clone, "study.ipynb"));
  save([{ seed: 2 }], { name: "a" });
  expect(fs.existsSync(join(out, "kept"))).toBe(false);
});

test.each([
  [`${folder()}/a.csv, line 2: and/or`, "a.csv, line 2: and/or"],
  [`thrown at read (${ROOT}/dist/read.js:1:2)`, "thrown at read (read.js:1:2)"],
  [`at file://${ROOT}/a.mjs and ${ROOT}/b.mjs`, "at a.mjs and b.mjs"],
  ["open '/Users/nobody/a.csv'", "open 'a.csv'"],
  ['"C:\\\\Users\\\\nobody\\\\a.csv"', '"a.csv"'],
  ["\\\\server\\share\\a.csv", "a.csv"],
  ...[
    String.raw`\\server\home\Person 17\a.csv`,
    String.raw`\\server\home$\nobody\a.csv`,
    String.raw`\\?\C:\Users\nobody\a.csv`,
    String.raw`\\?\UNC\server\home\nobody\a.csv`,
    String.raw`C:\Users\Person 17\My games\a.csv`,
    "file:///C:/Users/nobody/a.csv",
  ].flatMap((path) => [
    [`${path} is a copy of ${path}, line 2`, "a.csv is a copy of a.csv, line 2"],
    [JSON.stringify(path), '"a.csv"'],
    [path.replace("a.csv", "games"), "games"],
  ]),
  ...[
    "1 / 2, 3/4/2026, </td>, remarks /day/person",
    "https://example.org/home/a.csv",
    '<a href="/docs/old/a.html">',
    "out/tables/a.csv",
    "\\\\alpha\\beta",
  ].map((same) => [same, same]),
])("paths are cut to their last name, and nothing else is touched: %#", (given, wanted) => {
  expect(withoutPaths(given)).toBe(wanted);
});
