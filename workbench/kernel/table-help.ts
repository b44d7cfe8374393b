// What the members of frames, columns and groups do. danfojs' own comments describe them as they
// were before our corrections in cells/danfo, so those are never shown.

export type TableKind = "frame" | "column" | "groups";

/** Members that share their help: their names, their brackets if they are methods, and the help. */
type Entry = [names: string, brackets: string, help: string];

const SUMMARIES = Object.entries({
  count: "the number of values",
  sum: "the sum",
  mean: "the mean",
  median: "the median",
  min: "the least value",
  max: "the greatest value",
  var: "the sample variance (over n - 1)",
  std: "the sample standard deviation (over n - 1)",
  nUnique: "the number of distinct values",
  mode: "the first of the commonest values",
  cumSum: "the running sum",
  cumProd: "the running product",
  cumMin: "the running minimum",
  cumMax: "the running maximum",
});

const summaries = (brackets: string, of: string): Entry[] =>
  SUMMARIES.map(([name, what]) => [name, brackets, `Gives ${what}${of}`]);

const OPERATORS = Object.entries({
  add: "Adds `other` to each value.",
  sub: "Subtracts `other` from each value.",
  mul: "Multiplies each value by `other`.",
  div: "Divides each value by `other`.",
  divNoNan: "Divides each value by `other`, and gives 0 where that is 0.",
  pow: "Raises each value to the power `other`.",
  mod: "Gives each remainder after division by `other`, with the sign of `other`.",
  minimum: "Gives the lesser of each value and `other`.",
  maximum: "Gives the greater of each value and `other`.",
  eq: "Says whether each value equals `other`. A gap gives false.",
  ne: "Says whether each value differs from `other`. A gap gives true.",
  lt: "Says whether each value is less than `other`. A gap gives false.",
  le: "Says whether each value is at most `other`. A gap gives false.",
  gt: "Says whether each value is greater than `other`. A gap gives false.",
  ge: "Says whether each value is at least `other`. A gap gives false.",
  and: "Says whether each value and `other` are both true.",
  or: "Says whether each value or `other` is true.",
});

const operators = (brackets: string, other: string): Entry[] =>
  OPERATORS.map(([name, help]) => [name, brackets, `${help} \`other\` is ${other}.`]);

const SHARED: Entry[] = [
  ["values", "", "The values as a list: for a frame, a list for each row."],
  ["index", "", "The rows' labels, or else their numbers from 0."],
  ["length", "", "The number of rows."],
  ["shape", "", "The numbers of rows and of columns."],
  ["copy", "()", "Gives a copy."],
  ["print", "()", "Prints it as text."],
  ["head", "(count = 5)", "Gives the first rows."],
  ["tail", "(count = 5)", "Gives the last rows."],
  ["sample", "(count = 5, { seed = 1 })", "Draws rows at random, none of them twice. Await it."],
  ["resetIndex", "()", "Drops the labels, and numbers the rows from 0."],
  ["sortIndex", "({ ascending = true })", "Sorts the rows by their labels."],
  ["isNa", "()", "Says whether each value is a gap."],
  ["abs", "()", "Gives each value without its sign."],
  ["round", "(decimals = 1)", "Rounds each number."],
  ["append", "(rows, labels?)", "Gives a copy with more rows at its end."],
  ["describe", "()", "Gives the count, mean, std, min, median, max and variance of the numbers."],
  ["getDummies", "(options?)", "Gives a column of 0 and 1 for each category."],
];

const SLICE = 'A slice such as ["2:5"] stops before its end.';

const COLUMN: Entry[] = [
  ...SHARED,
  ...summaries("()", ". Gaps are skipped."),
  ...operators("(other)", "one value, a list or a column"),
  ["mode", "()", "Gives a list of all the commonest values. Gaps are skipped."],
  ["dtype", "", "The type of the values."],
  ["str", "", "The methods for text."],
  ["dt", "", "The parts of dates, in UTC."],
  ["loc", "(rows)", `Gives rows by a list of labels, or by a condition. ${SLICE}`],
  ["iloc", "(rows)", `Gives rows by a list of positions, or by a condition. ${SLICE}`],
  ["at", "(label)", "Gives the value with this label."],
  ["iat", "(position)", "Gives one value. The first is at 0, and the last at -1."],
  ["argMin", "()", "Gives the first position of the least value."],
  ["argMax", "()", "Gives the first position of the greatest value."],
  ["argSort", "({ ascending = true })", "Gives the positions that sort the values."],
  ["sortValues", "({ ascending = true })", "Sorts the values, text whatever its case, gaps last."],
  ["fillNa", "(value)", "Gives a copy with this value in each gap."],
  ["replace", "(old, new)", "Gives a copy with one value replaced. For more, use map."],
  ["dropNa", "()", "Leaves out the gaps."],
  ["dropDuplicates", '({ keep = "first" })', 'Keeps the "first" or "last" of equal values.'],
  ["unique", "()", "Gives the distinct values, in the order in which they first come."],
  ["valueCounts", "()", "Counts each value, which becomes a label. Gaps are skipped."],
  ["map", "(change)", "Changes values by a function, or by an object of old and new values."],
  ["apply", "(change)", "Gives what a function makes of each value."],
  [
    "asType",
    "(type)",
    'Converts to "float32" (numbers of 64 bits), "int32", "string" or "boolean".',
  ],
  ["setIndex", "(labels)", "Labels the rows, from a list or a column."],
];

