// The rules of docs/architecture.md, as the linter must enforce them.
import { join } from "node:path";
import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { ROOT } from "./helpers";

const linter = new ESLint({ cwd: ROOT, overrideConfigFile: ".eslint.config.mjs" });

test.each([
  ["petrie/model", "../chess", "no-restricted-paths"],
  ["petrie/model", "../chess/bins", "no-restricted-paths"],
  ["petrie/model", "node:fs", "no-nodejs-modules"],
  ["chess/bins", "path", "no-nodejs-modules"],
  ["basics/lists", "../petrie/rules", "no-restricted-paths"],
  ["chess/bins", "../workbench/read/csv", "no-restricted-paths"],
  ["workbench/read/csv", "../figures/theme", "no-restricted-paths"],
  ["workbench/cells/show", "./node/files", "no-restricted-paths"],
  ["workbench/cells/node/files", "../../kernel/mend", "no-restricted-paths"],
  ["workbench/kernel/mend", "../cli/shell", "no-restricted-paths"],
  ["workbench/read/zip", "./source", "no-cycle"],
])("%s may not import %s", async (file, source, rule) => {
  const code = `import * as other from "${source}";\nexport const used = other;\n`;
  const [{ messages }] = await linter.lintText(code, { filePath: join(ROOT, "lib", `${file}.ts`) });
  expect(messages.map(({ ruleId }) => ruleId)).toContain(`import/${rule}`);
});
