// out/ tells one story, and never costs anyone their own files.
import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  BIN,
  contents,
  flags,
  folder,
  json,
  notebook,
  outnumbered,
  printed,
  ROOT,
  start,
  succeed,
  text,
} from "../../helpers";

const FIGURE = '{ name: "line", data: [{ y: [1, height] }] }';
async function project() {
  const cwd = folder({
    "study.ipynb": notebook(
      '// Parameters\nlet height = 2, seed = 1, then = "";',
      `import { save, show } from "outnumbered"; await show(${FIGURE}); await save(${FIGURE});`,
      'if (then === "fail") throw new Error("no good"); if (then === "wait") { console.error("waiting"); for (;;); }',
      'save([{ height }], { name: "last" });',
    ),
  });
  await succeed(outnumbered(["init", "."], { cwd }));
  return cwd;
}
const run = (cwd, ...words) => outnumbered(["run", "study.ipynb", ...words], { cwd });
/** As a cell in the lab does it. */
const saveByHand = (cwd, code) =>
  succeed(
    start(process.execPath, ["-e", `const { save } = require("outnumbered"); ${code}`], {
      cwd,
      env: { JPY_SESSION_NAME: "study.ipynb" },
    }).done,
  );

test("a run replaces the last one whole; an interrupted or failed run costs nothing", async () => {
  const cwd = await project();
  const out = join(cwd, "out");
  await succeed(run(cwd, "--preset", "plos"));
  expect(text(out, "study.html")).toContain("study-line.tiff");
  expect(json(out, "records/study.json")["tables/study-last.csv"].seed).toBe(1);

  const before = contents(out);
  const { child, seen, done } = start(
    process.execPath,
    [BIN, "run", "study.ipynb", "-p", "height=3", "-p", "then=wait"],
    { cwd },
  );
  await vi.waitFor(() => expect(seen.stderr).toContain("waiting"), 120_000);
  child.kill("SIGINT");
  await done;
  expect(contents(out)).toEqual(before);

  expect((await run(cwd, "-p", "height=4", "-p", "then=fail")).status).toBe(1);
  const saved = (files) =>
    Object.entries(files).filter(([path]) => /^(figures|tables|records|notebooks)/.test(path));
  expect(saved(contents(out))).toEqual(saved(before));
  expect(text(out, "study.html")).toMatch(
    /latest run failed.*cell \d of \d[^]*height=4[^]*last good run, with height = 2[^]*study-line.tiff/,
  );
  expect(text(out, "failed/study/tables/study-line.csv")).toContain("4");
});

test("no path or person reaches out/, and a notebook that cannot be published stops no other", async () => {
  const cwd = await project();
  const list = "meeting,person,gender\nA,p1@example.org,men\nB,p1@example.org,women\n";
  const data = folder({ "two-groups.csv": list, "bare.csv": "A,p1@example.org,men\n" });
  const code = `import { loadAttendance, save } from "outnumbered";
    save([{ a: 1 }], { name: "first" });
    console.log(process.cwd() + "/here.txt", "a/b".split(/tmp/g));
    for (const path of [${JSON.stringify(join(data, "bare.csv"))}, roster])
      await loadAttendance(path).catch((error) => console.warn(error.stack));
    await loadAttendance(attendance);`;
  writeFileSync(join(cwd, "a.ipynb"), notebook(code.split("\n").slice(0, 2).join("\n")));
  writeFileSync(
    join(cwd, "b.ipynb"),
    notebook('// Parameters\nlet attendance = "", roster = "";', code),
  );
  mkdirSync(join(cwd, "out/tables/a-first.csv"), { recursive: true });
  const paths = { attendance: join(data, "two-groups.csv"), roster: "/no such/folder/staff.csv" };
  const { status, stderr } = await outnumbered(["run", "a.ipynb", "b.ipynb", ...flags(paths)], {
    cwd,
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining(paths.attendance)]);
  expect(stderr).toMatch(/a-first.csv: .*move that folder/);
  expect(text(cwd, "out/b.html")).toMatch(/run failed.*\n {2}while reading two-groups.csv, line 3/);
  expect(text(cwd, "out/notebooks/b.ipynb")).toContain("split(/tmp/g)");
  expect(json(cwd, "out/records/b.json")["tables/b-first.csv"].parameters).toEqual({
    attendance: "two-groups.csv",
    roster: "staff.csv",
  });
  const secrets = ["outnumbered test", ROOT, "no such/", "p1@example.org"];
  for (const [path, content] of Object.entries(contents(join(cwd, "out"))))
    expect([path, secrets.filter((secret) => content.includes(secret))]).toEqual([path, []]);
});

