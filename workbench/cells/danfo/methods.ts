// The methods of DataFrame and Series. Each takes its table first, and never changes it.
import seedrandom from "seedrandom";
import { checkWhole, InputError, refuse, unknownName } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import { FOR_ROWS } from "./advice";
import { byRow, identify, idsOf, ifDistinct, newIds, standsAsMade } from "./rows";
import * as grid from "./table";
import { type Grid, isGrid, mapValues, newSeries, take, withData, withLabels } from "./table";
import * as lists from "./values";
import { isGap, mapFields, OPERATORS, RUNNING, SUMMARIES, type Value } from "./values";

export type Methods<Self = Grid> = Record<string, (self: Self, ...given: Value[]) => Value>;

/** Gives the values of a Series or a list, or else a list of the one value. */
export function listOf(given: Value): Value[] {
  if (isGrid(given)) return given.$data;
  return Array.isArray(given) || ArrayBuffer.isView(given) ? Array.from(given as Value) : [given];
}

/** Gives the options, having refused any but these and `inplace`. */
export function only(options: Value = {}, ...names: string[]): Record<string, Value> {
  const valid = [...names, "inplace"];
  if (typeof options !== "object" || Array.isArray(options) || isGrid(options)) {
    const form = `written as in { ${valid[0]}: ... }`;
    refuse(
      "The options",
      isGrid(options) ? "a table" : options,
      `an object with some of ${valid.join(", ")}, ${form}`,
    );
  }
  for (const name in options) if (!valid.includes(name)) unknownName("option", name, valid);
  return options;
}

export const choose = <Choice>(what: string, name: string, from: Record<string, Choice>): Choice =>
  Object.hasOwn(from, name) ? from[name] : unknownName(what, name, Object.keys(from));

const placesIn = (table: Grid): number[] => range(table.$data.length);

/** Gives the places of the rows that pass. A gap does not pass. */
function passing(table: Grid, condition: Value): number[] {
  if (/string|function|boolean/.test(typeof condition))
    throw new InputError(`A condition is a column of true and false. Write ${FOR_ROWS}.`);
  const passes = grid.alongRows(table, condition, "the condition");
  const odd = lists.known(passes).find((value) => typeof value !== "boolean");
  if (odd !== undefined) refuse("A condition", odd, "true or false for each row");
  return placesIn(table).filter((place) => passes[place] === true);
}

function findPlace(length: number, given: Value): number {
  checkWhole("A position", Number(given), -length, length - 1);
  return (Number(given) + length) % length;
}

