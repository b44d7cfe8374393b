// The rule for a list's columns: each has a role, or its values show that it is harmless, or we ask.
import { groupBy } from "../../../lib/basics/lists";
import { labelKey } from "../formats/label-key";
import { isMissing, MISSING } from "../formats/values";
import { HEADERS, INTENTIONS, OF_CALLS, OF_PEOPLE, OF_VISITS } from "./headers";
import { markOf, MOST_MARKS, saysCame } from "./marks";
import { hasRowEach, mergedRows, type Reading } from "./reading";
import type { Column } from "./sheet";
import { gapsBetween, hasClock, hasDay, spanDays } from "./times";

export interface Unread {
  column: Column;
  reading: Reading;
}

/** A cell of a column that is not read, with what we made of its row. */
interface Cell {
  text: string;
  person: number;
  meeting: number;
  came: boolean;
  /** The text in an earlier row for the same person and meeting, if there is one. */
  merged?: string;
}

export type Doubt = "marks" | "few" | "gaps" | "times" | "merged" | "unique" | "register";

/** In minutes: times that many share are two meetings if this far apart, and any times if that far. */
const SHORT_GAP = 10;
export const LONG_GAP = 120;
/** In fewer rows than this, those who recur may have the same mark each time by chance. */
const ENOUGH_ROWS = 50;

const distinct = (cells: Cell[]): string[] => [...new Set(cells.map(({ text }) => text))];
const isMeasure = (text: string): boolean => isMissing(text) || /^\W*\d/.test(text) || hasDay(text);

/** Whether each person, or each meeting, has one text. Those with one row show nothing either way. */
function isFixedFor(cells: Cell[], owner: "person" | "meeting"): boolean {
  const first = new Map<number, string>();
  const repeated = new Set<string>();
  for (const { text, [owner]: key } of cells) {
    if (!first.has(key)) first.set(key, text);
    else if (first.get(key) === text) repeated.add(text);
    else return false;
  }
  // If all who recur have the same text, it may be the mark for those who came.
  return repeated.size > (owner === "person" ? 1 : 0);
}

/** Labels of meetings stand in runs, and marks are few. A measure or a row's number is neither. */
function hasManyValues(cells: Cell[]): boolean {
  const filled = cells.filter(({ text }) => text);
  const values = distinct(filled).length;
  const runs = filled.filter(({ text }, row) => text !== filled[row - 1]?.text).length;
  const isCount = filled.every(({ text }, row) => Number(text) === row + 1);
  if (values === cells.length && isCount) return true;
  if (values >= 4 && values > 0.75 * filled.length) return true;
  return values > MOST_MARKS && runs > values;
}

function splitsMeeting(cells: Cell[], isOfVisit: boolean): boolean {
  return [...groupBy(cells, ({ meeting }) => meeting).values()].some((own) => {
    const times = distinct(own);
    const gap = times.length <= own.length / 2 ? SHORT_GAP : LONG_GAP;
    return spanDays(times) || (!isOfVisit && gapsBetween(times).some((each) => each >= gap));
  });
}

/** Whether known marks disagree with what we would read. Only a yes or no can be explained away. */
function disputesWhoCame(cells: Cell[], texts: string[], isExplained: boolean): boolean {
  const marks = new Map(texts.map((text) => [text, markOf(text)]));
  const known = [...marks.values()].filter((mark) => mark !== undefined);
  const isWord = (text: string): boolean => marks.get(text) === "absent" && text.length > 1;
  const isYesOrNo = known.every((mark) => mark === "yes" || mark === "no");
  const areMarks = known.length === texts.length && !(isYesOrNo && isExplained);
  return cells.some(({ text, came }) =>
    areMarks ? saysCame(marks.get(text)!) !== came : came && isWord(text),
  );
}

/** A reason for absence, say, is the same for all who came, and is empty or unlike the others'. */
function followsMarks(cells: Cell[]): boolean {
  const [usual, other] = distinct(cells.filter(({ came }) => came));
  const isOfAbsent = cells.some(({ text, came }) => !came && text === usual);
  return other === undefined && (usual === "" || !isOfAbsent);
}

/** Whether each row of someone who came has a time of joining, as in the report of a call. */
const isCall = ({ sheet, came }: Reading): boolean =>
  sheet.unread.some(
    (column) =>
      column.key.includes("join") && came.every((is, row) => !is || hasClock(column.text(row))),
  );