const FRAME: Entry[] = [
  ...SHARED,
  ...summaries(
    "({ axis })",
    " of each column with { axis: 0 }, or of each row with { axis: 1 }. " +
      "The axis is required. Gaps are skipped.",
  ),
  ...operators(
    "(other, { axis = 1 })",
    "one value, a frame, or a list with a value for each column (with { axis: 0 }, for each row)",
  ),
  ["nUnique", "(axis)", "Counts the distinct values of each column with 0, or of each row with 1."],
  ["columns", "", "The names of the columns."],
  ["dtypes ctypes", "", "The type of each column."],
  ["column", "(name)", "Gives a copy of one column."],
  ["selectDtypes", "(types)", "Gives the columns whose types are in this list."],
  ["loc", "({ rows, columns })", `Selects by lists of labels and names, or a condition. ${SLICE}`],
  ["iloc", "({ rows, columns })", `Selects by lists of positions, or a condition. ${SLICE}`],
  ["at", "(label, column)", "Gives one value, by its row's label and its column's name."],
  ["iat", "(row, column)", "Gives one value, by positions that count from 0."],
  ["query", "(condition)", "Gives the rows that pass, as in people.query(people.heard.gt(3))."],
  [
    "groupby",
    "(columns)",
    'Groups the rows, as in people.groupby(["group"]).col(["heard"]).mean().',
  ],
  [
    "sortValues",
    "(columns, { ascending = true })",
    "Sorts the rows by a column or a list of them.",
  ],
  ["fillNa", "(value, { columns })", "Fills the gaps in these columns, or by default in all."],
  [
    "replace",
    "(old, new, { columns })",
    "Replaces one value in these columns, or by default in all.",
  ],
  ["dropNa", "({ axis = 1 })", "Leaves out each row with a gap, or with { axis: 0 } each column."],
  ["diff", "(rows = 1)", "Subtracts from each value the one this many rows above it."],
  ["pctChange", "(rows = 1)", "Gives the change from this many rows above, as a fraction."],
  [
    "apply",
    "(work, { axis = 1 })",
    "Calls `work` with each row's values, or with { axis: 0 } each column's.",
  ],
  ["applyMap", "(change)", "Gives what a function makes of each value."],
  [
    "addColumn",
    "(name, values, { atIndex })",
    "Gives a copy with a column replaced, or added: by default last.",
  ],
  ["drop", "({ columns, index })", "Leaves out these columns, and the rows with these labels."],
  ["rename", "({ old: new }, { axis = 1 })", "Renames columns, or with { axis: 0 } labels."],
  [
    "setIndex",
    "({ column, index, drop = false })",
    "Labels the rows by a `column`, or a list as `index`.",
  ],
  [
    "asType",
    "(column, type)",
    'Converts to "float32" (numbers of 64 bits), "int32", "string" or "boolean".',
  ],
  ["transpose", "()", "Swaps rows and columns."],
  ["T", "", "The frame with rows and columns swapped."],
];

const GROUPS: Entry[] = [
  ...summaries(
    "()",
    " within each group, for each column but the keys, or those that `col` chose. Gaps are skipped.",
  ),
  ["col", "(columns)", "Chooses the columns to summarise."],
  ["agg", "(operations)", 'Summarises columns by group, as in agg({ heard: ["mean", "max"] }).'],
  ["apply", "(work)", "Calls `work` with each group's frame, and stacks what it gives."],
  ["getGroup", "(keys)", "Gives the rows of one group."],
  ["first", "()", "Gives each group's first row, gaps included."],
  ["last", "()", "Gives each group's last row, gaps included."],
  ["size", "()", "Gives each group's keys and its number of rows."],
  ["ngroups", "", "The number of groups."],
];

/** A later entry replaces an earlier one of the same name. */
const byName = (entries: Entry[]): Map<string, string> =>
  new Map(
    entries.flatMap(([names, brackets, help]) =>
      names.split(" ").map((name) => [name, `${name}${brackets}\n\n${help}`] as const),
    ),
  );

/** The members that Tab offers, each with what Shift-Tab says of it. */
export const TABLE_HELP: Record<TableKind, Map<string, string>> = {
  frame: byName(FRAME),
  column: byName(COLUMN),
  groups: byName(GROUPS),
};
