// Ordinary programs. With a cell for each statement, they must print what Node prints for the whole.
import { execFileSync } from "node:child_process";
import ts from "typescript";

/** A cell shows its last value and a program does not, so each cell ends with none. */
export const cellsOf = (program) =>
  ts
    .createSourceFile("program.ts", program, ts.ScriptTarget.Latest, true)
    .statements.map((statement) => `${statement.getText()}\n;undefined`);

/** Node runs the program as a module, once TypeScript's own compiler has taken out the types. */
export const printedByNode = (program) =>
  execFileSync(process.execPath, ["--input-type=module"], {
    input: ts.transpile(program, { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext }),
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  });

export const PROGRAMS = {
  objects: `
    const m = { ...{ a: 1, b: 4 }, get share() { return this.a / this.b } };
    console.log(m.share, m);
    const { a: first, missing = 7, ...others } = { ...m, missing: undefined as number };
    let maybe: { deep?: () => number } = null
    maybe ??= {}
    console.log(first, missing, others, maybe.deep?.() ?? "none", 2n ** 70n, 1_000);`,
  functions: `
    async function sum() { return [...arguments].length }
    console.log(await (sum as any)(1, 2), sum.name, sum.constructor.name);
    const twice = async (value: number, by = 2) => ({ value: by * await value });
    console.log(await twice(2), twice.name, twice.length, twice);
    function factorial(n: number): number { return n ? n * factorial(n - 1) : 1 }
    console.log(factorial(5), String.raw\`a\\n\${1}\`);`,
  classes: `
    class Base { static made = 0; constructor(public size = 1) { Base.made++ } async m() { return this.size } }
    class Derived extends Base { #v = 2; static { Base.made = 10 } async m() { return await super.m() + this.#v } }
    console.log(await new Derived(3).m(), Base.made, new Derived());
    for (const n of [1, 2]) { class Held { #v = n; get v() { return this.#v } } console.log(new Held().v) }`,
  generators: `
    async function* counted() { try { yield 1; yield 2 } finally { console.log("closed") } }
    for await (const n of counted()) { console.log(n); break }
    function* pairs(): Generator<number, void, any> { const got = yield 1; yield* [got, got] }
    const steps = pairs();
    console.log(steps.next(), steps.next(5), [...steps]);
    rows: for await (const row of [[1, 2], [3]]) for (const n of row) { console.log(n); continue rows }`,
  loops: `
    const makers: (() => number)[] = [];
    for (let k = 0; k < 3; k++) makers.push(() => k)
    let left = 3
    do left--; while (left > 1)
    while (left < 4) if (left++ % 2) continue; else console.log(left)
    for (var key in { x: 1, y: 2 }) var lastKey = key
    switch (left) { case 4: var found = "four"; default: found += "!" }
    console.log(makers.map((make) => make()), key, lastKey, found);`,
  failures: `
    function attempt() { try { throw new RangeError("far") } catch ({ name }) { return name } finally { console.log("tidied") } }
    console.log(attempt());
    try { await Promise.reject(new Error("late", { cause: 1 })) } catch (error) { console.log(error.message, error.cause) }
    console.log(await Promise.reject(2).then(null, (n) => n + 1).finally(() => 9).then(String));`,
  "the order of promises": `
    const order: string[] = [];
    async function walk(name: string, wait: () => unknown) { for (const n of [1, 2, 3]) { await wait(); order.push(name + n) } }
    await Promise.all([
      walk("value", () => 0),
      walk("promise", () => Promise.resolve()),
      walk("nested", async () => { await 0 }),
      Promise.resolve().then(() => order.push("then1")).then(() => order.push("then2")),
    ]);
    console.log(order.join());`,
  types: `
    enum Colour { White, Black = 5, Either = White | Black }
    { enum Colour { Red } console.log(Colour) }
    interface Player { rating: number }
    const best = <T extends Player>(players: T[]) => players.at(-1)!;
    console.log(Colour, best([{ rating: 1 } satisfies Player]));`,
};
