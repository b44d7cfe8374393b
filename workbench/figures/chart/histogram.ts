import { refuse } from "../../../lib/basics/errors";
import { groupBy } from "../../../lib/basics/lists";
import { summarise } from "../../../lib/basics/statistics";
import { isGap, type Row } from "../figure";
import type { Encoding } from "./marks";

/**
 * A row for each bar, about a quarter of a standard deviation wide. Where values come in steps, as
 * means of a few counts do, a bar holds a whole number of steps, or its neighbours would be uneven.
 */
export function histogram(rows: Row[], { x, y, series, panel }: Encoding): Row[] {
  const values = rows.map((row) => row[x]).filter((value) => !isGap(value)) as number[];
  const odd = values.find((value) => !Number.isFinite(value));
  if (odd !== undefined) refuse(`Each value of ${x} in a histogram`, odd, "a finite number");
  const distinct = [...new Set(values)].sort((a, b) => a - b);
  const gaps = distinct.slice(1).map((value, at) => value - distinct[at]);
  const quarter = summarise(values).sd / 4;
  // Sums that differ in their last digits are no step.
  const step = gaps
    .filter((gap) => gap > 1e-9 * quarter)
    .reduce((a, b) => Math.min(a, b), distinct.length > 1 ? Infinity : 1);
  const steps = Math.ceil(quarter / step) || 1;
  const middleOf = (value: number): number =>
    +((Math.floor(Math.round(value / step) / steps) * steps + (steps - 1) / 2) * step).toPrecision(
      12,
    );
  const kept = ["source", series, panel].filter(
    (column) => column !== undefined && column in (rows[0] ?? {}),
  ) as string[];
  const bars = rows.map((row) => ({
    ...Object.fromEntries(kept.map((column) => [column, row[column]])),
    [x]: isGap(row[x]) ? NaN : middleOf(row[x] as number),
  }));
  return [...groupBy(bars, (bar) => JSON.stringify(bar)).values()].map((members) => ({
    ...members[0],
    [y]: members.length,
  }));
}
