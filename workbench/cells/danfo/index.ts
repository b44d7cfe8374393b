// Corrects danfojs, once it is loaded. Every column and derived frame is made from its base
// classes, so those are what we change.
import type * as Danfo from "../../danfojs";
import { InputError, refuse } from "../../../lib/basics/errors";
import { losesOrder, range } from "../../../lib/basics/lists";
import { isProbe } from "../../../lib/basics/strict";
import { columnsOf } from "../../figures/numbers";
import { originOfTable } from "../origins";
import { blend } from "../origins/blend";
import {
  inherit,
  recall,
  remember,
  rowOrigins,
  rowsWithOrigins,
  withOrigins,
} from "../origins/memory";
import { resultOf } from "../origins/origin";
import { shared } from "../origins/shared";
import { loggedText } from "../tables";
import { noSuchMember, type Owner, refuseBrackets, refuseMember, ROUND_BRACKETS } from "./advice";
import { concat, merge } from "./combine";
import { dateRange, Dt } from "./dates";
import { GROUPS, type Groups, groupsOf } from "./groups";
import { DATA_FRAME, listOf, type Methods, SERIES } from "./methods";
import * as grid from "./table";
import { become, classes, type Grid, isGrid, rowsIn } from "./table";
import { dtypeOf, isGap, mapFields, type Value } from "./values";

const INSPECT = Symbol.for("nodejs.util.inspect.custom");

function define(prototype: object, members: object): void {
  for (const name of Reflect.ownKeys(members)) {
    const member = Object.getOwnPropertyDescriptor(members, name);
    Object.defineProperty(prototype, name, { ...member, enumerable: false });
  }
}

/** Gives the origins of these tables' rows, one table below another. */
const stackedOrigins = (tables: Value[]): ReturnType<typeof rowOrigins> =>
  tables.filter((table) => isGrid(table) && table.$data.length > 0).flatMap(rowOrigins);

/** Makes methods of functions. With `{ inplace: true }`, the table becomes the result. */
function install(prototype: object, methods: Methods<Value>): void {
  for (const [name, method] of Object.entries(methods)) {
    define(prototype, {
      [name](this: Grid, ...given: Value[]) {
        const result = method(this, ...given);
        const source = isGrid(this) ? this : (this as Groups).table;
        if (name === "append") withOrigins(result, stackedOrigins([this, given[0]]));
        else inherit(result, source, () => resultOf(originOfTable(source)));
        if (isGrid(result)) blend(result, given);
        const last = given.at(-1);
        if (isGrid(last) || !last?.inplace) return result;
        if (!isGrid(result) || result.$isSeries !== this.$isSeries) {
          throw new InputError(`${name} cannot work in place. Keep its result in a variable.`);
        }
        become(this, result);
        withOrigins(this, rowOrigins(result));
      },
    });
    if (/^i?(loc|at)$/.test(name))
      Object.setPrototypeOf(Reflect.get(prototype, name), ROUND_BRACKETS);
  }
}

const asText = (table: Grid): string => loggedText(rowsIn(table));

/** What a constructor does with its data: rows are read by name, and every gap becomes NaN. */
const LOADING = {
  loadArrayIntoNdframe(this: Grid, { data, columns, index }: Value) {
    const width = Array.isArray(data[0]) ? data[0].length : Math.min(1, data.length);
    const names = this.$isSeries ? (columns?.length ? listOf(columns) : ["0"]) : columns;
    grid.fill(this, data, names ?? range(width), index);
  },
  loadObjectIntoNdframe(this: Grid, { data, columns, index }: Value) {
    const fields = Array.isArray(data) ? columnsOf(data) : Object.keys(data);
    // Names that are not the data's own rename its fields in order.
    const read: string[] = columns?.every((name: string) => fields.includes(name))
      ? columns
      : fields;
    if (columns && read !== columns && losesOrder(fields)) {
      throw new InputError(
        `columns cannot rename ${fields.join(", ")} by position, because JavaScript reorders names ` +
          'that are whole numbers. Leave it out, and use rename({ old: "new" }).',
      );
    }
    if (Array.isArray(data)) {
      const rows = data.map((row) => read.map((name) => (name in row ? row[name] : NaN)));
      return void withOrigins(grid.fill(this, rows, columns ?? fields, index), rowOrigins(data));
    }
    const lists = read.map((name) => listOf(data[name]));
    const odd = lists.findIndex(({ length }) => length !== lists[0].length);
    if (odd >= 0) refuse(`The length of ${read[odd]}`, lists[odd].length, `${lists[0].length}`);
    grid.fill(this, grid.transpose(lists), columns ?? fields, index);
    blend(
      this,
      read.map((name) => data[name]),
    );
  },
};

/** Ends the search for a table's member: to read is an error, and to set adds a frame's column. */
const NO_SUCH_COLUMN = new Proxy(
  {},
  {
    get(target, name, table) {
      if (name in target || isProbe(name) || !Object.hasOwn(table, "$columns")) {
        return Reflect.get(target, name, table);
      }
      const owner: Owner = table.$isSeries ? "Series" : "DataFrame";
      refuseMember(owner, table, name as string, table.$isSeries ? [] : table.$columns);
    },
    set(target, name, value, table) {
      const isColumn = typeof name === "string" && !name.startsWith("$");
      if (!isColumn || table.$isSeries !== false) return Reflect.set(target, name, value, table);
      refuseBrackets(name, table.$columns);
      grid.assignColumn(table, name, value);
      return true;
    },
  },
);

