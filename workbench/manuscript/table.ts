// Rows as people read them: plain headers, few digits, and an estimate beside its interval.
import { checkWhole, refuse, unknownName } from "../../lib/basics/errors";
import type { Kinds } from "../../lib/basics/options";
import { SPLITS } from "../../lib/chess/bands";
import { isGap, oneLine, type Row, textOf } from "../figures/figure";
import { readableNameAmong } from "../figures/names";
import { columnsOf, formatColumn, separatedColumns } from "../figures/numbers";
import { intervalsIn, withIntervals } from "./intervals";
import { type Column, type Printed, typeset } from "./printed";

/** How a table is shown, and printed for LaTeX and Word. Its CSV is always whole. */
export interface TableOptions {
  /**
   * A table's caption.
   * @defaultValue when saved, its name
   */
  title?: string;
  /**
   * The note under the table.
   * @defaultValue none
   */
  note?: string;
  /**
   * The columns to print: a list, or each with its header. An object lists names such as 2019
   * first, and a Map keeps your order.
   * @defaultValue all
   */
  columns?: Record<string, string> | Map<string, string> | readonly string[];
  /**
   * The number of decimals: one for every column that has fractions, or by column (for models, by
   * term), as `{ effect: 3 }`. An estimate gets more if it would wrongly read as 0.
   * @defaultValue to suit the numbers
   */
  digits?: number | Record<string, number>;
  /**
   * The column that `low` and `high` belong to.
   * @defaultValue found by its name
   */
  interval?: string;
  /**
   * In LaTeX, the table takes both columns of a two-column page.
   * @defaultValue only if it must
   */
  wide?: boolean;
}

export const TABLE_OPTIONS: Kinds<TableOptions & { name?: string; sample?: unknown }> = {
  name: "any",
  sample: "any",
  title: "text",
  note: "text",
  columns: "any",
  digits: "any",
  interval: "text",
  wide: "true or false",
};

const MOST_DECIMALS = 15;

/** Gives a function that finds the decimals asked for by `digits`, for each of these names. */
export function decimalsAsked(
  digits: TableOptions["digits"],
  kind: "column" | "term",
  names: string[],
): (name: string) => number | undefined {
  if (digits === undefined || digits === null) return () => undefined;
  if (typeof digits !== "object" || Array.isArray(digits)) {
    checkWhole("digits", digits as number, 0, MOST_DECIMALS);
    return () => digits as number;
  }
  const byName = new Map(Object.entries(digits));
  for (const [name, decimals] of byName) {
    if (names.length && !names.includes(name)) unknownName(kind, name, names, "this table");
    checkWhole(`The digits of ${name}`, decimals, 0, MOST_DECIMALS);
  }
  return (name) => byName.get(name);
}

/** Gives what an object or a Map holds, by name. */
export const entriesIn = <Value>(given: object): [string, Value][] =>
  given instanceof Map
    ? [...given].map(([name, value]) => [String(name), value])
    : Object.entries(given);

/** Gives the chosen names in order, each with the words to print for it if there are any. */
export function chosenFrom(
  choice: NonNullable<TableOptions["columns"]>,
  kind: "column" | "term",
  names: string[],
): Map<string, string | undefined> {
  const wanted = `a list of ${kind}s, or an object with the words to print for each`;
  const isList = Array.isArray(choice);
  const pairs = typeof choice === "object" ? entriesIn<string>(choice) : [];
  const texts = pairs.map(([, text]) => text);
  if (texts.length === 0 || texts.some((text) => typeof text !== "string")) {
    refuse(`${kind}s`, choice, wanted);
  }
  const chosen = new Map<string, string | undefined>(
    isList ? texts.map((name) => [name, undefined]) : pairs,
  );
  for (const name of chosen.keys()) {
    if (names.length && !names.includes(name)) unknownName(kind, name, names, "this table");
  }
  return chosen;
}

const holdsText = (values: unknown[]): boolean =>
  values.some((value) => !isGap(value) && typeof value !== "number");

const holdsPValues = (name: string, values: unknown[]): boolean =>
  /^p([ _-]?value)?$|[a-z]P(Value)?$|^pValue/.test(name) &&
  values.every((value) => !((value as number) < 0 || (value as number) > 1));

function pValueText(value: unknown, decimals: number): string {
  if (isGap(value)) return "–";
  const least = 1 / 10 ** decimals;
  const text = (p: number): string => p.toFixed(decimals).replace(/^0\./, ".");
  return (value as number) < least ? `< ${text(least)}` : text(value as number);
}

/** Says whether a value only stands for the open end of a band, as 120 does in "over 50". */
function isOpenEnd(row: Row, name: string): boolean {
  if (name === "to") return "effect" in row && /^(over \d|after \d|all$)/.test(String(row.group));
  if (!("pair" in row)) return false;
  if (name === "yearHigh") return row[name] === SPLITS.years.span[1];
  return /^[wb]AgeHigh$/.test(name) && row[name] === SPLITS.ages.span[1];
}

/**
 * Gives a table's cells as text. In a `journal`'s style, an estimate shares a cell with its
 * interval, a tiny p-value is a bound, and minus signs are real. Otherwise each column is its own.
 */
export function printed(rows: Row[], options: TableOptions, journal = true): Printed {
  const names = columnsOf(rows);
  const chosen = options.columns ? chosenFrom(options.columns, "column", names) : undefined;
  const asked = decimalsAsked(options.digits, "column", names);
  const valuesOf = (name: string): unknown[] => rows.map((row) => row[name]);
  const intervals = new Map(
    [...(journal && rows.length ? intervalsIn(names, options.interval) : [])].filter(
      ([name, ends]) =>
        !ends.some((end) => chosen?.has(end)) && !holdsText([name, ...ends].flatMap(valuesOf)),
    ),
  );
  const joined = [...intervals.values()].flat();
  const shown = chosen ? [...chosen.keys()] : names.filter((name) => !joined.includes(name));
  const withEnds = (name: string): string[] => [name, ...(intervals.get(name) ?? [])];
  const separated = separatedColumns(rows, shown.flatMap(withEnds));

  function cellsOf(name: string): string[] {
    const values = valuesOf(name);
    if (journal && holdsText(values)) {
      return values.map((value) => (isGap(value) ? "–" : textOf(value)));
    }
    // One number of digits for a whole table leaves counts and p-values as they are.
    const isByColumn = typeof options.digits === "object";
    if (journal && holdsPValues(name, values)) {
      return values.map((value) => pValueText(value, (isByColumn && asked(name)) || 3));
    }
    const hasFractions = withEnds(name)
      .flatMap(valuesOf)
      .some((value) => Number.isFinite(value) && !Number.isInteger(value));
    const style = {
      decimals: isByColumn || hasFractions ? asked(name) : undefined,
      separated: separated.includes(name),
    };
    if (intervals.has(name)) return withIntervals(rows, withEnds(name), style);
    const cells = formatColumn(values, style);
    return journal ? cells.map(typeset) : cells;
  }

  const columns = shown.map((name): Column => {
    const header = readableNameAmong(name, names) + (intervals.has(name) ? " (interval)" : "");
    return {
      name,
      header: chosen?.get(name) ?? header,
      align: holdsText(valuesOf(name)) ? "left" : "right",
      cells: cellsOf(name).map((cell, at) => (isOpenEnd(rows[at], name) ? "no limit" : cell)),
    };
  });
  const { title, note, wide } = options;
  return { title: oneLine(title), note: oneLine(note), columns, wide };
}
