// Tab and Shift-Tab, through the kernel. "¦" marks the cursor.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { GROUPS } from "../../../workbench/cells/danfo/groups";
import { DATA_FRAME, SERIES } from "../../../workbench/cells/danfo/methods";
import { Kernel } from "../../../workbench/kernel/client";
import { outputsHtml } from "../../../workbench/site/outputs";
import { ROOT } from "../../helpers";

const kernel = new Kernel();
afterAll(kernel.stop);

async function run(code) {
  const outputs = [];
  const listener = ({ type, content }) => outputs.push({ output_type: type, ...content });
  const reply = await kernel.request("execute_request", { code }, { timeout: 120, listener });
  expect(reply.evalue).toBeUndefined();
  return outputs.at(-1);
}

function ask(type, marked) {
  const request = { code: marked.replace("¦", ""), cursor_pos: [...marked].indexOf("¦") };
  return kernel.request(type, request, { timeout: 120, listener: () => {} });
}
const offered = async (marked) => (await ask("complete_request", marked)).matches;
const help = async (marked) => (await ask("inspect_request", marked)).data["text/plain"];

beforeAll(async () => {
  await kernel.start(join(ROOT, "notebooks"), {});
  await run(`import { chart, chess, danfo, frame, petrie, sweep, where } from "outnumbered";
    import * as all from "outnumbered";
    const rows = [{ group: "women", heard: 3, "per day": 1.5 }, { group: "men", heard: 0, "per day": 0 }];
    const people = frame(rows);
    const groups = people.groupby(["group"]);
    let calls = 0;
    const load = () => (calls++, people);
    const holder = { people, get lazy() { return load(); } };
    const trap: any = new Proxy({}, { get: load, getOwnPropertyDescriptor: () => void load() });
    calls = 0;`);
});

test.each([
  ["people.he¦", ["heard", "head"]],
  ["holder.people.gr¦", ["group", "groupby"]],
  ["where(people, { heard: 3 }).hear¦", ["heard"]],
  ['people["¦"]', ["group", "heard", "per day"]],
  ['people["per d¦', ["per day"]],
  ["people.column('h¦')", ["heard"]],
  ['people.groupby(["group"]).col(["h¦"])', ["heard"]],
  ['chart(rows, { x: "g¦" })', ["group"]],
  ['chart(people, { mark: "h¦" })', ["histogram", "hollow"]],
  ['people.group.eq("¦")', []],
  ["people.heard.me¦", ["mean", "median"]],
  ['people["per day"].gt(1).an¦', ["and"]],
  ["people.group.str.toU¦", ["toUpperCase"]],
  ["people.group.dt.yea¦", ["year"]],
  ["groups.ag¦", ["agg"]],
  ['import { sw¦ } from "outnumbered"', ["sweep"]],
  ["import { chart,\n loadG¦", ["loadGames"]],
  ['import { readFileS¦ } from "node:fs"', ["readFileSync"]],
])("Tab at %s", async (marked, names) => {
  expect((await offered(marked)).sort()).toEqual(names.sort());
});

test("Tab replaces the right characters after an emoji", async () => {
  expect(await ask("complete_request", '"😀"; people.he¦ar')).toMatchObject({
    cursor_start: 12,
    cursor_end: 16,
  });
});

test.each([
  ["people", DATA_FRAME],
  ["people.heard", SERIES],
  ["groups", GROUPS],
  ["load()", DATA_FRAME],
])(
  "%s offers every corrected method, nothing that it lacks, and no internals",
  async (table, methods) => {
    const names = await offered(`${table}.¦\nconst next = 1`);
    expect(Object.keys(methods).filter((name) => !names.includes(name))).toEqual(
      "plot" in methods ? ["plot"] : [],
    );
    expect(names.join(" ")).not.toMatch(/\$|tensor|config|constructor|loadArray/);
    const { text } = await run(
      `console.log(${JSON.stringify(names)}.filter((name) => !(name in ${table.replace("load()", "people")})))`,
    );
    expect(text.trim()).toBe("[]");
  },
);

test("neither key runs the reader's calls, getters or proxies", async () => {
  for (const code of [
    "load().¦",
    "holder.lazy.he¦",
    'load()["¦"]',
    "trap.a.b¦",
    "people.apply(load).mean(¦)",
  ]) {
    await offered(code);
    await help(code);
  }
  expect((await run("console.log(calls)")).text.trim()).toBe("0");
});

test.each([
  [
    "sweep(¦)",
    /^sweep\(values, step\)\n\nCalls `step` for each value of a list[^]*Example:\nsweep\(/,
  ],
  ["chess.womansView([], { ¦ })", /bandWidth \(default: 25\)\n +The width[^]*Example:/],
  ['import { save as keep } from "outnumbered"; keep(¦', /^save\(what, options\?\)/],
  ["petrie.simul¦ate", /seed \(required\)/],
  ["chess.womansView([], { bandW¦idth: 5 })", /Wide bands are biased/],
  ["people.heard.mean(¦)", /^mean\(\)\n\nGives the mean\. Gaps are skipped\.$/],
  ["people.mean(¦)", /The axis is required/],
  ["load().me¦an()", /The axis is required/],
  ["groups.agg(¦)", /Summarises columns by group/],
  ["peop¦le", /columns group, heard, per day/],
  ["Math.ma¦x", /larger of/],
])("Shift-Tab at %s", async (marked, wanted) => {
  expect(await help(marked)).toMatch(wanted);
});

test.each([
  "danfo.merge(¦)",
  "new danfo.DataFrame(¦)",
  "load().toCSV(¦)",
  'import { concat } from "danfojs-node"; concat(¦)',
])("%s gives a signature without danfojs' comment", async (marked) => {
  expect(await help(marked)).toMatch(/^(?![^]*(\n\n|@param))[^]+/);
});

test("every function in the reference has its help, free of Markdown", async () => {
  const reference = readFileSync(join(ROOT, "docs/api.md"), "utf8");
  const calls = [...reference.matchAll(/^### (\S+)\n\n`(\1\(.*)`$/gm)];
  expect(calls.length).toBeGreaterThan(40);
  for (const [, name, call] of calls) {
    const text = await help(`all.${name}(¦)`);
    expect(text.split("\n")[0]).toBe(call);
    expect(text).not.toMatch(/```|^\||\]\(/m);
  }
});

test("a table shows its columns' names in a notebook, and only its headers on a page", async () => {
  const output = await run('[{ se: 1, "<b>": 2 }]');
  expect(output.data["text/html"]).toMatch(/Standard error.*<code>se<\/code>.*<code>&lt;b&gt;</);
  const page = outputsHtml([output], { linkTo: () => "" });
  expect(page).toContain("Standard error");
  expect(page).not.toContain("<code>");
});
