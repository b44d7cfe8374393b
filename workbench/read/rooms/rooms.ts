// The one way in for rosters and attendance lists.
import { InputError, refuse } from "../../../lib/basics/errors";
import { range, total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type { Member } from "../../../lib/petrie/roster";
import { ask } from "../formats/questions";
import { reading } from "../formats/reading";
import { checkRoles } from "../formats/settings";
import { type Columns, Stated } from "../formats/stated";
import { countAbsences, readLists, seat, strays, whoCame } from "./attendance";
import { type Role, ROLES } from "./headers";
import { type Codes, NO_PERSON, Register } from "./register";
import { aboutGroupColumns, accountOfSheet } from "./roles";
import type { Sheet } from "./sheet";
import { summarise } from "./summary";
import { checkRowsAbove, listKind, ROSTER, sheetReader } from "./tables";

export interface RoomsOptions {
  /**
   * For a role, its column's header, its position as "#3", or "" for none.
   * @defaultValue the usual headers
   */
  columns?: Columns<Role>;
  /**
   * What a column's own codes mean, as `{ group: { M: "men", F: "women" } }`.
   * @defaultValue none
   */
  codes?: Codes;
  /**
   * The encoding of text files, such as "windows-1251".
   * @defaultValue detected
   */
  encoding?: string;
  /**
   * Keeps each person's label. Otherwise people are known by number alone.
   * @defaultValue false
   */
  labels?: boolean;
}

export interface Rooms {
  roster: Member[];
  attendance: number[][];
  /** What was left out, each in a few words for a caption. */
  leftOut: string[];
  /** Whether any column says who came. */
  hasMarks: boolean;
  notes: string[];
  warnings: string[];
}

/** Gives the error of a step the path of the sheets' file, so that a page can show it at its control. */
function about<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (error instanceof InputError) error.problem = { path, ...error.problem };
    throw error;
  }
}

function enrol(path: string, rosters: Sheet[], register: Register): void {
  register.people.checkNumbers(rosters, true);
  let listed = 0;
  for (const sheet of rosters) {
    const people = register.people.of(sheet, true);
    ask(path, register.people.questions, path);
    register.describe(sheet, people);
    people.forEach((person, row) => {
      if (person === listed) listed++;
      else if (person >= 0)
        register.oddities.add("Rows of the roster that repeat a person", sheet.where(row));
    });
    checkRowsAbove(sheet, register);
    register.notes.add(accountOfSheet(sheet));
  }
}

const some = (count: number, one: string, many: string): string[] =>
  count ? [`${formatCount(count)} ${count === 1 ? one : many}`] : [];

const ALL_ABSENT =
  'everyone in it is marked absent. If a mark means otherwise, say so: add "attended:MARK=present" to codes.';
const NOBODY =
  "no row of it names a person. Fill in that column, or check that it is the right file.";

/** With no `lists`, this reads the rosters alone. */
export async function readRooms(
  lists: string[],
  rosters: string[],
  { columns = {}, codes = {}, encoding, labels = false }: RoomsOptions = {},
  onProgress?: (share: number) => void,
): Promise<Rooms> {
  for (const option of [columns, codes]) checkRoles(option, ROLES);
  for (const [role, meanings] of Object.entries(codes))
    if (!(meanings instanceof Object))
      refuse(`codes.${role}`, meanings, "written { code: meaning }");
  const register = new Register(codes, labels);
  const { notes, warnings } = register;
  const readAll = reading([...lists, ...rosters], warnings, {
    formats: "CSV or xlsx",
    holds: "text",
    encoding,
    onProgress,
  });
  const [path] = [...lists, ...rosters];
  const stated = new Stated(columns);
  const sheets: Sheet[] = [];
  const load = { register, stated, rosters: [] as Sheet[] };
  const readRoster = sheetReader(ROSTER, load.rosters, load);
  for (const each of rosters) await readAll(each, readRoster);
  ask(rosters[0], load.rosters.flatMap(aboutGroupColumns), rosters[0]);
  about(rosters[0], () => enrol(rosters[0], load.rosters, register));
  const readList = sheetReader(listKind(rosters.length > 0), sheets, load);
  for (const each of lists) await readAll(each, readList);
  stated.checkUsed(path);

  const skipped = strays(sheets);
  const { rooms: listed, readings } = about(path, () => {
    const read = readLists(sheets, register, stated);
    register.people.checkNames();
    const ofGroups = sheets.flatMap(aboutGroupColumns);
    ask(path, [...ofGroups, ...register.people.questions, ...read.questions], path);
    for (const { sheet, people } of read.readings) register.describe(sheet, people);
    for (const sheet of sheets) checkRowsAbove(sheet, register);
    return read;
  });
  for (const { sheet } of readings) if (!skipped.includes(sheet)) notes.add(accountOfSheet(sheet));
  for (const { name } of skipped)
    warnings.push(
      `${name} was skipped: unlike the others, it has no column for the meeting or date.`,
    );
  const rooms = listed.filter(({ sheet }) => !skipped.includes(sheet));
  if (rooms.some(({ sheet }) => sheet.isOneMeeting))
    notes.add("With no column for the meeting or date, each file or sheet is one meeting.");

  const people = lists.length ? whoCame(rooms) : range(register.people.all.length);
  const absences = total(rooms.map(countAbsences));
  if (!people.length) throw new InputError(`${path}: ${absences ? ALL_ABSENT : NOBODY}`, { path });
  const kept = register.numbered(people, path);
  const roster = kept.map((person) => register.member(person));
  const attendance = seat(rooms, kept, register);
  const unseen = register.people.all.length - people.length;
  const summary = summarise(roster, attendance, { absences, unseen }, warnings);
  const ungrouped = people.length - kept.length;
  const ofAll = `of ${formatCount(people.length)} people`;
  const leftOut = [
    ...some(absences, "absence", "absences"),
    ...some(ungrouped, `${ofAll} for having no group`, `${ofAll} for having no group`),
    ...some(register.oddities.count(NO_PERSON), "row with no person", "rows with no person"),
    ...some(skipped.length, "table that names no meeting", "tables that name no meeting"),
  ];
  return {
    roster,
    attendance,
    leftOut,
    hasMarks:
      absences > 0 || sheets.some((sheet) => sheet.all("attended", "absent", "register").length),
    notes: [summary, ...notes],
    warnings: [...register.oddities.lines(), ...warnings],
  };
}
