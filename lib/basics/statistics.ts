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

export const logistic = (x: number): number => 1 / (1 + Math.exp(-x));

/** Where a rising function crosses zero between two bounds; NaN if it does not. */
export function solve(rising: (x: number) => number, low: number, high: number): number {
  return rising(low) < 0 && rising(high) > 0 ? bisect(rising, low, high, 200, 1e-9) : NaN;
}

/** The chance of a normal value further from zero than z. Libraries' 1 - erf is 0 beyond z = 8. */
export function pValue(z: number): number {
  const x = Math.abs(z);
  const density = Math.sqrt(2 / Math.PI) * Math.exp((-x * x) / 2);
  // The Taylor series near zero, and Laplace's continued fraction in the tails.
  let rest = x < 2 ? 1 : x;
  for (let step = 200; step > 0; step--)
    rest = x < 2 ? 1 + (rest * x * x) / (2 * step + 1) : x + step / rest;
  return x < 2 ? 1 - density * x * rest : density / rest;
}
