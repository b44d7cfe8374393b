// Reads the help on our functions from docs/api.md, which is made from their doc comments.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as ours from "../cells";
import { PACKAGE_ROOT } from "../cells/node/files";

/** Gives the name under which the reference lists one of our values. */
function nameOf(value: unknown): string | undefined {
  const within = (prefix: string, holder: object): [string, unknown][] =>
    Object.entries(holder).map(([name, member]) => [prefix + name, member]);
  return [
    ...within("", ours),
    ...within("chess.", ours.chess),
    ...within("petrie.", ours.petrie),
  ].find(([, member]) => member === value)?.[0];
}

function optionsText(table: string): string {
  const options = table
    .split("\n")
    .slice(2)
    .map((row) => {
      const [names, usual, meaning] = row
        .split(/(?<!\\)\|/)
        .slice(1)
        .map((cell) => cell.trim());
      const need = usual === "required" ? usual : `default: ${usual}`;
      return `  ${names.replaceAll("`", "")} (${need})\n      ${meaning}`;
    });
  return ["Options:", ...options].join("\n");
}

/** Turns a section's Markdown into plain text, which a tooltip shows more of. */
function plainText(section: string): string {
  const [prose, ...examples] = section.split(/^```\w*\n?/m);
  const words = prose
    .replace(/^\| Option.*(\n\|.*)+/m, optionsText)
    .replace(/\[([^\]]+)\]\([^)]+\)/g, "$1")
    .replace(/^`([^`\n]+)`$/m, "$1")
    .replace(/\\(?=[^\w\s])/g, "");
  return [words.trim(), ...(examples.length ? [`Example:\n${examples.join("").trim()}`] : [])].join(
    "\n\n",
  );
}

/** Gives the call, the sentence, the options and the example, if the value is one of ours. */
export function referenceFor(value: unknown): string | undefined {
  const name = nameOf(value);
  if (!name) return;
  const reference = readFileSync(join(PACKAGE_ROOT, "docs/api.md"), "utf8").replaceAll("\r", "");
  const section = reference.split(/^#+ /m).find((part) => part.startsWith(`${name}\n`));
  return section && plainText(section.slice(name.length));
}
