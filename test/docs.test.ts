// The first promise: what the docs show keeps working.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { utils, write } from "@e965/xlsx";
import { afterAll, beforeAll, expect, test } from "vitest";
import { init } from "../workbench/kernel/init";
import { Kernel } from "../workbench/kernel/client";
import { folder, ROOT, text } from "./helpers";
import { simulatedGames } from "./simulated-games";

const require = createRequire(__filename);
const surface = require("outnumbered");

const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];
const EXAMPLES = PAGES.flatMap((page) =>
  [...text(ROOT, page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => [
    page,
    index + 1,
    code,
  ]),
);

const font = (face) =>
  readFileSync(require.resolve(`@expo-google-fonts/arimo/${face}/Arimo_${face}.ttf`));

const staff = Array.from({ length: 12 }, (_, index) => ({
  person: `Person ${index}`,
  group: index % 3 ? "men" : "women",
  team: index % 2,
}));

/** The files that the examples name. */
const FILES = {
  "games.csv": simulatedGames(20_000),
  "staff.xlsx": write(utils.book_new(utils.json_to_sheet(staff)), { type: "buffer" }),
  "meetings.csv": ["meeting,person", ...staff.map((row, at) => [at % 4, row.person])].join("\n"),
  "Arial.ttf": font("400Regular"),
  "Arial Bold.ttf": font("700Bold"),
};

/** The names that the examples take as given. */
const GIVEN = `import { ${Object.keys(surface)} } from "outnumbered";
  const sample = await loadGames("games.csv");
  const curve = chess.scoreCurves(sample, { binWidth: 125 });
  const figure = chart(curve, { name: "curve", title: "A curve", x: "middle", y: "score" });
  const [first, second] = [figure, figure];
  const effects = [{ matched: "Ratings", ...chess.womansView(sample) }];`;

const kernel = new Kernel();
afterAll(kernel.stop);

async function expectToRun(code) {
  const options = { timeout: 600, listener() {} };
  const reply = await kernel.request("execute_request", { code }, options);
  expect([reply.status, reply.traceback]).toEqual(["ok", undefined]);
}

beforeAll(async () => {
  const cwd = folder(FILES);
  init(cwd);
  await kernel.start(cwd, {});
  await expectToRun(GIVEN);
});

test("the examples are found", () => expect(EXAMPLES.length).toBeGreaterThan(5));

test.each(EXAMPLES)("%s: example %i passes the type check and runs", (_, __, code) =>
  expectToRun(code),
);

test("each name in the table of the API exists", () => {
  const [table] = /^\| Export .*?\n\n/ms.exec(text(ROOT, "docs/workbench.md"));
  const rows = table.trim().split("\n").slice(2);
  expect(rows.length).toBeGreaterThan(10);
  for (const row of rows) {
    const names = row.split("|")[1].match(/[\w.]+/g);
    // A row names its subject once: `chess.count`, `contents`.
    const subject = surface[/^\w+(?=\.)/.exec(names[0])];
    for (const name of names.map((each) => each.split(".").at(-1)))
      expect(subject?.[name] ?? surface[name], name).toBeDefined();
  }
});
