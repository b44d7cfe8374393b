import { bisect, mean, quantile, sampleStandardDeviation } from "simple-statistics";

/** The standard errors in half of a 95% interval. */
export const Z95 = 1.96;

export interface Summary {
  average: number;
  sd: number;
  /** The 95% interval of the average. */
  low: number;
  high: number;
  /** The middle 95% of the values themselves. */
  usualLow: number;
  usualHigh: number;
}

/** Summarises one value from each of many independent runs. */
export function summarise(values: number[]): Summary {
  const known = values.length > 0 && values.every(Number.isFinite);
  const average = known ? mean(values) : NaN;
  const sd = known && values.length > 1 ? sampleStandardDeviation(values) : NaN;
  const [usualLow, usualHigh] = known ? [0.025, 0.975].map((p) => quantile(values, p)) : [NaN, NaN];
  return { average, sd, ...interval(average, sd / Math.sqrt(values.length)), usualLow, usualHigh };
}

export function interval(value: number, se: number): { low: number; high: number } {
  return { low: value - Z95 * se, high: value + Z95 * se };
}

/** Where a rising function crosses zero between two bounds; NaN if it does not. */
export function solve(rising: (x: number) => number, low: number, high: number): number {
  return rising(low) < 0 && rising(high) > 0 ? bisect(rising, low, high, 200, 1e-9) : NaN;
}
