// What Shift-Tab says of the name at the cursor, or else of the call around it.
import ts from "@tslab/typescript-for-tslab";
import { printQuickInfo } from "tslab/dist/inspect";
import { calleeAt, nodesOf, parseCell } from "./cell-syntax";
import { lastProgram } from "./compiler";
import { knownOf } from "./live-values";
import { referenceFor } from "./reference";
import { TABLE_HELP, type TableKind } from "./table-help";

type ByTypes = (position: number) => ts.QuickInfo | undefined;

const KINDS: Record<string, TableKind> = {
  DataFrame: "frame",
  Series: "column",
  Groupby: "groups",
};

const nameAt = (file: ts.SourceFile, at: number): ts.Identifier | undefined =>
  nodesOf(file)
    .filter(ts.isIdentifier)
    .find((node) => node.getStart() <= at && at <= node.end);

function liveHelp(name: ts.Identifier): string | undefined {
  const { parent } = name;
  // The name of an option or a parameter is not the variable of that name.
  if (ts.isPropertyAssignment(parent) && parent.name === name) return;
  if (ts.isParameter(parent)) return;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === name;
  const { value, kind, columns } = knownOf(isMember ? parent : name);
  if (kind === "column")
    return `${name.text}: a column (Series). Tab after a dot lists its methods.`;
  if (kind === "frame") return `${name.text}: a DataFrame with the columns ${columns!.join(", ")}.`;
  const owner = isMember ? knownOf(parent.expression).kind : undefined;
  if (owner === "str")
    return `${name.text}(…)\n\nWorks on each text of the column, and gives a column.`;
  if (owner === "dt")
    return `${name.text}()\n\nGives this part of each date, in UTC. As numbers, January and Sunday are 0.`;
  return owner ? TABLE_HELP[owner].get(name.text) : referenceFor(value);
}

/** Gives the compiler's help, but none of danfojs' comments, which our corrections have outdated. */
function typedHelp(code: string, name: ts.Identifier, byTypes: ByTypes): string | undefined {
  const info = byTypes(name.getStart());
  if (!info || ts.displayPartsToString(info.displayParts) === "any") return;
  const program = lastProgram();
  const checker = program.getTypeChecker();
  // tslab puts a line of its own before the cell.
  const cell = program.getSourceFiles().find(({ fileName }) => fileName.endsWith("__tslab__.ts"))!;
  const node = nameAt(cell, name.getStart() + cell.text.length - code.length)!;
  const { parent } = node;
  const options =
    ts.isObjectLiteralExpression(parent.parent) && checker.getContextualType(parent.parent);
  const symbols = [
    checker.getSymbolAtLocation(node),
    checker.getTypeAtLocation(node).getSymbol(),
    options ? options.getNonNullableType().getProperty(name.text) : undefined,
  ];
  const isDanfos = symbols
    .flatMap((symbol) => symbol?.declarations ?? [])
    .some((declaration) => declaration.getSourceFile().fileName.includes("/danfojs-"));
  if (!isDanfos) return printQuickInfo(info);
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const owner = isMember && checker.getTypeAtLocation(parent.expression).getSymbol();
  const kind = owner && KINDS[ts.getNameOfDeclaration(owner.valueDeclaration)?.getText() ?? ""];
  return (
    (kind && TABLE_HELP[kind].get(name.text)) ||
    printQuickInfo({ ...info, documentation: [], tags: [] })
  );
}

/** Gives the help for a position. `byTypes` asks the compiler. */
export function helpAt(code: string, at: number, byTypes: ByTypes): string | undefined {
  const cell = parseCell(code);
  for (const position of [at, calleeAt(code, at) ?? -1]) {
    const name = nameAt(cell, position);
    const help = name?.text && (liveHelp(name) ?? typedHelp(code, name, byTypes));
    if (help) return help;
  }
}
