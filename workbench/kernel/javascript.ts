// Gives a cell as JavaScript, with each line where it was typed.
import { parse, type Program } from "acorn";
import { transform } from "sucrase";

const NAMESPACE = /(^|[;{}])\s*(export\s+)?(namespace|module)\s+[\w$.]+\s*(\{|$)/;

/** sucrase takes a namespace for a type, and so would drop its code without a word. */
function refuseNamespaces(cell: string, code: string): void {
  const kept = code.split("\n");
  const index = cell
    .split("\n")
    .findIndex((line, at) => NAMESPACE.test(line) && !NAMESPACE.test(kept[at]));
  if (index < 0) return;
  const message = "A cell cannot hold a namespace. Use an object, or plain declarations.";
  throw Object.assign(new SyntaxError(message), { loc: { line: index + 1 } });
}

export function toJavaScript(cell: string): { code: string; program: Program } {
  const { code } = transform(cell, {
    transforms: ["typescript"],
    keepUnusedImports: true,
    disableESTransforms: true,
  });
  refuseNamespaces(cell, code);
  const program = parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true });
  return { code, program };
}

/** Puts brackets around a cell that can be read as an object, as Node's prompt does. */
export function withObjectInBrackets(cell: string): string {
  if (!/^\s*(\/\/.*\n\s*)*\{/.test(cell)) return cell;
  const bracketed = `(${cell.replace(/;\s*$/, "")}\n)`;
  try {
    toJavaScript(bracketed);
    return bracketed;
  } catch {
    return cell;
  }
}
