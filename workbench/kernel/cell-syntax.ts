// What the kernel needs to know of a cell's text.
import ts from "@tslab/typescript-for-tslab";

export const parseCell = (code: string): ts.SourceFile =>
  ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);

export function nodesOf(root: ts.Node): ts.Node[] {
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => void (nodes.push(node), node.forEachChild(visit));
  root.forEachChild(visit);
  return nodes;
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
