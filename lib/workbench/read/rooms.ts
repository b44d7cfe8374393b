// The one way in for rosters and attendance lists.
import { InputError, refuse } from "../../basics/errors";
import { range, total } from "../../basics/lists";
import { formatCount } from "../../basics/words";
import type { Member } from "../../petrie/roster";
import { placeOf } from "./labels";
import { type Reader, reading } from "./reading";
import { aboutGroups, checkRoles, type Codes, Register } from "./register";
import { type Columns, HEADERS, type Kind, openTable, readPeople } from "./room-tables";
import { refuseValue } from "./table";
import { MISSING } from "./values";

export interface RoomsOptions {
  /** The header, or the position as "#3", of each column that has none of the usual names. */
  columns?: Columns;
  /** What a column's own codes mean, as in { group: { M: "men", F: "women" } }. */
  codes?: Codes;
  /** Keeps each person's label. Otherwise people are known by number alone. */
  labels?: boolean;
}

export interface Rooms {
  roster: Member[];
  attendance: number[][];
  notes: string[];
  warnings: string[];
}

const ROSTER: Kind = {
  name: "A roster",
  needed: ["person", "group"],
  optional: ["team", "chance"],
};

const listKind = (hasRoster: boolean): Kind => ({
  name: "An attendance list",
  needed: hasRoster ? ["meeting", "person"] : ["meeting", "person", "group"],
  optional: hasRoster ? ["group", "date"] : ["date"],
});

function rosterReader(register: Register, columns: Columns, notes: string[]): Reader {
  let listed = 0;
  return async (source, required) => {
    const table = await openTable(source, required, ROSTER, columns);
    if (!table) return false;
    const used = await readPeople(table, register, (person, row) => {
      if (person === listed) listed++;
      else register.oddities.add("Rows of the roster that repeat a person", () => placeOf(row));
    });
    notes.push(...used);
    return true;
  };
}

interface Meeting {
  file: string;
  people: number[];
  lines: number[];
}

function listReader(
  register: Register,
  kind: Kind,
  columns: Columns,
  notes: string[],
  meetings: Meeting[],
): Reader {
  const [names, dates] = [register.labels("meeting", "meetings"), register.labels("date", "dates")];
  const known = new Map<string | number, Meeting>();
  return async (source, required) => {
    const table = await openTable(source, required, kind, columns);
    if (!table) return false;
    const { meeting: nameAt, date: dateAt } = table.at;
    const used = await readPeople(table, register, (person, row) => {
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
        known.set(key, (meeting = { file: source.name, people: [], lines: [] }));
        meetings.push(meeting);
      }
      meeting.people.push(person);
      meeting.lines.push(row.line);
    });
    notes.push(
      ...used,
      ...(dateAt === undefined ? [] : ["Meetings are told apart by name and date."]),
    );
    return true;
  };
}

/** Each meeting's people by number, once each, without those who have no number. */
function seat(meetings: Meeting[], kept: number[], { entries, oddities }: Register): number[][] {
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

/** With no `lists`, this reads the rosters alone. */
export async function readRooms(
  lists: string[],
  rosters: string[],
  { columns = {}, codes = {}, labels = false }: RoomsOptions = {},
  onProgress?: (share: number) => void,
): Promise<Rooms> {
  for (const option of [columns, codes]) checkRoles(option, Object.keys(HEADERS));
  for (const [role, meanings] of Object.entries(codes))
    if (!(meanings instanceof Object))
      refuse(`codes.${role}`, meanings, "written { code: meaning }");
  const [notes, warnings, meetings]: [string[], string[], Meeting[]] = [[], [], []];
  const readAll = reading([...lists, ...rosters], warnings, {
    formats: "CSV or xlsx",
    holds: "text",
    onProgress,
  });
  const register = new Register(codes);
  const readRoster = rosterReader(register, columns, notes);
  for (const path of rosters) await readAll(path, readRoster);
  const readList = listReader(register, listKind(rosters.length > 0), columns, notes, meetings);
  for (const path of lists) await readAll(path, readList);

  const attends = new Uint8Array(register.entries.length).fill(Number(lists.length === 0));
  for (const { people } of meetings) for (const person of people) attends[person] = 1;
  const people = range(attends.length).filter((person) => attends[person]);
  const [path] = [...lists, ...rosters];
  if (!people.length)
    throw new InputError(
      `${path}: no row of it names a person. Fill in that column, or check that it is the right file.`,
    );
  const kept = register.numbered(people, path);
  const roster = kept.map((person) => register.member(person, labels));
  const attendance = seat(meetings, kept, register);
  const count = (test: (member: Member) => unknown): number => roster.filter(test).length;
  const facts = lists.length
    ? {
        Meetings: attendance.length,
        Seats: total(attendance.map(({ length }) => length)),
        "Meetings of one, at which nothing can be heard": attendance.filter(
          ({ length }) => length === 1,
        ).length,
        "People in the roster who are at no meeting, and are left out":
          attends.length - people.length,
      }
    : {
        Teams: new Set(roster.flatMap(({ team }) => team ?? [])).size,
        "People with no team": count(({ team }) => !team),
      };
  const counted = Object.entries({
    ...facts,
    "People with a chance of their own": count(({ chance }) => chance !== undefined),
  })
    .filter(([, number]) => number > 0)
    .map(([what, number]) => `${what}: ${formatCount(number)}.`);
  if (lists.length && attendance.every(({ length }) => length === 1))
    warnings.push(
      "No meeting has two people. Give each person at a meeting a row, with the same meeting in each.",
    );
  const summary = [aboutGroups(roster, warnings), ...counted].join(" ");
  return {
    roster,
    attendance,
    notes: [summary, ...new Set(notes)],
    warnings: [...register.oddities.lines(), ...warnings],
  };
}
