// Dates are only labels, so times of signing in, or a second way of writing them, split a meeting.
import { InputError } from "../../../lib/basics/errors";
import { groupBy } from "../../../lib/basics/lists";
import type { Meeting } from "./attendance";
import type { Register } from "./register";
import { addTo } from "../formats/settings";

/** Meetings of one name that start fewer minutes apart than this may be one. */
const SHORTEST_MEETING = 30;

export const dayOf = (date: string): string => date.replace(/[\sT,]*\d\d?:\d\d.*/, "");

function minuteOf(date: string): number {
  const [, hour, minute, half] = /(\d\d?):(\d\d)[\d:.\s]*([ap]m)?/i.exec(date) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return 60 * hours + Number(minute);
}

const placeOf = ({ file, line }: Meeting): string => `${file}, line ${line}`;

/** Looks over one table's meetings. `header` is that of the dates, unless the user named it. */
export function checkDates(meetings: Meeting[], { oddities }: Register, header?: string): void {
  const dated = meetings.filter(({ date }) => date);
  for (const [, sameDay] of groupBy(dated, ({ name, date }) => `${name} ${dayOf(date)}`)) {
    if (sameDay.length === 1) continue;
    const minutes = sameDay.map(({ date }) => minuteOf(date)).sort((a, b) => a - b);
    const isClose = minutes.some((minute, index) => minute - minutes[index - 1] < SHORTEST_MEETING);
    if (header && (isClose || sameDay.some(({ people }) => people.length === 1)))
      throw new InputError(
        `${placeOf(sameDay[1])}: the times under "${header}" split one day's meeting, and may be when each person signed in. ` +
          `If so, ${addTo("columns", `arrival=${header}`)}. If each is a meeting's start, ${addTo("columns", `date=${header}`)}.`,
      );
    for (const later of sameDay.slice(1))
      oddities.add(
        "Meetings of one name on one day, kept apart by their times (for times of signing in, name the column as arrival)",
        () => placeOf(later),
      );
  }
  const formOf = ({ date }: Meeting): string =>
    dayOf(date)
      .replace(/\d+/g, "0")
      .replace(/\p{L}+/gu, "a");
  for (const [, [first]] of [...groupBy(dated, formOf)].slice(1))
    oddities.add("Further ways of writing dates, which split a meeting that uses two", () =>
      placeOf(first),
    );
}
