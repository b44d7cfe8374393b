// Between rows and danfojs.
import type * as Danfo from "../danfojs";
import { checkAwaited, InputError, refuse, unknownName } from "../../lib/basics/errors";
import { range } from "../../lib/basics/lists";
import { strict } from "../../lib/basics/strict";
import type { Figure } from "../figures/figure";
import { columnsOf } from "../figures/numbers";
import { identify, idsOf } from "./danfo/rows";
import { alongRows, type Grid, isGrid, rowsIn } from "./danfo/table";
import { host } from "./host";
import { blend } from "./origins/blend";
import { recall, rowOrigins, rowsWithOrigins, withOrigins } from "./origins/memory";
import { checkedRow, plain, plainRow } from "./plain";

/** A DataFrame is a table of danfojs. Whatever takes rows takes one. */
export type DataFrame = ReturnType<Danfo.DataFrame["copy"]>;

/** A Series is one column of a DataFrame. Whatever takes a list takes one. */
export type Series = ReturnType<DataFrame["column"]>;

/** A DataFrame, a Series, or a list of rows. */
export type Table = Pick<DataFrame, "columns" | "values"> | object[];

/** A frame does not know the types of its columns. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type AnyRow = any;

/** For each column a value or a list of them, a test of the row, or a Series of true and false. */
type Filter = Record<string, unknown> | Series | ((row: AnyRow) => boolean);

type Column =
  Table | unknown[] | ((row: AnyRow, index: number) => unknown) | string | number | boolean;

/**
 * This is danfojs, with our corrections, so that a notebook need not install it too.
 * @example new danfo.Series([1, 2, 3]).mean(); // 2
 */
export const danfo = new Proxy({} as typeof Danfo, {
  get: (_, name) => Reflect.get(host.danfo(), name),
});

export const isTable = (value: unknown): value is Table => Array.isArray(value) || isGrid(value);

export function isFigure(value: unknown): value is Figure {
  if (isGrid(value) || !(value instanceof Object && "data" in value)) return false;
  const { data, layout, name } = value as Figure;
  return (
    Array.isArray(data) &&
    data.every((trace) => trace instanceof Object) &&
    (layout ?? name) !== undefined
  );
}

export function checkColumns(rows: object[], names: string[]): void {
  const missing = names.find((name) => rows.length && !rows.some((row) => name in row));
  if (missing !== undefined) unknownName("column", missing, columnsOf(rows));
}

/** Gives a function that shows a row to a callback, for which a column that no row has is an error. */
function guardFor(rows: AnyRow[]): (row: AnyRow) => AnyRow {
  const columns = columnsOf(rows);
  const absent = Object.fromEntries(columns.map((column) => [column, undefined]));
  // It is frozen, so that `=` in place of `===` is an error too.
  return (row) => strict(Object.freeze({ ...absent, ...row }), "column");
}

function asRow(item: unknown): AnyRow {
  if (isFigure(item) || (isTable(item) && !Array.isArray(item))) {
    throw new InputError(
      "This is a list of figures or tables, not of rows. Take them one at a time: " +
        "for (const each of list) await save(each).",
    );
  }
  return typeof item === "object" && item && !(item instanceof Date)
    ? plainRow(item)
    : { value: item };
}

/**
 * Gives a table as plain objects: all of its rows, or those that pass a filter as in `where`.
 * Reading a column that the table does not have is an error.
 * @example const [firstBin] = rowsOf(curves, { group: "MM" });
 */
export function checkedRowsOf(table: Table, filter?: Filter): AnyRow[] {
  const rows = rowsOf(table, filter);
  const columns = columnsOf(rows);
  return rows.length ? rows.map((row) => checkedRow(row, columns)) : rows;
}

/** Gives the same as plain objects, for our own code, which may ask for a column that is absent. */
export function rowsOf(table: Table, filter?: Filter): AnyRow[] {
  const rows = filtered(table, filter);
  return rows.length ? rows : withOrigins(rows, [recall(table)]);
}

/** It is quicker to read a frame without its origins, where the rows are not handed on. */
export function allRows(table: Table, { origins = false } = {}): AnyRow[] {
  checkAwaited("The table", table);
  if (!isTable(table)) refuse("A table", String(table), "a DataFrame or a list of rows");
  const read = origins ? rowsWithOrigins : rowsIn;
  return Array.isArray(table) ? table.map(asRow) : read(table as unknown as Grid);
}