test("what a user saved, edited or put there survives, and is not linked as the run's", async () => {
  const cwd = await project();
  const out = join(cwd, "out");
  await succeed(run(cwd));
  await saveByHand(
    cwd,
    'save([{ mine: 1 }], { name: "mine" }); save({ name: "line", data: [{ y: [7] }], sample: "one point" }, { preset: "plos" })',
  );
  expect(text(out, "study.html")).not.toContain('href="figures/study-line');
  writeFileSync(join(out, "tables/study-last.csv"), "edited");
  writeFileSync(join(out, "figures/study-notes.txt"), "notes");
  appendFileSync(join(out, "outnumbered.bib"), "@misc{mine}");
  const mine = text(out, "figures/study-line.svg");

  expect((await succeed(run(cwd, "-p", "height=5"))).stderr).toMatch(
    /7 of its files .* are now in out.kept.1/,
  );
  expect(
    [
      "tables/study-mine.csv",
      "figures/study-notes.txt",
      "kept/1/tables/study-last.csv",
      "kept/1/figures/study-line.svg",
      "tables/study-last.csv",
    ].map((path) => text(out, path)),
  ).toEqual(["mine\n1\n", "notes", "edited", mine, "height\n5\n"]);
  expect(text(out, "outnumbered.bib")).toContain("@misc{mine}");
  expect(existsSync(join(out, "figures/study-line.tiff"))).toBe(true);
  expect(json(out, "records/study.json")["tables/study-mine.csv"].savedByHand).toBe(true);
  expect(text(out, "study.html").match(/href="figures[^"]*/g)).toHaveLength(5);
});

test("a notebook can load the counts that it has just saved", async () => {
  const cwd = await project();
  const code = `import { chess, loadGames, save } from "outnumbered";
    save(chess.count(chess.simulateGames({ seed: 1, games: 123 })), { name: "counts" });
    await loadGames("out/tables/study-counts.csv");`;
  writeFileSync(join(cwd, "study.ipynb"), notebook(code));
  await succeed(run(cwd));
  expect(printed(cwd, "out/notebooks/study.ipynb")).toContain("Games read: 123.");
});

test.each(["out", "out/figures"])(
  "a file in place of %s is reported before any cell runs",
  async (name) => {
    const cwd = folder({
      "package.json": "{}",
      [name]: "",
      "study.ipynb": notebook('console.error("ran")'),
    });
    const { status, stderr } = await run(cwd);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^Error: .*cannot be written.*--out\.\n$/),
    ]);
  },
);

test
  .skipIf(process.platform !== "linux")
  .each(['ulimit -f 100; exec "$@" > counts.csv', 'exec "$@" > /dev/full'])(
  "tally fails, and leaves no cut file, when its output does not fit: %s",
  async (script) => {
    const cwd = folder({ "counts.csv": "" });
    const command = [process.execPath, BIN, "tally", join(ROOT, "data/twic-by-age.csv"), "--ages"];
    const { status, stderr } = await start("sh", ["-c", script, "sh", ...command], { cwd }).done;
    expect(stderr).toMatch(/Error: The output cannot be written/);
    expect([status, text(cwd, "counts.csv")]).toEqual([1, ""]);
  },
);

test("notebooks that pass files to each other run in order", async () => {
  const cwd = await project();
  const start = 'import { chess, loadGames, save } from "outnumbered";';
  writeFileSync(
    join(cwd, "a.ipynb"),
    notebook(
      start,
      'save(chess.count(chess.simulateGames({ seed: 1, games: 77 })), { name: "counts" })',
    ),
  );
  writeFileSync(
    join(cwd, "b.ipynb"),
    notebook(start, 'await loadGames("out/tables/a-counts.csv");', "1", "2"),
  );
  await succeed(outnumbered(["run", "a.ipynb", "b.ipynb"], { cwd }));
  expect(printed(cwd, "out/notebooks/b.ipynb")).toContain("Games read: 77.");
});

test.skipIf(process.platform !== "linux")(
  "a disk that fills during a save leaves the old file whole",
  async () => {
    const cwd = await project();
    await saveByHand(cwd, 'save([{ old: 1 }], { name: "big" })');
    const code =
      'require("outnumbered").save(Array(99999).fill({ value: 0.123 }), { name: "big" })';
    const words = ["-c", 'ulimit -f 100; exec "$@"', "sh", process.execPath, "-e", code];
    const { stderr } = await start("sh", words, { cwd, env: { JPY_SESSION_NAME: "study.ipynb" } })
      .done;
    expect(stderr).toContain("cannot be written (EFBIG)");
    expect([readdirSync(join(cwd, "out/tables")), text(cwd, "out/tables/study-big.csv")]).toEqual([
      ["study-big.csv", "study-big.docx", "study-big.tex"],
      "old\n1\n",
    ]);
  },
);
