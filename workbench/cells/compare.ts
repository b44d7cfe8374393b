// Many cases, or many runs, as one table.
import { checkWhole, InputError, refuse } from "../../lib/basics/errors";
import { groupBy, range } from "../../lib/basics/lists";
import { checkOptions } from "../../lib/basics/options";
import { withProgress } from "../../lib/basics/progress";
import { summarise as summariseValues, type Summary } from "../../lib/basics/statistics";
import { groupIds, identify, stackedIds } from "./danfo/rows";
import { type Grid, isGrid } from "./danfo/table";
import { keyOf } from "./danfo/values";
import {
  allRows,
  type AnyRow,
  checkColumns,
  type DataFrame,
  frame,
  holderOf,
  isTable,
  type Series,
  type Table,
} from "./frame";
import { originOfTable } from "./origins";
import { recall, remember, rowOrigins, withOrigins } from "./origins/memory";
import { type Origin, resultOf, UNKNOWN } from "./origins/origin";
import { shared } from "./origins/shared";
import { checkedResult, plain, plainRow } from "./plain";

const MOST_STEPS = 10_000_000;

/**
 * Calls `step` for each value of a list or a Series, each row of a frame, or each of 0 to n - 1,
 * and gathers the rows that it gives. It shows its progress.
 * @example
 * sweep([100, 500], (meetings) => ({ meetings, ...petrie.expected({ ...model, meetings }) }));
 */
export function sweep<Value, Result>(
  values: Value[],
  step: (value: Value) => Result | Result[],
): Result[];
export function sweep<Result>(count: number, step: (index: number) => Result | Result[]): Result[];
export function sweep<Result>(
  values: Series | DataFrame,
  step: (value: AnyRow) => Result | Result[],
): Result[];
export function sweep(given: unknown, step: (value: never) => unknown): unknown[] {
  const values = plain(given) as unknown[] | number;
  if (!Array.isArray(values)) checkWhole("The number of runs or studies", values, 1, MOST_STEPS);
  const list = Array.isArray(values) ? values : range(values);
  const results = withProgress(`Working through ${list.length} steps`, list as never[], (value) => {
    const result = step(value);
    if (!(result instanceof Promise)) return result;
    throw new InputError(
      "A step of sweep cannot be async. Await what it needs before the sweep, or write a loop: " +
        "for (const value of values) rows.push(await step(value)).",
    );
  });
  return results.flatMap((result) =>
    isGrid(result) ? plain(result) : result instanceof Object ? plainRow(result) : result,
  );
}

function caseInWords(column: string, name: unknown): string | undefined {
  if (typeof name === "string") return `"${name}"`;
  return name instanceof Object ? undefined : `${column} = ${name}`;
}

/** Gives the origins of a case's rows, under its name. */
function originsOfCase(table: Table, name?: string): Origin[] {
  // Among other cases' rows, counts could no longer tell whether they have been edited.
  const counts = recall(table)?.held && resultOf(originOfTable(table));
  const named = new Map<Origin, Origin>();
  return rowOrigins(table).map((own) => {
    const origin = counts ?? own ?? UNKNOWN;
    if (!named.has(origin)) named.set(origin, { ...origin, name });
    return named.get(origin)!;
  });
}

/**
 * Analyses each case, and stacks the results in one frame whose first `column` names the case.
 * Cases in a list are their own names. An object lists names such as 2019 first, and a Map keeps
 * your order.
 * @example compare("rule", petrie.rules, (rule) => petrie.expected({ ...model, rule }));
 */
export function compare<Case = AnyRow>(
  column: string,
  cases: readonly Case[] | Map<unknown, Case> | Record<string, Case> | Series,
  analyse: (each: Case) => object,
): DataFrame {
  if (typeof column !== "string")
    refuse("The first argument of compare", column, "a column's name");
  if (isGrid(cases)) cases = plain(cases);
  const named: [unknown, Case][] = Array.isArray(cases)
    ? cases.map((each) => [each, each])
    : cases instanceof Map
      ? [...cases]
      : Object.entries(cases);
  const origins: Origin[] = [];
  const ofEmpty: Origin[] = [];
  const tables: Grid[] = [];
  const parts = withProgress(`Comparing by ${column}`, named, ([name, each]) => {
    const result = analyse(each);
    if (result instanceof Promise)
      refuse("The result for a case", "a promise", "rows: await them before you compare");
    if (isGrid(result)) tables.push(result);
    const table = isTable(result) ? result : [result];
    const rows = allRows(table);
    for (const origin of originsOfCase(holderOf(table, rows), caseInWords(column, name)))
      (rows.length ? origins : ofEmpty).push(origin);
    return rows.map((row) => {
      if (column in row && row[column] !== name)
        refuse("The column of the cases", column, "a name that the results do not use");
      return { [column]: name, ...row };
    });
  });
  const stacked = frame(parts.flat()) as DataFrame & Grid;
  if (tables.length === parts.length) identify(stacked, stackedIds(tables));
  return withOrigins(stacked, origins.length ? origins : [shared(ofEmpty)]);
}

/**
 * Summarises one value from each of many independent runs: their `average` with its 95% interval,
 * their `sd`, and their own middle 95%, from `usualLow` to `usualHigh`. A gap among the values
 * makes all of these gaps.
 */
export function summarise(values: number[] | Series): Summary;
/**
 * Given a table, it does so for a column in each group.
 * @example
 * summarise(petrie.runs(model, { seed: 1, count: 100 }), { of: "perPerson", by: ["group"] });
 */
export function summarise(
  table: Table,
  options: {
    /** The column to summarise. */
    of: string;
    /** The columns whose values make the groups. */
    by: string[];
  },
): DataFrame;
export function summarise(
  table: Table | number[],
  options?: { of: string; by: string[] },
): Summary | DataFrame {
  if (typeof options !== "object") {
    const values = plain(table) as number[];
    if (!Array.isArray(values) || values.some((value) => value && typeof value !== "number"))
      refuse("What is summarised", typeof values, "numbers, or a table with { of, by }");
    return checkedResult(summariseValues(values));
  }
  options = plain(options);
  checkOptions("summarise", options, { of: "text", by: "a list" });
  const { of, by = [] } = options;
  const rows = allRows(table as Table);
  checkColumns(rows, [of, ...by]);
  const groups = groupBy(rows, (row) => keyOf(by.map((column) => row[column])));
  const summary = frame(
    [...groups.values()].map((members) => ({
      ...Object.fromEntries(by.map((column) => [column, members[0][column]])),
      ...summariseValues(members.map((row) => row[of])),
    })),
  ) as DataFrame & Grid;
  const keys = [...groups.values()].map(([row]) => by.map((column) => row[column]));
  return remember(identify(summary, groupIds(by, keys)), resultOf(originOfTable(table)));
}
