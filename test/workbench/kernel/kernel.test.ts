import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Kernel } from "../../../workbench/kernel/client";
import { fromFrames, toFrames } from "../../../workbench/kernel/wire";
import { KERNEL_COMMAND } from "../../../workbench/kernel/kernel-spec";
import { file, folder, ROOT, start } from "../../helpers";

const kernel = new Kernel();
beforeAll(() => kernel.start(join(ROOT, "notebooks"), {}));
afterAll(kernel.stop);

const ask = (type, content, listener = () => {}) =>
  kernel.request(type, content, { timeout: 120, listener });

const execute = (code, listener) => ask("execute_request", { code }, listener);

test("cells get completion and type errors for our API", async () => {
  await execute('import { chess, petrie, sweep } from "outnumbered";');
  expect((await ask("complete_request", { code: "chess.wom", cursor_pos: 9 })).matches).toEqual(
    expect.arrayContaining(["womansCurve", "womansView"]),
  );
  const types = [];
  const reply = await execute("chess.womansView([], { age: true })", ({ type }) =>
    types.push(type),
  );
  expect(reply).toMatchObject({
    status: "error",
    evalue: expect.stringContaining("'age' does not exist"),
  });
  expect(types).toEqual(["execute_input", "error"]);
});

test("a long sweep shows progress, can be interrupted, and leaves the kernel alive", async () => {
  await execute('import { sweep } from "outnumbered"; const kept = 42;');
  let interrupted = false;
  const interrupt = ({ content }) => {
    if (!interrupted && /^Working through \d+ steps: \d+%/.test(content.data?.["text/plain"]))
      interrupted = kernel.interrupt();
  };
  const reply = await execute(
    "sweep(1e5, () => { for (const end = Date.now() + 50; Date.now() < end; ); })",
    interrupt,
  );
  expect(reply.traceback).toEqual(["Interrupted."]);
  let output = "";
  await execute("console.log(kept)", ({ content: { text = "" } }) => (output += text));
  expect(output).toBe("42\n");
});

test.skipIf(process.platform === "win32")(
  "Stop while danfojs is loading does not break frames",
  async () => {
    const own = new Kernel();
    await own.start(join(ROOT, "notebooks"), {});
    let output = "";
    const listener = ({ content: { text = "" } }) => (output += text);
    const send = (code) => own.request("execute_request", { code }, { timeout: 120, listener });
    await send(`import { frame } from "outnumbered";
      const load = require.extensions[".js"];
      require.extensions[".js"] = (module, name) => {
        if (!name.includes("danfojs/index")) return load(module, name);
        require.extensions[".js"] = load;
        process.kill(process.pid, "SIGINT");
        for (;;);
      };
      undefined;`);
    expect((await send("frame([{ a: 1 }])")).status).toBe("error");
    const code =
      'console.log(frame([{ a: 1 }, { a: 2 }, { a: 9 }]).column("a").median(), frame([{ a: 1 }]).add(1).values)';
    expect((await send(code)).status).toBe("ok");
    own.stop();
    expect(output).toBe("2 [ [ 2 ] ]\n");
  },
);

test("the control channel answers Stop and a shutdown, but only with the right key", async () => {
  const own = new Kernel();
  await own.start(join(ROOT, "notebooks"), {});
  const exit = once(own.child, "exit");
  await own.control.send(toFrames("another key", "shutdown_request", { content: {} }).frames);
  for (const type of ["interrupt", "shutdown"]) {
    const { id, frames } = toFrames(own.key, `${type}_request`, { content: {} });
    await own.control.send(frames);
    expect(fromFrames(own.key, await own.control.receive())).toMatchObject({
      header: { msg_type: `${type}_reply` },
      parent: { msg_id: id },
    });
  }
  expect(await exit).toEqual([0, null]);
  own.stop();
});

test("a runtime error names the lines as they were typed, through earlier cells too", async () => {
  await execute(
    "type Row = {\n  a?: { b: number };\n};\n\nfunction inner(row: Row) {\n  const text = `x\n${1}`;\n  return { text,\n    value: row.a.b };\n}",
  );
  const { traceback } = await execute(
    "// A remark.\n\n[{}]\n  .filter(Boolean)\n  .map((row) => inner(row));",
  );
  expect(traceback.slice(1)).toEqual([
    "  line 9 of an earlier cell: value: row.a.b };",
    "  line 5 of this cell: .map((row) => inner(row));",
  ]);
});

test("how a cell is broken into lines does not change what it does", async () => {
  await execute(
    'import {\n  inWords,\n} from "outnumbered";\nfunction same(value) {\n  return (\n    value as number\n  );\n}',
  );
  let output = "";
  await execute(
    "console.log(typeof inWords, same(3))",
    ({ content: { text = "" } }) => (output += text),
  );
  expect(output).toBe("function 3\n");
});

test("a cell may import a source file of its own, and files may change meanwhile", async () => {
  const own = new Kernel();
  const cwd = folder({
    "mine.ts": 'export { two } from "two"; export const twice = (value: number) => 2 * value;',
    "node_modules/two/package.json": "{}",
    "node_modules/two/index.js": "exports.two = 2;",
  });
  await own.start(cwd, {});
  let output = "";
  const listener = ({ content: { text = "" } }) => (output += text);
  const send = (code) => own.request("execute_request", { code }, { timeout: 120, listener });
  for (const code of ["const first = 21;", 'import { twice } from "./mine";', "twice(first)"])
    await send(code);
  appendFileSync(join(cwd, "mine.ts"), " export const one = 1;");
  appendFileSync(join(cwd, "node_modules/two/package.json"), "\n");
  await send("await new Promise((done) => setTimeout(done, 1000));");
  await send('import { one } from "./mine"; one');
  own.stop();
  expect(output).toBe("42\n1\n");
});

test("a kernel whose port is taken says so and ends", async () => {
  const taken = createServer().listen(0, "127.0.0.1");
  await once(taken, "listening");
  const connection = {
    ...{ shell_port: 0, control_port: 0, stdin_port: 0, hb_port: 0 },
    iopub_port: taken.address().port,
    ...{ ip: "127.0.0.1", transport: "tcp", key: "key", signature_scheme: "hmac-sha256" },
  };
  const [node, script] = KERNEL_COMMAND;
  const path = file(JSON.stringify(connection), "connection.json");
  const { status, stderr } = await start(node, [script, path]).done;
  taken.close();
  expect([status, stderr]).toEqual([1, expect.stringContaining("could not open its ports")]);
});
