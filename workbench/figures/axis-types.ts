// Plotly guesses an axis' type from most of its first trace, and drops the values that do not suit.
import type { LayoutAxis } from "plotly.js-dist-min";
import { refuse } from "../../lib/basics/errors";
import { isGap, type Trace } from "./figure";
import { axisKey, type Plot, tracesOn, valuesAlong } from "./fit";

/** As Plotly does, this reads "20%", "$5" and "1,000" as numbers. */
export function numberIn(value: unknown): number {
  if (typeof value !== "string") return typeof value === "number" ? value : NaN;
  return Number(value.replace(/[, ]/g, "").replace(/^[\s$#%"']+|[\s$#%"']+$/g, "") || NaN);
}

const DATE = /^\d{4}(-(0?[1-9]|1[0-2])(-(0?[1-9]|[12]\d|3[01])([ T]\d[\d:.Z+-]*)?)?)?$/;

export const isValue = (value: unknown): boolean => !isGap(value) && value !== "";
const isNumber = (value: unknown): boolean => !Number.isNaN(numberIn(value));
const isDate = (value: unknown): boolean => value instanceof Date || DATE.test(String(value));

/** The letter of the axis along which a bar has its length, or a box or a histogram its size. */
export function sizedAlong({ type, orientation, x, y }: Trace): "x" | "y" | undefined {
  if (type !== "bar" && type !== "box" && type !== "histogram") return undefined;
  const liesFlat = type === "histogram" ? y && !x : x && !y;
  return (orientation ? orientation === "h" : liesFlat) ? "x" : "y";
}

/** On an axis of labels, a bar's length would be its value's place in the list. */
function checkSizes(trace: Trace, name: string): void {
  const letter = sizedAlong(trace);
  if (!letter || trace.type === "histogram") return;
  const sizes = valuesAlong(trace, letter).filter(isValue);
  const odd = sizes.find((size) => !isNumber(size) && !isDate(size) && !Array.isArray(size));
  if (odd !== undefined && sizes.some((size) => typeof size === "number"))
    refuse(`Each ${letter} of a ${trace.type} in "${name}"`, odd, "a number, or null for a gap");
}

/** Gives each axis whose author named no type one that has a place for every value on it. */
export function settleTypes(plot: Plot, name: string): void {
  const layout = plot.layout as unknown as Record<string, LayoutAxis | undefined>;
  const template = (plot.layout.template?.layout ?? {}) as typeof layout;
  for (const letter of ["x", "y"] as const) {
    for (const id of new Set(plot.data.map((trace) => trace[`${letter}axis`] ?? letter))) {
      const key = axisKey(id);
      const { type = "-" } = { ...(template[key] ?? template[axisKey(letter)]), ...layout[key] };
      if (type !== "-") continue;
      const traces = tracesOn(plot, id);
      for (const trace of traces) checkSizes(trace, name);
      const values = traces.flatMap((trace) => valuesAlong(trace, letter)).filter(isValue);
      // Lists within a list are labels on two levels, which Plotly always recognises.
      if (values.every(isNumber) || values.some(Array.isArray)) continue;
      layout[key] = { ...layout[key], type: values.every(isDate) ? "date" : "category" };
    }
  }
}
