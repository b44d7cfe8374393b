// What danfojs' methods do to plain lists of values, in 64-bit numbers. A gap is NaN.
import { median, sampleVariance } from "simple-statistics";
import { InputError, refuse } from "../../../lib/basics/errors";
import { groupBy, range, total } from "../../../lib/basics/lists";
import { textOf } from "../../figures/figure";

/** A table does not know the types of its values. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Value = any;

export const isGap = (value: Value): boolean => Number.isNaN(value ?? NaN);

export const known = (values: Value[]): Value[] => values.filter((value) => !isGap(value));

/** Gives an object with the same names, and each of its values changed. */
export function mapFields<From, To>(
  object: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(object).map(([name, value]) => [name, change(value, name)]),
  );
}

/** Gives danfojs' name for the type of a column, judged by all of its values. */
export function dtypeOf(values: Value[]): string {
  if (values.length > 0 && values.every(Number.isInteger)) return "int32";
  const given = known(values);
  if (given.length === 0) return "float32";
  if (given.every((value) => typeof value === "boolean")) return "boolean";
  if (given.every((value) => value instanceof Date)) return "datetime";
  return given.some((value) => typeof value === "string") ? "string" : "float32";
}

/** Gives a text that two lists share only if their values are the same. */
export const keyOf = (values: Value[]): string =>
  JSON.stringify(values.map((value) => (typeof value === "string" ? value : [String(+value)])));

/** Gives the places of each distinct value, in the order in which the values first come. */
export const placesOfEach = (values: Value[]): number[][] => [
  ...groupBy(range(values.length), (place) => keyOf([values[place]])).values(),
];

/** Puts numbers before text, and text in the order of the alphabet, whatever its case. */
function compare(first: Value, second: Value): number {
  if (typeof first === "string" && typeof second === "string") {
    first = first.toLowerCase();
    second = second.toLowerCase();
  } else if (typeof first === "string") return 1;
  else if (typeof second === "string") return -1;
  return first < second ? -1 : first > second ? 1 : 0;
}

/** Gives the places that sort the values. Ties keep their order, and gaps go last. */
export function sortedPlaces(values: Value[], ascending = true): number[] {
  if (typeof ascending !== "boolean") refuse("ascending", ascending, "true or false");
  return range(values.length).sort(
    (a, b) =>
      Number(isGap(values[a])) - Number(isGap(values[b])) ||
      (ascending ? 1 : -1) * compare(values[a], values[b]),
  );
}

/** Counts true as 1 and false as 0, and refuses text. */
export function toNumber(value: Value): number {
  if (typeof value !== "string") return Number(value ?? NaN);
  throw new InputError(
    `This needs numbers, but met the text "${value}". Choose the columns of numbers first, ` +
      'with loc({ columns }) or a group\'s col(columns), or convert with asType("float32").',
  );
}

const numbers = (values: Value[]): number[] => known(values).map(toNumber);

function variance(values: Value[]): number {
  const given = numbers(values);
  return given.length > 1 ? sampleVariance(given) : NaN;
}

/** Gives all of the commonest values. */
export function modes(values: Value[]): Value[] {
  const given = known(values);
  const places = placesOfEach(given);
  const most = places.reduce((top, { length }) => Math.max(top, length), 0);
  return places.filter(({ length }) => length === most).map(([first]) => given[first]);
}

function extreme(values: Value[], sign: 1 | -1): Value {
  const given = known(values);
  if (given.length === 0) return NaN;
  // Numbers that are mixed with text have no largest, so refuse them.
  if (given.some((value) => typeof value === "number")) given.forEach(toNumber);
  return given.reduce((best, value) => (sign * compare(value, best) > 0 ? value : best));
}

/** Each gives one value for a list, and skips its gaps. */
export const SUMMARIES: Record<string, (values: Value[]) => Value> = {
  count: (values) => known(values).length,
  sum: (values) => total(numbers(values)),
  mean: (values) => total(numbers(values)) / known(values).length,
  median: (values) => (known(values).length > 0 ? median(numbers(values)) : NaN),
  mode: (values) => modes(values)[0] ?? NaN,
  min: (values) => extreme(values, -1),
  max: (values) => extreme(values, 1),
  var: variance,
  std: (values) => Math.sqrt(variance(values)),
  nUnique: (values) => placesOfEach(known(values)).length,
};

export const DESCRIBED = ["count", "mean", "std", "min", "median", "max", "variance"];

export const describe = (values: Value[]): number[] =>
  DESCRIBED.map((name) => (SUMMARIES[name] ?? variance)(numbers(values)));

type Operator = (first: number, second: number) => number;

const STEPS: Record<string, Operator> = {
  cumSum: (a, b) => a + b,
  cumProd: (a, b) => a * b,
  cumMin: Math.min,
  cumMax: Math.max,
};

/** Each gives a running result. A gap stays a gap, and the run goes on after it. */
export const RUNNING = mapFields(STEPS, (step) => (values: Value[]): number[] => {
  let soFar: number | undefined;
  return values.map(toNumber).map((value) => {
    if (isGap(value)) return NaN;
    soFar = soFar === undefined ? value : step(soFar, value);
    return soFar;
  });
});

const ARITHMETIC: Record<string, Operator> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  divNoNan: (a, b) => (b === 0 ? 0 : a / b),
  pow: (a, b) => a ** b,
  // As in pandas, a remainder has the sign of the divisor.
  mod: (a, b) => (a % b) + ((a % b) * b < 0 ? b : 0),
  minimum: Math.min,
  maximum: Math.max,
};

const same = (a: Value, b: Value): boolean =>
  a instanceof Date && b instanceof Date ? +a === +b : a === b;

/** Gives a number with the sign of a minus b, or NaN if either is a gap. */
function order(a: Value, b: Value): number {
  if (isGap(a) || isGap(b)) return NaN;
  if (typeof a !== typeof b) return compare(toNumber(a), toNumber(b));
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Each gives one value for a pair of values. */
export const OPERATORS: Record<string, (first: Value, second: Value) => Value> = {
  ...mapFields(ARITHMETIC, (operate) => (a: Value, b: Value) => operate(toNumber(a), toNumber(b))),
  eq: same,
  ne: (a, b) => !same(a, b),
  lt: (a, b) => order(a, b) < 0,
  le: (a, b) => order(a, b) <= 0,
  gt: (a, b) => order(a, b) > 0,
  ge: (a, b) => order(a, b) >= 0,
  and: (a, b) => Boolean(a && b),
  or: (a, b) => Boolean(a || b),
};

function parseNumber(value: Value): number {
  if (typeof value === "string" && value.trim() === "") return NaN;
  if (isGap(Number(value))) refuse("A value to convert", value, "a number: replace it first");
  return Number(value);
}

const TRUTHS = new Map<string, boolean | number>([
  ["true", true],
  ["false", false],
  ["yes", true],
  ["no", false],
  ["1", true],
  ["0", false],
  ["", NaN],
]);

function parseBoolean(value: Value): Value {
  if (typeof value !== "string") return Boolean(value);
  return (
    TRUTHS.get(value.trim().toLowerCase()) ??
    refuse("A value to convert", value, "true, false, yes, no, 1 or 0: for other words use eq")
  );
}

/** Writes a date as tables show it, in UTC. */
export const toText = (value: Value): string =>
  value instanceof Date && !Number.isNaN(+value) ? textOf(value) : String(value);

export const CONVERSIONS: Record<string, (value: Value) => Value> = {
  float32: parseNumber,
  int32: (value) => Math.trunc(parseNumber(value)),
  string: toText,
  boolean: parseBoolean,
};