/** Makes `table.count = values` add a column, although `count` is a member of this prototype. */
function letColumnsHide(prototype: object): void {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (name === "constructor" || name.startsWith("$")) continue;
    Object.defineProperty(prototype, name, {
      get: member.get ?? (() => member.value),
      set(this: Grid, value: Value) {
        if (this.$isSeries === false) grid.assignColumn(this, name, value);
        else if (member.get) throw new InputError(`A column's ${name} cannot be set.`);
        else define(this, { [name]: value });
      },
    });
  }
}

/** Gives a function that encodes a table row by row, with its result marked as the same rows. */
const keepingRows = (encode: Value) =>
  function (this: unknown, given: Value, options?: Value): Value {
    const result = encode.call(this, given, options);
    return isGrid(given) && isGrid(result) ? grid.withRowsOf(given, result) : result;
  };

function mendEncoders({ LabelEncoder, OneHotEncoder }: typeof Danfo): void {
  const { transform, inverseTransform } = LabelEncoder.prototype;
  define(LabelEncoder.prototype, mapFields({ transform, inverseTransform }, keepingRows));
  define(OneHotEncoder.prototype, { transform: keepingRows(OneHotEncoder.prototype.transform) });
}

function mendGroups(prototype: object): void {
  install(prototype, GROUPS);
  Object.setPrototypeOf(
    prototype,
    noSuchMember("Groupby", (groups: Groups) => groups.table.$columns),
  );
  define(prototype, {
    get ngroups() {
      return (this as unknown as Groups).members.length;
    },
    get groups() {
      throw new InputError("Use size() to list the groups, and getGroup(keys) for one of them.");
    },
    [INSPECT](this: Groups) {
      return asText(GROUPS.size(this));
    },
  });
}

/** Gives danfojs with its classes corrected, and with our own `merge`, `concat` and dates. */
export function mendDanfo(danfo: typeof Danfo): typeof Danfo {
  const { NDframe, Utils, Str } = danfo;
  const baseOf = (own: Value): Value =>
    Object.getPrototypeOf(own) === NDframe ? own : Object.getPrototypeOf(own);
  const DataFrame = baseOf(danfo.DataFrame);
  const Series = baseOf(danfo.Series);
  // What is made here is of the exported classes, so that `instanceof` holds.
  Object.assign(classes, { DataFrame: danfo.DataFrame, Series: danfo.Series });
  const groups = Object.getPrototypeOf(new DataFrame([{ key: 1 }]).groupby(["key"]));

  define(Utils.prototype, {
    isEmpty: isGap,
    is1DArray: (list: Value) =>
      ArrayBuffer.isView(list) ||
      (Array.isArray(list) && (!(list[0] instanceof Object) || list[0] instanceof Date)),
    inferDtype: (list: Value[]) =>
      (Array.isArray(list[0]) ? grid.transpose(list) : [list]).map(dtypeOf),
  });
  define(NDframe.prototype, LOADING);
  Object.setPrototypeOf(NDframe.prototype, NO_SUCH_COLUMN);
  const getDummies = keepingRows((table: Value, options: Value) =>
    danfo.getDummies(isGrid(table) ? DATA_FRAME.copy(table) : table, options),
  );
  install(Series.prototype, { ...SERIES, toString: asText, getDummies });
  define(Series.prototype, {
    get dt() {
      return new Dt(this);
    },
    // The methods of `str` change a column through this.
    $setValues(this: Grid, values: Value[]) {
      become(this, grid.withData(this, values));
    },
  });
  install(DataFrame.prototype, {
    ...DATA_FRAME,
    toString: asText,
    $setInternalColumnDataProperty: grid.exposeColumns,
    groupby: (table, keys) => Object.assign(Object.create(groups), groupsOf(table, keys)),
    getDummies,
  });
  define(DataFrame.prototype, {
    get T() {
      return DataFrame.prototype.transpose.call(this);
    },
  });
  mendGroups(groups);
  mendEncoders(danfo);
  define(NDframe.prototype, {
    [INSPECT](this: Grid) {
      return asText(this);
    },
    [Symbol.toPrimitive](this: Grid, wanted: string) {
      if (wanted === "string") return asText(this);
      throw new InputError(
        "A column or frame is not one value, so +, *, >, ==, & and Math cannot take it. Use its " +
          'methods, such as .add(1), .mul(2), .gt(25), .eq("women"), .and(other) and .max().',
      );
    },
    print(this: Grid) {
      console.log(asText(this));
    },
    get length() {
      return (this as unknown as Grid).$data.length;
    },
    [Symbol.iterator](this: Grid) {
      return (this.$isSeries ? this.$data : rowsWithOrigins(this)).values();
    },
  });
  Object.setPrototypeOf(Str.prototype, noSuchMember("Str"));
  define(Str.prototype, {
    split() {
      throw new InputError('A column cannot hold lists. Use map((text) => text.split(" ")[0]).');
    },
  });
  for (const { prototype } of [DataFrame, NDframe]) letColumnsHide(prototype);
  // Columns of the author's own leave a row its origin, as they do in `frame`.
  const from = (tables: Value[], result: Grid): Grid =>
    remember(result, shared(tables.flatMap((table) => recall(table) ?? [])));
  return {
    ...danfo,
    Dt,
    toDateTime: (dates: Value) => new Dt(dates),
    dateRange,
    getDummies,
    merge: (options: Value) => from([options?.left, options?.right], merge(options)),
    concat(options: Value) {
      const result = concat(options);
      const { dfList, axis } = options;
      return axis === 1 ? from(dfList, result) : withOrigins(result, stackedOrigins(dfList));
    },
  } as Value;
}
