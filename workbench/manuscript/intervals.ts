// Which columns are the ends of an estimate's interval, and how the three share a cell.
import { InputError, unknownName } from "../../lib/basics/errors";
import { isGap, type Row } from "../figures/figure";
import { decimalsFor, formatColumn, type NumberStyle } from "../figures/numbers";
import { DIGIT_SPACE, SIGN_SPACE, typeset } from "./printed";

/** What our results call the estimate that `low` and `high` belong to. */
const ESTIMATES = ["estimate", "effect", "ratio", "value", "score", "average", "mean"];

/**
 * Gives the columns of each estimate's interval. `eloLow` and `eloHigh` go with `elo`. `low` and
 * `high` go with the `declared` column, or else with the only one that is named as an estimate.
 */
export function intervalsIn(names: string[], declared?: string): Map<string, string[]> {
  const has = (ends: string[]): boolean => ends.every((end) => names.includes(end));
  const found = new Map<string, string[]>();
  for (const name of names) {
    const ends = [`${name}Low`, `${name}High`];
    if (has(ends)) found.set(name, ends);
  }
  const ends = ["low", "high"];
  if (declared) {
    if (!names.includes(declared)) unknownName("column", declared, names);
    if (has(ends)) return found.set(declared, ends);
    throw new InputError(
      `interval names the column that low and high belong to, but this table has only ${names.join(", ")}.`,
    );
  }
  const estimates = ESTIMATES.filter((name) => names.includes(name) && !found.has(name));
  return has(ends) && estimates.length === 1 ? found.set(estimates[0], ends) : found;
}

/** Gives decimals for two digits of a typical margin of error, and at least one of the smallest. */
export function decimalsOfMargins(margins: number[]): number | undefined {
  const known = margins.filter((margin) => margin > 0 && margin < Infinity).sort((a, b) => a - b);
  if (known.length === 0) return undefined;
  const typical = known[known.length >> 1];
  return Math.min(20, Math.max(0, decimalsFor(typical, 2), decimalsFor(known[0], 1)));
}

/** Gives these decimals, or as many more as leave each value that is not 0 a digit that is not 0. */
export function decimalsToShow(values: number[], decimals: number): number {
  const isLost = (value: number): boolean => value !== 0 && Number(value.toFixed(decimals)) === 0;
  while (decimals < 20 && values.some(isLost)) decimals++;
  return decimals;
}

/** Pads intervals to one width, so that the estimates before them line up. */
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

/** Gives cells such as "4.5 (1.4 to 7.6)", from the columns of an estimate and its two ends. */
export function withIntervals(rows: Row[], names: string[], style: NumberStyle): string[] {
  const [values, lows, highs] = names.map((name) =>
    rows.map((row) => (row[name] ?? NaN) as number),
  );
  const margins = highs.map((high, at) => (high - lows[at]) / 2);
  const decimals = style.decimals ?? decimalsOfMargins(margins);
  const [middle, from, to] = [values, lows, highs].map((list) =>
    formatColumn(list, { ...style, decimals }).map((text, at) => {
      if (decimals === undefined || Number(values[at].toFixed(decimals)) !== 0)
        return typeset(text);
      // An estimate may read as 0 only beside an interval that visibly holds 0.
      const telling = lows[at] * highs[at] > 0 ? values[at] : margins[at];
      const own = { ...style, decimals: decimalsToShow([telling], decimals) };
      return typeset(formatColumn([list[at]], own)[0]);
    }),
  );
  const intervals = padded(
    from.map((low, at) => (isGap(lows[at]) || isGap(highs[at]) ? "(–)" : `(${low} to ${to[at]})`)),
  );
  return middle.map((value, at) => `${value} ${intervals[at]}`);
}
