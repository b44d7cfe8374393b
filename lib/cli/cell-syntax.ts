import ts from "@tslab/typescript-for-tslab";

/**
 * Rewrites two forms that tslab miscompiles when they involve an earlier cell: it leaves the
 * variable in `{ seed }` undefined, and takes the key in `const { key: name } = row` for a variable.
 */
export function spellOut(code: string): string {
  const edits: [node: ts.Node, text: string][] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isShorthandPropertyAssignment(node)) {
      edits.push([node.name, `${node.name.text}: ${node.name.text}`]);
    } else if (
      ts.isBindingElement(node) &&
      node.propertyName &&
      ts.isIdentifier(node.propertyName)
    ) {
      edits.push([node.propertyName, `"${node.propertyName.text}"`]);
    }
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true));
  return edits.reduceRight(
    (text, [node, edit]) => text.slice(0, node.getStart()) + edit + text.slice(node.end),
    code,
  );
}
