// From the sheets of an attendance list to who was at each meeting.
import { InputError, type Question } from "../../../lib/basics/errors";
import type { Stated } from "../formats/stated";
import { MISSING } from "../formats/values";
import { IDENTIFIERS, OF_VISITS, type Role } from "./headers";
import type { Where } from "./labels";
import { aboutMarks, cameBy, meaningOf, saysCame, whetherCame } from "./marks";
import { Meetings } from "./meetings";
import { aboutUnread } from "./questions";
import type { Reading } from "./reading";
import type { Register } from "./register";
import type { Sheet } from "./sheet";

/** Who was listed for one meeting. */
export interface Room {
  where: Where;
  /** Its sheet, or the first section of it. */
  sheet: Sheet;
  present: number[];
  /** The line that lists each of those. */
  lines: number[];
  absent: number[];
}

export interface Lists {
  rooms: Room[];
  /** The sheets and sections that were read, with each row's person. */
  readings: Reading[];
  questions: Question[];
}

/** Someone came if every column of marks says so. */
function cameIn(sheet: Sheet, register: Register, questions: Question[]): boolean[] {
  const columns = sheet.all("attended", "absent");
  for (const column of columns) questions.push(...aboutMarks([column], sheet, register));
  const marks = columns.map((column) => cameBy(column, sheet, register));
  return marks.length
    ? sheet.lines.map((_, row) => marks.every((came) => came[row]))
    : sheet.lines.map(() => true);
}

/**
 * Reads the further lists of a report into its meeting. One that only says more about the same
 * people is passed over. Any other counts as its title says, as under "Apologies".
 */
function readSections(first: Reading, register: Register, questions: Question[]): Reading[] {
  const listed = new Set(first.people);
  return first.sheet.sections.flatMap(({ title, line, sheet }) => {
    const people = sheet.all(...IDENTIFIERS).length ? register.people.of(sheet, false) : [];
    const known = people.filter((person) => listed.has(person) || person === MISSING).length;
    const byLine = `line ${line}`;
    const shown = title || byLine;
    const mark = meaningOf(shown, register) ?? meaningOf(byLine, register);
    const isAlike = sheet.table.header.join() === first.sheet.table.header.join();
    if (!people.length || (!mark && !isAlike && known === people.length)) {
      register.notes.add("Sections that list nobody new are not read.");
      return [];
    }
    const problem = `${sheet.where(0)()}: a further list of people begins here`;
    const remedy = "If it is of another meeting, give each meeting a file of its own.";
    if (!mark && isAlike && known)
      throw new InputError(`${problem}, with some of the same. ${remedy}`);
    // The same header again, with no title and no person twice, begins a new page.
    if (!mark && (title || !isAlike)) questions.push(whetherCame(`${problem}. ${remedy}`, shown));
    const came = cameIn(sheet, register, questions).map((is) => is && saysCame(mark ?? "present"));
    return [{ sheet, people, meetings: people.map(() => first.meetings[0]), came }];
  });
}

export function readLists(sheets: Sheet[], register: Register, stated: Stated<Role>): Lists {
  const meetings = new Meetings(register);
  const questions: Question[] = [];
  const readings: Reading[] = [];
  const rooms: Room[] = [];
  register.people.checkNumbers(sheets, false);
  // All people come first, so that no question quotes a name that stands in place of a mark.
  const peopleOf = sheets.map((sheet) => register.people.of(sheet, false));

  sheets.forEach((sheet, index) => {
    const people = peopleOf[index];
    const came = cameIn(sheet, register, questions);
    const isEmptyPresent = meaningOf("", register) === "present";
    const first = { sheet, people, meetings: meetings.of(sheet, people), came, isEmptyPresent };
    const parts = [first, ...readSections(first, register, questions)];
    const dated = sheet.all("register");
    questions.push(...aboutMarks(dated, sheet, register));
    const marks = dated.map((column) => cameBy(column, sheet, register));
    const found = new Map<number, Room>();
    function enter(key: number, meeting: number, part: Reading, row: number, isIn: boolean): void {
      let room = found.get(key);
      if (!room) {
        room = { where: meetings.all[meeting].where, sheet, present: [], lines: [], absent: [] };
        found.set(key, room);
        rooms.push(room);
      }
      if (!isIn) return void room.absent.push(part.people[row]);
      room.present.push(part.people[row]);
      room.lines.push(part.sheet.lines[row]);
    }
    for (const part of parts) {
      readings.push(part);
      part.meetings.forEach((meeting, row) => {
        if (part.people[row] === MISSING) return;
        if (!dated.length) return enter(meeting, meeting, part, row, part.came[row]);
        marks.forEach((isIn, at) =>
          enter(meeting * dated.length + at, meeting, part, row, isIn[row]),
        );
      });
    }
  });
  questions.push(...meetings.questions, ...aboutUnread(readings, stated));
  return { rooms, readings, questions };
}

/** Beside tables that name their meetings, a bare list of people is more likely one of staff. */
export function strays(sheets: Sheet[]): Sheet[] {
  const isBare = (sheet: Sheet): boolean =>
    sheet.isOneMeeting &&
    !sheet.all("attended", "absent").length &&
    !sheet.columns.some(({ key }) => OF_VISITS.test(key));
  return sheets.every(({ isOneMeeting }) => isOneMeeting) ? [] : sheets.filter(isBare);
}

/** Everyone who was at some meeting, in the order in which they were first met. */
export function whoCame(rooms: Room[]): number[] {
  const people = new Set<number>();
  for (const { present } of rooms) for (const person of present) people.add(person);
  return [...people].sort((a, b) => a - b);
}

/** Each meeting's people by number, once each, without those who have no number. */
export function seat(rooms: Room[], kept: number[], { people, oddities }: Register): number[][] {
  const numbers = new Int32Array(people.all.length);
  kept.forEach((person, index) => (numbers[person] = index + 1));
  const lastSeen = new Int32Array(people.all.length).fill(-1);
  return rooms.flatMap(({ where, sheet, present, lines }, meeting) => {
    const seated: number[] = [];
    present.forEach((person, row) => {
      const place = (): string => `${sheet.name}, line ${lines[row]}`;
      if (lastSeen[person] === meeting && sheet.isOneMeeting) return;
      if (lastSeen[person] === meeting)
        oddities.add(
          "Repeated seats, counted once (if they are different meetings, name or date each)",
          place,
        );
      else if (numbers[person]) seated.push(numbers[person]);
      else oddities.add("Seats left out with the people who have no group", place);
      lastSeen[person] = meeting;
    });
    if (!seated.length)
      oddities.add(
        `Meetings left out, since nobody ${present.length ? "at them has a group" : "came"}`,
        where,
      );
    return seated.length ? [seated] : [];
  });
}

/** Someone who waited, and was then let in, is no absence. */
export function countAbsences({ present, absent }: Room): number {
  if (!absent.length) return 0;
  return new Set([...present, ...absent]).size - new Set(present).size;
}
