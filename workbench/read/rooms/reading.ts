// A sheet as we would read it, before any doubt is settled.
import { groupBy, range } from "../../../lib/basics/lists";
import { MISSING } from "../formats/values";
import type { Sheet } from "./sheet";

/** For each row: its person, its meeting, and whether they came. */
export interface Reading {
  sheet: Sheet;
  people: number[];
  meetings: number[];
  came: boolean[];
  /** Whether the user said that an empty cell is someone who came. */
  isEmptyPresent?: boolean;
  merged?: number[];
}

/** Gives for each row an earlier one with the same person and meeting, or MISSING. */
export function mergedRows(reading: Reading): number[] {
  if (reading.merged) return reading.merged;
  const { people, meetings } = reading;
  const merged = people.map(() => MISSING);
  // Each person's first row in the latest meeting that had them.
  const firstRows = new Map<number, number>();
  for (const [meeting, rows] of groupBy(range(people.length), (row) => meetings[row]))
    for (const row of rows) {
      const first = firstRows.get(people[row]);
      if (first !== undefined && meetings[first] === meeting) merged[row] = first;
      else if (people[row] !== MISSING) firstRows.set(people[row], row);
    }
  return (reading.merged = merged);
}

/** Whether it names no meeting and lists each person once, as a register with other headers would. */
export const hasRowEach = (reading: Reading): boolean =>
  reading.sheet.isOneMeeting && mergedRows(reading).every((row) => row === MISSING);