/** Finds a label, which danfojs also lets one write as "3" or in quotes. */
function findLabel(labels: Value[], given: Value, what = "label"): number {
  let place = labels.indexOf(given);
  if (place < 0) place = labels.map(String).indexOf(String(given).replace(/["'`]/g, ""));
  return place >= 0 ? place : unknownName(what, given, labels.slice(0, 50));
}

/** Gives the places that a list names. ["2:5"] is a slice, which stops before its end. */
function select(names: Value[], wanted: Value, what?: "label" | "column"): number[] {
  if (wanted === undefined) return range(names.length);
  const find = (name: Value): number =>
    what ? findLabel(names, name, what) : findPlace(names.length, name);
  const list = listOf(wanted);
  const ends = list.length === 1 && !names.includes(list[0]) ? String(list[0]).split(":") : [];
  if (ends.length !== 2) return list.map(find);
  const [start, end] = ends.map((text) => (!text ? undefined : what ? find(text) : Number(text)));
  if (Number.isNaN(start) || Number.isNaN(end)) refuse("A slice", list[0], 'like "2:5"');
  return range(names.length).slice(start, end);
}

function locate(table: Grid, given: Value, byName: boolean): Grid {
  const { rows, columns } = table.$isSeries ? { rows: given } : only(given, "rows", "columns");
  const isCondition = listOf(rows).some((value) => typeof value === "boolean");
  const places = isCondition
    ? passing(table, rows)
    : select(table.$index, rows, byName ? "label" : undefined);
  const taken = take(table, places);
  if (rows !== undefined && !isCondition) identify(taken, ifDistinct(idsOf(taken)));
  if (columns === undefined) return taken;
  const chosen = select(table.$columns, columns, byName ? "column" : undefined);
  return grid.takeColumns(
    taken,
    chosen.map((place) => table.$columns[place]),
  );
}

/** Gives a table with the values of some columns, or of all, changed. */
function changeColumns(table: Grid, columns: Value, change: Parameters<typeof mapValues>[1]): Grid {
  const chosen = listOf(columns ?? table.$columns);
  for (const column of chosen) grid.placeOf(table, column);
  return mapValues(table, (value, name) => (chosen.includes(name) ? change(value, name) : value));
}

function convert(table: Grid, columns: Value, dtype: string): Grid {
  const conversion = choose("type", dtype, lists.CONVERSIONS);
  return changeColumns(table, columns, (value) => (isGap(value) ? NaN : conversion(value)));
}

function checkOperand(other: Value): void {
  if (other === undefined || typeof other === "function") {
    refuse("The other value", typeof other, "a value, a list or a Series");
  }
}

const SHARED: Methods = {
  copy: (table) => withData(table, table.$data),
  loc: (table, given) => locate(table, given, true),
  iloc: (table, given) => locate(table, given, false),
  head: (table, count = 5) => take(table, placesIn(table).slice(0, count)),
  tail: (table, count = 5) => take(table, count === 0 ? [] : placesIn(table).slice(-count)),
  async sample(table, count = 5, options) {
    checkWhole("The size of a sample", count, 0, table.$data.length);
    const random = seedrandom(String(only(options, "seed").seed ?? 1));
    return take(table, lists.sortedPlaces(table.$data.map(() => random())).slice(0, count));
  },
  resetIndex(table) {
    // As in pandas, rows that were moved start afresh, and so pair by position.
    return standsAsMade(table) ? grid.relabel(table) : withLabels(table);
  },
  sortIndex: (table, options) =>
    take(table, lists.sortedPlaces(table.$index, only(options, "ascending").ascending)),
  isNa: (table) => mapValues(table, isGap),
  abs: (table) => mapValues(table, (value) => Math.abs(lists.toNumber(value))),
  round(table, places = 1) {
    checkWhole("The number of decimals", places, 0, 100);
    return mapValues(table, (value) => (Number.isFinite(value) ? +value.toFixed(places) : value));
  },
  fillNa(table, filling, options) {
    const { columns } = only(options, "columns");
    const names = listOf(columns ?? table.$columns);
    const isList = Array.isArray(filling);
    if (isList ? filling.length !== names.length : typeof (filling ?? {}) === "object") {
      refuse("What fills the gaps", filling, "one value, or a list with one for each of `columns`");
    }
    return changeColumns(table, columns, (value, name) => {
      if (!isGap(value)) return value;
      return isList ? filling[names.indexOf(name)] : filling;
    });
  },
  replace(table, old, replacement, options) {
    if (replacement === undefined || Array.isArray(old)) {
      throw new InputError("replace takes one old value and one new value. For more, use map.");
    }
    return changeColumns(table, only(options, "columns").columns, (value) =>
      value === old || (isGap(value) && isGap(old)) ? replacement : value,
    );
  },
  append(table, given, labels) {
    let added = listOf(given);
    if (isGrid(given) && !given.$isSeries) added = grid.takeColumns(given, table.$columns).$data;
    else if (!table.$isSeries) added = Array.isArray(given[0]) ? given : [added];
    const index = grid.hasLabels(table) || listOf(labels).some((own) => typeof own === "string");
    const all = index ? [...table.$index, ...listOf(labels)] : undefined;
    const isAlike = isGrid(given) && given.$isSeries === table.$isSeries;
    const ids = [...idsOf(table), ...(isAlike ? idsOf(given) : newIds(added.length))];
    return identify(withLabels(table, all, [...table.$data, ...added]), ifDistinct(ids));
  },
  plot() {
    throw new InputError("danfojs cannot draw here. Use plot(table, { name, title, x, y }).");
  },
};

const labelsFor = (table: Grid, labels: Value): Value[] =>
  (isGrid(labels) && byRow(table, labels)) || listOf(labels);

const placeOfBest = (series: Grid, best: Value): number =>
  isGap(best) ? NaN : series.$data.indexOf(best);

export const SERIES: Methods = {
  ...SHARED,
  ...mapFields(SUMMARIES, (summary) => (series: Grid) => summary(series.$data)),
  ...mapFields(RUNNING, (run) => (series: Grid) => withData(series, run(series.$data))),
  ...mapFields(OPERATORS, (operate) => (series: Grid, other: Value) => {
    checkOperand(other);
    if (!isGrid(other) && !Array.isArray(other)) return mapValues(series, (a) => operate(a, other));
    const others = grid.alongRows(series, other);
    return withData(
      series,
      series.$data.map((value, place) => operate(value, others[place])),
    );
  }),
  mode: (series) => lists.modes(series.$data),
  describe: (series) => newSeries(lists.describe(series.$data), "0", lists.DESCRIBED),
  argMin: (series) => placeOfBest(series, SUMMARIES.min(series.$data)),
  argMax: (series) => placeOfBest(series, SUMMARIES.max(series.$data)),
  argSort: (series, options) =>
    newSeries(lists.sortedPlaces(series.$data, only(options, "ascending").ascending)),
  sortValues: (series, options) => take(series, SERIES.argSort(series, options).$data),
  dropNa: (series) =>
    take(
      series,
      passing(
        series,
        series.$data.map((value) => !isGap(value)),
      ),
    ),
  dropDuplicates(series, options) {
    const end = choose("choice of keep", only(options, "keep").keep ?? "first", {
      first: 0,
      last: -1,
    });
    const kept = lists.placesOfEach(series.$data).map((places) => places.at(end)!);
    return take(
      series,
      kept.sort((a, b) => a - b),
    );
  },
  unique: (series) => withLabels(SERIES.dropDuplicates(series)),
  valueCounts(series) {
    const values = lists.known(series.$data);
    const groups = lists.placesOfEach(values);
    const labels = groups.map(([first]) => values[first]);
    const counts = newSeries(
      groups.map(({ length }) => length),
      "0",
      labels,
    );
    return lists.dtypeOf(labels) === "string" ? counts : SHARED.sortIndex(counts);
  },
  map(series, change) {
    if (typeof change === "function") {
      return withData(
        series,
        series.$data.map((value, place) => change(value, place)),
      );
    }
    if (isGrid(change)) return withData(series, grid.byLabel(change, series.$data));
    if (change instanceof Map) change = Object.fromEntries(change);
    return mapValues(series, (value) => (Object.hasOwn(change, value) ? change[value] : value));
  },
  apply: (series, change) => mapValues(series, (value) => change(value)),
  asType: (series, dtype) => convert(series, undefined, dtype),
  setIndex: (series, labels) => grid.relabel(series, labelsFor(series, labels)),
  iat: (series, place) => series.$data[findPlace(series.$data.length, place)],
  at: (series, label) => series.$data[findLabel(series.$index, label)],
};

/** Says whether an axis means each column. danfojs and pandas disagree on the default. */
function isByColumn(method: string, axis: Value): boolean {
  if (axis === 0 || axis === 1) return axis === 0;
  const given = (own: number): string => (method === "nUnique" ? `${own}` : `{ axis: ${own} }`);
  throw new InputError(
    `Say which way ${method} goes: ${method}(${given(0)}) for each column, or ` +
      `${method}(${given(1)}) for each row.`,
  );
}

/** Works on each column or row. Single results make a Series, and lists make a DataFrame. */
function along(table: Grid, byColumn: boolean, work: (values: Value[]) => Value): Grid {
  const lines = byColumn ? grid.columnsIn(table) : table.$data;
  const results = lines.map((values) => work([...values]));
  if (Array.isArray(results[0])) {
    const rows = byColumn ? grid.transpose(results) : results;
    const isSameRows = rows.length === table.$data.length;
    return isSameRows ? withData(table, rows) : grid.newFrame(rows, table.$columns);
  }
  return byColumn
    ? newSeries(results, "0", table.$columns)
    : grid.withRowsOf(table, newSeries(results));
}

/** Pairs each value with one of `other`. A list has one for each column, or with axis 0 each row. */
function combine(
  table: Grid,
  other: Value,
  options: Value,
  operate: (typeof OPERATORS)[string],
): Grid {
  checkOperand(other);
  const { axis = 1 } = only(options, "axis");
  const { length } = table.$columns;
  let partner: (row: number, column: number) => Value = () => other;
  if (isGrid(other) && !other.$isSeries) {
    for (const column of other.$columns) grid.placeOf(table, column);
    const rows = grid.alongRows(table, grid.takeColumns(other, table.$columns));
    partner = (row, column) => rows[row][column];
  } else if ((isGrid(other) || Array.isArray(other)) && axis === 0) {
    const values = grid.alongRows(table, other);
    partner = (row) => values[row];
  } else if (isGrid(other) || Array.isArray(other)) {
    const isNamed = isGrid(other) && grid.hasLabels(other);
    const values = isNamed ? grid.byLabel(other, table.$columns) : listOf(other);
    if (values.length !== length) {
      refuse("The number of values", values.length, `${length}, one a column, or use { axis: 0 }`);
    }
    partner = (_, column) => values[column];
  }
  const rows = table.$data.map((cells: Value[], row) =>
    cells.map((value, column) => operate(value, partner(row, column))),
  );
  return withData(table, rows);
}

/** Compares each value with the one some rows before it, or with another table's. */
const change =
  (operate: (typeof OPERATORS)[string]) =>
  (table: Grid, other: Value = 1, options?: Value): Grid => {
    if (typeof other !== "number") return combine(table, other, options, operate);
    return along(table, only(options, "axis").axis !== 0, (values) =>
      values.map((value, place) => operate(value, values[place - other])),
    );
  };

export const DATA_FRAME: Methods = {
  ...SHARED,
  ...mapFields(
    { ...SUMMARIES, ...RUNNING },
    (work, name) => (table: Grid, options: Value) =>
      along(table, isByColumn(name, only(options, "axis").axis), work),
  ),
  ...mapFields(
    OPERATORS,
    (operate) => (table: Grid, other: Value, options: Value) =>
      combine(table, other, options, operate),
  ),
  nUnique: (table, axis) => along(table, isByColumn("nUnique", axis), SUMMARIES.nUnique),
  diff: change(OPERATORS.sub),
  pctChange: change((now, before) => OPERATORS.div(now, before) - 1),
  apply: (table, work, options) => along(table, only(options, "axis").axis === 0, work),
  applyMap: (table, work) => mapValues(table, (value) => work(value)),
  describe(table) {
    const names = table.$columns.filter((_, at) => !/string|datetime/.test(table.$dtypes[at]));
    const columns = names.map((name) => lists.describe(grid.valuesIn(table, name)));
    return grid.newFrame(grid.transpose(columns, lists.DESCRIBED.length), names, lists.DESCRIBED);
  },
  column: grid.seriesOf,
  query: (table, condition) => take(table, passing(table, condition)),
  sortValues(table, columns, options) {
    const { ascending } = only(options, "ascending");
    // Ties keep their order, so sorting by the last column first sorts by them all.
    return listOf(columns).reduceRight(
      (sorted, name) => take(sorted, lists.sortedPlaces(grid.valuesIn(sorted, name), ascending)),
      table,
    );
  },
  dropNa(table, options) {
    const isWhole = (values: Value[]): boolean => !values.some(isGap);
    if (only(options, "axis").axis !== 0)
      return take(table, passing(table, table.$data.map(isWhole)));
    const kept = table.$columns.filter((name) => isWhole(grid.valuesIn(table, name)));
    return grid.takeColumns(table, kept);
  },
  addColumn(table, name, values, options) {
    const { atIndex } = only(options, "atIndex");
    const place = typeof atIndex === "string" ? grid.placeOf(table, atIndex) : atIndex;
    return grid.withColumn(table, name, values, place);
  },
  drop(table, options) {
    const { columns = [], index = [] } = only(options, "columns", "index");
    const rows = new Set(listOf(index).map((label) => findLabel(table.$index, label)));
    const dropped = listOf(columns).map((name) => grid.placeOf(table, name));
    return grid.takeColumns(
      take(
        table,
        placesIn(table).filter((place) => !rows.has(place)),
      ),
      table.$columns.filter((_, place) => !dropped.includes(place)),
    );
  },
  rename(table, names, options) {
    const isIndex = only(options, "axis").axis === 0;
    const old = isIndex ? table.$index : table.$columns;
    if (typeof names?.columns === "object")
      throw new InputError('rename takes the names themselves, as in rename({ old: "new" }).');
    for (const name in names) findLabel(old, name, isIndex ? "label" : "column");
    const renamed = old.map((name) => (Object.hasOwn(names, name) ? names[name] : name));
    return isIndex ? grid.relabel(table, renamed) : withData(table, table.$data, renamed);
  },
  setIndex(table, options) {
    const { index, column, drop } = only(options, "index", "column", "drop");
    const labelled = grid.relabel(
      table,
      index ? labelsFor(table, index) : grid.valuesIn(table, column),
    );
    return drop ? DATA_FRAME.drop(labelled, { columns: column }) : labelled;
  },
  asType: convert,
  transpose: (table) => grid.newFrame(grid.columnsIn(table), table.$index, table.$columns),
  iat: (table, row, column) => SERIES.iat(table, row)[findPlace(table.$columns.length, column)],
  at: (table, label, column) => SERIES.at(table, label)[grid.placeOf(table, column)],
};
