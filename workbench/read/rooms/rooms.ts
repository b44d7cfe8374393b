// The one way in for rosters and attendance lists.
import { InputError, refuse } from "../../../lib/basics/errors";
import { range, total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type { Member } from "../../../lib/petrie/roster";
import { listReader, type Meeting, seat, withoutStrays } from "./attendance";
import { aboutGroups } from "./groups";
import { type Columns, headerOf, HEADERS } from "./headers";
import { placeOf } from "./labels";
import { type Reader, reading } from "../formats/reading";
import { checkRoles } from "../formats/settings";
import { type Codes, Register } from "./register";
import { type Kind, openTable, readPeople } from "./room-tables";

export interface RoomsOptions {
  /** The header, or the position as "#3", of each column that has none of the usual names. "" is none. */
  columns?: Columns;
  /** What a column's own codes mean, as in { group: { M: "men", F: "women" } }. */
  codes?: Codes;
  /** The encoding of text files, such as "windows-1251". Otherwise it is detected. */
  encoding?: string;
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
  optional: ["surname", "team", "chance"],
};

function rosterReader(register: Register, columns: Columns, isAlone: boolean): Reader {
  const namesakes = isAlone ? "two people" : "an error";
  let listed = 0;
  return async (source, required) => {
    const table = await openTable(source, required, ROSTER, columns);
    if (!table) return false;
    register.rosters.add(source.name);
    register.byName = headerOf(table, "person").includes("name");
    await readPeople(table, register, { columns, namesakes }, (person, row) => {
      if (person === listed) listed++;
      else register.oddities.add("Rows of the roster that repeat a person", () => placeOf(row));
    });
    return true;
  };
}

/** With no `lists`, this reads the rosters alone. */
export async function readRooms(
  lists: string[],
  rosters: string[],
  { columns = {}, codes = {}, encoding, labels = false }: RoomsOptions = {},
  onProgress?: (share: number) => void,
): Promise<Rooms> {
  for (const option of [columns, codes]) checkRoles(option, Object.keys(HEADERS));
  for (const [role, meanings] of Object.entries(codes))
    if (!(meanings instanceof Object))
      refuse(`codes.${role}`, meanings, "written { code: meaning }");
  const register = new Register(codes, labels);
  const { notes, warnings } = register;
  const listed: Meeting[] = [];
  const readAll = reading([...lists, ...rosters], warnings, {
    formats: "CSV or xlsx",
    holds: "text",
    encoding,
    onProgress,
  });
  const readRoster = rosterReader(register, columns, lists.length === 0);
  for (const path of rosters) await readAll(path, readRoster);
  const readList = listReader(register, columns, listed);
  for (const path of lists) await readAll(path, readList);
  const meetings = withoutStrays(listed, register);

  const attends = new Uint8Array(register.entries.length).fill(Number(lists.length === 0));
  for (const { people } of meetings) for (const person of people) attends[person] = 1;
  const people = range(attends.length).filter((person) => attends[person]);
  const [path] = [...lists, ...rosters];
  if (!people.length && register.absences)
    throw new InputError(
      `${path}: everyone in it is marked absent. If a mark means otherwise, say so: add "attended:MARK=present" to codes.`,
      { path },
    );
  if (!people.length)
    throw new InputError(
      `${path}: no row of it names a person. Fill in that column, or check that it is the right file.`,
      { path },
    );
  const kept = register.numbered(people, path);
  const roster = kept.map((person) => register.member(person));
  const attendance = seat(meetings, kept, register);
  const count = (test: (member: Member) => unknown): number => roster.filter(test).length;
  const facts = lists.length
    ? {
        Meetings: attendance.length,
        Seats: total(attendance.map(({ length }) => length)),
        "Absences, which are no seats": register.absences,
        "Meetings of one, at which nothing can be heard": attendance.filter(
          ({ length }) => length === 1,
        ).length,
        "People who are at no meeting, and are left out": attends.length - people.length,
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
  if (attendance.length > 1 && facts.Seats === roster.length)
    warnings.push(
      "Nobody is at two meetings. Check that the column of people does not number the rows.",
    );
  const summary = [aboutGroups(roster, attendance, warnings), ...counted].join(" ");
  return {
    roster,
    attendance,
    notes: [summary, ...notes],
    warnings: [...register.oddities.lines(), ...warnings],
  };
}
