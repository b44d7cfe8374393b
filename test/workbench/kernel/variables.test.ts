// What a reader types in a cell, in the kernel. test/system/cells.test.ts has the same in a page.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Kernel } from "../../../workbench/kernel/client";
import { folder, json, ROOT } from "../../helpers";
import { FAILING, SHARED, UNAWAITED } from "./cell-cases";
import { cellsOf, printedByNode, PROGRAMS } from "./programs";

const out = folder();
const kernel = new Kernel();
beforeAll(() => kernel.start(join(ROOT, "notebooks"), { OUTNUMBERED_OUT: out }));
afterAll(kernel.stop);

async function execute(code, options = {}, onOutput = () => {}) {
  const result = { printed: "", types: [], displays: [] };
  function listener({ type, content }) {
    result.types.push(type);
    result.printed += content.text ?? "";
    if (type === "display_data") result.displays.push(content.data["text/plain"]);
    onOutput(content);
  }
  const reply = await kernel.request(
    "execute_request",
    { code, ...options },
    { timeout: 120, listener },
  );
  return {
    ...result,
    ...reply,
    printed: result.printed.trim(),
    failure: reply.traceback?.join("\n"),
  };
}

async function lastOf(cells) {
  for (const cell of cells.slice(0, -1)) expect((await execute(cell)).failure).toBeUndefined();
  return execute(cells.at(-1));
}

// These come first, since some need a name that nothing has imported yet.
test.each(FAILING)("%j fails", async (cells, traceback) => {
  expect((await lastOf(cells)).failure).toMatch(traceback);
});

test.each(SHARED)("%j gives %s", async (cells, printed) => {
  expect(await lastOf(cells)).toMatchObject({ printed, failure: undefined });
});

test.each(Object.entries(PROGRAMS))("%s: the cells print what Node prints", async (_, program) => {
  let printed = "";
  for (const cell of cellsOf(program)) {
    const { failure } = await execute(cell, {}, ({ text = "" }) => (printed += text));
    expect(failure, cell).toBeUndefined();
  }
  expect(printed).toBe(printedByNode(program));
});

test("a var in a block keeps its type", async () => {
  const { failure } = await lastOf(["for (var [round] of [[1]]);", "round.trim()"]);
  expect(failure).toMatch(/'trim' does not exist on type 'number'/);
});

test("a table passes for a list only where it is given to us", async () => {
  await execute(
    'import { frame } from "outnumbered"; const size = (list: number[]) => list.length',
  );
  expect((await execute('size(frame([{ a: 1 }]).column("a"))')).failure).toMatch(/'Series'/);
  await execute('import { chess } from "outnumbered"');
  expect((await execute("chess.bins(frame([]))")).failure).toMatch(/'DataFrame'.*'number'/);
});

test("the functions that take tables keep their help", async () => {
  await execute('import { chess } from "outnumbered"');
  const help = await kernel.request(
    "inspect_request",
    { code: "chess.bins", cursor_pos: 8 },
    { timeout: 120 },
  );
  expect(help.data["text/plain"]).toMatch(/binWidth[^]*\n\s*Gives /);
});

test("a cell waits for the figures that it started", async () => {
  expect((await lastOf(UNAWAITED)).displays).toEqual(["first", "second"]);
});

test("a cell that fails leaves earlier values and types, and keeps what it had set", async () => {
  await execute("let a = 10");
  await execute(
    'const kept = 5, also = "x"; JSON.parse("{"); let a = "twenty"; const unreached = 1',
  );
  expect((await execute("a * 2 + kept")).printed).toBe("25");
  expect((await execute("also.toFixed()")).failure).toMatch(
    /'toFixed' does not exist on type '"x"'/,
  );
  expect((await execute("unreached")).failure).toMatch(
    /unreached is not set, because the cell that sets it failed/,
  );
  expect((await lastOf(["const unreached = 2", "unreached"])).printed).toBe("2");
});

test("a file is recorded with the values that the parameters had when it was saved", async () => {
  await lastOf([
    "// Parameters\nlet seed = 1;",
    'seed = 2; save({ name: "early", data: [{ y: [1] }] }); seed = 3; save([{ seed }], { name: "late" });',
  ]);
  expect(json(out, "records/unnamed.json")).toMatchObject({
    "figures/early.svg": { seed: 2 },
    "tables/late.csv": { seed: 3 },
  });
});

