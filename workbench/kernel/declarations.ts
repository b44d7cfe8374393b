// The types of a notebook's variables, which tslab keeps as the text of a declaration file.
import ts from "@tslab/typescript-for-tslab";
import { nodesOf, parseCell } from "./cell-syntax";
import { withObjectInBrackets } from "./javascript";

/** Tells whether this is a name that `var` declares in a block or a loop, outside any function. */
function isNestedVar(name: ts.Identifier): boolean {
  const { parent } = name;
  if (!ts.isVariableDeclaration(parent) && !ts.isBindingElement(parent)) return false;
  const list = ts.findAncestor(parent, ts.isVariableDeclaration)?.parent;
  if (parent.name !== name || !list || !ts.isVariableDeclarationList(list)) return false;
  const isTop = ts.isVariableStatement(list.parent) && ts.isSourceFile(list.parent.parent);
  const isScope = (node: ts.Node): boolean =>
    ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isModuleDeclaration(node);
  return !(list.flags & ts.NodeFlags.BlockScoped) && !isTop && !ts.findAncestor(list, isScope);
}

/**
 * Gives a cell as the type check must read it. A declaration file holds only what is declared at
 * the top level, so each `var` in a block is declared there again, with the type that it has.
 */
export function asChecked(cell: string): string {
  const code = withObjectInBrackets(cell);
  if (!/\bvar\b/.test(code)) return code;
  const names = nodesOf(parseCell(code)).filter(ts.isIdentifier).filter(isNestedVar);
  return code + names.map(({ text }) => `\nvar ${text} = (() => ${text})();`).join("");
}

/**
 * A private member makes a class unlike every other, even itself when its cell runs
 * again. Without such members, what took the earlier class takes the new one.
 */
export const withoutPrivacy = (declarations: string): string =>
  declarations.replace(/^ +(#private|private (?!constructor).*);\n/gm, "");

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
