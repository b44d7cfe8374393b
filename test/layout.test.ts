// The rules of docs/architecture.md, as the linter must enforce them.
import { join } from "node:path";
import { ESLint } from "eslint";
import typescript from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "./helpers";

const linter = new ESLint({ cwd: ROOT, overrideConfigFile: ".eslint.config.mjs" });

test.each([
  ["lib/petrie/model", "../chess", "no-restricted-paths"],
  ["lib/petrie/model", "../chess/bins", "no-restricted-paths"],
  ["lib/petrie/model", "node:fs", "no-nodejs-modules"],
  ["lib/chess/bins", "path", "no-nodejs-modules"],
  ["lib/chess/bins", "./reanalysis/power", "no-restricted-paths"],
  ["lib/basics/lists", "../petrie/rules", "no-restricted-paths"],
  ["lib/chess/bins", "../../workbench/read/formats/csv", "no-restricted-paths"],
  ["workbench/read/formats/csv", "../../figures/theme", "no-restricted-paths"],
  ["workbench/read/formats/csv", "../chess/speed", "no-restricted-paths"],
  ["workbench/read/rooms/labels", "../chess/speed", "no-restricted-paths"],
  ["workbench/cells/show", "./node/files", "no-restricted-paths"],
  ["workbench/cells/node/files", "../../kernel/mend", "no-restricted-paths"],
  ["workbench/kernel/mend", "../cli/shell", "no-restricted-paths"],
  ["workbench/read/formats/zip", "./source", "no-cycle"],
])("%s may not import %s", async (file, source, rule) => {
  const code = `import * as other from "${source}";\nexport const used = other;\n`;
  const [{ messages }] = await linter.lintText(code, { filePath: join(ROOT, `${file}.ts`) });
  expect(messages.map(({ ruleId }) => ruleId)).toContain(`import/${rule}`);
});

// The kernel declares each variable of a cell, and refuses one whose type it cannot import.
test("every interface that a notebook can meet has a name that it can import", () => {
  const ours = typescript
    .createProgram([join(ROOT, "dist/workbench/index.d.ts")], { types: [], noLib: true })
    .getSourceFiles()
    .filter(
      ({ fileName }) => fileName.startsWith(join(ROOT, "dist")) && !fileName.includes("/danfojs/"),
    );
  expect(ours.map(({ fileName }) => fileName)).toContain(
    join(ROOT, "dist/lib/chess/reanalysis/multiverse.d.ts"),
  );
  expect(ours.flatMap(({ text }) => text.match(/^(interface|declare class) \w+/gm) ?? [])).toEqual(
    [],
  );
});
