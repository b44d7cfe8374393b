// Expected values are worked by hand, by pandas' rules for gaps.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { format } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import {
  chart,
  chess,
  compare,
  danfo,
  frame,
  petrie,
  rowsOf,
  summarise,
  sweep,
  where,
} from "../../../../workbench";
import { plain } from "../../../../workbench/cells/plain";
import { blog } from "../../../lib/petrie/blog";

const people = () =>
  frame([
    { id: "a", sex: "w", games: 12, age: 20 },
    { id: "b", sex: "m", games: 3, age: 40 },
    { id: "c", sex: "w", games: 40, age: NaN },
    { id: "d", sex: "m", games: 1, age: NaN },
    { id: "e", sex: "w", games: 25, age: 30 },
  ]);
const series = (...values) => new danfo.Series(values);
const ids = (table) => table.id.values.join("");

test("a filter after a filter or a sort keeps the rows that pass", () => {
  const all = people();
  const older = all.query(all.age.gt(25));
  expect(ids(older.query(older.sex.eq("w")))).toBe("e");
  const sorted = all.sortValues("games");
  expect(ids(sorted.query(sorted.games.gt(9)))).toBe("aec");
  expect(ids(where(sorted, (row) => row.games > 9))).toBe("aec");
  expect(ids(all.sortValues(["sex", "games"]))).toBe("dbaec");
});

test("sorting puts gaps last, and text in the order asked for", () => {
  expect(ids(people().sortValues("age", { ascending: false }))).toBe("beacd");
  expect(series(0.6, NaN, 0.2).sortValues().values).toEqual([0.2, 0.6, NaN]);
  expect(series("sales", "design", "legal").sortValues().values).toEqual([
    "design",
    "legal",
    "sales",
  ]);
});

test("row numbers are never a column, and a true index is", () => {
  expect(rowsOf(people().sortValues("games"))[0]).toEqual({
    id: "d",
    sex: "m",
    games: 1,
    age: NaN,
  });
  expect(rowsOf(series(5, 4).sortValues())).toEqual([{ value: 4 }, { value: 5 }]);
  expect(rowsOf(series(1, 0, 1).valueCounts().div(3).head(1))).toEqual([
    { index: 0, value: 1 / 3 },
  ]);
  const named = people().setIndex({ column: "id", drop: true });
  expect(rowsOf(named.sortValues("games"))[0].index).toBe("d");
  expect(rowsOf(frame([{ index: 7, values: 1 }]))).toEqual([{ index: 7, values: 1 }]);
});

test("summaries skip gaps", () => {
  const table = people();
  expect(table.describe().age.values).toEqual([3, 30, 10, 20, 30, 40, 100]);
  expect(
    table.groupby(["sex"]).agg({ age: ["mean", "sum", "count", "min", "std"] }).values,
  ).toEqual([
    ["w", 25, 50, 2, 20, Math.sqrt(50)],
    ["m", 40, 40, 1, 40, NaN],
  ]);
  expect(series(NaN, 24101604, 24101605).argMax()).toBe(2);
  expect(series(1.5, 1.2, null, 1.5).valueCounts().index).toEqual([1.2, 1.5]);
  const numbers = table.loc({ columns: ["games", "age"] });
  expect(numbers.sub(numbers.min({ axis: 0 })).values[1]).toEqual([2, 20]);
  expect(() => numbers.mean()).toThrow("mean({ axis: 0 }) for each column");
  expect(() => series(1, "2").sum()).toThrow(/the text "2"/);
});

test("adding a column again replaces it, and changes the original only in place", () => {
  const first = frame([{ wins: 1 }, { wins: 3 }]).addColumn("rate", [0.25, 0.5]);
  expect(first.addColumn("rate", [25, 50]).rate.values).toEqual([25, 50]);
  expect(first.rate.values).toEqual([0.25, 0.5]);
  for (const by of [1, 2]) first.addColumn("half", first.wins.div(by), { inplace: true });
  first.twice = first.wins.mul(2);
  first.sortValues("wins", { ascending: false, inplace: true });
  expect(rowsOf(first)[0]).toEqual({ wins: 3, rate: 0.5, half: 1.5, twice: 6 });
});

test("rows are read by name, arithmetic has 64 bits, and keys do not collide", () => {
  const table = new danfo.DataFrame([
    { wins: 1, losses: 9 },
    { losses: 2, wins: 8 },
  ]);
  expect(table.wins.values).toEqual([1, 8]);
  expect(table.diff(1).values[1]).toEqual([7, -7]);
  expect(frame([{ id: 24101605 }]).add(0).values).toEqual([[24101605]]);
  const names = new danfo.DataFrame({ a: ["ann-lee", "ann"], b: ["bo", "lee-bo"] });
  expect(names.groupby(["a", "b"]).ngroups).toBe(2);
  expect(series("x", "y", "y").valueCounts().div(series("y", "x").valueCounts()).values).toEqual([
    1, 2,
  ]);
});

test.each([
  ["inner", "2,b,c"],
  ["left", "1,a,NaN,2,b,c"],
  ["right", "3,NaN,d,2,b,c"],
  ["outer", "1,a,NaN,2,b,c,3,NaN,d"],
])("a %s merge", (how, values) => {
  const left = new danfo.DataFrame({ key: [1, 2], v: ["a", "b"] });
  const right = new danfo.DataFrame({ key: [3, 2], v: ["d", "c"] });
  const both = danfo.merge({ left, right, on: ["key"], how });
  expect([both.columns, String(both.values)]).toEqual([["key", "v", "v_1"], values]);
});

