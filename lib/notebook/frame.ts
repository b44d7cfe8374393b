// Between rows and danfojs, which takes over a second to load and so waits until it is used.
import type * as Danfo from "danfojs-node";
import { InputError, refuse } from "../common";
import type { Figure, Row } from "../figures/figure";

/** A DataFrame (danfojs declares more than one type of them), or a list of rows. */
export type Table = Pick<Danfo.DataFrame, "columns" | "values"> | object[];

let loaded: typeof Danfo | undefined;

function load(): typeof Danfo {
  if (loaded) return loaded;
  /* eslint-disable @typescript-eslint/no-require-imports */
  require("@tensorflow/tfjs").env().set("PROD", true); // or TensorFlow prints a banner
  loaded = require("danfojs-node") as typeof Danfo;
  return loaded;
}

/** All of danfojs-node, so that a notebook need not install it too. */
export const danfo = new Proxy({} as typeof Danfo, { get: (_, name) => Reflect.get(load(), name) });

export const columnsOf = (rows: object[]): string[] => {
  const columns = new Set<string>();
  for (const row of rows) for (const column of Object.keys(row)) columns.add(column);
  return [...columns];
};

/** A DataFrame of these rows. danfojs alone would read their fields by position, not by name. */
export function frame(table: object[]): Danfo.DataFrame {
  const rows = rowsOf(table);
  const columns = columnsOf(rows);
  return new danfo.DataFrame(
    rows.map((row) => columns.map((column) => row[column] ?? NaN)),
    { columns },
  );
}

export const isTable = (value: unknown): value is Table =>
  Array.isArray(value) || Array.isArray((value as Danfo.DataFrame | undefined)?.columns);

export const isFigure = (value: unknown): value is Figure => {
  const { data, layout, name } = (value ?? {}) as Figure;
  return (
    Array.isArray(data) &&
    data.every((trace) => trace instanceof Object) &&
    (layout ?? name) !== undefined
  );
};

/** An index that says more than the rows' order, or a column, becomes the first column. */
function rowsOfFrame({ columns, values, index = [], ndim }: Danfo.DataFrame): Row[] {
  const cells = (values as unknown[]).map((row) => (ndim === 1 ? [row] : row) as unknown[]);
  const repeats = (column: number): boolean =>
    index.every((label, row) => label === cells[row][column]);
  // A Series may be counts of the values 0, 1, 2..., which only look like row numbers.
  const plain =
    ndim !== 1 &&
    (index.every((label, row) => label === row) || columns.some((_, at) => repeats(at)));
  const names = ndim === 1 && columns[0] === "0" ? ["value"] : columns;
  let name = "index";
  while (columns.includes(name)) name += "_";
  return cells.map((row, at) => ({
    ...(!plain && { [name]: index[at] }),
    ...Object.fromEntries(names.map((column, place) => [column, row[place] ?? NaN])),
  }));
}

export function rowsOf(table: Table): Row[] {
  if (!isTable(table)) refuse("A table", String(table), "a DataFrame or a list of rows");
  if (!Array.isArray(table)) return rowsOfFrame(table as Danfo.DataFrame);
  return table.map((item) => {
    if (isFigure(item) || (isTable(item) && !Array.isArray(item))) {
      throw new InputError(
        "This is a list of figures or tables, not of rows. Take them one at a time: " +
          "for (const each of list) await save(each).",
      );
    }
    return (
      typeof item === "object" && item && !(item instanceof Date) ? item : { value: item }
    ) as Row;
  });
}
