// danfojs' merge and concat.
import { InputError, refuse } from "../../../lib/basics/errors";
import { groupBy, range } from "../../../lib/basics/lists";
import { choose, listOf, only } from "./methods";
import { byRow, identify, idsOf, ifDistinct, type RowId, stackedIds } from "./rows";
import * as grid from "./table";
import { type Grid, isGrid, newFrame, placeOf } from "./table";
import { keyOf, known, type Value } from "./values";

/** Gives the names, with a number after each that came before. */
function numbered(names: string[], separator: string): string[] {
  const used = new Set<string>();
  for (const name of names) {
    let own = name;
    for (let count = 1; used.has(own); count++) own = `${name}${separator}${count}`;
    used.add(own);
  }
  return [...used];
}

/** Gives each row of a table as its keys and its other values. */
function sideOf(table: Grid, keys: string[]) {
  if (!isGrid(table)) refuse("Each side of a merge", typeof table, "a DataFrame: use frame(rows)");
  const places = keys.map((key) => placeOf(table, key));
  const isOther = (_: Value, place: number): boolean => !places.includes(place);
  const ids = idsOf(table);
  const rows = table.$data.map((row, at) => {
    const own = places.map((place) => row[place]);
    return { id: ids[at], keys: own, key: keyOf(own), rest: row.filter(isOther) };
  });
  const columns = table.$columns.filter(isOther);
  return { rows, columns, gaps: columns.map(() => NaN), byKey: groupBy(rows, ({ key }) => key) };
}

/** Joins two frames on their keys. Rows are in the left's order, or in a right join the right's. */
export function merge(options: Value): Grid {
  const given = only(options, "left", "right", "on", "how");
  const { how = "inner" } = given;
  const keepsLone = choose("join", how, { inner: false, left: true, right: true, outer: true });
  const keys = listOf(given.on);
  const left = sideOf(given.left, keys);
  const right = sideOf(given.right, keys);
  for (const key of keys) {
    const [first, second] = [given.left, given.right].map(
      (own) => known(grid.valuesIn(own, key))[0],
    );
    if (first !== undefined && second !== undefined && typeof first !== typeof second) {
      throw new InputError(
        `"${key}" holds a ${typeof first} on the left and a ${typeof second} on the right, ` +
          "which never match. Convert one with asType.",
      );
    }
  }
  const leading = how === "right" ? right : left;
  const other = how === "right" ? left : right;
  const rows: Value[][] = [];
  const leadingIds: RowId[] = [];
  const otherIds: RowId[] = [];
  function add(row: Value[], leadingId: RowId, otherId: RowId): void {
    rows.push(row);
    leadingIds.push(leadingId);
    otherIds.push(otherId);
  }
  for (const { id, keys: own, key, rest } of leading.rows) {
    for (const match of other.byKey.get(key) ?? (keepsLone ? [{ id, rest: other.gaps }] : [])) {
      const [first, second] = how === "right" ? [match.rest, rest] : [rest, match.rest];
      add([...own, ...first, ...second], id, match.id);
    }
  }
  for (const { id, keys: own, key, rest } of how === "outer" ? right.rows : []) {
    if (!left.byKey.has(key)) add([...own, ...left.gaps, ...rest], id, id);
  }
  const merged = newFrame(rows, numbered([...keys, ...left.columns, ...right.columns], "_"));
  // These are still the rows of a side, as long as the join has repeated none of them.
  return identify(merged, ifDistinct(leadingIds) ?? ifDistinct(otherIds));
}

/** Gives a table's columns, in the order of the first of `tables` that holds the same rows. */
function columnsAlong(tables: Grid[], table: Grid): Value[][] {
  let $data: Value[] | undefined;
  for (const first of tables) $data ??= byRow(first, table);
  return grid.columnsIn({ ...table, $data: $data! });
}

function sideBySide(tables: Grid[], names: string[]): Grid {
  if (!tables.every(grid.hasLabels)) {
    const length = Math.max(...tables.map(({ $data }) => $data.length));
    const columns = tables.flatMap((table) => columnsAlong(tables, table));
    const longest = tables.find(({ $data }) => $data.length === length)!;
    return identify(newFrame(grid.transpose(columns, length), names), idsOf(longest));
  }
  const labels = [...new Set(tables.flatMap(({ $index }) => $index))];
  const columns = tables.flatMap((table) => {
    const places = new Map(table.$index.map((label, place) => [label, place]));
    return grid.columnsIn(table).map((values) => labels.map((own) => values[places.get(own)!]));
  });
  const joined = newFrame(grid.transpose(columns), names, labels);
  return labels.length === tables[0]?.$data.length ? identify(joined, idsOf(tables[0])) : joined;
}

/** Stacks tables by the names of their columns, or with axis 1 sets them side by side. */
export function concat(options: Value): Grid {
  const { dfList, axis } = only(options, "dfList", "axis");
  const tables: Grid[] = dfList;
  const names = tables.flatMap(({ $columns }) => $columns);
  if (axis === 1) return sideBySide(tables, numbered(names, ""));
  if (tables.every(({ $isSeries }) => $isSeries))
    return identify(grid.newSeries(tables.flatMap(({ $data }) => $data)), stackedIds(tables));
  const columns = [...new Set(names)];
  const rows = tables.flatMap((table) => {
    const own = grid.columnsIn(table);
    const places = columns.map((column) => table.$columns.indexOf(column));
    return range(table.$data.length).map((row) => places.map((place) => own[place]?.[row]));
  });
  return identify(newFrame(rows, columns), stackedIds(tables));
}
