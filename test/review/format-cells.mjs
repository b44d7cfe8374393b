// Runs Prettier on the code cells of the notebooks in some folders. With --check, it only names the
// cells that would change.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { format, resolveConfig } from "prettier";
import { codeCells } from "./code-cells.mjs";

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const style = { ...(await resolveConfig(import.meta.filename)), parser: "typescript" };

function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

/** Gives code as Jupyter stores it: a list of lines, at the depth of a cell's source. */
const asSource = (code) =>
  JSON.stringify(code ? code.split(/(?<=\n)/) : [], null, 1).replaceAll("\n", "\n   ");

/** Gives a notebook with its cells formatted. Every byte outside their sources stays as it is. */
async function formatted(file, path) {
  let result = "";
  let copied = 0;
  for (const { name, code, node } of codeCells(file)) {
    try {
      const tidy = (await format(code, style)).trimEnd();
      if (tidy === code) continue;
      if (values.check) complain(`${path}, ${name}: not formatted. Run npm run format.`);
      result += file.slice(copied, node.start) + asSource(tidy);
      copied = node.end;
    } catch (error) {
      complain(`${path}, ${name}: ${error.message}`);
    }
  }
  return result + file.slice(copied);
}

const paths = positionals.flatMap((folder) =>
  readdirSync(folder).map((name) => join(folder, name)),
);
for (const path of paths.filter((each) => each.endsWith(".ipynb"))) {
  const file = readFileSync(path, "utf8");
  try {
    const result = await formatted(file, path);
    if (!values.check && result !== file) writeFileSync(path, result);
  } catch (error) {
    complain(`${path}: ${error.message}`);
  }
}
