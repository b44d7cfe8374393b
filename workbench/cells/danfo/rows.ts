// Which row is which. A row keeps its identity through every step, so that columns of the same
// rows pair by row, in whatever order they now stand.
import { range } from "../../../lib/basics/lists";
import { keyOf, type Value } from "./values";

/** A row of data has a number that no other has. A row that sums up a group has the group's keys. */
export type RowId = number | string;

/** Identities, or a function that works them out when they are first needed. */
type Ids = RowId[] | (() => RowId[]);

/** The field is private, so that tables of equal values stay equal to `assert`. */
class Identities {
  #ids: Ids;

  constructor(ids: Ids) {
    this.#ids = ids;
  }

  get list(): RowId[] {
    if (typeof this.#ids === "function") this.#ids = this.#ids();
    return this.#ids;
  }
}

export interface Rows {
  /** A value for each row in a Series, and a list for each row in a DataFrame. */
  $data: Value[];
  $rows?: Identities;
}

let issued = 0;

export const newIds = (count: number): RowId[] => range(count).map(() => issued++);

/** Gives the identities of groups from their keys. They are the same in every summary. */
export const groupIds =
  (columns: string[], groups: Value[][]): Ids =>
  () =>
    groups.map((keys) =>
      columns
        .map((column, at) => keyOf([column, keys[at]]))
        .sort()
        .join(),
    );

/** Says which rows a table holds, and gives it back. Without `ids` they are new rows. */
export function identify<Table extends Rows>(table: Table, ids?: Ids): Table {
  table.$rows = new Identities(ids ?? newIds(table.$data.length));
  return table;
}

export const idsOf = (table: Rows): RowId[] => (table.$rows ?? identify(table).$rows!).list;

/** Says whether a table holds rows of data in the order in which they were made. */
export const standsAsMade = (table: Rows): boolean =>
  idsOf(table).every((id, place, ids) => typeof id === "number" && !(id < +ids[place - 1]));

/** Gives the identities unless one comes twice: copies of a row are new rows. */
export const ifDistinct = (ids: RowId[]): RowId[] | undefined =>
  new Set(ids).size === ids.length ? ids : undefined;

/** Gives the identities of these tables' rows, one table below another. */
export function stackedIds(tables: Rows[]): Ids {
  const parts = tables.map(idsOf);
  return () => {
    const ids = parts.flat();
    return ifDistinct(ids) ?? newIds(ids.length);
  };
}

/** Gives the place of each of these rows among others, if all are there. */
export function placesAmong(ids: RowId[], others: RowId[]): number[] | undefined {
  let placeOf: Map<RowId, number> | undefined;
  const places: number[] = [];
  for (const id of ids) {
    // Most rows stand where they stood, or are numbered in order, and need no search.
    let place: number | undefined = places.length;
    if (others[place] !== id && typeof id === "number") place = id - Number(others[0]);
    if (others[place] !== id) {
      placeOf ??= others.reduce((map, other, at) => map.set(other, at), new Map<RowId, number>());
      place = placeOf.get(id);
    }
    if (place === undefined) return;
    places.push(place);
  }
  return places;
}

/** Gives the data of `other` in the order of the table's rows, if both hold the same rows. */
export function byRow(table: Rows, other: Rows): Value[] | undefined {
  const ours = idsOf(table);
  const theirs = idsOf(other);
  if (ours.length !== theirs.length) return;
  if (ours === theirs || ours.every((id, place) => id === theirs[place])) return other.$data;
  return placesAmong(ours, theirs)?.map((place) => other.$data[place]);
}
