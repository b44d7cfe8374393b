// danfojs' merge and concat.
import { InputError, refuse } from "../../../lib/basics/errors";
import { groupBy, range } from "../../../lib/basics/lists";
import { choose, listOf, only } from "./methods";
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
  const rows = table.$data.map((row) => {
    const own = places.map((place) => row[place]);
    return { keys: own, id: keyOf(own), rest: row.filter(isOther) };
  });
  const columns = table.$columns.filter(isOther);
  return { rows, columns, gaps: columns.map(() => NaN), byId: groupBy(rows, ({ id }) => id) };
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
  const rows = leading.rows.flatMap(({ keys: own, id, rest }) => {
    const matches = other.byId.get(id)?.map((row) => row.rest) ?? (keepsLone ? [other.gaps] : []);
    return matches.map((match) =>
      how === "right" ? [...own, ...match, ...rest] : [...own, ...rest, ...match],
    );
  });
  for (const { keys: own, id, rest } of how === "outer" ? right.rows : []) {
    if (!left.byId.has(id)) rows.push([...own, ...left.gaps, ...rest]);
  }
  return newFrame(rows, numbered([...keys, ...left.columns, ...right.columns], "_"));
}

/** Stacks tables by the names of their columns, or with axis 1 sets them side by side. */
export function concat(options: Value): Grid {
  const { dfList, axis } = only(options, "dfList", "axis");
  const tables: Grid[] = dfList;
  const names = tables.flatMap(({ $columns }) => $columns);
  if (axis === 1) {
    const length = Math.max(...tables.map(({ $data }) => $data.length));
    if (!tables.every(grid.hasLabels)) {
      return newFrame(grid.transpose(tables.flatMap(grid.columnsIn), length), numbered(names, ""));
    }
    const labels = [...new Set(tables.flatMap(({ $index }) => $index))];
    const columns = tables.flatMap((table) => {
      const places = new Map(table.$index.map((label, place) => [label, place]));
      return grid.columnsIn(table).map((values) => labels.map((own) => values[places.get(own)!]));
    });
    return newFrame(grid.transpose(columns), numbered(names, ""), labels);
  }
  if (tables.every(({ $isSeries }) => $isSeries))
    return grid.newSeries(tables.flatMap(({ $data }) => $data));
  const columns = [...new Set(names)];
  const rows = tables.flatMap((table) => {
    const own = grid.columnsIn(table);
    const places = columns.map((column) => table.$columns.indexOf(column));
    return range(table.$data.length).map((row) => places.map((place) => own[place]?.[row]));
  });
  return newFrame(rows, columns);
}
