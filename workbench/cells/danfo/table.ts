// How a DataFrame or Series holds its rows, and the steps from which their methods are built.
import { InputError, refuse, unknownName } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import { blend } from "../origins/blend";
import { sameOrigin } from "../origins/carrier";
import { byRow, identify, idsOf, type Rows } from "./rows";
import { dtypeOf, toText, type Value } from "./values";

/** The inside of a DataFrame or Series. Only `$rows` and the names after `$isSeries` are ours. */
export interface Grid extends Rows {
  $dataIncolumnFormat: Value[];
  $index: Value[];
  $columns: string[];
  $dtypes: string[];
  $isSeries: boolean;
  /** Says that the index holds labels, even if they are 0, 1, 2... */
  $labelled?: boolean;
  /** Says that a Series was read from a frame, which would not see a change to it. */
  $isColumn?: boolean;
}

/** danfojs' classes, which are set when it is loaded. */
export const classes = {} as Record<"DataFrame" | "Series", new (data: Value) => Grid>;

export const isGrid = (value: unknown): value is Grid =>
  typeof value === "object" && value !== null && "$isSeries" in value;

/** Tells a true index from row numbers. */
export const hasLabels = (table: Grid): boolean =>
  table.$labelled || table.$index.some((label, place) => label !== place);

export function placeOf(table: Grid, column: string): number {
  const place = table.$columns.indexOf(column);
  if (place < 0 && typeof column === "object")
    refuse(
      "A column",
      isGrid(column) ? "a table" : column,
      `given by its name alone, as in "${table.$columns[0]}"`,
    );
  return place >= 0 ? place : unknownName("column", column, table.$columns);
}

export function valuesIn(table: Grid, column: string): Value[] {
  const place = placeOf(table, column);
  return table.$isSeries ? table.$data : table.$data.map((row) => row[place]);
}

export const columnsIn = (table: Grid): Value[][] =>
  table.$columns.map((column) => valuesIn(table, column));

export const transpose = (lists: Value[][], length = lists[0]?.length ?? 0): Value[][] =>
  range(length).map((place) => lists.map((list) => list[place]));

function checkDistinct(what: string, names: Value[]): void {
  if (new Set(names).size === names.length) return;
  const repeated = names.find((name, place) => names.indexOf(name) !== place);
  throw new InputError(`${what} must all differ, but "${repeated}" comes more than once.`);
}

/** Fills a table with a copy of the data, so that no two tables share a row. */
export function fill(table: Grid, data: Value[], columns: string[], index?: Value[]): Grid {
  checkDistinct("The names of columns", columns);
  if (index) checkDistinct("The labels of an index", index);
  if (index && index.length !== data.length) {
    refuse("The length of the index", index.length, `the table's ${data.length} rows`);
  }
  table.$data = Array.from(data, (row) => {
    if (table.$isSeries) return row ?? NaN;
    const cells = Array.isArray(row) ? row : [row];
    if (cells.length !== columns.length) refuse("A row", cells, `${columns.length} values long`);
    return cells.map((value) => value ?? NaN);
  });
  table.$columns = columns.map(toText);
  table.$index = index ? [...index] : range(data.length);
  const lists = table.$isSeries ? [table.$data] : transpose(table.$data, columns.length);
  table.$dataIncolumnFormat = table.$isSeries ? table.$data : lists;
  table.$dtypes = lists.map(dtypeOf);
  return table;
}

/** Gives a DataFrame of these lists, one for each row. */
export function newFrame(rows: Value[][], columns: string[], labels?: Value[]): Grid {
  const table = fill(new classes.DataFrame([]), rows, columns, labels);
  table.$labelled = labels !== undefined;
  exposeColumns(table);
  return table;
}

export function newSeries(values: Value[], name = "0", labels?: Value[]): Grid {
  const series = fill(new classes.Series([]), values, [name], labels);
  series.$labelled = labels !== undefined;
  return series;
}

/** Gives the new table, marked as holding the same rows as the old one, with the same index. */
export function withRowsOf(old: Grid, table: Grid): Grid {
  table.$index = [...old.$index];
  table.$labelled = old.$labelled;
  return identify(table, idsOf(old));
}

/** Gives a table of the same kind and the same rows, with other values. */
export const withData = (table: Grid, data: Value[], columns = table.$columns): Grid =>
  withRowsOf(table, table.$isSeries ? newSeries(data, columns[0]) : newFrame(data, columns));

/** Gives a table of the same kind, whose rows are new. */
export const withLabels = (table: Grid, labels?: Value[], data = table.$data): Grid =>
  table.$isSeries
    ? newSeries(data, table.$columns[0], labels)
    : newFrame(data, table.$columns, labels);

/** Gives the same rows with other labels, or with none. */
export const relabel = (table: Grid, labels?: Value[]): Grid =>
  identify(withLabels(table, labels), idsOf(table));

export const mapValues = (table: Grid, change: (value: Value, column: string) => Value): Grid =>
  withData(
    table,
    table.$data.map((row) =>
      table.$isSeries
        ? change(row, table.$columns[0])
        : table.$columns.map((column, place) => change(row[place], column)),
    ),
  );

