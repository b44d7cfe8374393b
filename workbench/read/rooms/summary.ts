// The first line of the report: how many people, meetings and seats were read.
import { total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type { Member } from "../../../lib/petrie/roster";
import { aboutGroups } from "./groups";

/** `unseen` people are at no meeting. Counts that suggest a misreading add to the `warnings`. */
export function summarise(
  roster: Member[],
  attendance: number[][],
  { absences, unseen }: { absences: number; unseen: number },
  warnings: string[],
): string {
  const hasLists = attendance.length > 0;
  const count = (test: (member: Member) => unknown): number => roster.filter(test).length;
  const facts = hasLists
    ? {
        Meetings: attendance.length,
        Seats: total(attendance.map(({ length }) => length)),
        "Absences, which are no seats": absences,
        "Meetings of one, at which nothing can be heard": attendance.filter(
          ({ length }) => length === 1,
        ).length,
        "People who are at no meeting, and are left out": unseen,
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
  if (hasLists && attendance.every(({ length }) => length === 1))
    warnings.push(
      "No meeting has two people. Give each person at a meeting a row, with the same meeting in each.",
    );
  if (attendance.length > 1 && facts.Seats === roster.length)
    warnings.push(
      "Nobody is at two meetings. Check that the column of people does not number the rows.",
    );
  return [aboutGroups(roster, attendance, warnings), ...counted].join(" ");
}
