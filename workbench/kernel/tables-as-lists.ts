// lib/ knows nothing of danfojs, so its types ask for lists. The package turns a DataFrame or a
// Series into one (cells/plain.ts), and so a cell that gives one has made no mistake.
import ts from "@tslab/typescript-for-tslab";
import type { Diagnostic } from "tslab/dist/converter";
import { nodesOf } from "./cell-syntax";

const TABLE_FOR_LIST =
  /ype '(DataFrame|Series)' is (not assignable|missing).* type '.*(\[\]|Sample)/;

/** Says whether this code is given to a function of ours, or declared to have a type of ours. */
function isGivenToUs(node: ts.Node, checker: ts.TypeChecker): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (ts.isCallExpression(parent) && parent.expression !== node) {
    const file = checker.getResolvedSignature(parent)?.declaration?.getSourceFile();
    return /\/dist\/(lib|workbench)\//.test(file?.fileName ?? "");
  }
  const declared = (parent as ts.VariableDeclaration).type;
  return declared ? /^(chess|petrie)\./.test(declared.getText()) : isGivenToUs(parent, checker);
}

/** Gives the errors, without those that only object to a table where we take a list. */
export function allowTables(diagnostics: Diagnostic[], program: ts.Program): Diagnostic[] {
  const allowed = diagnostics.filter(({ messageText, fileName, start }) => {
    if (fileName || !TABLE_FOR_LIST.test(messageText)) return false;
    const cell = program.getSourceFiles().find((file) => /__tslab__\.ts$/.test(file.fileName))!;
    // tslab puts a line of its own before the cell.
    const position = cell.getPositionOfLineAndCharacter(start.line + 1, start.character);
    const node = nodesOf(cell).find(
      (each) => !each.getChildCount() && each.getStart() === position,
    );
    return node !== undefined && isGivenToUs(node, program.getTypeChecker());
  });
  return diagnostics.filter(
    ({ start }) => !allowed.some((own) => own.start.offset === start.offset),
  );
}