/** Judges a column of a list with a row for each seat, over all the sheets that have its header. */
function doubtInSeats(key: string, cells: Cell[], readings: Reading[]): Doubt | undefined {
  const texts = distinct(cells);
  if (texts.length < 2) return;
  const hasMarks = readings.every(({ sheet }) => sheet.all("attended", "absent").length);
  const areCalls = readings.every(isCall);
  const areMeasures = texts.every(isMeasure);
  const isOfVisit = OF_VISITS.test(key) && areMeasures;
  const isIntention = hasMarks && INTENTIONS.includes(key);
  const isSpared = isIntention || OF_PEOPLE.includes(key) || HEADERS.arrival.includes(key);
  const isOwn = isFixedFor(cells, "person");
  const isFixed = isOwn || isFixedFor(cells, "meeting");
  const areTimes = texts.every((text) => isMissing(text) || hasDay(text) || hasClock(text));

  const differs = cells.some(({ text, merged = text }) => text !== merged);

  if (areCalls && OF_CALLS.test(key)) return;
  if (areTimes && !isFixed && !isSpared && splitsMeeting(cells, isOfVisit)) return "times";
  if (differs && !isOfVisit) return texts.length === cells.length ? "unique" : "merged";
  const isExplained = isSpared || isOfVisit || (isOwn && cells.length > ENOUGH_ROWS);
  if (!isIntention && disputesWhoCame(cells, texts, isExplained)) return "marks";
  if (isFixed || isSpared || (hasMarks && followsMarks(cells))) return;
  const isNothing = ({ text, came }: Cell): boolean => came && !/[1-9]/.test(text);
  if (areMeasures && !areCalls && cells.some(isNothing)) return "gaps";
  if (!isOfVisit && !areTimes && !hasManyValues(cells)) return "few";
}

function cellsOf({ column, reading }: Unread): Cell[] {
  const { sheet, people, meetings, came } = reading;
  const merged = mergedRows(reading);
  const texts = sheet.map([column], (row) => labelKey(column.text(row)));
  return texts
    .map((text, row) => ({
      text,
      person: people[row],
      meeting: meetings[row],
      came: came[row],
      merged: texts[merged[row]],
    }))
    .filter(({ person }) => person !== MISSING);
}

/** Whether a column has marks like those of a register's meetings, or of another such column. */
function mayBeMeeting({ column, reading }: Unread): boolean {
  const { sheet } = reading;
  if (!sheet.isRegister && !hasRowEach(reading)) return false;
  const filledOf = ({ texts }: Column): string[] => texts.filter(Boolean).map(labelKey);
  const isCandidate = (each: Column): boolean =>
    each.texts.length <= MOST_MARKS &&
    !OF_PEOPLE.includes(each.key) &&
    !OF_CALLS.test(each.key) &&
    !OF_VISITS.test(each.key) &&
    !each.texts.some((text) => hasClock(text) || hasDay(text));
  if (!isCandidate(column)) return false;
  const dated = sheet.all("register");
  const others = sheet.unread.filter((other) => other !== column && isCandidate(other));
  const shared = new Set((dated.length ? dated : others).flatMap(filledOf));
  const texts = filledOf(column);
  if (!texts.length) return reading.isEmptyPresent === true && column.key !== "";
  const strangers = texts.filter((text) => !shared.has(text)).length;
  // Numbers are more often totals, which take values that the marks do not.
  if (texts.every((text) => /^\d/.test(text)))
    return strangers === 0 || (strangers === 1 && texts.length === 2);
  return texts.some((text) => shared.has(text) || (dated.length > 0 && markOf(text)));
}

/** Gives what is doubtful in the columns of one header, or nothing if they are harmless. */
export function doubtAbout(alike: Unread[]): Doubt | undefined {
  const [{ column, reading }] = alike;
  const readings = alike.map((each) => each.reading);
  const doubt = doubtInSeats(column.key, alike.flatMap(cellsOf), readings);
  // In a register, a row's other cells are fixed for its person.
  const holds = !reading.sheet.isRegister || doubt === "merged" || doubt === "unique";
  if (doubt && holds) return doubt;
  if (alike.some(mayBeMeeting)) return "register";
}
