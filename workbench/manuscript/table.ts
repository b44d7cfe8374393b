// A table as a journal prints it: few digits, an estimate beside its interval, and real minus signs.
import { refuse } from "../../lib/basics/errors";
import { isGap, type Row, textOf } from "../figures/figure";
import { readableName } from "../figures/names";
import { columnsOf, formatColumn } from "../figures/numbers";

export interface TableOptions {
  /** For LaTeX and Word: the caption, and the note under the table. */
  title?: string;
  note?: string;
  /** For LaTeX and Word: the columns to print, each with its header. By default, all. */
  columns?: Record<string, string>;
}

export interface Printed {
  name: string;
  title: string;
  note: string;
  columns: { header: string; isText: boolean; cells: string[] }[];
}

/** Blanks as wide as a digit, and as a minus sign. They line up the numbers inside a cell. */
export const DIGIT_SPACE = "\u2007";
export const SIGN_SPACE = "\u2002";
export const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

const typeset = (number: string): string =>
  number
    .replace(
      /e(-\d+)$/,
      (_, power: string) =>
        ` × 10${[...power].map((digit) => RAISED.at(digit === "-" ? -1 : Number(digit))).join("")}`,
    )
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");

/** To one width, so that the estimates before them line up. */
function padded(intervals: string[]): string[] {
  const signs = intervals.map((text) => text.split("−").length - 1);
  const rest = intervals.map(({ length }, at) => length - signs[at]);
  return intervals.map(
    (text, at) =>
      SIGN_SPACE.repeat(Math.max(...signs) - signs[at]) +
      DIGIT_SPACE.repeat(Math.max(...rest) - rest[at]) +
      text,
  );
}

function withIntervals(rows: Row[], names: string[]): string[] {
  const [values, lows, highs] = names.map((name) =>
    rows.map((row) => (row[name] ?? NaN) as number),
  );
  const widths = highs
    .map((high, at) => (high - lows[at]) / 2)
    .filter((width) => width > 0 && width < Infinity)
    .sort((a, b) => a - b);
  // Two digits of a typical margin of error, and at least one of the smallest.
  const places = (width: number, digits: number): number =>
    digits - 1 - Math.floor(Math.log10(width));
  const decimals = widths.length
    ? Math.min(20, Math.max(0, places(widths[widths.length >> 1], 2), places(widths[0], 1)))
    : undefined;
  const texts = (list: number[]): string[] =>
    decimals === undefined
      ? formatColumn(list).map(typeset)
      : list.map((value) => (Number.isFinite(value) ? typeset(value.toFixed(decimals)) : "–"));
  const [middle, from, to] = [values, lows, highs].map(texts);
  const intervals = padded(
    from.map((low, at) => (isGap(lows[at] + highs[at]) ? "(–)" : `(${low} to ${to[at]})`)),
  );
  return middle.map((value, at) => `${value} ${intervals[at]}`);
}

const pValue = (value: unknown): string =>
  isGap(value)
    ? "–"
    : (value as number) < 0.001
      ? "< .001"
      : (value as number).toFixed(3).replace(/^0/, "");

/** For each estimate, its interval's columns: `eloLow` goes with `elo`, and `low` with what lies in its middle. */
function intervalsIn(rows: Row[], names: string[]): Map<string, string[]> {
  const found = new Map(
    names
      .filter((name) => names.includes(`${name}Low`) && names.includes(`${name}High`))
      .map((name) => [name, [`${name}Low`, `${name}High`]]),
  );
  const known = rows.filter(
    ({ low, high }) => Number.isFinite(low) && Number.isFinite(high),
  ) as Record<string, number>[];
  const offCentre = (name: string): number =>
    known.reduce(
      (sum, { [name]: value, low, high }) =>
        sum +
        (typeof value === "number" && low <= value && value <= high
          ? Math.abs(2 * value - low - high)
          : Infinity),
      0,
    );
  const candidates = names.filter(
    (name) => !/^(low|high)$|Low$|High$/.test(name) && known.length && offCentre(name) < Infinity,
  );
  const [best] = candidates.sort((a, b) => offCentre(a) - offCentre(b));
  return best ? found.set(best, ["low", "high"]) : found;
}

export function printed(
  rows: Row[],
  name: string,
  { title, note = "", columns: chosen }: TableOptions,
): Printed {
  const names = columnsOf(rows);
  const intervals = intervalsIn(rows, names);
  const ends = [...intervals.values()].flat();
  const columns = (
    chosen ? Object.keys(chosen) : names.filter((column) => !ends.includes(column))
  ).map((column) => {
    if (rows.length && !names.includes(column))
      refuse("A column to print", column, `one of ${names.join(", ")}`);
    const values = rows.map((row) => row[column]);
    const isText = values.some((value) => !isGap(value) && typeof value !== "number");
    const isP =
      !isText &&
      /^p([ _-]?value)?$|[a-z]P(Value)?$|^pValue/.test(column) &&
      values.every((value) => !((value as number) < 0 || (value as number) > 1));
    const interval = !isText && intervals.get(column);
    const header = chosen?.[column] ?? readableName(column) + (interval ? " (interval)" : "");
    if (isText)
      return { header, isText, cells: values.map((value) => (isGap(value) ? "–" : textOf(value))) };
    return {
      header,
      isText,
      cells: interval
        ? withIntervals(rows, [column, ...interval])
        : isP
          ? values.map(pValue)
          : formatColumn(values).map(typeset),
    };
  });
  return {
    name,
    title: title ?? name[0].toUpperCase() + name.slice(1).replaceAll("-", " "),
    note,
    columns,
  };
}
