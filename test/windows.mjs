// What .ci/windows runs with Windows' Node. Its argument is a folder that `run` wrote on Linux.
// It uses Node's own test runner, and it passes on Linux too.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Kernel } from "../dist/workbench/kernel/client.js";
import { toFrames } from "../dist/workbench/kernel/wire.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const LINUX_RUN = process.argv[2];

const text = (...path) => readFileSync(join(...path), "utf8");
const folder = () => mkdtempSync(join(tmpdir(), "outnumbered test "));
const node = (words, options) => promisify(execFile)(process.execPath, words, options);
const run = (...words) => node([join(ROOT, "workbench/cli/outnumbered.js"), "run", ...words]);

test("notebooks 01 and 02 write the same tables as on Linux", async () => {
  const out = folder();
  await run("01", "02", "--out", out);
  const tables = (root) =>
    readdirSync(join(root, "tables"))
      .filter((name) => /^0[12]-.*\.(csv|tex)$/.test(name))
      .sort();
  assert.ok(tables(out).length > 10);
  assert.deepEqual(tables(out), tables(LINUX_RUN));
  for (const name of tables(out))
    assert.equal(text(out, "tables", name), text(LINUX_RUN, "tables", name), name);
});

describe("Stop", () => {
  const kernel = new Kernel();
  after(kernel.stop);

  async function execute(code, onPrint = () => {}) {
    let printed = "";
    const listener = ({ type, content }) => {
      if (type !== "stream") return;
      printed += content.text;
      onPrint();
    };
    const reply = await kernel.request("execute_request", { code }, { timeout: 600, listener });
    return { printed, traceback: reply.traceback };
  }

  before(async () => {
    const games = join(folder(), "games.csv");
    writeFileSync(games, `WhiteScore,wElo,bElo\n${"1,2000,2000\n".repeat(5e6)}`);
    await kernel.start(join(ROOT, "notebooks"), {});
    const { traceback } = await execute(`
      import { chess, loadGames, petrie, plot, sweep } from "outnumbered";
      const groups = { men: { size: 40, chances: [0.5] }, women: { size: 10, chances: [0.5] } };
      const model = { groups, meetings: 1e9, meetingSizes: [2], rule: petrie.rules.anyone };
      const manyGames = ${JSON.stringify(games)};
      function spin() { for (;;); }
      await plot({ name: "first", data: [{ y: [1] }] });`);
    assert.equal(traceback, undefined);
  });

  for (const code of [
    "for (;;);",
    "spin();",
    "await null; for (;;);",
    "await new Promise(() => {});",
    "sweep(1e5, () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50));",
    "petrie.simulate(model, { seed: 1 });",
    "chess.simulateGames({ seed: 1, games: 5e7 });",
    "await loadGames(manyGames);",
    'await Promise.all([...Array(500).keys()].map((n) => plot({ name: "a", data: [{ y: [n] }] })));',
  ]) {
    test(`ends ${code}`, async () => {
      const stopSoon = () => setTimeout(100).then(() => kernel.interrupt());
      const cell = `let reached = "start"; console.log("go"); ${code} reached = "end";`;
      assert.deepEqual((await execute(cell, stopSoon)).traceback, ["Interrupted."]);
      assert.equal((await execute("console.log(reached)")).printed, "start\n");
    });
  }

  test("a shutdown then ends the kernel", { timeout: 60_000 }, async () => {
    const exit = once(kernel.child, "exit");
    await kernel.control.send(toFrames(kernel.key, "shutdown_request", { content: {} }).frames);
    assert.deepEqual(await exit, [0, null]);
  });
});

describe("out/", () => {
  const project = folder();
  const out = join(project, "out");
  const table = join(out, "tables", "study-heights.csv");
  const entry = JSON.stringify(join(ROOT, "dist/workbench/index.js"));
  const isAnywhere = (words) =>
    readdirSync(out, { recursive: true })
      .map((path) => join(out, path))
      .some(
        (path) => path.endsWith(".csv") && statSync(path).isFile() && text(path).includes(words),
      );

  function runStudy(...saves) {
    const path = join(project, "study.ipynb");
    const source = [`const { save } = require(${entry});`, ...saves].join("\n");
    const cells = [{ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }];
    const metadata = { kernelspec: { name: "outnumbered", language: "typescript" } };
    writeFileSync(path, JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 4 }));
    return run(path, "--out", out);
  }
  const saving = (name, value) => `save([{ value: "${value}" }], { name: "${name}" });`;

  test("a second run replaces the first", async () => {
    await runStudy(saving("heights", "first"), saving("widths", "first"));
    assert.match(text(table), /first/);
    await runStudy(saving("heights", "second"));
    assert.match(text(table), /second/);
    assert.ok(!isAnywhere("first"));
  });

  test("an edited file is kept", async () => {
    writeFileSync(table, "my edit");
    await runStudy(saving("heights", "third"));
    assert.match(text(table), /third/);
    assert.ok(isAnywhere("my edit"));
  });

  test("a file whose name differs only in case from a saved one is kept", async () => {
    writeFileSync(join(out, "tables", "Study-Depths.csv"), "my own");
    await runStudy(saving("depths", "fourth"));
    assert.ok(isAnywhere("fourth"));
    assert.ok(isAnywhere("my own"));
  });

  test("two saves whose names differ only in case are refused, and the last run stays", async () => {
    await assert.rejects(runStudy(saving("ages", "fifth"), saving("Ages", "sixth")), /ages/i);
    assert.match(text(out, "tables", "study-depths.csv"), /fourth/);
  });
});
