// What both subjects need: seeded randomness, summaries and the checking of parameters.
import { createHash } from "node:crypto";
import seedrandom from "seedrandom";
import { bisect, mean, quantile, sampleStandardDeviation } from "simple-statistics";

export type Random = () => number;
export type Seed = number | string;

/** A mistake that the user can mend. It is shown without a stack trace. */
export class InputError extends Error {
  override name = "InputError";
}

/** The standard errors in half of a 95% interval. */
export const Z95 = 1.96;

/** A stream of its own for each seed, replicate and purpose. Unhashed, similar seeds correlate. */
export function randomStream(seed: Seed, replicate: number, purpose: string): Random {
  if (typeof seed !== "string" && !Number.isFinite(seed)) refuse("seed", seed, "a number or text");
  checkWhole("replicate", replicate, 0);
  const key = JSON.stringify([String(seed), replicate, purpose]);
  return seedrandom.tychei(createHash("sha256").update(key).digest("hex"));
}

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

export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const formatCount = (count: number): string => count.toLocaleString("en-US");

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export function refuse(name: string, value: unknown, wanted: string): never {
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  throw new InputError(`${name} must be ${wanted}, but is ${shown}.`);
}

export function checkWhole(name: string, value: number, least: number, most = Infinity): void {
  const limits = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  if (!Number.isInteger(value) || value < least || value > most) {
    refuse(name, value, `a whole number ${limits}`);
  }
}

export function checkBetween(name: string, value: number, least: number, most: number): void {
  if (typeof value !== "number" || !(value >= least && value <= most)) {
    refuse(name, value, `a number from ${least} to ${most}`);
  }
}

/** Where a rising function crosses zero between two bounds; NaN if it does not. */
export function solve(rising: (x: number) => number, low: number, high: number): number {
  return rising(low) < 0 && rising(high) > 0 ? bisect(rising, low, high, 200, 1e-9) : NaN;
}
