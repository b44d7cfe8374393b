// Which meeting each row of an attendance list is about.
import type { Question } from "../../../lib/basics/errors";
import { groupBy } from "../../../lib/basics/lists";
import { byColumn } from "../formats/questions";
import { MISSING } from "../formats/values";
import type { Labels, Where } from "./labels";
import type { Register } from "./register";
import type { Sheet } from "./sheet";
import { dayOf, gapsBetween } from "./times";

export interface Meeting {
  where: Where;
  /** Its labels' numbers, and its date as the rows give it, if they do. */
  name: string;
  date: string;
  rows: number;
}

/** Meetings of one name that start fewer minutes apart than this may be one. */
const SHORTEST_MEETING = 30;

export class Meetings {
  readonly all: Meeting[] = [];
  readonly questions: Question[] = [];
  private readonly names: Labels;
  private readonly dates: Labels;
  /** Each meeting's name and date, in the sheets so far. */
  private readonly earlier = new Set<string>();

  constructor(private readonly register: Register) {
    this.names = register.labels("meeting", "meetings");
    this.dates = register.labels("date", "dates");
  }

  /** Gives each row's meeting, as a place in `all`. No two sheets share one. */
  of(sheet: Sheet, people: number[]): number[] {
    const { oddities } = this.register;
    const labelsIn = (part: "meeting" | "date" | "arrival"): number[][] =>
      sheet.all(part).map((column) =>
        sheet.map([column], (row) => {
          const text = part === "arrival" ? dayOf(column.text(row)) : column.text(row);
          return (part === "meeting" ? this.names : this.dates).numberOf(text, sheet.where(row));
        }),
      );
    const names = labelsIn("meeting");
    const dates = [...labelsIn("date"), ...labelsIn("arrival")];
    const columns = sheet.all("meeting", "date", "arrival");
    const headers = sheet.all("register").map(({ key }) => key);
    const found = new Map<string, number>();
    const start = this.all.length;

    const meetings = sheet.map(columns, (row) => {
      const isLacking = (labels: number[][]): boolean =>
        labels.length > 0 && labels.every((each) => each[row] === MISSING);
      if (isLacking(names.length ? names : dates)) return MISSING;
      const name = names.map((each) => each[row]).join();
      const key = `${name} ${dates.map((each) => each[row]).join()} ${headers.join()}`;
      if (found.has(key)) return found.get(key)!;
      const where = sheet.where(row);
      if (!sheet.isOneMeeting && this.earlier.has(key))
        oddities.add("Meetings named as in an earlier file or sheet, and taken as new ones", where);
      if (isLacking(dates))
        oddities.add(
          "Meetings with no date, kept apart from those of the same name that have one",
          where,
        );
      const date = dates.map((each) => this.dates.texts[each[row]] ?? "").join(" ");
      this.earlier.add(key);
      found.set(key, this.all.length);
      return this.all.push({ where, name, date: date.trim(), rows: 0 }) - 1;
    });
    meetings.forEach((meeting, row) => {
      if (people[row] === MISSING) return;
      if (meeting !== MISSING) return void this.all[meeting].rows++;
      const value = `${columns[0].title} is ${JSON.stringify(columns[0].text(row))}`;
      sheet.fail(
        row,
        `${value}. Every row needs its meeting: fill the name down, or remove the row.`,
      );
    });
    if (dates.length) this.checkDates(this.all.slice(start), sheet);
    return meetings;
  }

  /** Times of signing in, or a second way of writing dates, would split a meeting. */
  private checkDates(meetings: Meeting[], sheet: Sheet): void {
    const { oddities } = this.register;
    const dated = meetings.filter(({ date }) => date);
    const title = !sheet.stated.has("date") && sheet.all("date")[0]?.title;
    for (const [, sameDay] of groupBy(dated, ({ name, date }) => `${name} ${dayOf(date)}`)) {
      if (sameDay.length === 1) continue;
      const gaps = gapsBetween(sameDay.map(({ date }) => date));
      const isClose = gaps.some((gap) => gap < SHORTEST_MEETING);
      if (title && (isClose || sameDay.some(({ rows }) => rows === 1))) {
        const asks = `${sameDay[1].where()}: the times under "${title}" split one day's meeting.`;
        const answers = [
          byColumn("If they are when each person signed in", `arrival=${title}`),
          byColumn("If each is a meeting's start", `date=${title}`),
        ];
        return void this.questions.push({ asks, answers });
      }
      for (const { where } of sameDay.slice(1))
        oddities.add(
          "Meetings of one name on one day, kept apart by their times (for times of signing in, name the column as arrival)",
          where,
        );
    }
    const formOf = ({ date }: Meeting): string =>
      dayOf(date)
        .replace(/\d+/g, "0")
        .replace(/\p{L}+/gu, "a");
    for (const [, [{ where }]] of [...groupBy(dated, formOf)].slice(1))
      oddities.add("Further ways of writing dates, which split a meeting that uses two", where);
  }
}
