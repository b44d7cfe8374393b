// The types of a notebook's variables, which tslab keeps as the text of a declaration file.
import ts from "@tslab/typescript-for-tslab";
import { parseCell } from "./cell-syntax";

/** Gives a declaration file as a statement for each variable, with the name that it declares. */
function partsOf(declarations: string): { name?: string; text: string }[] {
  return parseCell(declarations).statements.flatMap((statement) => {
    if (!ts.isVariableStatement(statement)) {
      const isValue = ts.isClassDeclaration(statement) || ts.isFunctionDeclaration(statement);
      return { name: isValue ? statement.name?.text : undefined, text: statement.getText() };
    }
    const list = statement.declarationList;
    const keyword = list.getFirstToken()!.getText();
    return list.declarations.map((each) => ({
      name: each.name.getText(),
      text: `declare ${keyword} ${each.getText()};`,
    }));
  });
}

/** Gives the types after a cell that ended early: the `unset` names keep the types they had. */
export const declarationsAfter = (before: string, after: string, unset: Set<string>): string =>
  [
    ...partsOf(after).filter(({ name }) => !unset.has(name!)),
    ...partsOf(before).filter(({ name }) => unset.has(name!)),
  ]
    .map(({ text }) => `${text}\n`)
    .join("");
