// From the rows of an attendance list to who was at each meeting.
import type { CsvScanner } from "../formats/csv";
import type { Reader } from "../formats/reading";
import { refuseHeader, refuseValue, type Table } from "../formats/table";
import { MISSING } from "../formats/values";
import { checkDates, dayOf } from "./dates";
import { type Columns, dateColumns, type Role, unreadColumns } from "./headers";
import { type Labels, placeOf } from "./labels";
import { ABSENT, marksOf, mayMeanPresent } from "./marks";
import type { Register } from "./register";
import { type Kind, openTable, readPeople } from "./room-tables";
import { sectionWatcher } from "./sections";

export interface Meeting {
  file: string;
  line: number;
  /** The number of its name among the labels. */
  name: number;
  /** As its rows give it, if they do. */
  date: string;
  /** Its file has no column for the meeting or the date. */
  isWholeFile: boolean;
  people: number[];
  lines: number[];
}

/** What the tables of one reading share. */
interface Lists {
  register: Register;
  columns: Columns;
  names: Labels;
  dates: Labels;
  /** Each meeting's name and date, in the tables so far. */
  earlier: Set<string>;
}

const OF_MEETINGS: Role[] = ["meeting", "date", "arrival"];

/** Gives the meeting of a row or, in a register, of one of its columns. New ones join `found`. */
function meetingFinder(
  table: Table<Role>,
  { register: { oddities }, names, dates, earlier }: Lists,
  isWholeFile: boolean,
  found: Map<string, Meeting>,
): (row: CsvScanner, column?: number) => Meeting {
  const { at, header } = table;
  const dateAt = at.date ?? at.arrival;
  return (row, column) => {
    const name = at.meeting === undefined ? MISSING : names.numberOf(row.text(at.meeting), row);
    const written = dateAt === undefined ? "" : row.text(dateAt);
    const date = dates.numberOf(at.date === undefined ? dayOf(written) : written, row);
    const mainAt = at.meeting ?? dateAt;
    if (mainAt !== undefined && (mainAt === at.meeting ? name : date) === MISSING)
      refuseValue(
        table,
        row,
        mainAt,
        "Every row needs its meeting: fill the name down, or remove the row.",
      );
    const key = column === undefined ? `${name} ${date}` : `${name} ${column} ${header[column]}`;
    let meeting = found.get(key);
    if (meeting) return meeting;
    if (!isWholeFile && earlier.has(key))
      oddities.add("Meetings named as in an earlier file or sheet, and taken as new ones", () =>
        placeOf(row),
      );
    if (dateAt !== undefined && date === MISSING)
      oddities.add(
        "Meetings with no date, kept apart from those of the same name that have one",
        () => placeOf(row),
      );
    meeting = {
      file: row.name,
      line: row.line,
      name,
      date: dates.texts[date] ?? "",
      isWholeFile,
      people: [],
      lines: [],
    };
    earlier.add(key);
    found.set(key, meeting);
    return meeting;
  };
}

/** In a register, a column for each date says who came. It has none in another table. */
function registerColumns(table: Table<Role>, { register, columns }: Lists): number[] {
  const { at, header, source } = table;
  const dated = "date" in columns || columns.attended ? [] : dateColumns(table);
  if (!dated.length) return dated;
  const strays = unreadColumns(table).filter(
    (column) =>
      !dated.includes(column) &&
      (/\d/.test(header[column]) || (column > dated[0] && column < dated.at(-1)!)),
  );
  for (const column of strays)
    register.warnings.push(
      `${source.name}: column ${column + 1} is not read, since its header is no date.`,
    );
  for (const role of ["date", "arrival", "attended"] as const) delete at[role];
  register.notes.add("Each column with a date is read as a meeting.");
  return dated;
}

/** Refuses a row which shows that a column for the meeting, or for who came, went unrecognised. */
function rowDoubter(
  table: Table<Role>,
  columns: Columns,
  isWholeFile: boolean,
  hasMarks: boolean,
): (person: number, row: CsvScanner) => void {
  const unread = hasMarks || "attended" in columns ? [] : unreadColumns(table);
  // A report of a call has a row for each time that someone joins it.
  const mayRepeat =
    !isWholeFile ||
    "meeting" in columns ||
    table.header.some((name) => /\bjoin|duration/i.test(name));
  const seen = new Set<number>();
  return (person, row) => {
    const cells = unread.map((each) => (each < row.fields ? row.text(each).toLowerCase() : ""));
    if (!mayRepeat && cells.filter(mayMeanPresent).length > 1)
      row.fail(
        'several columns hold marks, but their headers are not known as dates. Head each with one, such as 2025-02-01, or with "Meeting 1". ' +
          'If the file is one meeting, add "meeting=" to columns.',
      );
    const column = unread[cells.findIndex((cell) => ABSENT.test(cell))];
    if (column !== undefined)
      row.fail(
        `column ${column + 1} seems to say who came. If so, add "attended=#${column + 1}" to columns; if not, add "attended=" to columns.`,
      );
    if (mayRepeat) return;
    if (seen.has(person))
      row.fail(
        "a person is listed again, and no column is known to tell meetings apart. " +
          'Name one by its header or position: for the first, add "meeting=#1" to columns. If the file is one meeting, add "meeting=" to columns.',
      );
    seen.add(person);
  };
}

