import fc from "fast-check";
import { expect, test } from "vitest";
import { parseValue } from "../../../workbench/kernel/parameter-values";
import { declaredNames, readParameters, setParameters } from "../../../workbench/kernel/parameters";

test("every way of declaring a parameter is recorded", () => {
  const code =
    "let men = 40, seed = 1; const größe = 2;\n  let [a, , b] = [1, 2, 3], { c, d: e } = other;\n/*\nlet gone = 1; */";
  expect(declaredNames(code)).toEqual(["men", "seed", "größe", "a", "b", "c", "e"]);
});

test.each([
  ["let list: number[] = []", "1,2", [1, 2]],
  ["let list: Array<number> = []", "[1, 2]", [1, 2]],
  ["let list: readonly boolean[] = []", "true,false", [true, false]],
  ["let list: string[] = []", "1,2", ["1", "2"]],
  ["let list: string[] = []", '"a,b", "c"', ["a,b", "c"]],
  ["let list: string[] = []", "['0,5=draw', 'c']", ["0,5=draw", "c"]],
  ["let list: string[] = []", "O'Neil,D'Arcy", ["O'Neil", "D'Arcy"]],
  ["let list: number[] = []", "1,x", undefined],
  ["let list = []", "1,2", [1, 2]],
  ["let list = [1]", "", []],
  ["let list = [[1]]", "[[1,2],[3]]", [[1, 2], [3]]],
  ['let list: ("a" | "b")[] = ["a"]', "b,a", ["b", "a"]],
  ["let width: 25 | 50 = 25", "50", 50],
  ["let width: 25 | 50 = 25", "30", undefined],
  ["let games = 1000", "20", 20],
])("%s takes %j as %j", (code, text, value) =>
  expect(parseValue(readParameters(code)[0], text)).toEqual(value),
);

test("whatever is set is read back as data", () => {
  const numbers = fc.array(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
  );
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), numbers, (label, list) => {
      const code = setParameters(
        'let label = "", list: number[] = [];',
        new Map(Object.entries({ label, list })),
      );
      expect(readParameters(code).map(({ value }) => value)).toEqual([label, list]);
    }),
  );
});

test.each([
  ["let men = 40; // 1 to 200", { least: 1, most: 200, step: 1 }, ""],
  [
    "let effect = -0.03; // -0.1 to 0.1 by 0.005: planted",
    { least: -0.1, most: 0.1, step: 0.005 },
    "planted",
  ],
  ["let share = 1; // 0 to 1", { least: 0, most: 1, step: 0.01 }, ""],
  ["let runs = 9; // for runs 2 to 3", undefined, "for runs 2 to 3"],
])("the comment in %s gives its slider and its hint", (code, range, hint) => {
  const [parameter] = readParameters(code);
  expect([parameter.range, parameter.hint]).toEqual([range, hint]);
});
