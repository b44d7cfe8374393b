// Columns of values, rounded for people to read.
import { isGap, type Row, textOf } from "./figure";
import { wordsOf } from "./names";

export interface NumberStyle {
  /** By default, as many as the values need. */
  decimals?: number;
  /** Whether thousands are separated. By default they are, if a value reaches 10,000. */
  separated?: boolean;
}

const FIRST_SEPARATED = 10_000;

const isLarge = (value: unknown): boolean =>
  Number.isFinite(value) && Math.abs(value as number) >= FIRST_SEPARATED;

export function columnsOf(rows: object[]): string[] {
  const columns = new Set<string>();
  for (const row of rows) for (const column in row) columns.add(column);
  return [...columns];
}

/** Says whether a column holds ids or years, whose digits are never separated. */
export function holdsLabels(rows: Row[], column: string): boolean {
  const words = wordsOf(column).join(" ").toLowerCase();
  if (/\b(per|count|sum)\b/.test(words)) return false;
  if (/\b(id|fideid)\b|^(person|player|meeting|seed|run|replicate|index|code)$/.test(words)) {
    return true;
  }
  // The edges of a subgroup, `from` and `to`, may be years.
  const namesYears = /\b(years?|born|birthyear|season|cohort)\b|^(from|to)$/.test(words);
  return namesYears && !rows.some((row) => isLarge(row[column]));
}

/** Gives the columns whose thousands are separated: all but ids and years, if any reaches 10,000. */
export function separatedColumns(rows: Row[], columns: string[]): string[] {
  const amounts = columns.filter((column) => !holdsLabels(rows, column));
  return rows.some((row) => amounts.some((column) => isLarge(row[column]))) ? amounts : [];
}

/** Gives the number of decimals that shows this many digits of a number of this size. */
export const decimalsFor = (size: number, digits: number): number =>
  digits - 1 - Math.floor(Math.log10(size));

/** Gives all the decimals that these values have, or some three digits of a typical one. */
function usualDecimals(values: unknown[]): number {
  const sizes = values
    .filter((value): value is number => Number.isFinite(value) && value !== 0)
    .map(Math.abs)
    .sort((a, b) => a - b);
  const exact = [0, 1, 2].find((places) =>
    sizes.every((size) => Math.abs(size - Number(size.toFixed(places))) < 1e-9),
  );
  if (exact !== undefined) return exact;
  const typical = sizes[sizes.length >> 1];
  const forTypical = decimalsFor(typical, typical < 0.01 ? 2 : 3);
  const forLeast = Math.min(4, decimalsFor(sizes[0], 2));
  return Math.min(7, Math.max(2, forTypical, forLeast));
}

/** Gives a column's values as text, all with the same number of decimals. A gap is a dash. */
export function formatColumn(values: unknown[], style: NumberStyle = {}): string[] {
  const decimals = style.decimals ?? usualDecimals(values);
  const format = new Intl.NumberFormat("en-US", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    useGrouping: style.separated ?? values.some(isLarge),
  });
  return values.map((value) => {
    if (isGap(value)) return "–";
    if (typeof value !== "number") return textOf(value);
    const text = format.format(value);
    if (/[1-9∞]/.test(text)) return text;
    // Unless the decimals were chosen, only a true zero reads as zero.
    return value && style.decimals === undefined ? value.toExponential(1) : format.format(0);
  });
}
