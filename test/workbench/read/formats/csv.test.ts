import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CsvScanner } from "../../../../workbench/read/formats/csv";
import { cached, readField } from "../../../../workbench/read/formats/field-cache";
import { cut } from "../reading";

const field = fc.string({
  unit: fc.constantFrom(...'ab01 .,;\t"\n\r½é!#'),
  maxLength: 14,
  size: "max",
});
const tables = fc
  .tuple(
    fc.array(fc.array(fc.tuple(field, fc.boolean()), { minLength: 2, maxLength: 5 }), {
      minLength: 1,
    }),
    fc.constantFrom(",", ";", "\t"),
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.boolean(),
  )
  .map(([rows, separator, ending, ended]) => {
    const write = ([text, quoted]) =>
      quoted || /["\r\n]/.test(text) || text.includes(separator)
        ? `"${text.replaceAll('"', '""')}"`
        : text;
    return {
      separator,
      ending,
      text: rows.map((row) => row.map(write).join(separator)).join(ending) + (ended ? ending : ""),
    };
  });
const chunkSizes = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 });

async function scan(text, separator, sizes, look = (row) => row.texts()) {
  const rows = [];
  await new CsvScanner("file", separator, (row) => rows.push(look(row))).read(
    cut(Buffer.from(text), sizes),
  );
  return rows;
}

test("the scanner agrees with csv-parse, wherever chunks end", () =>
  fc.assert(
    fc.asyncProperty(tables, chunkSizes, async ({ text, separator, ending }, sizes) => {
      const theirs = parse(text, {
        delimiter: separator,
        record_delimiter: ending,
        relax_column_count: true,
      });
      expect(await scan(text, separator, sizes)).toEqual(
        theirs.map((row) => row.map((value) => value.trim())),
      );
    }),
    { numRuns: 1000 },
  ));

test("rows, line numbers and errors do not depend on where chunks end, even in rubbish", () =>
  fc.assert(
    fc.asyncProperty(fc.array(field), chunkSizes, async (parts, sizes) => {
      const outcome = (by) =>
        scan(parts.join(""), ",", by, (row) => [row.line, row.texts()]).catch(
          (error) => error.message,
        );
      expect(await outcome(sizes)).toEqual(await outcome([1e6]));
    }),
    { numRuns: 1000 },
  ));

const numbers = new Map();
const numberOf = (text) => numbers.get(text) ?? numbers.set(text, numbers.size).get(text);
const parser = cached(numberOf);
const expectSame = (row) =>
  row.texts().forEach((text, index) => expect(readField(row, index, parser)).toBe(numberOf(text)));

test("the cache gives what the parser would, for every field", () =>
  fc.assert(
    fc.asyncProperty(
      tables,
      chunkSizes,
      async ({ text, separator }, sizes) => void (await scan(text, separator, sizes, expectSame)),
    ),
    { numRuns: 500 },
  ));

test("the cache stays right when it overflows", async () => {
  const text = Array.from({ length: 80_000 }, (_, index) => `${index},${index % 7}`).join("\n");
  expect(await scan(text, ",", [1e6], expectSame)).toHaveLength(80_000);
});
