// Reads and rewrites the declarations in a parameters cell.
import { resolve } from "node:path";
import ts from "@tslab/typescript-for-tslab";

interface Parameter {
  name: string;
  value: unknown;
  /** The declared type, if any. */
  type: string;
  start: number;
  end: number;
}

/** On the command line these are relative to the shell's folder, not the notebook's. */
const PATHS = ["games", "players", "spreadsheet"];

function literal(node: ts.Expression): unknown {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isArrayLiteralExpression(node)) {
    const items = node.elements.map(literal);
    return items.includes(undefined) ? undefined : items;
  }
  const text = node.getText().replaceAll("_", "");
  if (text === "true" || text === "false") return text === "true";
  return Number.isNaN(Number(text)) ? undefined : Number(text);
}

/** Every top-level variable that is set to a number, text, a boolean or a list of those. */
export function readParameters(code: string): Parameter[] {
  return ts
    .createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true)
    .statements.filter(ts.isVariableStatement)
    .flatMap((statement) => [...statement.declarationList.declarations])
    .flatMap(({ name, type, initializer }) => {
      const value = initializer && literal(initializer);
      if (!initializer || value === undefined) return [];
      const place = { start: initializer.getStart(), end: initializer.end };
      return { name: name.getText(), value, type: type?.getText() ?? "", ...place };
    });
}

const choicesOf = ({ type }: Parameter): string[] =>
  [...type.matchAll(/"([^"]*)"/g)].map(([, text]) => text);

export function describeType(parameter: Parameter): string {
  const { name, value } = parameter;
  if (PATHS.includes(name)) return "a path";
  if (choicesOf(parameter).length) return choicesOf(parameter).join(" or ");
  if (Array.isArray(value)) return `a list like ${JSON.stringify(value)}`;
  return { number: "a number", boolean: "true or false" }[typeof value as string] ?? "text";
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseLike(example: unknown, text: string): unknown {
  if (Array.isArray(example)) {
    const list = parseJson(text);
    const texts = Array.isArray(list) ? list.map(String) : text.replace(/^\[|\]$/g, "").split(",");
    const items = texts.map((item) => parseLike(example[0] ?? "", item.trim()));
    return items.includes(undefined) ? undefined : items;
  }
  if (typeof example === "boolean")
    return text === "true" || (text === "false" ? false : undefined);
  if (typeof example !== "number") return text;
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** The value that the command line's text stands for; undefined if it is of the wrong type. */
export function parseValue(parameter: Parameter, text: string): unknown {
  const choices = choicesOf(parameter);
  if (choices.length) return choices.includes(text) ? text : undefined;
  if (!PATHS.includes(parameter.name)) return parseLike(parameter.value, text);
  const absolute = (path: unknown): string =>
    /^(outnumbered:|$)/.test(String(path)) ? String(path) : resolve(String(path));
  const list = parseJson(text);
  return Array.isArray(list) ? list.map(absolute) : absolute(text);
}

export function setParameters(code: string, values: Map<string, unknown>): string {
  return readParameters(code)
    .filter(({ name }) => values.has(name))
    .reduceRight(
      (text, { name, start, end }) =>
        text.slice(0, start) + JSON.stringify(values.get(name)) + text.slice(end),
      code,
    );
}
