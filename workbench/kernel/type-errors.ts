// A type error as the reader needs it: what is wrong, what would be right, and the line.
import ts from "@tslab/typescript-for-tslab";
import type { Diagnostic } from "tslab/dist/converter";
import { FORMS, nearestMember } from "../cells/danfo/advice";
import { nodesOf, parseCell } from "./cell-syntax";
import { explain, noteUnset } from "./hints";
import type { Failure } from "./messages";
import { declaredNames } from "./parameters";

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

/** Gives the nodes of the cell that start at this place, from the outermost in. */
function nodesAt(program: ts.Program, line: number, character: number): ts.Node[] {
  const file = program.getSourceFiles().find(({ fileName }) => /__tslab__\.ts$/.test(fileName))!;
  // tslab puts a line of its own before the cell.
  const position = file.getPositionOfLineAndCharacter(line + 1, character);
  return nodesOf(file).filter((node) => node.getStart() === position);
}

/** Lists the valid names, or gives the nearest, if the error is at a property that does not exist. */
function validNames(reason: string, nodes: ts.Node[], program: ts.Program): string {
  const name = nodes.find(ts.isIdentifier);
  const owner = name && ownerOf(name, program.getTypeChecker());
  const objects = (owner?.isUnion() ? owner.types : owner ? [owner] : []).filter(
    ({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection),
  );
  const names = new Set(objects.flatMap((type) => type.getProperties().map(({ name }) => name)));
  if (names.size === 0 || names.has(name!.text)) return "";
  if (names.size <= MAX_LISTED && !objects.some(isForeign))
    return ` The names here are ${[...names].join(", ")}.`;
  const near = !/Did you mean|Write /.test(reason) && nearestMember(name!.text, [...names]);
  return near ? ` Did you mean '${near}'?` : "";
}

/** The complaints of a missing argument, and of a plain value in the place of options. */
const WRONG_FORM =
  /^Expected \S+ arguments|^(?:Argument of type|Type) '(?:string|number|boolean|".*?")' (?:has no properties in common|is not assignable to parameter of type '(?:\{|\w*Options))/;

/** Gives the call in one of whose arguments these nodes lie, unless they lie in a callback. */
function callAt(nodes: ts.Node[]): ts.CallExpression | undefined {
  const argument = ts.findAncestor(nodes.at(-1), (node) =>
    ts.isFunctionLike(node) || !node.parent
      ? "quit"
      : ts.isCallExpression(node.parent) && node.parent.expression !== node,
  );
  return argument?.parent as ts.CallExpression | undefined;
}

/** Says how to call a function whose arguments have the wrong form, if we know an example. */
function howToCall(reason: string, nodes: ts.Node[], program: ts.Program): string | undefined {
  // TypeScript puts a missing argument at the function's name, and any other error in an argument.
  const [, least, given] = /^Expected \D*(\d+).* but got (\d+)/.exec(reason) ?? [];
  const isMissing = Number(given) < Number(least);
  const call = isMissing ? ts.findAncestor(nodes.at(-1), ts.isCallExpression) : callAt(nodes);
  const signature = call && program.getTypeChecker().getResolvedSignature(call);
  if (!signature?.declaration) return;
  const { fileName } = signature.declaration.getSourceFile();
  const name = call!.expression.getText();
  if (fileName.includes("danfojs")) {
    const method = name.split(".").at(-1)!;
    const isAboutForm = /^(Argument of type|Type '|Expected|No overload)/.test(reason);
    if (!isAboutForm || /'Promise<|as an index/.test(reason) || !FORMS.has(method)) return;
    return `${method} cannot take this. Write ${FORMS.get(method)}.`;
  }
  const example = signature.getJsDocTags().find((tag) => tag.name === "example");
  if (!example || !WRONG_FORM.test(reason) || !/\/dist\/(lib|workbench)\//.test(fileName)) return;
  const parameters = signature.parameters.map((each) => each.name).join(", ");
  return `Write ${name}(${parameters}), as in:\n${ts.displayPartsToString(example.text)}`;
}

/** Gives the names that a cell would have set. */
const namesSetBy = (code: string): string[] => [
  ...declaredNames(code),
  ...parseCell(code).statements.flatMap((each) =>
    ts.isFunctionDeclaration(each) || ts.isClassDeclaration(each) ? (each.name?.text ?? []) : [],
  ),
];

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
  const nodes =
    text === undefined || line < start.line ? [] : nodesAt(program, start.line, start.character);
  const form = howToCall(reason, nodes, program);
  const explained = explain(reason, text);
  const evalue = form ?? explained + validNames(explained, nodes, program);
  noteUnset(namesSetBy(code));
  const place = fileName
    ? `  line ${start.line + 1} of ${fileName}`
    : `  line ${line + 1} of this cell: ${text?.trim() ?? ""}`;
  return { ename: "TypeError", evalue, traceback: [`TypeError: ${evalue}`, place] };
}
