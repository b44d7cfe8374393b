// Between rows and danfojs, which takes over a second to load and so waits until it is used.
import type * as Danfo from "danfojs-node";
import { InputError, refuse } from "../../lib/basics/errors";
import type { Figure } from "../figures/figure";
import { columnsOf } from "../figures/numbers";
import { host } from "./host";

/** As danfojs' methods return it. */
export type DataFrame = ReturnType<Danfo.DataFrame["copy"]>;

/** A DataFrame, a Series, or a list of rows. */
export type Table = Pick<DataFrame, "columns" | "values"> | object[];

/** A frame does not know the types of its columns. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type AnyRow = any;

/** For each column a value or a list of them, or else a test of the row. */
type Filter = Record<string, unknown> | ((row: AnyRow) => boolean);

type Column =
  Table | unknown[] | ((row: AnyRow, index: number) => unknown) | string | number | boolean;

/** All of danfojs-node, so that a notebook need not install it too. */
export const danfo = new Proxy({} as typeof Danfo, {
  get: (_, name) => Reflect.get(host.danfo(), name),
});

export const isTable = (value: unknown): value is Table =>
  Array.isArray(value) || Array.isArray((value as DataFrame | undefined)?.columns);

export function isFigure(value: unknown): value is Figure {
  const { data, layout, name } = (value ?? {}) as Figure;
  return (
    Array.isArray(data) &&
    data.every((trace) => trace instanceof Object) &&
    (layout ?? name) !== undefined
  );
}

export function checkColumns(rows: object[], names: string[]): void {
  const missing = names.find((name) => rows.length && !rows.some((row) => name in row));
  if (missing !== undefined) refuse("A column", missing, `one of ${columnsOf(rows).join(", ")}`);
}

/** An index that says more than the rows' order, or a column, becomes the first column. */
function rowsOfFrame({ columns, values, index = [], ndim }: DataFrame): AnyRow[] {
  const cells = (ndim === 1 ? values.map((value) => [value]) : values) as unknown[][];
  const repeats = (_: string, column: number): boolean =>
    index.every((label, row) => label === cells[row][column]);
  // A Series may be counts of the values 0, 1, 2..., which only look like row numbers.
  const plain = ndim !== 1 && (index.every((label, row) => label === row) || columns.some(repeats));
  const names = ndim === 1 && columns[0] === "0" ? ["value"] : columns;
  let label = "index";
  while (columns.includes(label)) label += "_";
  return cells.map((own, at) => {
    const row: AnyRow = plain ? {} : { [label]: index[at] };
    names.forEach((name, place) => (row[name] = own[place] ?? NaN));
    return row;
  });
}

function asRow(item: unknown): AnyRow {
  if (isFigure(item) || (isTable(item) && !Array.isArray(item))) {
    throw new InputError(
      "This is a list of figures or tables, not of rows. Take them one at a time: " +
        "for (const each of list) await save(each).",
    );
  }
  return typeof item === "object" && item && !(item instanceof Date) ? item : { value: item };
}

/**
 * A table as plain objects: all of its rows, or those that pass a filter as in `where`.
 * @example const [first] = rowsOf(exact, { run: 1 })
 */
export function rowsOf(table: Table, filter?: Filter): AnyRow[] {
  if (!isTable(table)) refuse("A table", String(table), "a DataFrame or a list of rows");
  const rows = Array.isArray(table) ? table.map(asRow) : rowsOfFrame(table as DataFrame);
  if (typeof filter === "function") return rows.filter((row) => filter(row));
  if (typeof filter !== "object") return rows;
  checkColumns(rows, Object.keys(filter));
  const wanted = Object.entries(filter).map(
    ([column, values]) => [column, [values].flat()] as const,
  );
  return rows.filter((row) => wanted.every(([column, values]) => values.includes(row[column])));
}

/** danfojs alone would read the rows' fields by position, not by name. */
const build = (rows: AnyRow[], columns: string[]): Danfo.DataFrame =>
  new danfo.DataFrame(
    rows.map((row) => columns.map((column) => row[column] ?? NaN)),
    { columns },
  );

function valuesOf(name: string, column: Column, rows: AnyRow[]): unknown[] {
  if (typeof column === "function") return rows.map(column);
  if (!isTable(column)) return rows.map(() => column);
  const values: unknown[] = Array.isArray(column) ? column : column.values;
  if (values.length !== rows.length)
    refuse(`The length of ${name}`, values.length, `the table's ${rows.length} rows`);
  return values;
}

/**
 * A DataFrame of these rows, with any `columns` added or replaced: each a Series, a list, a
 * constant or a function of the row.
 * @example frame(rows, { score: points.div(games), source: "ours" })
 */
export function frame(table: Table, columns: Record<string, Column> = {}): Danfo.DataFrame {
  let rows = rowsOf(table);
  const names = new Set([
    ...(rows.length || Array.isArray(table) ? columnsOf(rows) : table.columns),
    ...Object.keys(columns),
  ]);
  for (const [name, column] of Object.entries(columns)) {
    const values = valuesOf(name, column, rows);
    rows = rows.map((row, index) => ({ ...row, [name]: values[index] }));
  }
  return build(rows, [...names]);
}

/**
 * The rows that have these values, or that pass a test, as a DataFrame numbered from 0.
 * @example where(runs, { group: "women", run: [1, 2] })
 */
export function where(table: Table, filter: Filter): Danfo.DataFrame {
  const rows = rowsOf(table, filter);
  return build(
    rows,
    rows.length ? columnsOf(rows) : Array.isArray(table) ? columnsOf(table) : table.columns,
  );
}
