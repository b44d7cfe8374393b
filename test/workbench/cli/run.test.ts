import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  BIN,
  folder,
  isRunning,
  notebook,
  outnumbered,
  outputsOf,
  printed,
  start,
  succeed,
  text,
} from "../../helpers";

const PARAMETERS =
  '// Parameters\nlet seed = 1; // a; comment\nlet list = [\n1, 2];\nlet on = false;\nlet games = "a;b";\nlet bars: "x" | "y" = "x";';
const project = (...cells) =>
  folder({ "package.json": "{}", "notebooks/study.ipynb": notebook(...cells) });
const run = (cwd, ...words) => outnumbered(["run", ...words], { cwd });
const RESULT = "out/notebooks/study.ipynb";

test("parameters reach the cells, paths from the shell's folder, and the source stays as it was", async () => {
  const cwd = project(
    PARAMETERS,
    "const all = { seed, list, on, games: encodeURIComponent(games), bars };",
    "const { seed: own } = all; console.log(JSON.stringify([own, all]));",
  );
  const before = text(cwd, "notebooks/study.ipynb");
  await succeed(
    run(
      cwd,
      "-p",
      "seed=-5",
      "-p",
      "list=0.5,3",
      "-p",
      "on=true",
      "-p",
      'games=my "x=1".csv',
      "-p",
      "bars=y",
    ),
  );
  expect(JSON.parse(printed(cwd, RESULT))).toEqual([
    -5,
    {
      seed: -5,
      list: [0.5, 3],
      on: true,
      games: encodeURIComponent(join(cwd, 'my "x=1".csv')),
      bars: "y",
    },
  ]);
  expect(text(cwd, "notebooks/study.ipynb")).toBe(before);
});

test("a repeated parameter adds to its list, or gives several paths", async () => {
  const cwd = project(PARAMETERS, "console.log(encodeURIComponent(JSON.stringify([list, games])))");
  const settings = ["list=3", "games=a,b.pgn", "list=4,5", "games=c.pgn"];
  await succeed(run(cwd, ...settings.flatMap((setting) => ["-p", setting])));
  expect(JSON.parse(decodeURIComponent(printed(cwd, RESULT)))).toEqual([
    [3, 4, 5],
    [join(cwd, "a,b.pgn"), join(cwd, "c.pgn")],
  ]);
});

test.each(["sead=1", "seed=one", "seed=", "list=[1,x]", "on=yes", "bars=z"])(
  "-p %s is refused with the valid parameters, before anything runs",
  async (setting) => {
    const cwd = project(PARAMETERS);
    const { status, stderr } = await run(cwd, "-p", setting);
    expect(stderr).toContain(
      "study: seed (a number), list (a list like [1,2]), on (true or false), games (a path), bars (x or y)",
    );
    expect([status, existsSync(join(cwd, "out"))]).toEqual([1, false]);
  },
);

test.each([
  ['console.log("so far"); throw new Error("no good");', /study, cell 2 of 3: no good/],
  [
    'const count: number = "three";',
    /study, cell 2 of 3: Type 'string' is not assignable.*\n {2}line 1 of this cell: const count/,
  ],
  ["process.exit(3);", /study, cell 2 of 3: the kernel died \(exit code 3/],
  ["for (;;);", /study, cell 2 of 3: the kernel was silent for 8 s/],
])("the cell %s fails the run, and earlier output is kept", async (cell, message) => {
  const cwd = project(
    '// Parameters\nlet seed = 1; console.log("before")',
    cell,
    'console.log("after")',
  );
  const timeout = cell === "for (;;);" ? "8" : "600";
  const { status, stderr } = await run(cwd, "-p", "seed=2", "--timeout", timeout);
  expect(stderr).toContain("(run with seed=2)");
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
  expect(printed(cwd, RESULT)).toMatch(/^before(?![^]*after)/);
});

test("no line of a long burst is lost, and --in-place stores outputs in the source", async () => {
  const cwd = project("for (let line = 0; line < 20000; line++) console.log(line);");
  await succeed(run(cwd, "--in-place"));
  expect(printed(cwd, "notebooks/study.ipynb")).toBe(
    Array.from({ length: 20_000 }, (_, line) => `${line}\n`).join(""),
  );
  expect(outputsOf(cwd, RESULT)).toHaveLength(1);
});

test("a notebook that may hold someone's work is never overwritten", async () => {
  const cwd = project("1 + 1");
  expect((await run(cwd, "--out", ".")).stderr).toMatch(/would be overwritten/);
  await succeed(run(cwd));
  const edited = text(cwd, RESULT).replace("1 + 1", "2 + 2");
  writeFileSync(join(cwd, RESULT), edited);
  expect(await run(cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/would be overwritten/),
  });
  expect(text(cwd, RESULT)).toBe(edited);
});

test("an unknown notebook, or a file that is not one, is a clear error", async () => {
  const cwd = folder({ "package.json": "{}", "in/broken.ipynb": "{" });
  expect((await run(cwd, "99")).stderr).toMatch(/no notebook "99".*01-petrie-blog/);
  expect((await run(cwd, "in/broken.ipynb")).stderr).toMatch(
    /broken.ipynb: this is not a notebook/,
  );
});

test.skipIf(process.platform !== "linux").each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("%s leaves no kernel behind, even one stuck after an await", async (signal, status) => {
  const cwd = project("console.error(`pid ${process.pid}.`); await null; for (;;);");
  const { child, seen, done } = start(process.execPath, [BIN, "run"], { cwd });
  const pid = await vi.waitFor(() => Number(/pid (\d+)\./.exec(seen.stderr)[1]), 120_000);
  child.kill(signal);
  expect((await done).status).toBe(status);
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 30_000);
});

test("someone else's web page, and a parameter set twice, stop the run before it starts", async () => {
  const cwd = project(PARAMETERS);
  expect((await run(cwd, "-p", "seed=1", "-p", "seed=2")).stderr).toMatch(/seed is set twice/);
  const site = folder({ "index.html": "mine" });
  expect((await run(cwd, "--out", site)).stderr).toMatch(/index.html would be overwritten/);
  expect(text(site, "index.html")).toBe("mine");
});
