import { expect, test } from "vitest";
import { sweep } from "../../../workbench";
import { evolve, expected, minutes, runs, simulate } from "../../../lib/petrie";
import { expectNear } from "../../helpers";
import { blog } from "./blog";

const seed = 1;
const lasting = (meetings) => ({ ...blog(), meetings });

test.each([
  [() => runs(blog(), { seed, count: 1e9 }), /runs must be a whole number from 1 to 5000000/],
  [() => runs(lasting(1e7), { seed, count: 1e6 }), /meetings is 10,000,000 and runs is 1,000,000/],
  [() => simulate(lasting(1e12), { seed }), /meetings is 1,000,000,000,000.*limit/],
  [() => minutes(lasting(1e8), { seed }), /meetings is 100,000,000.*minutes/],
  [() => evolve(blog(), { seed, periods: 1e9 }), /periods must be/],
  [() => evolve(lasting(1e12), { seed, periods: 2 }), /meetings is .* and periods is 2/],
  [() => simulate({ groups: blog().groups, remarks: 1e13 }, { seed }), /remarks is/],
  [() => sweep(1e9, Number), /runs or studies must be/],
])("too much work is refused at once: %s", (call, message) => expect(call).toThrow(message));

// The exact table of docs/methods.md's model, scaled: expectations are linear in the meetings.
test("exact answers have no such limit", () =>
  expectNear(expected(lasting(5e12)).women / 1e10, 41.883095, 1e-6));

test.each([
  ["speakup", () => evolve(blog(), { seed, periods: 1, speakup: {} })],
  [
    "pools",
    () => evolve(blog(), { seed, periods: 1, attrition: { baseline: 0, perRemark: 0, pools: {} } }),
  ],
  ["replicate", () => runs(blog(), { seed, count: 1, replicate: 4 })],
  ["meeting", () => runs({ ...blog(), meeting: 5 }, { seed, count: 1 })],
])("the misspelt remedy or option %s is refused by name", (name, call) =>
  expect(call).toThrow(`"${name}"`),
);

test("a number in place of options is refused", () =>
  expect(() => simulate(blog(), 1)).toThrow(/options of petrie.simulate must be an object.*is 1/));
