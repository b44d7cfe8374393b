// Grouping a DataFrame's rows, and what is made of the groups.
import { refuse, unknownName } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import { concat } from "./combine";
import { choose, listOf, type Methods } from "./methods";
import { groupIds, identify, idsOf } from "./rows";
import { type Grid, isGrid, newFrame, placeOf, take, takeColumns, valuesIn } from "./table";
import * as lists from "./values";
import { keyOf, mapFields, RUNNING, SUMMARIES, type Value } from "./values";

/** The inside of what `groupby` gives. */
export interface Groups {
  table: Grid;
  keys: string[];
  /** The columns that `col` chose. */
  chosen?: string[];
  /** The places of each group's rows. */
  members: number[][];
}

/** Splits rows by a column: numbers rise, text is in the order of first coming, and gaps go last. */
function split(places: number[], column: Value[]): number[][] {
  const parts = lists
    .placesOfEach(places.map((place) => column[place]))
    .map((part) => part.map((at) => places[at]));
  const ranks = parts.map(([first]) => (typeof column[first] === "string" ? "" : column[first]));
  return lists.sortedPlaces(ranks).map((at) => parts[at]);
}

export function groupsOf(table: Grid, given: Value): Groups {
  const keys = listOf(given);
  let members = [range(table.$data.length)];
  for (const column of keys.map((key) => valuesIn(table, key))) {
    members = members.flatMap((places) => split(places, column));
  }
  return { table, keys, members, chosen: undefined };
}

const keysOf = ({ table, keys }: Groups, [first]: number[]): Value[] =>
  keys.map((key) => table.$data[first][placeOf(table, key)]);

const idsFor = (groups: Groups) =>
  groupIds(
    groups.keys,
    groups.members.map((places) => keysOf(groups, places)),
  );

const chosenIn = ({ table, keys, chosen }: Groups): string[] =>
  chosen ?? table.$columns.filter((column) => !keys.includes(column));

const rowsAt = ({ table, chosen }: Groups, places: number[]): Grid =>
  takeColumns(take(table, places), chosen ?? table.$columns);

const OPERATIONS: Record<string, (values: Value[]) => Value> = {
  ...SUMMARIES,
  ...Object.fromEntries(Object.entries(RUNNING).map(([name, run]) => [name.toLowerCase(), run])),
};

/** Gives a row for each group, or the table's own rows if an operation is a running one. */
function aggregate(groups: Groups, wanted: Record<string, string | string[]>): Grid {
  if (typeof wanted !== "object" || Array.isArray(wanted))
    refuse("What agg takes", wanted, 'operations by column, as in { age: ["mean", "max"] }');
  const columns = Object.entries(wanted).flatMap(([column, names]) =>
    listOf(names).map((name) => ({
      name: `${column}_${name}`,
      values: valuesIn(groups.table, column),
      operate: choose("operation", name, OPERATIONS),
    })),
  );
  const isRunning = columns.some(({ operate }) => Object.values(RUNNING).includes(operate));
  const rows: Value[][] = [];
  groups.members.forEach((places, group) => {
    const keys = keysOf(groups, places);
    const results = columns.map(({ values, operate }) => operate(places.map((at) => values[at])));
    (isRunning ? places : [group]).forEach((place, at) => {
      rows[place] = [...keys, ...results.map((own) => (Array.isArray(own) ? own[at] : own))];
    });
  });
  const result = newFrame(rows, [...groups.keys, ...columns.map(({ name }) => name)]);
  return identify(result, isRunning ? idsOf(groups.table) : groupIds(groups.keys, rows));
}

/** Gives what was made of a group as a frame. A value, a list or a summary is one row. */
function asFrame(result: Value, holdsRows: boolean): Grid {
  if (isGrid(result) && !result.$isSeries) return result;
  if (holdsRows) return concat({ dfList: [result], axis: 1 });
  const row = listOf(result);
  return newFrame([row], row.length > 1 ? (result.$index ?? range(row.length)) : ["applyOps"]);
}

/** Stacks what `work` makes of each group's rows, after the group's keys. */
function apply(groups: Groups, work: (rows: Grid) => Value): Grid {
  const keys = groups.keys.map((key) => (groups.chosen ? key : `${key}_Group`));
  const own = new Set(idsOf(groups.table));
  const holdsRows = (result: Value): boolean =>
    isGrid(result) && idsOf(result).every((id) => own.has(id));
  const parts = groups.members.map((places) => {
    const result = work(rowsAt(groups, places));
    const made = asFrame(result, holdsRows(result));
    const isNew = (_: Value, at: number): boolean => !keys.includes(made.$columns[at]);
    const part = newFrame(
      made.$data.map((row) => [...keysOf(groups, places), ...row.filter(isNew)]),
      [...keys, ...made.$columns.filter(isNew)],
    );
    return identify(part, idsOf(made));
  });
  if (parts.length === 0) return newFrame([], keys);
  const stacked = concat({ dfList: parts, axis: 0 });
  const isSummary = parts.every((part) => part.$data.length === 1 && !holdsRows(part));
  return isSummary ? identify(stacked, idsFor(groups)) : stacked;
}

/** Gives the row at one end of each group, to stand for the group. */
function endsOf(groups: Groups, end: 0 | -1): Grid {
  const members = groups.members.map((places) => [places.at(end)!]);
  const ends = apply({ ...groups, members }, (rows) => rows);
  return identify(ends, idsFor(groups));
}

/** Gives each group's keys and its number of rows. */
function sizesOf(groups: Groups, name: string): Grid {
  const rows = groups.members.map((places) => [...keysOf(groups, places), places.length]);
  return identify(newFrame(rows, [...groups.keys, name]), idsFor(groups));
}

export const GROUPS: Methods<Groups> = {
  ...mapFields({ ...SUMMARIES, ...RUNNING }, (_, name) => (groups: Groups) => {
    const operation = name in RUNNING ? name.toLowerCase() : name;
    return aggregate(groups, Object.fromEntries(chosenIn(groups).map((own) => [own, operation])));
  }),
  agg: aggregate,
  apply,
  col(groups, columns) {
    const chosen = listOf(columns ?? chosenIn(groups));
    for (const column of chosen) placeOf(groups.table, column);
    return Object.assign(Object.create(Object.getPrototypeOf(groups)), groups, { chosen });
  },
  getGroup(groups, given) {
    const all = groups.members.map((places) => keysOf(groups, places));
    const found = all.map(keyOf).indexOf(keyOf(listOf(given)));
    if (found < 0) unknownName("group", String(given), all.map(String));
    const columns = new Set([...groups.keys, ...chosenIn(groups)]);
    return takeColumns(take(groups.table, groups.members[found]), [...columns]);
  },
  first: (groups) => endsOf(groups, 0),
  last: (groups) => endsOf(groups, -1),
  size: (groups) => sizesOf(groups, groups.keys.includes("rows") ? "rows_" : "rows"),
};