/** Gives what holds the origins of these rows of a table: a frame, an empty list, or else the rows. */
export const holderOf = (table: Table, rows: AnyRow[]): Table =>
  Array.isArray(table) && rows.length > 0 ? rows : table;

/** Gives a function that says whether the row at a place passes a filter. */
function testFor(table: Table, rows: AnyRow[], filter?: Filter): (place: number) => boolean {
  if (typeof filter === "function") {
    const guard = guardFor(rows);
    return (place) => filter(guard(rows[place]));
  }
  if (isGrid(filter) || Array.isArray(filter)) {
    const own = isGrid(table) ? table : (frame(rows) as unknown as Grid);
    const passes = alongRows(own, filter, "the condition");
    if (passes.some((value) => value && value !== true))
      refuse("A condition", passes.find(Boolean), "true or false for each row");
    return (place) => passes[place];
  }
  if (typeof filter !== "object") return () => true;
  checkColumns(rows, Object.keys(filter));
  const wanted = Object.entries(plain(filter)).map(
    ([column, values]) => [column, [values].flat()] as const,
  );
  return (place) => wanted.every(([column, values]) => values.includes(rows[place][column]));
}

function filtered(table: Table, filter?: Filter): AnyRow[] {
  const rows = allRows(table, { origins: true });
  if (filter === undefined) return rows;
  const passes = testFor(table, rows, filter);
  return rows.filter((_, place) => passes(place));
}

const build = (rows: AnyRow[], columns: string[]) =>
  new danfo.DataFrame(
    rows.map((row) => columns.map((column) => (column in row ? row[column] : NaN))),
    { columns },
  ) as unknown as DataFrame & Grid;

function valuesOf(name: string, column: Column, rows: AnyRow[], table: Table): unknown[] {
  if (column === undefined) refuse(`The column ${name}`, column, "a Series, a list or a value");
  if (typeof column === "function") {
    const guard = guardFor(rows);
    return rows.map((row, index) => column(guard(row), index));
  }
  if (!isTable(column)) return rows.map(() => column);
  if (isGrid(column) && !column.$isSeries)
    refuse(`The column ${name}`, "a DataFrame", "one of its columns");
  if (isGrid(table)) return alongRows(table, column, name);
  const values = plain(column) as unknown[];
  if (values.length !== rows.length)
    refuse(`The length of ${name}`, values.length, `the table's ${rows.length} rows`);
  return values;
}

/**
 * Makes a DataFrame of these rows, with any `columns` added or replaced: each a Series, a list, a
 * constant or a function of the row.
 * @example frame(curves, { points: (row) => row.score * row.games, source: "simulated" });
 */
export function frame(table: Table, columns: Record<string, Column> = {}): DataFrame {
  let rows = allRows(table);
  const origins = rowOrigins(holderOf(table, rows));
  const names = new Set([
    ...(rows.length || Array.isArray(table) ? columnsOf(rows) : table.columns),
    ...Object.keys(columns),
  ]);
  for (const [name, column] of Object.entries(columns)) {
    const values = valuesOf(name, column, rows, table);
    rows = rows.map((row, index) => ({ ...row, [name]: values[index] }));
  }
  const result = build(rows, [...names]);
  if (isGrid(table)) identify(result, idsOf(table));
  return blend(withOrigins(result, origins), Object.values(columns));
}

/**
 * Gives the rows that pass a filter, as a DataFrame numbered from 0. The filter is a value or a
 * list of values for each column, a test of the row, or a Series of true and false.
 * @example where(curves, { group: ["FM", "MF"], diffHigh: 0 });
 */
export function where(table: Table, filter: Filter): DataFrame {
  if (filter === undefined) refuse("The filter", filter, "values by column, or a test of the row");
  const all = allRows(table);
  const places = range(all.length).filter(testFor(table, all, filter));
  const rows = places.map((place) => all[place]);
  const before = (): string[] => (Array.isArray(table) ? columnsOf(table) : table.columns);
  const result = build(rows, rows.length ? columnsOf(rows) : before());
  const ids = isGrid(table) ? idsOf(table) : undefined;
  identify(result, ids && places.map((place) => ids[place]));
  const origins = rowOrigins(holderOf(table, all));
  return withOrigins(result, rows.length ? places.map((place) => origins[place]) : [recall(table)]);
}
