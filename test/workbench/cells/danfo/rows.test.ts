// Expected values are worked by hand, by pandas' rules for pairing rows.
import { expect, test, vi } from "vitest";
import { compare, danfo, frame, summarise, where } from "../../../../workbench";

const table = frame([
  { g: "a", x: 1 },
  { g: "b", x: 10 },
  { g: "a", x: 2 },
  { g: "b", x: 20 },
]);
const people = frame([
  { id: "a", age: 30, born: "1990-01-01" },
  { id: "b", age: 20, born: "2000-01-01" },
]);
const sorted = people.sortValues("age");
const added = (to, column) => frame(to, { column }).column("column").values;

test("what is worked out within groups lands on its own rows", () => {
  const groups = table.groupby(["g"]).col(["x"]);
  expect(added(table, groups.cumSum().x_cumsum)).toEqual([1, 10, 3, 30]);
  expect(groups.cumSum().x_cumsum.values).toEqual([1, 10, 3, 30]);
  for (const centre of [(rows) => rows.sub(rows.x.mean()), ({ x }) => x.sub(x.mean())])
    expect(added(table, groups.apply(centre).x)).toEqual([-0.5, -5, 0.5, 5]);
});

test("summaries of the same groups pair by group", () => {
  const falling = table.sortValues("x", { ascending: false }).groupby(["g"]).sum();
  const groups = table.groupby(["g"]);
  expect(falling.g.values).toEqual(["b", "a"]);
  expect(added(falling, groups.max().x_max)).toEqual([20, 2]);
  expect(added(falling, groups.first().x)).toEqual([10, 1]);
  expect(added(falling, groups.size().g)).toEqual(["b", "a"]);
  expect(added(falling, groups.apply(({ x }) => x.min()).applyOps)).toEqual([10, 1]);
  expect(added(falling, summarise(table, { of: "x", by: ["g"] }).average)).toEqual([15, 1.5]);
});

test.each([
  () => sorted,
  () => frame(sorted, { one: 1 }),
  () => where(sorted, ({ age }) => age > 0),
  () => sorted.setIndex({ column: "id" }),
  () => sorted.getDummies({ columns: ["id"] }),
  () => danfo.getDummies(sorted.id),
  () => new danfo.LabelEncoder().fitTransform(sorted.id),
  () => new danfo.OneHotEncoder().fitTransform(sorted.id),
  () => people.tail(1).append(people.head(1), [1]),
  () => compare("case", ["b", "a"], (id) => where(people, { id })),
  () => danfo.merge({ left: sorted, right: people, on: ["id"], how: "left" }),
])("rows that were moved take a column from before: %s", (moved) => {
  expect(added(moved(), people.age)).toEqual([20, 30]);
});

test("conditions, dates, labels and concat pair by row", () => {
  expect(sorted.query(people.age.gt(25)).id.values).toEqual(["a"]);
  expect(where(sorted, people.age.gt(25)).id.values).toEqual(["a"]);
  expect(added(sorted, people.born.dt.year())).toEqual([2000, 1990]);
  expect(sorted.setIndex({ index: people.id }).index).toEqual(["b", "a"]);
  expect(danfo.concat({ dfList: [sorted.id, people.age], axis: 1 }).values).toEqual([
    ["b", 20],
    ["a", 30],
  ]);
});

test("a sort in place, and a merge that repeats the other side, keep the rows", () => {
  const own = people.copy();
  own.sortValues("age", { inplace: true });
  expect(added(own, people.age)).toEqual([20, 30]);
  const merged = danfo.merge({ left: frame([{ g: "b" }, { g: "a" }]), right: table, on: ["g"] });
  expect(added(merged, table.x)).toEqual([10, 20, 1, 2]);
});

test("different rows, lists, repeated rows and a reset index pair by position", () => {
  expect(where(table, { g: "b" }).x.sub(where(table, { g: "a" }).x).values).toEqual([9, 18]);
  expect(table.x.tail(3).sub(table.x.head(3)).values).toEqual([9, -8, 18]);
  expect(added(people, sorted.age.values)).toEqual([20, 30]);
  expect(added(people, sorted.age.resetIndex())).toEqual([20, 30]);
  expect(added(people.iloc({ rows: [1, 1] }), people.age)).toEqual([30, 20]);
  expect(added(sorted, people.resetIndex().age)).toEqual([20, 30]);
});

test("a column may be given the name of a method", () => {
  const games = frame([{ w: 1 }]);
  for (const name of ["diff", "count", "size"]) games[name] = games.w;
  expect([games.columns, games.diff.values]).toEqual([["w", "diff", "count", "size"], [1]]);
  expect(() => (games.columns = ["a"])).toThrow(/Use rename/);
  expect(table.x.count()).toBe(4);
});

test("a frame's column refuses a change in place, and a Series of its own takes it", () => {
  const gaps = frame([
    { x: NaN, name: "a" },
    { x: 2, name: "b" },
  ]);
  expect(() => gaps.x.fillNa(0, { inplace: true })).toThrow('table["x"] = result');
  expect(() => gaps.name.str.toUpperCase({ inplace: true })).toThrow(/is a copy/);
  const own = gaps.x.copy();
  own.fillNa(0, { inplace: true });
  expect(own.values).toEqual([0, 2]);
});

test("CSV holds a true index", () => {
  expect(danfo.toCSV(table.g.valueCounts())).toBe("index,value\na,2\nb,2\n");
  const named = people.loc({ columns: ["id", "age"] }).rename({ age: "2019" });
  expect(named.setIndex({ column: "id", drop: true }).toCSV()).toBe("index,2019\na,30\nb,20\n");
});

test("words become the booleans that they say", () => {
  const convert = (...words) => new danfo.Series(words).asType("boolean").values;
  expect(convert("True", "False", "no", "0", "")).toEqual([true, false, false, false, NaN]);
  expect(() => convert("absent")).toThrow(/absent/);
});

test("print shows a table", () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  table.head(1).print();
  expect(log.mock.calls).toEqual([["g  x\na  1"]]);
  log.mockRestore();
});
