// A type error as the reader needs it: what is wrong, what would be right, and the line.
import ts from "@tslab/typescript-for-tslab";
import type { Diagnostic } from "tslab/dist/converter";
import { nodesOf } from "./cell-syntax";
import { explain } from "./hints";
import type { Failure } from "./messages";

/** A type with more names than this is not one of ours, and a list of them would not help. */
const MAX_LISTED = 40;

/** Gives the type in which this name was looked up, if it is a property's name. */
function ownerOf(name: ts.Node, checker: ts.TypeChecker): ts.Type | undefined {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent) && parent.name === name)
    return checker.getTypeAtLocation(parent.expression);
  if (ts.isObjectBindingPattern(parent.parent)) return checker.getTypeAtLocation(parent.parent);
  if (ts.isObjectLiteralExpression(parent.parent)) return checker.getContextualType(parent.parent);
}

/** Tells whether a type is JavaScript's or danfojs', whose names are mostly of no use here. */
const isForeign = (type: ts.Type): boolean =>
  /typescript-for-tslab|danfojs/.test(
    type.symbol?.declarations?.[0]?.getSourceFile().fileName ?? "",
  );

/** Lists the valid names, if the error is at a property that does not exist. */
function validNames(program: ts.Program, line: number, character: number): string {
  const file = program.getSourceFiles().find(({ fileName }) => /__tslab__\.ts$/.test(fileName))!;
  // tslab puts a line of its own before the cell.
  const position = file.getPositionOfLineAndCharacter(line + 1, character);
  const name = nodesOf(file)
    .filter(ts.isIdentifier)
    .find((node) => node.getStart() === position);
  const owner = name && ownerOf(name, program.getTypeChecker());
  const objects = (owner?.isUnion() ? owner.types : owner ? [owner] : []).filter(
    ({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection),
  );
  const names = new Set(objects.flatMap((type) => type.getProperties().map(({ name }) => name)));
  const isOfUse = names.size > 0 && names.size <= MAX_LISTED && !objects.some(isForeign);
  return isOfUse && !names.has(name!.text) ? ` The names here are ${[...names].join(", ")}.` : "";
}

/** Describes the first error alone, since later ones often follow from it. */
export function describeTypeError(
  diagnostics: Diagnostic[],
  code: string,
  program: ts.Program,
): Failure {
  const [{ start, fileName }] = diagnostics;
  // One error comes as a chain of reasons, from the general to the particular.
  const chain = diagnostics.filter((each) => each.start.offset === start.offset);
  const reasons = chain.map(({ messageText }) => messageText);
  const reason =
    reasons.find((text) => /'Promise<|^Object literal/.test(text)) ??
    [...new Set([reasons[0], reasons.at(-1)])].join(" ");
  // A bracket left open is noticed at the very end, which may be an empty line.
  const lines = code.trimEnd().split("\n");
  const line = Math.min(start.line, lines.length - 1);
  const text = fileName ? undefined : lines[line];
  const names =
    text === undefined || line < start.line ? "" : validNames(program, start.line, start.character);
  const evalue = explain(reason) + names;
  const place = fileName
    ? `  line ${start.line + 1} of ${fileName}`
    : `  line ${line + 1} of this cell: ${text?.trim() ?? ""}`;
  return { ename: "TypeError", evalue, traceback: [`TypeError: ${evalue}`, place] };
}
