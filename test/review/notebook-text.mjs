// Prints a notebook as its cells' text, for `git diff`. It needs nothing installed.
import { readFileSync } from "node:fs";

/** Cells have no numbers here, or one new cell would change the heading of every later one. */
function textOf({ cell_type, metadata, source }) {
  const heading = [cell_type, ...(metadata?.tags ?? [])].join(", ");
  return `--- ${heading} ---\n${[source].flat().join("")}\n`;
}

const file = readFileSync(process.argv[2], "utf8");
try {
  const { cells, metadata } = JSON.parse(file.replace(/^\uFEFF/, ""));
  const forIndex = ["subject", "introduction", "finding"]
    .filter((key) => metadata?.[key])
    .map((key) => `--- ${key} ---\n${metadata[key]}\n`);
  process.stdout.write([...forIndex, ...cells.map(textOf)].join("\n"));
} catch {
  // A damaged notebook, such as one with a merge conflict, is compared as it stands.
  process.stdout.write(file);
}
