// variables.test.ts has the same slips in the kernel, where most are met by the check of types.
import { join } from "node:path";
import { inspect } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import * as surface from "../../../workbench";
import { Kernel } from "../../../workbench/kernel/client";
import { Variables } from "../../../workbench/kernel/variables";
import { folder, ROOT, text } from "../../helpers";
import { SLIPS } from "../kernel/slip-cases";

const { chess, danfo, frame, loadRoster, petrie, rowsOf, summarise, sweep } = surface;
const group = { size: 5, chances: [1] };
const model = { groups: { men: group, women: group }, remarks: 10 };
afterEach(() => vi.unstubAllEnvs());

test.each(SLIPS)("with no check of types, slip %# gets advice", async ([setup, slip], advice) => {
  const variables = new Variables(() => surface);
  await variables.compile(setup).start();
  const error = await variables
    .compile(slip)
    .start()
    .then(
      () => new Error("It ran."),
      (thrown) => thrown,
    );
  expect(variables.describe(error).evalue).toMatch(advice);
});

test("a checked result prints, spreads, compares, is copied and is awaited as a plain one", async () => {
  // Ten remarks fall evenly on ten people.
  const plain = { men: 1, women: 1 };
  const result = petrie.expected(model);
  expect(inspect(result)).toBe(inspect(plain));
  expect(JSON.stringify(result)).toBe(JSON.stringify(plain));
  for (const each of [result, { ...result }, structuredClone(result), await result])
    expect(each).toStrictEqual(plain);
  expect(sweep(1, () => result)).toStrictEqual([plain]);
  expect(rowsOf([result, { others: 2 }])[0].others).toBeUndefined();
  expect(() => summarise([1, 2]).averge).toThrow(/Did you mean "average"/);
});

test("a field that a result may lack is no slip", () => {
  expect(() => chess.womansView(chess.simulateGames({ seed: 1, games: 5000 })).unit).not.toThrow();
});

test("a path that starts with ~ is in the home folder", async () => {
  const home = folder({ "staff.csv": "name,gender\nPerson 1,F\nPerson 2,M\n" });
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  expect((await danfo.readCSV("~/staff.csv")).shape).toEqual([2, 2]);
  await expect(loadRoster("~/staff.csv")).resolves.toBeDefined();
  danfo.toCSV(frame([{ age: 20 }]), { filePath: "~/ages.csv" });
  expect(text(join(home, "ages.csv"))).toMatch(/^age\s+20/);
});

test("a name whose cell failed says so, and offers nothing else", async () => {
  const kernel = new Kernel();
  const failureOf = async (code) =>
    (
      await kernel.request(
        "execute_request",
        { code, stop_on_error: false },
        { timeout: 120, listener() {} },
      )
    ).evalue;
  try {
    await kernel.start(join(ROOT, "notebooks"), { OUTNUMBERED_OUT: folder() });
    expect(await failureOf("runs")).toMatch(/^runs is not set. Run the cells above first. If you/);
    await failureOf('const runs: number = "many"; function twice() {}');
    await failureOf('const chart = JSON.parse("{")');
    for (const name of ["runs", "twice", "chart"])
      expect(await failureOf(name)).toBe(
        `${name} is not set, because the cell that sets it failed. Mend that cell, and run it again.`,
      );
  } finally {
    kernel.stop();
  }
}, 120_000);
