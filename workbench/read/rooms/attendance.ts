// From the rows of an attendance list to who was at each meeting.
import type { CsvScanner } from "../formats/csv";
import { placeOf } from "./labels";
import type { Reader } from "../formats/reading";
import type { Register } from "./register";
import { type Columns, type Kind, openTable, readPeople } from "./room-tables";
import { refuseValue } from "../formats/table";
import { MISSING } from "../formats/values";

export const listKind = (hasRoster: boolean): Kind => ({
  name: "An attendance list",
  needed: hasRoster ? ["meeting", "person"] : ["meeting", "person", "group"],
  optional: hasRoster ? ["group", "date"] : ["date"],
});

export interface Meeting {
  file: string;
  people: number[];
  lines: number[];
}

/** Dates are only labels, so times of signing in, or a second way of writing them, split a meeting. */
function dateDoubter({
  oddities,
}: Register): (name: number, date: string, row: CsvScanner) => void {
  const days = new Set<string>();
  const forms = new Set<string>();
  const isNew = (set: Set<string>, key: string): boolean => set.size < set.add(key).size;
  return (name, date, row) => {
    const day = date.replace(/[ T]\d\d?:\d\d.*/, "");
    if (!isNew(days, `${name} ${day}`))
      oddities.add("Meetings of one name on one day, kept apart by their times", () =>
        placeOf(row),
      );
    if (isNew(forms, day.replace(/\d+/g, "0").replace(/\p{L}+/gu, "a")) && forms.size > 1)
      oddities.add("Further ways of writing dates, which split a meeting that uses two", () =>
        placeOf(row),
      );
  };
}

export function listReader(
  register: Register,
  kind: Kind,
  columns: Columns,
  meetings: Meeting[],
): Reader {
  const names = register.labels("meeting", "meetings");
  const dates = register.labels("date", "dates");
  const known = new Map<string | number, Meeting>();
  const doubtDate = dateDoubter(register);
  return async (source, required) => {
    const table = await openTable(source, required, kind, columns);
    if (!table) return false;
    const { meeting: nameAt, date: dateAt } = table.at;
    await readPeople(table, register, columns, (person, row) => {
      const name = names.numberOf(row.text(nameAt!), row);
      if (name === MISSING)
        refuseValue(
          table,
          row,
          nameAt!,
          "Every row needs its meeting: fill the name down, or remove the row.",
        );
      const date = dateAt === undefined ? 0 : dates.numberOf(row.text(dateAt), row);
      const key = dateAt === undefined ? name : `${name} ${date}`;
      let meeting = known.get(key);
      if (meeting?.file !== source.name) {
        if (meeting)
          register.oddities.add(
            "Meetings named as in an earlier file or sheet, and taken as new ones",
            () => placeOf(row),
          );
        if (date === MISSING)
          register.oddities.add(
            "Meetings with no date, kept apart from those of the same name that have one",
            () => placeOf(row),
          );
        if (date >= 0 && dateAt !== undefined) doubtDate(name, dates.texts[date], row);
        known.set(key, (meeting = { file: source.name, people: [], lines: [] }));
        meetings.push(meeting);
      }
      meeting.people.push(person);
      meeting.lines.push(row.line);
    });
    if (dateAt !== undefined) register.notes.add("Meetings are told apart by name and date.");
    return true;
  };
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
  return meetings.flatMap(({ file, people, lines }, meeting) => {
    const present: number[] = [];
    people.forEach((person, row) => {
      const where = (): string => `${file}, line ${lines[row]}`;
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
        "Meetings left out, since nobody at them has a group",
        () => `${file}, line ${lines[0]}`,
      );
    return present.length ? [present] : [];
  });
}