test("the other methods give what danfojs documents", async () => {
  const table = people();
  expect(table.iloc({ rows: ["1:3"], columns: [0] }).values).toEqual([["b"], ["c"]]);
  expect(table.loc({ columns: ["games:"] }).columns).toEqual(["games", "age"]);
  expect([table.at(1, "games"), table.iat(-1, 0)]).toEqual([3, "e"]);
  expect(table.replace(3, 0).games.values[1]).toBe(0);
  expect(table.asType("games", "string").games.values[0]).toBe("12");
  expect(table.selectDtypes(["string"]).T.shape).toEqual([2, 5]);
  expect(table.getDummies({ columns: ["sex"] }).sex_w.values).toEqual([1, 0, 1, 0, 1]);
  expect(table.append([["f", "m", 1, 2]], [5]).id.str.toUpperCase().values[5]).toBe("F");
  expect(ids(table.drop({ index: [0] }))).toBe("bcde");
  expect(ids(table.groupby(["sex"]).getGroup(["m"]))).toBe("bd");
  expect(ids(table.groupby(["sex"]).last())).toBe("ed");
  expect(table.groupby(["sex"]).col(["games"]).cumSum().games_cumsum.values).toEqual([
    12, 3, 52, 4, 77,
  ]);
  expect(table.sex.dropDuplicates({ keep: "last" }).values).toEqual(["m", "w"]);
  const drawn = await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => table.sample(1, { seed })));
  expect(new Set(drawn.map(ids)).size).toBeGreaterThan(1);
});

test.each([
  (table) => table.gmes,
  (table) => table.groupby(["Games"]),
  (table) => table.loc({ columns: ["gmes"] }),
  (table) => table.rename({ gmes: "played" }),
  (table) => table.drop({ columns: "gmes" }),
  (table) => danfo.merge({ left: table, right: table, on: ["gmes"], how: "left" }),
  (table) => where(table, (row) => row.gmes > 3),
  (table) => frame(table, { twice: ({ gmes }) => 2 * gmes }),
])("an unknown column is an error: %s", (slip) => {
  expect(() => slip(people())).toThrow('Did you mean "games"? Choose from: id, sex, games, age.');
});

test("a field that only some rows have is no error, but an unknown option is", () => {
  expect(rowsOf([{ a: 1 }, { a: 2, b: 3 }], (row) => row.b > 0)).toEqual([{ a: 2, b: 3 }]);
  expect(() => people().sortValues("age", { descending: true })).toThrow(/ascending/);
});

test("the helpers take a Series for a list", () => {
  const table = people();
  expect(summarise(table.games).average).toBe(16.2);
  expect(ids(where(table, { id: series("a", "c") }))).toBe("ac");
  expect(ids(where(table, table.games.lt(9)))).toBe("bd");
  expect(
    compare("sex", table.sex.unique(), (sex) => ({ n: where(table, { sex }).shape[0] })).values,
  ).toEqual([
    ["w", 3],
    ["m", 2],
  ]);
  expect(sweep(series(1, 2), (n) => frame([{ n }]))).toEqual([{ n: 1 }, { n: 2 }]);
  const options = { name: "games", title: "Games", x: "id", y: "games" };
  expect(chart(table, { ...options, yIncludes: series(99) })).toEqual(
    chart(table, { ...options, yIncludes: [99] }),
  );
});

test("the science takes a DataFrame for rows, and a Series for a list at any depth", () => {
  const model = blog();
  const { men } = model.groups;
  const groups = { ...model.groups, men: { ...men, chances: series(...men.chances) } };
  const meetingSizes = series(...model.meetingSizes);
  expect(petrie.expected({ ...model, groups, meetingSizes })).toEqual(petrie.expected(model));

  const games = chess.simulateGames({ seed: 1, games: 3000 });
  expect(plain({ games, meetingSizes }).games).toBe(games);
  const counts = chess.count(games, { binWidth: 125 });
  const options = { groups: ["FM"], baseline: "MM" };
  const curves = chess.scoreCurves(counts, { binWidth: 125, by: "pair" });
  expect(chess.scoreCurves(frame(counts), { binWidth: 125, by: "pair" })).toEqual(curves);
  expect(chess.contrasts(frame(curves), options)).toEqual(chess.contrasts(curves, options));
});

test("console.log prints a table", () => {
  expect(format(people().head(1))).toBe("id  sex  games  age\na   w       12   20");
  expect(format(people().games.head(1))).toBe("games\n   12");
  expect(format(people().groupby(["sex"]))).toBe("sex  rows\nw       3\nm       2");
});

test("readCSV knows gaps, empty lines and long files, and toCSV quotes", async () => {
  const folder = mkdtempSync(join(tmpdir(), "frames-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "people.csv");
  writeFileSync(path, `\ufeffnäme,age\n"a, b",3\nc,NA\n${"ééééé,1\n".repeat(20_000)}\n`);
  const table = (await danfo.readCSV(path)).dropNa();
  expect(table.shape).toEqual([20_001, 2]);
  expect(table.head(2).toCSV()).toBe('näme,age\n"a, b",3\nééééé,1\n');
  await expect(danfo.readCSV(join(folder, "none.csv"))).rejects.toThrow(/none.csv/);
});
