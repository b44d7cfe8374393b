// Our build of danfojs, which has no TensorFlow, mathjs, request or old xlsx.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { danfo, frame } from "../../../../workbench";
import { folder, ROOT, text } from "../../../helpers";

const rows = [
  { name: "Player 1", rating: 2100.5 },
  { name: "Player 2", rating: 1900 },
];

test.each([
  () => frame(rows).rating.tensor,
  () => new danfo.StandardScaler(),
  () => new danfo.MinMaxScaler(),
  () => danfo.tensorflow.tensor1d([1]),
])("what needed TensorFlow says what to use: %s", (call) =>
  expect(call).toThrow(/TensorFlow.*\.values.*x\.sub\(x\.mean\(\)\)/),
);

test("a URL is refused before anything is sent", async () => {
  await expect(danfo.readCSV("http://127.0.0.1:1/a.csv")).rejects.toThrow(/Download the file/);
});

test("encoders, workbooks and JSON still work", async () => {
  expect(new danfo.LabelEncoder().fitTransform(["a", "b", "a"])).toEqual([0, 1, 0]);
  expect(danfo.getDummies(frame([{ a: "x" }, { a: "y" }])).values).toEqual([
    [1, 0],
    [0, 1],
  ]);
  const [book, json] = ["a.xlsx", "a.json"].map((name) => join(folder(), name));
  frame(rows).toExcel({ filePath: book });
  frame(rows).toJSON({ filePath: json });
  expect([...(await danfo.readExcel(book))]).toEqual(rows);
  expect([...(await danfo.readJSON(json))]).toEqual(rows);
  expect(frame(rows).setIndex({ column: "name", drop: true }).toJSON()[0]).toEqual({
    index: "Player 1",
    rating: 2100.5,
  });
});

test("the pages' runtime takes 3.5 MB at most", () => {
  expect(statSync(join(ROOT, "dist/browser/runtime.js")).size).toBeLessThanOrEqual(3_500_000);
});

test("our declarations need no danfojs-node, which an installed package lacks", () => {
  const declarations = readdirSync(join(ROOT, "dist"), { recursive: true }).filter(
    (name) => name.endsWith(".d.ts") && !name.includes("danfojs"),
  );
  expect(declarations.length).toBeGreaterThan(100);
  expect(declarations.filter((name) => text(ROOT, "dist", name).includes('"danfojs-node'))).toEqual(
    [],
  );
});
