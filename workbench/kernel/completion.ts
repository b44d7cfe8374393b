// What Tab offers. Tables are known from their live values, and the rest from the compiler.
import ts from "@tslab/typescript-for-tslab";
import type { CompletionInfo } from "tslab/dist/converter";
import * as ours from "../cells";
import { Dt } from "../cells/danfo/dates";
import { nodesOf, parseCell } from "./cell-syntax";
import { type Known, knownOf } from "./live-values";
import { TABLE_HELP } from "./table-help";

/** The `candidates` would replace the cell's text from `start` to `end`. */
type Completion = Pick<CompletionInfo, "start" | "end" | "candidates">;

const WORD_END = /[\p{ID_Continue}$]*$/u;
const WORD_START = /^[\p{ID_Continue}$]*/u;
const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

const methodsOf = (prototype: object): string[] =>
  Object.getOwnPropertyNames(prototype).filter((name) => !/^(constructor$|split$|\$)/.test(name));

function membersOf({ kind, columns = [] }: Known): string[] | undefined {
  if (kind === "str") return methodsOf(ours.danfo.Str.prototype);
  if (kind === "dt") return Object.keys(new Dt([]));
  if (!kind) return;
  const typed = kind === "frame" ? columns.filter((name) => NAME.test(name)) : [];
  return [...typed, ...[...TABLE_HELP[kind].keys()].sort()];
}

/** Recognises one of danfojs' classes by the members that the compiler found. */
function kindWith(members: string[]): Known["kind"] {
  if (members.includes("getGroup") && members.includes("ngroups")) return "groups";
  if (!members.includes("$isSeries")) return;
  return members.includes("groupby") ? "frame" : "column";
}

/** Gives the columns of the nearest table that is indexed, is called on, or is a first argument. */
function columnsAround(text: ts.Node): string[] {
  for (let node = text.parent; node; node = node.parent) {
    if (ts.isElementAccessExpression(node)) return knownOf(node.expression).columns ?? [];
    if (!ts.isCallExpression(node)) continue;
    const { expression: callee, arguments: given } = node;
    const owner = ts.isPropertyAccessExpression(callee) ? knownOf(callee.expression) : {};
    return (owner.kind || !given[0] ? owner : knownOf(given[0])).columns ?? [];
  }
  return [];
}

/** An import that does not yet say where it is from is taken to be of our package. */
function isInOurImport(before: string, after: string): boolean {
  if (!/\bimport\s*\{[\w\s,]*$/.test(before)) return false;
  const from = /^[\w\s,]*\}\s*from\s*["']([^"']+)/.exec(after)?.[1];
  return (from ?? "outnumbered") === "outnumbered";
}

/** Gives what may be typed at a position. `byTypes` asks the compiler. */
export function complete(code: string, at: number, byTypes: () => CompletionInfo): Completion {
  const offer = (names: string[], start: number, end: number): Completion => {
    const typed = code.slice(start, at).toLowerCase();
    const candidates = [...new Set(names)].filter((name) => name.toLowerCase().startsWith(typed));
    return { start, end, candidates };
  };
  const namesIn = ({ original }: CompletionInfo): string[] =>
    original?.entries.map(({ name }) => name) ?? [];
  const before = code.slice(0, at);
  const after = code.slice(at);
  const nodes = nodesOf(parseCell(code));
  const end = at + WORD_START.exec(after)![0].length;

  const text = nodes
    .filter(ts.isStringLiteralLike)
    .find((node) => node.getStart() < at && at < node.end + Number(!!node.isUnterminated));
  if (text) {
    const quote = code[text.getStart()];
    const columns = columnsAround(text);
    // An option with a few choices, such as `mark`, takes no column.
    const isIndex = ts.isElementAccessExpression(text.parent) && columns.length > 0;
    const choices = isIndex ? [] : namesIn(byTypes());
    const escaped = columns.map((name) => name.replace(RegExp(`[\\\\${quote}]`, "g"), "\\$&"));
    return offer(choices.length ? choices : escaped, text.getStart() + 1, end);
  }

  const start = at - WORD_END.exec(before)![0].length;
  if (isInOurImport(before, after)) return offer(Object.keys(ours).sort(), start, end);
  const access = nodes
    .filter(ts.isPropertyAccessExpression)
    .find(({ name }) => name.pos === code.slice(0, start).trimEnd().length);
  const live = access && membersOf(knownOf(access.expression));
  if (live) return offer(live, start, end);
  const typed = byTypes();
  const members = membersOf({ kind: kindWith(namesIn(typed)) });
  return members ? offer(members, start, end) : typed;
}
