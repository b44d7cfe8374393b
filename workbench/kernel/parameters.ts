// Reads and rewrites the declarations in a parameters cell.
import ts from "@tslab/typescript-for-tslab";
import { parseCell } from "./cell-syntax";
import { type Parameter, type Shape, withValues } from "./parameter-values";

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

function commentOn(after: string, value: unknown): Pick<Parameter, "range" | "hint"> {
  const comment = /^;? *\/\/ *(.*)/.exec(after)?.[1] ?? "";
  const [, from, to, by, hint] =
    /^(-?\d[\d._]*) to (-?\d[\d._]*)(?: by (\d[\d._]*))?[:;,]? *(.*)/.exec(comment) ?? [];
  const [least, most, step] = [from, to, by].map((text) => Number(text?.replaceAll("_", "")));
  if (typeof value !== "number" || !(least < most)) return { hint: comment };
  const whole = [least, most, value].every(Number.isInteger) && most - least > 1;
  return { range: { least, most, step: step || (whole ? 1 : (most - least) / 100) }, hint };
}

/** Every top-level variable that is set to a number, text, a boolean or a list of those. */
export function readParameters(code: string): Parameter[] {
  return declarationsIn(code).flatMap(({ name, type, initializer }) => {
    const value = initializer && literal(initializer);
    if (!initializer || value === undefined || !ts.isIdentifier(name)) return [];
    const place = { start: initializer.getStart(), end: initializer.end };
    return {
      name: name.text,
      value,
      shape: shapeOf(type, value),
      ...place,
      ...commentOn(code.slice(initializer.end), value),
    };
  });
}

export const setParameters = (code: string, values: Map<string, unknown>): string =>
  withValues(
    code,
    readParameters(code).filter(({ name }) => values.has(name)),
    values,
  );
