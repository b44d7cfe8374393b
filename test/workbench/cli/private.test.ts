// What is in a reader's file reaches their screen, and never out/.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import * as surface from "../../../workbench";
import { useHost } from "../../../workbench/cells/host";
import { nodeHost } from "../../../workbench/cells/node/host";
import { publicCopy } from "../../../workbench/kernel/public-copy";
import { Variables } from "../../../workbench/kernel/variables";
import { contents, file, folder, notebook, outnumbered, ROOT, text } from "../../helpers";

const SECRET = /zq7/i;

/** Runs a cell, and gives its outputs as the screen and as out/ have them. */
async function textsOf(source) {
  const outputs = [];
  const display = (shown) => outputs.push({ output_type: "display_data", ...shown });
  useHost({ ...nodeHost, display });
  vi.spyOn(console, "warn").mockImplementation((text) =>
    outputs.push({ output_type: "stream", name: "stderr", text }),
  );
  const variables = new Variables(() => surface);
  await variables
    .compile(`import * as all from "outnumbered";\n${source}`)
    .start()
    .catch((error) => outputs.push({ output_type: "error", ...variables.describe(error) }));
  const cells = [{ cell_type: "code", source, metadata: {}, outputs }];
  return [outputs, publicCopy({ cells, metadata: {} })].map((each) => JSON.stringify(each));
}

const DAMAGES = [
  (rows) => rows,
  (rows) => rows.slice(1),
  (rows) => [...rows, rows[1].slice(1)],
  (rows) => [rows[1], ...rows],
  (rows) => [...rows, [], ...rows.slice(1)],
];

// A group's name is a result, so those cells get no secret.
test.each([
  [
    "loadGames",
    "White,Black,WhiteElo,BlackElo,Result,Date|P1,P2,2000,2100,1-0,2020.01.02|P2,P1,2100,2000,0-1,2020.01.03",
  ],
  ["loadRatings", "id,name,sex,rating,born|1,P1,F,2000,1990|2,P2,M,2100,1991"],
  ["loadRoster", "name,gender,chance|P1,women,0.1|P2,men,0.2|P1,women,0.1"],
  ["loadAttendance", "name,gender,1 Feb,8 Feb|P1,women,x,|P2,men,x,x"],
  ["loadAttendance", "meeting,name,gender,attended|a,P1,women,y|a,P2,men,n|b,P1,women,y"],
])("%s publishes no secret from a cell of a damaged file: %#", async (load, table) => {
  const rows = table.split("|").map((row) => row.split(","));
  const places = rows
    .slice(1)
    .flatMap((row, at) =>
      row.flatMap((cell, column) => (cell.endsWith("men") ? [] : [[at + 1, column]])),
    );
  let quoted = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...places),
      fc.constantFrom("Zq7", "Person Zq7", "zq7@example.org", "x\n  while reading Zq7", 'a "Zq7"'),
      fc.constantFrom(...DAMAGES),
      async ([row, column], secret, damage) => {
        const planted = rows.with(row, rows[row].with(column, `"${secret.replaceAll('"', '""')}"`));
        const path = JSON.stringify(file(damage(planted).join("\n"), "mine.csv"));
        const [screen, published] = await textsOf(`await all.${load}(${path});`);
        if (SECRET.test(screen)) quoted++;
        expect(published).not.toMatch(SECRET);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
  expect(quoted).toBeGreaterThan(0);
});

test.each([
  "throw new Error(`no good: ${name}`);",
  "throw Object.assign(new Error(), { name });",
  "all.frame([{ [name]: 1 }]).column('other');",
  "console.warn(String(new Error(name)));",
])("the error of %s is not published", async (cell) => {
  const path = JSON.stringify(file("name,group\nZq7,men\nP2,women\n"));
  const load = `const [{ label: name }] = await all.loadRoster(${path}, { labels: true });`;
  const [screen, published] = await textsOf(`${load}\n${cell}`);
  expect(screen).toMatch(SECRET);
  expect(published).not.toMatch(SECRET);
});

test("a failed run tells the terminal the value, and out/ the file and line", async () => {
  const cwd = folder({
    "package.json": "{}",
    "list.csv": "name,gender,1 Feb,8 Feb\nP1,F,x,Zq7\nP2,M,x,x\n",
    "notebooks/study.ipynb": notebook(
      'import { loadAttendance } from "outnumbered";\nawait loadAttendance("../list.csv");',
    ),
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/outnumbered"), "junction");
  const { status, stderr } = await outnumbered(["run"], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringMatching(SECRET)]);
  expect(text(cwd, "out/index.html")).toContain("while reading list.csv, line 2");
  const own = Object.keys(contents(join(cwd, "out"))).filter((path) => !path.includes("assets"));
  for (const path of own) expect(text(cwd, "out", path), path).not.toMatch(SECRET);
});
