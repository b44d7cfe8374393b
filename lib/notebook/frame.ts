// Between rows and danfojs, which takes over a second to load and so waits until it is used.
import type * as Danfo from "danfojs-node";
import { refuse } from "../common";
import type { Row } from "../figures/figure";

/** A DataFrame (danfojs declares more than one type of them), or a list of rows. */
export type Table = Pick<Danfo.DataFrame, "columns" | "values"> | object[];

let loaded: typeof Danfo | undefined;

function load(): typeof Danfo {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  loaded ??= require("danfojs-node") as typeof Danfo;
  loaded.tensorflow.env().set("PROD", true); // or TensorFlow prints a banner
  return loaded;
}

/** All of danfojs-node, so that a notebook need not install it too. */
export const danfo = new Proxy({} as typeof Danfo, { get: (_, name) => Reflect.get(load(), name) });

export const columnsOf = (rows: object[]): string[] => [...new Set(rows.flatMap(Object.keys))];

/** A DataFrame of these rows. danfojs alone would read their fields by position, not by name. */
export function frame(rows: object[]): Danfo.DataFrame {
  const columns = columnsOf(rows);
  return new danfo.DataFrame(
    rows.map((row) => columns.map((column) => (row as Row)[column] ?? NaN)),
    { columns },
  );
}

export const isTable = (value: unknown): value is Table =>
  Array.isArray(value) || Array.isArray((value as Danfo.DataFrame | undefined)?.columns);

export function rowsOf(table: Table): Row[] {
  if (Array.isArray(table)) return table as Row[];
  if (!isTable(table)) refuse("A table", String(table), "a DataFrame or a list of rows");
  return (table.values as unknown[]).map((cells) =>
    Object.fromEntries(
      table.columns.map((column, index) => [column, [cells].flat()[index] ?? NaN]),
    ),
  );
}
