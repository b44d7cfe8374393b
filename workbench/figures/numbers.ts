// Columns of values, rounded for people to read.
import { isGap, textOf } from "./figure";

export function columnsOf(rows: object[]): string[] {
  const columns = new Set<string>();
  for (const row of rows) for (const column in row) columns.add(column);
  return [...columns];
}

/** One number of decimals for the column: all that it has, or some three digits of a typical value. */
export function formatColumn(values: unknown[]): string[] {
  const sizes = values
    .filter((value): value is number => Number.isFinite(value) && value !== 0)
    .map(Math.abs);
  const least = sizes.sort((a, b) => a - b)[0];
  const typical = sizes[sizes.length >> 1];
  const placesFor = (size: number, digits: number): number =>
    digits - 1 - Math.floor(Math.log10(size));
  const decimals =
    [0, 1, 2].find((places) =>
      sizes.every((size) => Math.abs(size - Number(size.toFixed(places))) < 1e-9),
    ) ??
    Math.min(
      7,
      Math.max(2, placesFor(typical, typical < 0.01 ? 2 : 3), Math.min(4, placesFor(least, 2))),
    );
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const format = new Intl.NumberFormat("en-US", {
    ...digits,
    useGrouping: sizes.at(-1)! >= 10_000,
  });
  return values.map((value) => {
    if (isGap(value)) return "–";
    if (typeof value !== "number") return textOf(value);
    // Zero means zero.
    return value && !/[1-9∞]/.test(format.format(value))
      ? value.toExponential(1)
      : format.format(value + 0);
  });
}
