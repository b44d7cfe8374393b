import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Kernel } from "../../lib/cli/client";
import { ROOT } from "../helpers";

const kernel = new Kernel();
beforeAll(() => kernel.start(join(ROOT, "notebooks"), {}));
afterAll(kernel.stop);

const ask = (type, content, listener = () => {}) =>
  kernel.request(type, content, { timeout: 120, listener });

async function execute(code, listener = () => {}) {
  // After a failure, tslab aborts requests for a moment, as the rest of a "run all".
  for (;;) {
    const reply = await ask("execute_request", { code }, listener);
    if (reply.status !== "aborted") return reply;
  }
}

test("cells get completion and type errors for our API", async () => {
  await execute('import { chess, petrie, sweep } from "outnumbered";');
  expect((await ask("complete_request", { code: "chess.wom", cursor_pos: 9 })).matches).toEqual(
    expect.arrayContaining(["womansCurve", "womansView"]),
  );
  const types = [];
  const reply = await execute("chess.womansView([], { age: true })", (type) => types.push(type));
  expect(reply).toMatchObject({
    status: "error",
    evalue: expect.stringContaining("'age' does not exist"),
  });
  expect(types).toEqual(["execute_input", "error"]);
});

test.skipIf(process.platform === "win32")(
  "a long sweep shows progress, can be interrupted, and leaves the kernel alive",
  async () => {
    await execute('import { sweep } from "outnumbered"; const kept = 42;');
    let interrupted = false;
    const interrupt = (_, content) => {
      if (!interrupted && /^Working: \d+%/.test(content.data?.["text/plain"]))
        interrupted = kernel.child.kill("SIGINT");
    };
    const reply = await execute(
      "sweep(1e5, () => { for (const end = Date.now() + 50; Date.now() < end; ); })",
      interrupt,
    );
    expect(reply.evalue).toMatch(/interrupted/);
    let output = "";
    await execute("console.log(kept)", (_, { text = "" }) => (output += text));
    expect(output).toBe("42\n");
  },
);
