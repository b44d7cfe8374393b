// A sheet as we would read it, before any doubt is settled.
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
  const seats = new Map<number, number>();
  const size = people.reduce((most, person) => Math.max(most, person), 0) + 1;
  return (reading.merged = people.map((person, row) => {
    const seat = meetings[row] * size + person;
    if (person !== MISSING && seats.has(seat)) return seats.get(seat)!;
    if (person !== MISSING) seats.set(seat, row);
    return MISSING;
  }));
}

/** Whether it names no meeting and lists each person once, as a register with other headers would. */
export const hasRowEach = (reading: Reading): boolean =>
  reading.sheet.isOneMeeting && mergedRows(reading).every((row) => row === MISSING);
