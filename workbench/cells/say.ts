// Sentences with computed numbers in them.
import { refuse } from "../../lib/basics/errors";
import { show } from "./show";

const GAP = "\0";
const INSTEAD =
  "A sentence is left out here, because one of its numbers does not exist with these parameters " +
  "and data. Look for an empty group, or a gap in the tables.";

const withMinus = (text: string): string => text.replace(/^-(?=[0.]+$)/, "").replace("-", "−");

function numberInWords(value: number): string {
  if (!Number.isFinite(value)) return GAP;
  const digits =
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return withMinus(value.toLocaleString("en-US", digits));
}

function text(parts: TemplateStringsArray, ...values: unknown[]): string {
  const words = values.map((value) =>
    typeof value === "number" ? numberInWords(value) : String(value ?? GAP),
  );
  const paragraphs = String.raw({ raw: parts }, ...words).split(/\n\s*\n/);
  const sound = paragraphs.map((paragraph) =>
    paragraph.includes(GAP) ? INSTEAD : paragraph.replace(/\s+/g, " ").trim(),
  );
  return [...new Set(sound)].filter(Boolean).join("\n\n");
}

/** Gives a value as a sentence would print it, or null if it is a gap or had one in it. */
export function wordsOrGap(value: unknown): string | null {
  const words = text`${value}`;
  return words.includes(INSTEAD) ? null : words;
}

/** Rounds an estimate and its two ends to suit the interval, if there is one. */
export function roundedToInterval(
  value: number,
  low: number,
  high: number,
): { numbers: string[]; interval: string; phrase: string } | undefined {
  if (!(low < high) || !Number.isFinite(value + low + high)) return;
  const decimals = Math.min(20, Math.max(0, 1 - Math.floor(Math.log10((high - low) / 2))));
  const numbers = [value, low, high].map((each) => withMinus(each.toFixed(decimals)));
  const interval = `${numbers[1]} to ${numbers[2]}`;
  return { numbers, interval, phrase: `${numbers[0]} (95% interval ${interval})` };
}

/**
 * Shows a sentence, with its numbers to three digits, or whole from 100 up. A paragraph that holds
 * a gap is replaced by a remark that says so. `say.text` gives the words without showing them.
 * @example say`A woman hears ${petrie.expected(model).women} remarks.`;
 */
export const say = Object.assign(
  (parts: TemplateStringsArray, ...values: unknown[]): void => show(text(parts, ...values)),
  { text },
);

/**
 * Gives the estimate in a `column` of a row, with its interval from `low` and `high`, rounded to
 * suit the interval. It is NaN if there is none.
 * @example say`The effect is ${inWords(chess.womansView(sample), "effect")} points a game.`;
 */
export function inWords(row: object, column: string): string | number {
  const { [column]: value, low, high } = row as Record<string, number>;
  if ([value, low, high].includes(undefined!))
    refuse("An estimate", row, `a row with ${column}, low and high`);
  return roundedToInterval(value, low, high)?.phrase ?? NaN;
}
