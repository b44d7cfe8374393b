// How to write here what one would write in pandas.
import { InputError, nearest, unknownName } from "../../../lib/basics/errors";
import { isProbe } from "../../../lib/basics/strict";
import type { Value } from "./values";

export type Owner = "DataFrame" | "Series" | "Groupby" | "Str";

export const FOR_ROWS = "table.query(table.age.gt(30)), or where(table, (row) => row.age > 30)";
export const FOR_COLUMNS = 'table.loc({ columns: ["name", "age"] })';

/** Each key lists names of pandas, or of JavaScript's lists, that have one answer. */
const ANY_TABLE = {
  "isnull isna": ".isNa()",
  "notnull notna": ".isNa().eq(false)",
  "tolist to_list to_numpy": ".values",
  "hist boxplot": "plot(table, { name, title, x, y })",
  to_dict: "rowsOf(table)",
  to_csv: 'save(table, { name: "my-table" })',
};

const INSTEAD: Record<Owner, Record<string, string>> = {
  DataFrame: {
    ...ANY_TABLE,
    "filter where": `${FOR_ROWS}. For columns, write ${FOR_COLUMNS}`,
    "assign insert eval": "frame(table, { months: (row) => 12 * row.age })",
    "merge join": 'danfo.merge({ left, right, on: ["name"], how: "left" })',
    concat: "danfo.concat({ dfList: [first, second], axis: 0 })",
    "iterrows itertuples forEach": "for (const row of rowsOf(table))",
    map: "rowsOf(table).map((row) => row.age)",
    "sort sort_values": '.sortValues("age", { ascending: false })',
    "nlargest nsmallest": '.sortValues("age", { ascending: false }).head(3), or with true',
    "agg aggregate pivot pivot_table": '.groupby(["group"]).agg({ age: ["mean", "max"] })',
    value_counts: '.groupby(["group"]).size()',
    drop_duplicates: '.groupby(["name"]).first()',
    info: ".ctypes, or .describe()",
    empty: "table.length === 0",
  },
  Series: {
    ...ANY_TABLE,
    "filter where query": "column.loc(column.gt(30))",
    "isin includes": '.map((value) => ["a", "b"].includes(value))',
    between: "column.ge(20).and(column.le(30))",
    clip: ".maximum(0).minimum(10)",
    "sort sort_values": ".sortValues({ ascending: false })",
    "nlargest nsmallest": ".sortValues({ ascending: false }).head(3), or with true",
    idxmax: "column.index[column.argMax()]",
    idxmin: "column.index[column.argMin()]",
    any: ".values.some(Boolean)",
    all: ".values.every(Boolean)",
    "agg aggregate": "each on its own, as in [column.mean(), column.max()]",
    quantile: ".median(), or summarise(column) for the middle 95%",
    to_frame: "frame(column)",
    name: ".columns[0]",
  },
  Groupby: {
    aggregate: '.agg({ age: ["mean", "max"] })',
    "describe quantile": 'summarise(table, { of: "age", by: ["group"] })',
    "transform filter": ".apply((rows) => ...), which is given each group as a table",
  },
  Str: {
    upper: ".toUpperCase()",
    lower: ".toLowerCase()",
    strip: ".trim()",
    contains: '.includes("text")',
  },
};

/** These methods have the names of pandas' own, but take their arguments otherwise. */
export const FORMS = new Map([
  ["query", FOR_ROWS],
  ["loc", 'table.loc({ rows: table.age.gt(30), columns: ["name"] }), or column.loc(column.gt(30))'],
  ["iloc", 'table.iloc({ rows: [0, 1], columns: ["0:2"] }), or column.iloc([0, 1])'],
  ["sortValues", 'table.sortValues("age", { ascending: false }), or column.sortValues()'],
  ["groupby", 'table.groupby(["group"])'],
  ["agg", '.agg({ age: ["mean", "max"] })'],
  ["rename", 'table.rename({ old: "new" })'],
  ["drop", 'table.drop({ columns: ["age"] })'],
  ["setIndex", 'table.setIndex({ column: "name" })'],
]);

/** There are so many short methods that only a close likeness is a sign of what was meant. */
export const nearestMember = (name: string, members: string[]): string | undefined =>
  nearest(
    name,
    members.filter((each) => !/^[$_]|^constructor$/.test(each)),
    0.3,
  );

/** Gives how to write here what this name does in pandas, if the name here is not like it. */
export function insteadOf(owner: Owner, name: string): string | undefined {
  const entry = Object.entries(INSTEAD[owner]).find(([names]) => names.split(" ").includes(name));
  return entry && `A ${owner} has no ${name}. Write ${entry[1]}.`;
}

function membersOf(object: object): string[] {
  const parent = Object.getPrototypeOf(object);
  return parent ? [...Object.getOwnPropertyNames(object), ...membersOf(parent)] : [];
}

/** In brackets, a column becomes its text of several lines, and a list its names with commas. */
export function refuseBrackets(name: string, columns: string[]): void {
  if (name.includes("\n"))
    throw new InputError(`Brackets cannot choose rows here. Write ${FOR_ROWS}.`);
  const names = name.split(",");
  if (names.length > 1 && names.every((each) => columns.includes(each)))
    throw new InputError(
      `Brackets take one column. For several, write .loc({ columns: ${JSON.stringify(names)} }).`,
    );
}

/** Gives a prototype that ends the search for a member of groups, or of a column's `str`. */
export const noSuchMember = (
  owner: Owner,
  columnsOf: (object: Value) => string[] = () => [],
): object =>
  new Proxy(
    {},
    {
      get: (target, name, object) =>
        name in target || isProbe(name)
          ? Reflect.get(target, name, object)
          : refuseMember(owner, object, name as string, columnsOf(object)),
    },
  );

/** Throws the error for a name that is neither a member of `object` nor one of its columns. */
export function refuseMember(owner: Owner, object: object, name: string, columns: string[]): never {
  if (owner === "Groupby" && name.split(",").every((each) => columns.includes(each)))
    throw new InputError(
      `Choose the columns of groups with col, as in .col(${JSON.stringify(name.split(","))}).mean().`,
    );
  refuseBrackets(name, columns);
  if (/^-?\d+$/.test(name) && owner === "Series")
    throw new InputError(`For one value of a column, write .iat(${name}).`);
  const instead = insteadOf(owner, name);
  if (instead) throw new InputError(instead);
  const near = nearestMember(name, [...columns, ...membersOf(object)]);
  const isColumn = near === undefined ? owner === "DataFrame" : columns.includes(near);
  if (isColumn && owner === "DataFrame" && /^\d{1,3}$/.test(name))
    throw new InputError(`There is no column "${name}". For a row, write rowsOf(table)[${name}].`);
  if (isColumn) unknownName("column", name, columns);
  const advice = near ? `Did you mean "${near}"?` : "For a plain list, use a column's .values.";
  const listed = owner === "DataFrame" ? ` Its columns are ${columns.join(", ")}.` : "";
  throw new InputError(`A ${owner} has no ${name}. ${advice}${listed}`);
}

/** As the prototype of `loc` and its kin, this makes `table.iloc[0]` an error and not undefined. */
export const ROUND_BRACKETS = new Proxy(Function.prototype, {
  get(target, name, method) {
    if (typeof name === "symbol" || name in target) return Reflect.get(target, name, method);
    const form = FORMS.get(method.name) ?? 'table.at(0, "age"), or table.iat(0, 1)';
    throw new InputError(
      `${method.name} takes round brackets here. Write ${form}. For one value of a column, write .iat(0).`,
    );
  },
});
