// A parameter's value from text, whether typed in a shell, a page's control or an address.
import { isOwnPath } from "../cells/host";

/** What a parameter may hold. An empty list with no declared type may hold anything. */
export type Shape =
  "number" | "boolean" | "string" | "unknown" | { choices: unknown[] } | { each: Shape };

export interface Parameter {
  name: string;
  value: unknown;
  shape: Shape;
  start: number;
  end: number;
  /** From its comment: "0 to 200" or "0 to 1 by 0.05" at the start, and any other words. */
  range?: { least: number; most: number; step: number };
  hint: string;
}

/** On the command line these are relative to the shell's folder, not the notebook's. */
const PATHS = ["games", "players", "spreadsheet", "attendance", "roster"];

function describe(shape: Shape): string {
  if (typeof shape === "string")
    return { number: "a number", boolean: "true or false", string: "text", unknown: "a value" }[
      shape
    ];
  return "choices" in shape ? shape.choices.join(" or ") : `a list, each ${describe(shape.each)}`;
}

export function describeType({ name, value, shape }: Parameter): string {
  if (isPath({ name, value })) return "a path";
  return Array.isArray(value) && value.length
    ? `a list like ${JSON.stringify(value)}`
    : describe(shape);
}

/** A notebook of the user's may well have a number called games. */
export const isPath = ({ name, value }: Pick<Parameter, "name" | "value">): boolean =>
  PATHS.includes(name) && [value].flat().every((path) => typeof path === "string");

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A list may have single quotes, since Windows' shells drop double ones. */
const parseList = (text: string): unknown =>
  parseJson(text) ?? parseJson(text.replace(/'([^']*)'/g, (_, item) => JSON.stringify(item)));

function parseAs(shape: Shape, text: string): unknown {
  if (shape === "string") return text;
  if (shape === "boolean") return parseAs({ choices: [true, false] }, text);
  if (shape === "number")
    return text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
  if (shape === "unknown") return parseJson(text) ?? parseAs("number", text) ?? text;
  if ("choices" in shape) return shape.choices.find((choice) => String(choice) === text);
  // Items in quotes need no brackets.
  const list = parseList(/^\s*"/.test(text) ? `[${text}]` : text);
  const bare = text.replace(/^\[|\]$/g, "");
  if (Array.isArray(list) && shape.each === "unknown") return list;
  const texts = Array.isArray(list)
    ? list.map((item) => (typeof item === "string" ? item : JSON.stringify(item)))
    : bare.trim()
      ? bare.split(",")
      : [];
  const items = texts.map((item) => parseAs(shape.each, item.trim()));
  return items.includes(undefined) ? undefined : items;
}

/** The value that the command line's text stands for; undefined if it is of the wrong type. */
export function parseValue(
  parameter: Parameter,
  text: string,
  resolve: (path: string) => string,
): unknown {
  if (!isPath(parameter) || (typeof parameter.shape === "object" && "choices" in parameter.shape))
    return parseAs(parameter.shape, text);
  const absolute = (path: unknown): string =>
    isOwnPath(String(path)) ? resolve(String(path)) : String(path);
  const list = parseList(text);
  if (Array.isArray(list)) return list.map(absolute);
  return Array.isArray(parameter.value) ? [absolute(text)] : absolute(text);
}

/** Tells whether a parameter may be set several times, each adding to its list. */
export const takesSeveral = (parameter: Parameter): boolean =>
  Array.isArray(parameter.value) || (isPath(parameter) && parameter.shape === "string");

export const complaintAbout = (parameter: Parameter, text: string): string =>
  `${parameter.name} must be ${describeType(parameter)}, not "${text}".`;

/** Values enter the code as JSON, so they are data and nothing else. */
export const withValues = (
  code: string,
  parameters: Parameter[],
  values: Map<string, unknown>,
): string =>
  parameters.reduceRight(
    (text, { name, start, end }) =>
      text.slice(0, start) + JSON.stringify(values.get(name)) + text.slice(end),
    code,
  );

/** Gives the paths in a parameter's value that are not of shipped files. */
export const ownPaths = (parameter: Parameter, value: unknown): string[] =>
  isPath(parameter) ? ([value].flat() as string[]).filter(isOwnPath) : [];
