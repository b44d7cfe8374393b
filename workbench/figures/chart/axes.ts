// What kind of axis a column needs, and where its values lie on it.
import type { Datum } from "plotly.js-dist-min";
import { refuse } from "../../../lib/basics/errors";
import { escapeText, isGap, textOf } from "../figure";

export type Kind = "number" | "date" | "text";

export type Letter = (typeof LETTERS)[number];
export const LETTERS = ["x", "y"] as const;

/** What one axis of a chart holds. */
export interface Scale {
  kind: Kind;
  column?: string;
  /** All the columns of its table, which help to name it. */
  beside: string[];
  values: unknown[];
  log: boolean;
  /** On an axis of text, the place of each label. */
  places: Map<Datum, number>;
  /** The positions of its ends, if the author chose them. */
  range?: number[];
}

/** The two axes of a panel. */
export type Scales = Record<Letter, Scale>;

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

/** Other ways to write a date are read differently from one computer to the next. */
const ISO_DATE = /^\d{4}-\d\d(-\d\d(T.+Z)?)?$/;

/** How far along an axis a value lies, or NaN if the axis has no place for it. */
export function positionOn({ kind, log, places }: Scale, value: unknown): number {
  if (kind === "text") return places.get(plottable(value, kind)) ?? NaN;
  if (kind === "date") {
    if (value instanceof Date) return value.getTime();
    return typeof value === "string" && ISO_DATE.test(value) ? Date.parse(value) : NaN;
  }
  if (typeof value !== "number" && typeof value !== "bigint") return NaN;
  const position = log ? Math.log10(Number(value)) : Number(value);
  return Number.isFinite(position) ? position : NaN;
}

/** A position as Plotly wants it in a range or an annotation: on a log axis, as a power of ten. */
export function coordinateOf({ kind, places }: Scale, position: number): string | number {
  if (kind === "date") return textOf(new Date(position));
  if (kind === "number") return position;
  // Plotly would take a label such as "2015" for the number of a place.
  const label = [...places.keys()][position] as string;
  return Number.isNaN(Number(label)) ? label : position;
}

/** What a value on this axis must be, for a message. */
export function wantedOn({ kind, log, places }: Scale): string {
  if (kind === "text") return `one of ${[...places.keys()].join(", ")}`;
  if (kind === "date") return 'a date, such as "2024-03-01"';
  return log ? "a number above 0, as the scale is logarithmic" : "a number";
}

export const isOutside = ({ range }: Scale, position: number): boolean =>
  range !== undefined && (position < Math.min(...range) || position > Math.max(...range));

export const extentOf = (numbers: number[]): [number, number] =>
  numbers
    .filter(Number.isFinite)
    .reduce(([least, most], number) => [Math.min(least, number), Math.max(most, number)], [
      Infinity,
      -Infinity,
    ] as [number, number]);

/** Ids name things, so they take no separators. Their values cannot tell them from amounts. */
export const isId = (name = ""): boolean =>
  /(?<!\bper )\bid$/i.test(name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " "));

/** Years take no separators. Nor do other numbers of four digits, such as ratings. */
export const looksLikeYears = (values: unknown[]): boolean =>
  values.length > 0 && values.every((value) => Number(value) >= 1000 && Number(value) < 10_000);
