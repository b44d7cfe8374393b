// What the kernel needs to know of a cell's text.
import ts from "@tslab/typescript-for-tslab";

export const parseCell = (code: string): ts.SourceFile =>
  ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);

function nodesOf(root: ts.Node): ts.Node[] {
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => void (nodes.push(node), node.forEachChild(visit));
  root.forEachChild(visit);
  return nodes;
}

/**
 * Rewrites two forms that tslab miscompiles when they involve an earlier cell:
 * it leaves the variable in `{ seed }` undefined, and takes the key in `const { key: name } = row`
 * for a variable. With `marks`, each line also gets its number in a comment, which outlasts the
 * compiler. Never run marked code: a comment can part a `return` from its value.
 */
export function prepare(code: string, { marks = false } = {}): string {
  const file = parseCell(code);
  const edits: [start: number, end: number, text: string][] = [];
  let marked = -1;
  for (const node of nodesOf(file)) {
    const start = node.getStart();
    const { line } = file.getLineAndCharacterOfPosition(start);
    if (
      marks &&
      line > marked &&
      node.kind !== ts.SyntaxKind.EndOfFileToken &&
      !ts.isTemplateMiddleOrTemplateTail(node)
    ) {
      edits.push([start, start, ` /*@${(marked = line) + 1}*/`]);
    }
    if (ts.isShorthandPropertyAssignment(node))
      edits.push([node.name.end, node.name.end, `: ${node.name.text}`]);
    if (ts.isBindingElement(node) && node.propertyName && ts.isIdentifier(node.propertyName))
      edits.push([
        node.propertyName.getStart(),
        node.propertyName.end,
        `"${node.propertyName.text}"`,
      ]);
  }
  return edits
    .sort(([a], [b]) => a - b)
    .reduceRight((text, [start, end, edit]) => text.slice(0, start) + edit + text.slice(end), code);
}

/** Where the name ends of the innermost call whose brackets hold this position. */
export function calleeAt(code: string, position: number): number | undefined {
  const calls = nodesOf(parseCell(code))
    .filter(ts.isCallOrNewExpression)
    .filter(
      (call) =>
        call.expression.end < position &&
        (position < call.end || !code.slice(0, call.end).endsWith(")")),
    );
  return calls.at(-1)?.expression.end;
}
