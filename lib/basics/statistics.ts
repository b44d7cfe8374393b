import { bisect, mean, quantile, sampleStandardDeviation } from "simple-statistics";

/** A 95% interval reaches this many standard errors to each side of its estimate. */
export const Z95 = 1.96;

/** A summary says where the values of many runs lie, and how well their mean is known. */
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

/**
 * Gives the mean and standard deviation of values from independent runs, the 95% interval of the
 * mean, and the middle 95% of the values. All are NaN if any value is not finite.
 * @example summarise([1, 2, 3]) // { average: 2, sd: 1, low: 0.868..., high: 3.131..., ... }
 */
export function summarise(values: number[]): Summary {
  const known = values.length > 0 && values.every(Number.isFinite);
  const average = known ? mean(values) : NaN;
  const sd = known && values.length > 1 ? sampleStandardDeviation(values) : NaN;
  const usualLow = known ? quantile(values, 0.025) : NaN;
  const usualHigh = known ? quantile(values, 0.975) : NaN;
  return { average, sd, ...interval(average, sd / Math.sqrt(values.length)), usualLow, usualHigh };
}

/**
 * Gives the 95% interval of an estimate with the standard error `se`.
 * @example interval(0, 1) // { low: -1.96, high: 1.96 }
 */
export function interval(value: number, se: number): { low: number; high: number } {
  return { low: value - Z95 * se, high: value + Z95 * se };
}

/** Turns log-odds into a probability: 0 gives 0.5. */
export const logistic = (x: number): number => 1 / (1 + Math.exp(-x));

/** Finds where a rising function crosses zero between two bounds. Gives NaN if it does not. */
export function solve(rising: (x: number) => number, low: number, high: number): number {
  return rising(low) < 0 && rising(high) > 0 ? bisect(rising, low, high, 200, 1e-9) : NaN;
}

/**
 * Gives the two-sided p-value of z: the chance that a standard normal value lies further from zero.
 * It stays accurate in the far tails, where one minus the error function rounds to 0.
 * @example pValue(1.96) // 0.04999...
 */
export function pValue(z: number): number {
  const x = Math.abs(z);
  const twiceDensity = Math.sqrt(2 / Math.PI) * Math.exp((-x * x) / 2);
  if (x < 2) {
    // Near zero, a Taylor series gives the area between -x and x.
    let series = 1;
    for (let term = 200; term > 0; term--) series = 1 + (series * x * x) / (2 * term + 1);
    return 1 - twiceDensity * x * series;
  }
  // Further out, Laplace's continued fraction gives the area of the tails directly.
  let fraction = x;
  for (let term = 200; term > 0; term--) fraction = x + term / fraction;
  return twiceDensity / fraction;
}

/**
 * Gives the chance that a standard normal value lies below z.
 * @example normalCdf(1.96) // 0.975...
 */
export function normalCdf(z: number): number {
  const tail = pValue(z) / 2;
  return z < 0 ? tail : 1 - tail;
}