async function meetingsIn(
  table: Table<Role>,
  lists: Lists,
  dated: number[],
  isWholeFile: boolean,
): Promise<Meeting[]> {
  const { register, columns } = lists;
  const { at, header } = table;
  const found = new Map<string, Meeting>();
  const meetingOf = meetingFinder(table, lists, isWholeFile, found);
  const marks = marksOf(table, register);
  const doubt = rowDoubter(table, columns, isWholeFile, dated.length > 0 || "attended" in at);
  const sections = isWholeFile ? sectionWatcher(table, register) : undefined;
  const namesakes = isWholeFile || dated.length ? "an error" : "an error if ids recur";
  let absences = 0;
  function enter(meeting: Meeting, person: number, row: CsvScanner, markAt?: number): void {
    if (markAt === undefined || marks.came(row, markAt)) {
      meeting.people.push(person);
      meeting.lines.push(row.line);
    } else absences++;
  }
  await readPeople(
    table,
    register,
    { columns, namesakes, isPast: sections?.isPast },
    (person, row) => {
      doubt(person, row);
      for (const column of dated) enter(meetingOf(row, column), person, row, column);
      if (!dated.length) enter(meetingOf(row), person, row, at.attended);
    },
  );
  sections?.finish();
  marks.finish();
  register.absences += absences;
  const meetings = [...found.values()];
  checkDates(meetings, register, columns.date ? undefined : header[at.date!]);
  if ("meeting" in at && ("date" in at || "arrival" in at))
    register.notes.add("Meetings are told apart by name and date.");
  return meetings;
}

/** Adds each table's meetings to `meetings`. Read the rosters first. */
export function listReader(register: Register, columns: Columns, meetings: Meeting[]): Reader {
  const hasRoster = register.rosters.size > 0;
  const optional: Role[] = [...OF_MEETINGS, "attended", "surname"];
  const kind: Kind = {
    name: "An attendance list",
    needed: hasRoster ? ["person"] : ["person", "group"],
    optional: hasRoster ? [...optional, "group"] : optional,
    byName: register.byName,
  };
  const names = register.labels("meeting", "meetings");
  const dates = register.labels("date", "dates");
  const lists: Lists = { register, columns, names, dates, earlier: new Set() };
  return async (source, required) => {
    const table = await openTable(source, required, kind, columns);
    if (!table) return false;
    const dated = registerColumns(table, lists);
    const isWholeFile = !dated.length && !OF_MEETINGS.some((role) => role in table.at);
    // A roster may lie in the same folder or workbook as the lists.
    if (isWholeFile && register.rosters.has(source.name)) {
      if (required) refuseHeader(table, "this is the roster", "Give a list of who came too.");
      source.cause ??= "It is the roster.";
      return false;
    }
    for (const meeting of await meetingsIn(table, lists, dated, isWholeFile))
      meetings.push(meeting);
    return true;
  };
}

/** Beside tables that name their meetings, one that does not is more likely a list of staff. */
export function withoutStrays(meetings: Meeting[], { notes, warnings }: Register): Meeting[] {
  const whole = meetings.filter(({ isWholeFile }) => isWholeFile);
  if (whole.length === meetings.length) {
    if (whole.length)
      notes.add("With no column for the meeting or date, each file or sheet is one meeting.");
    return meetings;
  }
  for (const { file } of whole)
    warnings.push(
      `${file} was skipped: unlike the others, it has no column for the meeting or date.`,
    );
  return meetings.filter(({ isWholeFile }) => !isWholeFile);
}

/** Each meeting's people by number, once each, without those who have no number. */
export function seat(
  meetings: Meeting[],
  kept: number[],
  { entries, oddities }: Register,
): number[][] {
  const numbers = new Int32Array(entries.length);
  kept.forEach((person, index) => (numbers[person] = index + 1));
  const lastSeen = new Int32Array(entries.length).fill(-1);
  return meetings.flatMap(({ file, line, people, lines, isWholeFile }, meeting) => {
    const present: number[] = [];
    people.forEach((person, row) => {
      const where = (): string => `${file}, line ${lines[row]}`;
      if (lastSeen[person] === meeting && isWholeFile) return;
      if (lastSeen[person] === meeting)
        oddities.add(
          "Repeated seats, counted once (if they are different meetings, name or date each)",
          where,
        );
      else if (numbers[person]) present.push(numbers[person]);
      else oddities.add("Seats left out with the people who have no group", where);
      lastSeen[person] = meeting;
    });
    if (!present.length)
      oddities.add(
        `Meetings left out, since nobody ${people.length ? "at them has a group" : "came"}`,
        () => `${file}, line ${line}`,
      );
    return present.length ? [present] : [];
  });
}