test.each([
  [
    'const count: number =\n  1;\nconst wrong: number = "x";',
    /\n {2}line 3 of this cell: const wrong/,
  ],
  ['chess.womansView(loadGames("games.csv"))', /An await is missing/],
  ['loadGames("games.csv").length', /An await is missing/],
  [
    "chess.womansView([], { age: true })",
    /Did you mean to write 'ages'\? The names here are bandWidth, level, ages/,
  ],
  ["chess.womansView([]).efect", /'efect' does not exist.*seClustered/],
])("the type error in %j says what to do", async (code, message) => {
  const imports = 'import { chess, loadGames } from "outnumbered";';
  expect((await lastOf([imports, code])).failure).toMatch(message);
});

test("a silent cell runs, but shows nothing and is not counted", async () => {
  const { execution_count: count } = await execute("let quiet = 1");
  const silent = await execute('quiet++; console.log("x"); show("y"); quiet', { silent: true });
  expect(silent).toMatchObject({ status: "ok", types: [] });
  expect(await execute("quiet")).toMatchObject({ printed: "2", execution_count: count + 1 });
});

test.each([
  [true, "aborted"],
  [false, "ok"],
])("with stop_on_error %s, the cell behind a failure is %s", async (stop_on_error, status) => {
  kernel.send("execute_request", { code: "throw 1", stop_on_error }, {});
  expect((await execute("1")).status).toBe(status);
  expect((await execute("1")).status).toBe("ok");
});

test("needs ends a cell with a note and no error, and the cells behind it are skipped", async () => {
  await execute(
    'import { chess, needs } from "outnumbered"; const counts = chess.count(chess.simulateGames({ seed: 1, games: 500 }));',
  );
  expect(
    await execute('needs(counts, "mixed"); needs(counts, "ages"); console.log(1)'),
  ).toMatchObject({
    status: "ok",
    printed: "",
    displays: [expect.stringMatching(/^The notebook ends here.*players' ages/)],
  });
  kernel.send("execute_request", { code: 'needs(false, "more")' }, {});
  expect((await execute("1")).status).toBe("aborted");
  expect((await execute('needs(counts, "age")')).failure).toMatch(/Did you mean "ages"/);
});

describe.skipIf(process.platform === "win32")("Stop", () => {
  const model =
    "{ groups: { all: { size: 9, chances: [0] } }, meetings: 1e5, meetingSizes: [2], rule: petrie.rules.anyone }";
  test.each([
    "for (;;);",
    "await null; for (;;);",
    "for (;;) await null;",
    "await null; /^(a+)+$/.test('a'.repeat(60) + 'b');",
    "await Promise.resolve().then(() => sweep(1e5, () => { for (const end = Date.now() + 50; Date.now() < end; ); }));",
    "await Promise.resolve().then(() => /^(a+)+$/.test('a'.repeat(60) + 'b')).catch(() => after++);",
    "await new Promise((done) => setTimeout(done, 400)).then(() => after++);",
    "try { await new Promise((_, fail) => setTimeout(fail, 400)); } catch { after++; }",
    "for await (const _ of (async function* () { for (;;) yield 1; })());",
    "await new Promise(() => setTimeout(() => { for (;;); }));",
    `await null; petrie.runs(${model}, { seed: 1, count: 20000 });`,
    "await (async () => { try { await null; for (;;); } finally { after++; } })();",
    "try { await new Promise((done) => setTimeout(done, 400)); } finally { after++; }",
    'for (let n = 0; n < 500; n++) save({ name: `stopped-${n}`, data: [{ y: [n] }] }); await plot({ name: "last", data: [] });',
  ])("ends %j, and nothing runs on", async (code) => {
    await execute('import { petrie, sweep } from "outnumbered"; let after = 0; let old = 1;');
    const stopSoon = ({ text }) => text && setTimeout(100).then(() => kernel.interrupt());
    const cell = `const early = "set"; console.log("go"); ${code} after++; let old = 2;`;
    expect(await execute(cell, {}, stopSoon)).toMatchObject({
      failure: "Interrupted.",
      printed: "go",
    });
    const later = await execute(
      "await new Promise((done) => setTimeout(done, 500)); `${early} ${after} ${old}`",
    );
    expect(later).toMatchObject({ printed: "set 0 1", displays: [] });
    expect(existsSync(join(out, "figures/last.svg"))).toBe(false);
  });

  test("by a signal too, and leaves the functions of a stopped cell usable", async () => {
    const cell = `async function total() { let sum = 0; for (const n of [1, 2]) sum += await n; return sum }
      console.log("go"); await new Promise(() => {})`;
    await execute(cell, {}, ({ text }) => text && kernel.child.kill("SIGINT"));
    expect((await execute("await total()")).printed).toBe("3");
  });

  test("does nothing to a kernel at rest", async () => {
    await kernel.interrupt();
    await setTimeout(200);
    expect((await execute("await 1")).printed).toBe("1");
  });
});
