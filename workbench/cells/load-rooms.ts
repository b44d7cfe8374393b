import { refuse } from "../../lib/basics/errors";
import { checkOptions } from "../../lib/basics/options";
import type { Member } from "../../lib/petrie/roster";
import { type Typed, untyped } from "../read/formats/settings";
import type { RoomsOptions } from "../read/rooms/rooms";
import { host, type Paths } from "./host";
import { checkPaths, tell } from "./load";
import { originOf } from "./origins";
import { remember } from "./origins/memory";
import { UNKNOWN } from "./origins/origin";

const OPTIONS = {
  columns: "an object",
  codes: "an object",
  encoding: "text",
  labels: "true or false",
} as const;

type AttendanceOptions = RoomsOptions & {
  /**
   * A roster, which gives the people's groups.
   * @defaultValue none
   */
  roster?: Paths;
};

/** What `petrie` needs of a model with known meetings, but for its rule and chance. */
export interface Attendance {
  roster: Member[];
  attendance: number[][];
}

async function load(lists: Paths, rosters: Paths, options: RoomsOptions): Promise<Attendance> {
  checkPaths(lists, rosters);
  const rooms = await host.readRooms(lists, rosters, options);
  const { roster, attendance, leftOut, hasMarks } = rooms;
  tell(rooms.notes, rooms.warnings);
  const source = originOf([lists, rosters].flat().filter(Boolean));
  const steps: string[] = [];
  const data: string[] = [];
  if (attendance.length && !hasMarks) {
    steps.push("nobody is marked absent");
    data.push("The list does not say who came, so everyone on it counted as present.");
  }
  if (leftOut.length) {
    const list = new Intl.ListFormat("en-GB").format(leftOut);
    steps.push(`left out: ${list}`);
    data.push(`We left out ${list}.`);
  }
  // A cell may edit these; the next load must not see the edits.
  return {
    roster: remember(
      roster.map((member) => ({ ...member })),
      { ...UNKNOWN, source, steps, data },
    ),
    attendance: attendance.map((present) => [...present]),
  };
}

function checkGiven(name: string, paths: Paths): void {
  if (![paths].flat().some(Boolean)) refuse(name, paths, "the path of a CSV or xlsx file");
}

/**
 * Reads a table of person and group, and optionally team and chance, and reports on it.
 * @example await loadRoster("staff.xlsx");
 */
export async function loadRoster(
  roster: Paths,
  given: Typed<RoomsOptions> = {},
): Promise<Member[]> {
  const options = untyped<RoomsOptions>(given);
  checkOptions("loadRoster", options, OPTIONS);
  checkGiven("roster", roster);
  return (await load([], roster, options)).roster;
}

/**
 * Reads who was at each meeting, from a list, a register or reports of calls, and reports on it. It
 * also takes the options of `loadRoster`.
 * @example
 * const rooms = await loadAttendance("meetings.csv", { roster: "staff.xlsx" });
 * petrie.expected({ ...rooms, rule: petrie.rules.notOutnumbered, chance: 0.3 });
 */
export async function loadAttendance(
  attendance: Paths,
  given: Typed<AttendanceOptions> = {},
): Promise<Attendance> {
  const options = untyped<AttendanceOptions>(given);
  checkOptions("loadAttendance", options, { ...OPTIONS, roster: "any" });
  checkGiven("attendance", attendance);
  const { roster, ...rest } = options;
  return load(attendance, roster ?? [], rest);
}
