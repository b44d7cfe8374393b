// Fits a table's columns to a page, by wrapping their text and then by splitting the table.
// Widths are in ems, and are estimates, since the author's font is unknown.
import { total } from "../../lib/basics/lists";
import type { Column } from "./printed";

export interface Sized extends Column {
  width: number;
}

/** The space between two columns. */
export const GAP = 1;
/** A longer word is broken. */
export const LONGEST_WORD = 14;
/** Running text is wrapped to a width between these two. */
const NARROWEST_TEXT = 10;
const WIDEST_TEXT = 30;

/** Characters by their width in LaTeX's usual font, rounded up. Any other counts as one em. */
const WIDTHS: [RegExp, number][] = [
  [/[ijl.,:;'!|]/, 0.3],
  [/[ftrsI()[\] -]/, 0.4],
  [/[\d\u2007*–acegoz]/, 0.5],
  [/[mwMW]/, 1.03],
  [/\p{Ll}/u, 0.57],
  [/[\p{Lu}−\u2002<>=+×]/u, 0.79],
];

export const widthOf = (text: string): number =>
  total([...text].map((letter) => WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? 1));

const widthOfAll = (columns: Sized[]): number => total(columns.map(({ width }) => width + GAP));

const widest = (texts: string[]): number =>
  texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);

/** Numbers stay on one line, with their intervals. */
const wraps = ({ align }: Column, cell: string): boolean =>
  align === "left" || (align === "center" && /\p{L}/u.test(cell));

/** Gives the least width that a column reads well at, and the width at which nothing wraps. */
function limitsOf(column: Column): { least: number; most: number } {
  const { header, align, cells } = column;
  const texts = cells.filter((cell) => wraps(column, cell));
  const words = [header, ...texts].flatMap((text) => text.split(/\s+/));
  const longest = widest(texts);
  const least = Math.max(
    widest(cells.filter((cell) => !wraps(column, cell))),
    Math.min(LONGEST_WORD, widest(words)),
    align === "left" ? Math.min(longest, NARROWEST_TEXT) : 0,
    // A header keeps to some four lines, and a cell to some twenty.
    Math.min(WIDEST_TEXT * 0.7, Math.max(widthOf(header) / 3, longest / 15)),
  );
  return { least, most: Math.max(least, Math.min(WIDEST_TEXT, widest([header, ...texts]))) };
}

/** Gives the columns their widths, wrapping no more than it takes to fit `room`, if they can. */
export function sized(columns: Column[], room: number): Sized[] {
  const limits = columns.map(limitsOf);
  const spare = room - total(limits.map(({ least }) => least + GAP));
  const wanted = total(limits.map(({ least, most }) => most - least));
  const granted = spare >= wanted ? 1 : Math.max(0, spare) / (wanted || 1);
  return columns.map((column, at) => {
    const { least, most } = limits[at];
    return { ...column, width: least + granted * (most - least) };
  });
}

export const leastWidth = (columns: Column[]): number => widthOfAll(sized(columns, 0));

/** Counts the leading columns that tell the rows apart, as far as half of `room` holds them. */
function countKeys(columns: Sized[], room: number): number {
  const tellApart = (keys: Column[]): boolean => {
    const labels = keys[0].cells.map((_, row) => keys.map(({ cells }) => cells[row]).join("\t"));
    return new Set(labels).size === labels.length;
  };
  let count = 1;
  while (
    count < columns.length - 1 &&
    columns[count].align !== "center" &&
    !tellApart(columns.slice(0, count)) &&
    widthOfAll(columns.slice(0, count + 1)) <= room / 2
  ) {
    count++;
  }
  return count;
}

/** Deals columns in order into parts no wider than `room`. */
function deal(columns: Sized[], room: number): Sized[][] {
  const parts: Sized[][] = [];
  for (const column of columns) {
    const last = parts.at(-1);
    if (last && widthOfAll([...last, column]) <= room) last.push(column);
    else parts.push([column]);
  }
  return parts;
}

/** Splits columns into as few parts as fit `room`. Each repeats the columns that name the rows. */
export function partsOf(columns: Column[], room: number): Column[][] {
  const narrow = sized(columns, 0);
  if (widthOfAll(narrow) <= room || columns.length < 2) return [columns];
  const keys = narrow.slice(0, countKeys(narrow, room));
  const others = narrow.slice(keys.length);
  let left = room - widthOfAll(keys);
  // The parts are evened out, so that the last is not a lone column.
  const fewest = deal(others, left).length;
  while (left > 1 && deal(others, left - 1).length === fewest) left--;
  return deal(others, left).map((part) => [...keys, ...part]);
}

/** Gives the number of lines that a text takes at this width. */
export function linesOf(text: string, width: number): number {
  if (widthOf(text) <= width) return 1;
  let lines = 1;
  let used = 0;
  for (const word of text.split(/\s+/)) {
    const own = widthOf(word);
    if (used > 0 && used + own > width) {
      lines++;
      used = 0;
    }
    lines += Math.max(0, Math.ceil(own / width) - 1);
    used += own + widthOf(" ");
  }
  return lines;
}
