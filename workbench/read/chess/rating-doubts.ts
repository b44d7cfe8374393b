// Whether each row of a table of ratings is one player. The values of the unread columns tell.
import type { Question } from "../../../lib/basics/errors";
import { groupBy, total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import { byColumn } from "../formats/questions";
import { addTo } from "../formats/settings";
import { simplify } from "../formats/table";
import { isMissing, parseDecimal, parseMonth, parseWhole } from "../formats/values";
import type { Entry, Layout } from "./rating-entries";
import { RATING_HEADERS } from "./rating-table";

/** A column that has no role, or neighbours that may hold the parts of a name. */
interface Unread {
  headers: string[];
  /** There is one for each entry, and it is empty where missing. */
  cells: string[];
  filled: string[];
  distinct: number;
}

/** A column with so many different values may name people, however often they come. */
const MANY = 12;

function unread(headers: string[], cells: string[]): Unread {
  const filled = cells.filter(Boolean);
  return { headers, cells, filled, distinct: new Set(filled).size };
}

/** Columns of different tables are one if their headers agree. */
function columnsOf(entries: Entry[]): Unread[] {
  const tables = new Set(entries.map((entry) => entry.unread!.table.headers));
  return [...new Set([...tables].flat())].map((header) => {
    const cells = entries.map(
      ({ unread }) => unread!.cells[unread!.table.headers.indexOf(header)] ?? "",
    );
    return unread(
      [header],
      cells.map((text) => (isMissing(text) ? "" : text.trim().toLowerCase())),
    );
  });
}

const isMostly = (texts: string[], pattern: RegExp): boolean =>
  texts.filter((text) => pattern.test(text)).length > texts.length / 2;

/** Gives the columns with enough values to name people. A lone word is joined to the word beside it. */
function keysIn(columns: Unread[]): Unread[] {
  const isVaried = ({ distinct, cells }: Unread): boolean =>
    distinct >= Math.min(MANY, Math.max(2, cells.length / 3));
  const isWord = (column?: Unread): boolean =>
    !!column && isVaried(column) && isMostly(column.cells, /^[\p{L}'-]+$/u);
  return columns.flatMap((column, place) => {
    const next = columns[place + 1];
    if (isWord(column) && isWord(next)) {
      const names = column.cells.map((text, row) => `${text} ${next.cells[row]}`.trim());
      return unread([...column.headers, ...next.headers], names);
    }
    return isVaried(column) && !(isWord(column) && isWord(columns[place - 1])) ? column : [];
  });
}

/** Names and long numbers, unlike ratings and counts, are seldom alike by chance. */
const isLabel = ({ filled }: Unread): boolean => isMostly(filled, /\p{L}|^\d{6,}$/u);

const traitsOf = ({ sex, birthYear }: Entry): number => 2 * birthYear + sex;

const hasIds = (entries: Entry[]): boolean =>
  entries.some(({ id }) => id) && !isNumbering(entries.map(({ id }) => id));

/**
 * Gives the number of rows that repeat a person, if this column's repeats look like that. Where
 * something else tells the rows apart, a few repeats are namesakes.
 */
function repeatsBy(
  key: Unread,
  entries: Entry[],
  chanceToDiffer: number,
  areApart: boolean,
): number {
  const firsts = new Map<string, Entry>();
  let repeats = 0;
  let unlike = 0;
  let identical = 0;
  key.cells.forEach((text, row) => {
    const first = firsts.get(text);
    if (!first) return text && firsts.set(text, entries[row]);
    repeats++;
    if (traitsOf(first) !== traitsOf(entries[row])) unlike++;
    else if (first.rating === entries[row].rating) identical++;
  });
  // Those who share a club differ in sex and birth about as often as any two players do.
  if (unlike > (repeats * chanceToDiffer) / 5) return 0;
  const isOften = repeats >= Math.max(2, entries.length / 10);
  const isTelling =
    !areApart && isLabel(key) && (identical > 0 || isMostly(key.filled, /\d{6}|\S[ ,]+\S/));
  return isOften || (isTelling && key.distinct > key.filled.length / 2) ? repeats - unlike : 0;
}

const eachRowIsOne = (role: string): Question["answers"][number] =>
  byColumn("If each row is a different player", `${role}=`);

function aboutRepeats(keys: Unread[], entries: Entry[]): Question | undefined {
  if (!keys.length) return;
  const shares = [...groupBy(entries, traitsOf).values()].map(
    (alike) => alike.length / entries.length,
  );
  const chanceToDiffer = 1 - total(shares.map((share) => share ** 2));
  const areApart =
    hasIds(entries) || keys.some((key) => isLabel(key) && key.distinct === entries.length);
  const found = keys
    .map((key) => ({ ...key, repeats: repeatsBy(key, entries, chanceToDiffer, areApart) }))
    .filter(({ repeats }) => repeats > 0)
    .sort((a, b) => b.distinct - a.distinct);
  if (!found.length) return;
  const [{ headers, repeats }] = found;
  const settings = headers.map((header) => `id=${header}`);
  const isSplit = headers.length > 1;
  return {
    asks:
      `By "${headers.join('" and "')}", players come again in ${formatCount(repeats)} of ` +
      `${formatCount(entries.length)} rows. If these are lists of several dates, give only one.` +
      (isSplit ? ` To count each name once, ${addTo("columns", ...settings)}.` : ""),
    answers: [
      ...(isSplit ? [] : [byColumn("To count each of them once", settings[0])]),
      eachRowIsOne("id"),
    ],
  };
}

/** Whether these are 1, 2, 3 and so on, or the same from 0. */
const isNumbering = (texts: string[]): boolean =>
  Number(texts[0]) <= 1 && texts.every((text, row) => Number(text) === Number(texts[0]) + row);

const isDates = ({ filled, distinct }: Unread): boolean =>
  distinct > 1 &&
  distinct <= filled.length / 2 &&
  filled.every((text) => parseDecimal(text) === undefined && parseMonth(text)! > 0);

/** These headers spare the question. */
const NO_COUNTS = [...Object.values(RATING_HEADERS).flat(), "age", "games", "rapid", "blitz"];

const mayCount = ({ filled, headers }: Unread): boolean =>
  !NO_COUNTS.includes(simplify(headers[0])) &&
  filled.some((text) => text !== "1") &&
  filled.every((text) => (parseWhole(text) ?? parseDecimal(text))! >= 0) &&
  !(isNumbering(filled) && (filled.length >= MANY || headers[0] === "#1"));

/** In a table that names nobody, a number may be a count, and a date may be that of a list. */
function aboutNameless(entries: Entry[], isSettled: Layout["isSettled"]): Question[] {
  const columns = columnsOf(entries);
  const isName = (key: Unread): boolean =>
    isLabel(key) && (key.distinct > 0.8 * entries.length || isMostly(key.cells, /^\d+$/));
  if (hasIds(entries) || keysIn(columns).some(isName)) return [];
  const counts = isSettled.count ? [] : columns.filter(mayCount).map(({ headers }) => headers[0]);
  const dates = isSettled.id ? undefined : columns.find(isDates);
  const questions: Question[] = [];
  if (counts.length) {
    questions.push({
      asks: `The table names nobody. Does "${counts.join('" or "')}" count the players of a row?`,
      answers: [
        ...counts.map((header) => byColumn(`If "${header}" does`, `count=${header}`)),
        byColumn("If each row is one player", "count="),
      ],
    });
  }
  if (dates) {
    questions.push({
      asks: `"${dates.headers[0]}" has several dates. If these are lists of several dates, give only one.`,
      answers: [eachRowIsOne("id")],
    });
  }
  return questions;
}

/** Takes all the entries of a load, and those that are left when each id has been counted once. */
export function doubtsAbout(all: Entry[], counted: Entry[]): Question[] {
  if (!all.some(({ unread }) => unread?.cells.length)) return [];
  const open = counted.filter(({ unread }) => unread && !unread.table.isSettled.id);
  const repeats = aboutRepeats(keysIn(columnsOf(open)), open);
  if (repeats) return [repeats];
  return [...groupBy(all, ({ unread }) => unread?.table)].flatMap(([table, entries]) =>
    table?.headers.length ? aboutNameless(entries, table.isSettled) : [],
  );
}
