// The rule for a list's columns: each has a role, or its values show that it is harmless, or we ask.
import { labelKey } from "../formats/label-key";
import { isMissing } from "../formats/values";
import { Cells, type Unread } from "./cells";
import {
  HEADERS,
  INTENTIONS,
  OF_CALLS,
  OF_NOTES,
  OF_PEOPLE,
  OF_TOTALS,
  OF_VISITS,
} from "./headers";
import { isApology, markOf, MOST_MARKS, saysCame } from "./marks";
import { hasRowEach, type Reading } from "./reading";
import type { Column } from "./sheet";
import { gapsBetween, hasClock, hasDay, spanDays } from "./times";

export type Doubt = "marks" | "few" | "gaps" | "times" | "merged" | "unique" | "register";

/** In minutes: times that many share are two meetings if this far apart, and any times if that far. */
const SHORT_GAP = 10;
export const LONG_GAP = 120;
/** In fewer rows than this, those who recur may have the same mark each time by chance. */
const ENOUGH_ROWS = 50;

const isMeasure = (text: string): boolean => /^\W*\d/.test(text) || isMissing(text) || hasDay(text);
const isTime = (text: string): boolean => hasClock(text) || hasDay(text) || isMissing(text);

function splitsMeeting(cells: Cells, isOfVisit: boolean): boolean {
  return cells.byMeeting().some((own) => {
    const times = [...new Set(own)];
    const gap = times.length <= own.length / 2 ? SHORT_GAP : LONG_GAP;
    return spanDays(times) || (!isOfVisit && gapsBetween(times).some((each) => each >= gap));
  });
}

/** Whether known marks disagree with what we would read. Only a yes or no can be explained away. */
function disputesWhoCame(cells: Cells, isExplained: boolean): boolean {
  const { texts } = cells;
  const isYesOrNo = texts.every((text) => ["yes", "no"].includes(markOf(text)!));
  if (texts.length > 1 && texts.every(markOf) && !(isYesOrNo && isExplained)) {
    const coming = new Set(texts.filter((text) => saysCame(markOf(text)!)));
    return cells.some(({ text, came }) => coming.has(text) !== came);
  }
  const apologies = new Set(texts.filter(isApology));
  return apologies.size > 0 && cells.some(({ text, came }) => came && apologies.has(text));
}

/** Whether each row of someone who came has a time of joining, as in the report of a call. */
const isCall = ({ sheet, came }: Reading): boolean =>
  sheet.unread.some(
    (column) =>
      column.key.includes("join") && came.every((is, row) => !is || hasClock(column.text(row))),
  );

/** Judges a column of a list with a row for each seat, over all the sheets that have its header. */
function doubtInSeats(key: string, cells: Cells, readings: Reading[]): Doubt | undefined {
  const { texts } = cells;
  const hasMarks = readings.every(({ sheet }) => sheet.all("attended", "absent").length);
  // A mark or a time of signing in shows who came, so a gap in free text says nothing.
  const isVouchedFor = hasMarks || readings.every(({ sheet }) => sheet.all("arrival").length);
  const areCalls = readings.every(isCall);
  const areMeasures = texts.every(isMeasure);
  const areTimes = texts.every(isTime);
  const isOwn = cells.isFixedFor("person");
  const isFixed = texts.length < 2 || isOwn || cells.isFixedFor("meeting");

  // What the header spares.
  if (areCalls && OF_CALLS.test(key)) return;
  const isOfVisit = OF_VISITS.test(key) && areMeasures;
  const isIntention = hasMarks && INTENTIONS.includes(key);
  const mayBeTopic = key === "title" && cells.runs() === texts.length;
  const isSpared = isIntention || (OF_PEOPLE.includes(key) && !mayBeTopic);
  const mayHoldTimes = isFixed || isSpared || HEADERS.arrival.includes(key);

  // Whether it may tell meetings apart.
  if (areTimes && !mayHoldTimes && splitsMeeting(cells, isOfVisit)) return "times";
  if (!isFixed && !isOfVisit && cells.some(({ differs }) => differs))
    return texts.length === cells.count ? "unique" : "merged";

  // Whether it may say who came.
  const isExplained = isSpared || isOfVisit || (isOwn && cells.count > ENOUGH_ROWS);
  if (!isIntention && disputesWhoCame(cells, isExplained)) return "marks";
  if (isFixed || isSpared || (hasMarks && cells.followMarks())) return;
  if (isVouchedFor && OF_NOTES.test(key) && cells.haveManyValues(1)) return;
  const isFew = !isOfVisit && !areTimes && !cells.numberRows() && !cells.haveManyValues(4);
  const isNothing = (text: string): boolean => (areMeasures ? !/[1-9]/.test(text) : !text);
  const mayHaveGaps = !areCalls && (areMeasures || !(isFew || isVouchedFor));
  if (mayHaveGaps && cells.some(({ text, came }) => came && isNothing(text))) return "gaps";
  if (isFew) return "few";
}

/** Whether a column has marks like those of a register's meetings, or of another such column. */
function mayBeMeeting({ column, reading }: Unread): boolean {
  const { sheet } = reading;
  if (!sheet.isRegister && !hasRowEach(reading)) return false;
  const filledOf = ({ texts }: Column): string[] => texts.filter(Boolean).map(labelKey);
  const isCandidate = (each: Column): boolean =>
    each.texts.length <= MOST_MARKS &&
    !OF_PEOPLE.includes(each.key) &&
    ![OF_CALLS, OF_VISITS, OF_TOTALS].some((words) => words.test(each.key)) &&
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
  const doubt = doubtInSeats(column.key, new Cells(alike), readings);
  // In a register, a row's other cells are fixed for its person.
  const holds = !reading.sheet.isRegister || doubt === "merged" || doubt === "unique";
  if (doubt && holds) return doubt;
  if (alike.some(mayBeMeeting)) return "register";
}
