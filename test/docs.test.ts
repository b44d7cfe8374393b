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
});

test("the examples are found", () => expect(EXAMPLES.length).toBeGreaterThan(5));

test.each(EXAMPLES)("%s: example %i passes the type check and runs", async (_, number, code) => {
  if (number === 1) await expectToRun(GIVEN);
  await expectToRun(code);
});

const REFERENCE = new Map(
  text(ROOT, "docs/api.md")
    .split("\n### ")
    .map((entry) => [entry.split("\n")[0], entry]),
);

test("the reference has an entry for each export", () => {
  const { chess, petrie, ...rest } = surface;
  const names = Object.entries({ "chess.": chess, "petrie.": petrie, "": rest }).flatMap(
    ([prefix, members]) => Object.keys(members).map((name) => prefix + name),
  );
  expect([...REFERENCE.keys()]).toEqual(expect.arrayContaining(names));
});

const sample = surface.chess.simulateGames({ seed: 1, games: 20_000 });
const curves = surface.chess.scoreCurves(sample, { binWidth: 125, by: "pair" });
const ratings = surface.chess.simulateRatings({ seed: 1, men: 90, women: 10 });
const numbers = (result) => ("outcome" in Object(result) ? surface.chess.count(result) : result);

test.each([
  ["chess.contrasts", [curves], { groups: ["FF"], baseline: "MM" }],
  ["chess.count", [sample], {}],
  ["chess.gamesNeeded", [], { effect: 0.02, spread: 0.4 }],
  ["chess.headCount", [ratings], { seed: 1 }],
  ["chess.multiverse", [sample], {}],
  ["chess.regress", [sample], { terms: ({ diff }) => ({ d: diff / 400 }) }],
  ["chess.scoreCurves", [sample], { binWidth: 125, by: "level" }],
  ["chess.simulateGames", [], { seed: 1, games: 1000 }],
  ["chess.simulateLeague", [], { seed: 1 }],
  ["chess.womansView", [sample], {}],
  ["chart", [curves], { name: "a", title: "A", x: "middle", y: "score", series: "group" }],
])("%s gives the same when the reference's defaults are written out", (name, first, required) => {
  const rows = [
    ...REFERENCE.get(name).matchAll(/^\| `(\w+)` +\| ([\d.,]+|true|false|"\w+") +\|/gm),
  ];
  expect(rows).not.toEqual([]);
  const defaults = rows.map(([, option, value]) => [option, JSON.parse(value.replace(",", ""))]);
  const call = name.split(".").reduce((owner, key) => owner[key], surface);
  // Naming an outcome adds its unit to the result, and changes no number.
  expect([numbers(call(...first, { ...Object.fromEntries(defaults), ...required }))]).toMatchObject(
    [numbers(call(...first, required))],
  );
});
