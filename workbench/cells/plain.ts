// Lets whatever takes rows take a DataFrame, and whatever takes a list take a Series.
import { strict, strictPrototype } from "../../lib/basics/strict";
import { type Grid, isGrid } from "./danfo/table";
import { rowBehind, sameOrigin } from "./origins/carrier";
import { remember, rowsWithOrigins } from "./origins/memory";
import type { Describers, Origin } from "./origins/origin";

/** Options and models are never nested deeper, and a limit ends the search in a circle. */
const DEEPEST = 5;

/** Gives a view of a row in which reading anything but its table's columns is an error. */
export function checkedRow(row: object, columns: string[]): object {
  const view = strict(row, "column", columns);
  rowBehind.set(view, row);
  return view;
}

/** An effect has a `unit` only if its matching names an outcome. */
const RESULT = strictPrototype("field", ["unit"]);

/** Makes it an error to read a field that this result lacks. Its own fields are read as fast as ever. */
export const checkedResult = <Result extends object>(result: Result): Result =>
  Object.setPrototypeOf(result, RESULT);

/** Gives a checked row or result without its check, and any other object as it is. */
export const plainRow = (row: object): object =>
  rowBehind.get(row) ?? (Object.getPrototypeOf(row) === RESULT ? sameOrigin({ ...row }, row) : row);

const listFrom = (table: Grid): unknown[] =>
  table.$isSeries ? [...table.$data] : rowsWithOrigins(table);

/**
 * Gives a value with each DataFrame in it as rows, and each Series as a list. Only the objects
 * that hold one are copied, so a sample of games stays as it is.
 */
export function plain<Given>(value: Given, depth = 0): Given {
  if (typeof value !== "object" || value === null || depth > DEEPEST) return value;
  if (isGrid(value)) return listFrom(value) as Given;
  // The fields of rows are not searched, as there may be millions.
  if (Array.isArray(value)) {
    if (!value.some((item) => isGrid(item) || rowBehind.has(item))) return value;
    return value.map((item) => plain(item, DEEPEST)) as Given;
  }
  if (rowBehind.has(value) || Object.getPrototypeOf(value) !== Object.prototype)
    return plainRow(value) as Given;
  let result = value;
  for (const [name, field] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
    const own = plain(field.value, depth + 1);
    if (!Object.is(own, field.value)) result = { ...result, [name]: own };
  }
  return result;
}

/** Tells a result such as `{ men: 2, women: 40 }` from a list, a sample or a model. */
const isOneRow = (result: unknown): result is object =>
  result instanceof Object &&
  Object.getPrototypeOf(result) === Object.prototype &&
  Object.values(result).every((value) => !(value instanceof Object));

const sharesRows = (result: unknown, given: unknown): result is object[] =>
  Array.isArray(result) && Array.isArray(given) && (result === given || given.includes(result[0]));

type Call<Result = unknown> = (...given: unknown[]) => Result;

/**
 * Gives the members of a module, with each function making its arguments `plain` first, and its
 * result remembering the origin that `describers` gives it. A result of one row is checked.
 */
export function forCells<Members extends object>(
  members: Members,
  describers: Describers<Members>,
): Members {
  const handlerFor = (name: string): ProxyHandler<Call> => ({
    apply(call, _, given) {
      const values = given.map((value) => plain(value));
      const result = call(...values);
      const describe = describers[name as keyof Members] as Call<Origin | undefined> | undefined;
      const origin = describe?.(result, ...values);
      // Rows that were only picked from an argument must keep their origin there.
      if (origin && sharesRows(result, values[0]))
        return remember(
          result.map((row) => ({ ...row })),
          origin,
        );
      return remember(isOneRow(result) ? checkedResult(result) : result, origin);
    },
  });
  return Object.fromEntries(
    Object.entries(members).map(([name, member]) => [
      name,
      typeof member === "function" ? new Proxy(member, handlerFor(name)) : member,
    ]),
  ) as Members;
}
