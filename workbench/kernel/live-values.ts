// Finds what an expression stands for, without running any of the reader's code: no call, no getter
// and no proxy.
import { types } from "node:util";
import ts from "@tslab/typescript-for-tslab";
import * as ours from "../cells";
import { SUMMARIES } from "../cells/danfo/values";
import { nodesOf } from "./cell-syntax";
import { variables } from "./run-cell";
import type { TableKind } from "./table-help";

/** As much as is known of an expression. Its `columns` are also known for a list of rows. */
export interface Known {
  value?: unknown;
  kind?: TableKind | "str" | "dt";
  columns?: string[];
}

/** These methods of a frame give a frame with the same columns. */
const KEEPS_COLUMNS =
  /^(copy|head|tail|query|sortValues|sortIndex|resetIndex|fillNa|replace|round)$/;
/** Besides its summaries, these methods of a column give no column. */
const GIVES_NO_COLUMN = /^(i?at|argMin|argMax|sample|getDummies|print|toString)$/;

const isReadable = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !types.isProxy(value);

const fieldOf = (value: unknown, name: string): unknown =>
  isReadable(value) ? Object.getOwnPropertyDescriptor(value, name)?.value : undefined;

function fromValue(value: unknown): Known {
  if (fieldOf(value, "$isSeries")) return { kind: "column" };
  const columns = fieldOf(value, "$columns") as string[] | undefined;
  if (columns) return { kind: "frame", columns };
  const grouped = fieldOf(value, "members") && fieldOf(fieldOf(value, "table"), "$columns");
  if (grouped) return { kind: "groups", columns: grouped as string[] };
  const row = fieldOf(value, "0");
  return { value, columns: isReadable(row) && !Array.isArray(row) ? Object.keys(row) : undefined };
}

/** The cell's own import of a name counts even before the cell has run. */
function valueOfName(name: ts.Identifier): unknown {
  for (const node of nodesOf(name.getSourceFile()).filter(ts.isImportSpecifier)) {
    const from = node.parent.parent.parent.moduleSpecifier;
    if (node.name.text === name.text && ts.isStringLiteral(from) && from.text === "outnumbered")
      return Reflect.get(ours, (node.propertyName ?? node.name).text);
  }
  return variables.get(name.text);
}

function memberOf({ value, kind, columns }: Known, name: string): Known {
  if (kind === "frame" && columns?.includes(name)) return { kind: "column" };
  if (kind === "column" && (name === "str" || name === "dt")) return { kind: name };
  // The getters of a module only pass on its exports.
  const isModule = fieldOf(value, "__esModule") || value === ours.chess || value === ours.petrie;
  return fromValue(isModule ? Reflect.get(value as object, name) : fieldOf(value, name));
}

/** Says what a table's method would give, from its name alone. */
function resultOf({ kind, columns }: Known, method: string): Known {
  if (kind === "frame" && KEEPS_COLUMNS.test(method)) return { kind, columns };
  if (kind === "frame" && method === "groupby") return { kind: "groups", columns };
  if (kind === "frame" && method === "column") return { kind: "column" };
  if (kind === "groups") return method === "col" ? { kind, columns } : { kind: "frame" };
  if (kind === "str" || kind === "dt") return { kind: "column" };
  const givesColumn = !(method in SUMMARIES) && !GIVES_NO_COLUMN.test(method);
  return kind === "column" && givesColumn ? { kind } : {};
}

export function knownOf(node: ts.Node): Known {
  if (ts.isIdentifier(node)) return fromValue(valueOfName(node));
  if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node))
    return knownOf(node.expression);
  if (ts.isPropertyAccessExpression(node))
    return memberOf(knownOf(node.expression), node.name.text);
  if (ts.isElementAccessExpression(node) && ts.isLiteralExpression(node.argumentExpression))
    return memberOf(knownOf(node.expression), node.argumentExpression.text);
  if (!ts.isCallExpression(node)) return {};
  const { expression: callee, arguments: given } = node;
  if (ts.isPropertyAccessExpression(callee))
    return resultOf(knownOf(callee.expression), callee.name.text);
  const keepsColumns = [ours.frame, ours.where].some((own) => own === knownOf(callee).value);
  return keepsColumns && given[0] ? { kind: "frame", columns: knownOf(given[0]).columns } : {};
}
