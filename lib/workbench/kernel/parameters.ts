// Reads and rewrites the declarations in a parameters cell.
import { resolve } from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { parseCell } from "./cell-syntax";

/** What a parameter may hold. An empty list with no declared type may hold anything. */
type Shape = "number" | "boolean" | "string" | "unknown" | { choices: unknown[] } | { each: Shape };

interface Parameter {
  name: string;
  value: unknown;
  shape: Shape;
  start: number;
  end: number;
}

/** On the command line these are relative to the shell's folder, not the notebook's. */
const PATHS = ["games", "players", "spreadsheet"];

function literal(node: ts.Node): unknown {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isArrayLiteralExpression(node)) {
    const items = node.elements.map(literal);
    return items.includes(undefined) ? undefined : items;
  }
  const text = node.getText().replaceAll("_", "");
  if (text === "true" || text === "false") return text === "true";
  return text && !Number.isNaN(Number(text)) ? Number(text) : undefined;
}

const shapeLike = (value: unknown): Shape =>
  Array.isArray(value)
    ? { each: shapeLike(value[0]) }
    : value === undefined
      ? "unknown"
      : (typeof value as Shape);

function shapeOf(type: ts.TypeNode | undefined, value: unknown): Shape {
  if (!type) return shapeLike(value);
  if (ts.isParenthesizedTypeNode(type) || ts.isTypeOperatorNode(type))
    return shapeOf(type.type, value);
  const each = ts.isArrayTypeNode(type)
    ? type.elementType
    : ts.isTypeReferenceNode(type) && type.typeArguments?.[0];
  if (each && Array.isArray(value)) return { each: shapeOf(each, value[0]) };
  const parts = ts.isUnionTypeNode(type) ? [...type.types] : [type];
  if (parts.every(ts.isLiteralTypeNode))
    return { choices: parts.map((part) => literal(part.literal)) };
  const word = type.getText();
  return word === "number" || word === "boolean" || word === "string" ? word : shapeLike(value);
}

const declarationsIn = (code: string): ts.VariableDeclaration[] =>
  parseCell(code)
    .statements.filter(ts.isVariableStatement)
    .flatMap((statement) => [...statement.declarationList.declarations]);

/** Every top-level variable, however it is declared. */
export function declaredNames(code: string): string[] {
  const namesOf = (node: ts.VariableDeclaration | ts.ArrayBindingElement): string[] => {
    if (ts.isOmittedExpression(node)) return [];
    return ts.isIdentifier(node.name) ? [node.name.text] : [...node.name.elements].flatMap(namesOf);
  };
  return declarationsIn(code).flatMap(namesOf);
}

/** Every top-level variable that is set to a number, text, a boolean or a list of those. */
export function readParameters(code: string): Parameter[] {
  return declarationsIn(code).flatMap(({ name, type, initializer }) => {
    const value = initializer && literal(initializer);
    if (!initializer || value === undefined || !ts.isIdentifier(name)) return [];
    const place = { start: initializer.getStart(), end: initializer.end };
    return { name: name.text, value, shape: shapeOf(type, value), ...place };
  });
}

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
const isPath = ({ name, value }: Pick<Parameter, "name" | "value">): boolean =>
  PATHS.includes(name) && [value].flat().every((path) => typeof path === "string");

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseAs(shape: Shape, text: string): unknown {
  if (shape === "string") return text;
  if (shape === "boolean") return parseAs({ choices: [true, false] }, text);
  if (shape === "number")
    return text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
  if (shape === "unknown") return parseJson(text) ?? parseAs("number", text) ?? text;
  if ("choices" in shape) return shape.choices.find((choice) => String(choice) === text);
  const [list, bare] = [parseJson(text), text.replace(/^\[|\]$/g, "")];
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
export function parseValue(parameter: Parameter, text: string): unknown {
  if (!isPath(parameter) || (typeof parameter.shape === "object" && "choices" in parameter.shape))
    return parseAs(parameter.shape, text);
  const absolute = (path: unknown): string =>
    /^(outnumbered:|$)/.test(String(path)) ? String(path) : resolve(String(path));
  const list = parseJson(text);
  if (Array.isArray(list)) return list.map(absolute);
  return Array.isArray(parameter.value) ? [absolute(text)] : absolute(text);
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
