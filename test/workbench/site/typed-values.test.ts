// The kernel's own reader of parameters gives the expected values.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readParameters, setParameters } from "../../../workbench/kernel/parameters";
import { valuesTypedIn } from "../../../workbench/site/browser/page/typed-values";

const SOURCE = 'let size = 2_000; // 1 to 9\nlet label = "plain", list = [1];\n';
const read = (code) => valuesTypedIn(code, SOURCE, readParameters(SOURCE));
const byKernel = (code) => new Map(readParameters(code).map(({ name, value }) => [name, value]));

test("plain values are read as the kernel reads them", () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  fc.assert(
    fc.property(
      fc.record({ size: number, label: fc.string(), list: fc.array(number) }),
      (values) => {
        const code = setParameters(SOURCE, new Map(Object.entries(values)));
        expect(read(code)).toEqual(byKernel(code));
      },
    ),
  );
  const byHand = "let size = -.5; // 1 to 9\nlet label = 'a \"1_0\"', list = [1_000, 2e3,];";
  expect(read(byHand)).toEqual(byKernel(byHand));
});

test.each([
  ["2_000", "2 * 3"],
  ["2_000", '"2"'],
  ["2_000", "1e999"],
  ["2_000", "2; size = 3"],
  ["[1]", '["a"]'],
  ["[1];", "[1]; size++;"],
  ["1 to 9", "my own words"],
])("with %s changed to %s, the cell is the reader's own code", (from, to) =>
  expect(read(SOURCE.replace(from, to))).toBeUndefined(),
);
