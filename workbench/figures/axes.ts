// What kind of axis a column needs, and its values as Plotly wants them.
import type { Datum, LayoutAxis } from "plotly.js-dist-min";
import { refuse } from "../../lib/basics/errors";
import { range } from "../../lib/basics/lists";
import { escapeText, isGap, textOf } from "./figure";

export type Kind = "number" | "date" | "text";

export function kindOf(values: unknown[], column: string): Kind {
  const known = values.filter((value) => !isGap(value));
  const odd = known.find((value) => value instanceof Object && !(value instanceof Date));
  if (odd) refuse(`Each value of ${column}`, odd, "a number, text, a date, or true or false");
  if (known.some((value) => typeof value === "string" || typeof value === "boolean")) return "text";
  const dates = known.filter((value) => value instanceof Date).length;
  if (dates && dates < known.length) refuse(column, "a mix of both", "all dates or all numbers");
  return dates ? "date" : "number";
}

/** JSON has no NaN; to Plotly, null is a gap. */
export function plottable(value: unknown, kind: Kind): Datum {
  if (isGap(value)) return null;
  if (kind !== "number") return escapeText(textOf(value));
  return Number.isFinite(Number(value)) ? Number(value) : null;
}

export interface AxisOptions {
  title?: string;
  include?: readonly number[];
  log?: boolean;
}

export function axis(
  values: unknown[],
  kind: Kind,
  { title, include, log }: AxisOptions,
): LayoutAxis {
  const titled = title === undefined ? {} : { title: { text: escapeText(title) } };
  if (kind === "date") return { ...titled, type: "date" };
  if (kind === "text") {
    const names = values.filter((value) => !isGap(value)).map((value) => plottable(value, kind));
    return { ...titled, type: "category", categoryarray: [...new Set(names)], ticks: "" };
  }
  if (!log) return { ...titled, autorangeoptions: { include } };
  const decades = values
    .map((value) => Math.log10(Number(value)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  // Plotly's own labels between the decades are smaller than journals allow.
  const steps = decades.at(-1)! - decades[0] > 3.5 ? [1] : [1, 3];
  const first = Math.min(-9, Math.floor(decades[0] ?? 0));
  const last = Math.max(9, Math.ceil(decades.at(-1) ?? 0));
  const tickvals = range(last - first + 1).flatMap((power) =>
    steps.map((step) => Number(`${step}e${first + power}`)),
  );
  return { ...titled, type: "log", tickvals };
}
