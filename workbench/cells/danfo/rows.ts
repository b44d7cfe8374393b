// Which row is which. A row keeps its identity through every step, so that columns of the same
// rows pair by row, in whatever order they now stand.
import { range } from "../../../lib/basics/lists";
import { keyOf, type Value } from "./values";

/** A row of data has a number that no other has. A row that sums up a group has the group's keys. */
export type RowId = number | string;

type Rows = { $data: unknown[] };

const known = new WeakMap<Rows, RowId[]>();
let issued = 0;

export const newIds = (count: number): RowId[] => range(count).map(() => issued++);

/** Gives the identity of a group, which is the same in every summary by these columns. */
export const groupId = (columns: string[], keys: Value[]): RowId =>
  columns
    .map((column, place) => keyOf([column, keys[place]]))
    .sort()
    .join();

/** Says which rows a table holds, and gives it back. Without `ids` they are new rows. */
export function identify<Table extends Rows>(table: Table, ids?: RowId[]): Table {
  known.set(table, ids ?? newIds(table.$data.length));
  return table;
}

export const idsOf = (table: Rows): RowId[] => known.get(table) ?? known.get(identify(table))!;

/** Says whether a table holds rows of data in the order in which they were made. */
export const standsAsMade = (table: Rows): boolean =>
  idsOf(table).every((id, place, ids) => typeof id === "number" && !(id < +ids[place - 1]));

/** Gives the identities unless one comes twice: copies of a row are new rows. */
export const ifDistinct = (ids: RowId[]): RowId[] | undefined =>
  new Set(ids).size === ids.length ? ids : undefined;

/** Gives the identities of these tables' rows, one table below another. */
export const stackedIds = (tables: Rows[]): RowId[] | undefined =>
  ifDistinct(tables.flatMap(idsOf));

/** Gives the data of `other` in the order of the table's rows, if both hold the same rows. */
export function byRow(table: Rows, other: Rows): Value[] | undefined {
  const ours = idsOf(table);
  const theirs = idsOf(other);
  if (ours.length !== theirs.length) return;
  if (ours === theirs || ours.every((id, place) => id === theirs[place])) return other.$data;
  const places = new Map<RowId, number>();
  theirs.forEach((id, place) => places.set(id, place));
  if (ours.every((id) => places.has(id))) return ours.map((id) => other.$data[places.get(id)!]);
}