/** Gives the rows at these places. They keep their labels, or else are numbered from 0. */
export function take(table: Grid, places: number[]): Grid {
  const from = (list: Value[]): Value[] => places.map((place) => list[place]);
  const labels = hasLabels(table) ? from(table.$index) : undefined;
  return identify(withLabels(table, labels, from(table.$data)), from(idsOf(table)));
}

export function takeColumns(table: Grid, columns: string[]): Grid {
  const places = columns.map((column) => placeOf(table, column));
  const rows = table.$data.map((row) => places.map((place) => row[place]));
  return withData(table, rows, columns);
}

export const seriesOf = (table: Grid, column: string): Grid =>
  sameOrigin(
    Object.assign(withRowsOf(table, newSeries(valuesIn(table, column), column)), {
      $isColumn: true,
    }),
    table,
  );

/** Gives the data of `other` in the order of these labels, all of which it must have. */
export function byLabel(other: Grid, labels: Value[]): Value[] {
  const found = new Map(other.$index.map((label, place) => [label, other.$data[place]]));
  return labels.map((label) => found.get(label) ?? unknownName("label", label, other.$index));
}

/**
 * Gives an item of `other` for each row of the table: by label if both have labels, by row if both
 * hold the same rows, and otherwise by position.
 */
export function alongRows(table: Grid, other: Value, what = "the values"): Value[] {
  const values = isGrid(other) ? other.$data : other;
  const { length } = table.$data;
  if (!Array.isArray(values)) refuse(`The kind of ${what}`, typeof other, "a Series or a list");
  if (values.length !== length) {
    refuse(`The length of ${what}`, values.length, `the table's ${length} rows`);
  }
  if (!isGrid(other)) return values;
  if (hasLabels(table) && hasLabels(other)) return byLabel(other, table.$index);
  return byRow(table, other) ?? values;
}

/** Gives the table with a column replaced, or else added at a place. */
export function withColumn(table: Grid, name: string, given: Value, at?: number): Grid {
  const values = alongRows(table, given, name);
  const old = table.$columns.indexOf(name);
  const place = old >= 0 ? old : (at ?? table.$columns.length);
  const put = (list: Value[], value: Value): Value[] => [
    ...list.slice(0, place),
    value,
    ...list.slice(old >= 0 ? place + 1 : place),
  ];
  const rows = table.$data.map((row, index) => put(row, values[index]));
  return withData(table, rows, put(table.$columns, name));
}

/** A column with one of these names must not hide what danfojs keeps under it. */
const RESERVED = /^(index|columns|values|shape|dtypes|config|ndim|column|constructor|\$.*)$/;

/** Lets `table.name` read and replace each column. */
export function exposeColumns(table: Grid): void {
  for (const name of table.$columns.filter((column) => !RESERVED.test(column))) {
    Object.defineProperty(table, name, {
      configurable: true,
      get: () => seriesOf(table, name),
      set: (values) => assignColumn(table, name, values),
    });
  }
}

/** Does `table.name = values`. */
export function assignColumn(table: Grid, name: string, values: Value): void {
  if (RESERVED.test(name)) {
    throw new InputError(
      `A frame's ${name} cannot be set. Use rename or setIndex, or addColumn("${name}", values).`,
    );
  }
  become(table, withColumn(table, name, values));
  blend(table, [values]);
}

function checkChangeable({ $isColumn, $columns: [name] }: Grid): void {
  if (!$isColumn) return;
  throw new InputError(
    `The column "${name}" is a copy, so a change in place would not reach its frame. Leave out ` +
      `inplace, and keep the result: table[${JSON.stringify(name)}] = result.`,
  );
}

/** Changes a table in place into another. */
export function become(table: Grid, other: Grid): void {
  checkChangeable(table);
  for (const name of table.$columns) if (!RESERVED.test(name)) Reflect.deleteProperty(table, name);
  identify(Object.assign(table, { $labelled: undefined }, other), idsOf(other));
  if (!table.$isSeries) exposeColumns(table);
}

/** Gives a table as plain objects. A true index comes first, unless a column repeats it. */
export function rowsIn(table: Grid): Record<string, Value>[] {
  const { $columns, $data, $index, $isSeries } = table;
  const cells = $isSeries ? $data.map((value) => [value]) : $data;
  const repeatsIndex = (_: string, column: number): boolean =>
    $index.every((label, row) => label === cells[row][column]);
  const showsIndex = hasLabels(table) && ($isSeries || !$columns.some(repeatsIndex));
  const names = $isSeries && $columns[0] === "0" ? ["value"] : $columns;
  let label = "index";
  while ($columns.includes(label)) label += "_";
  return cells.map((own, at) => {
    const row: Record<string, Value> = showsIndex ? { [label]: $index[at] } : {};
    names.forEach((name, place) => (row[name] = own[place] ?? NaN));
    return row;
  });
}

/** Gives a table with a true index as a frame of what `rowsIn` shows, for writing to a file. */
export function withIndexShown(table: Grid): Grid {
  if (!hasLabels(table) || table.$data.length === 0) return table;
  const rows = rowsIn(table);
  // An object lists names such as "2019" first, so the frame's own order is restored.
  const own = table.$columns.filter((name) => name in rows[0]);
  const columns = [...Object.keys(rows[0]).filter((name) => !own.includes(name)), ...own];
  return newFrame(
    rows.map((row) => columns.map((name) => row[name])),
    columns,
  );
}
