// danfojs' dates, read and written in UTC, so that every computer gives the same results.
import { checkWhole, InputError, refuse } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import { choose, listOf, only } from "./methods";
import { type Grid, isGrid, mapValues, newSeries } from "./table";
import { isGap, mapFields, toText, type Value } from "./values";

const YEAR_FIRST =
  /^(?<year>\d{4})(?:[-/.](?<month>\d\d?)(?:[-/.](?<day>\d\d?))?)?(?<time>[T ].*)?$/;
const MONTH_FIRST = /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4}),?(?<time> .*)?$/;
const MONTH_IN_WORDS = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*\b\d{4}\b/i;
const TIME =
  /^(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)\s*([AP]M)?\s*(?:UTC|GMT|Z)?([+-]\d\d)?:?(\d\d)?$/i;
const ZONE = /\b(UTC?|GMT|[ECMP][SD]T)\b|:\d\d\s*(Z|[+-]\d)/i;

/** Gives the milliseconds since 1970, or NaN. A time without a zone is in UTC. */
function parse(text: string): number {
  const parts = (YEAR_FIRST.exec(text) ?? MONTH_FIRST.exec(text))?.groups;
  if (!parts) {
    return MONTH_IN_WORDS.test(text) ? Date.parse(ZONE.test(text) ? text : `${text} UTC`) : NaN;
  }
  // Browsers agree only on ISO 8601, so the parts are put in that form.
  const { year, month = "1", day = "1", time = " 0:00" } = parts;
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const clock = TIME.exec(time.slice(1));
  if (!clock || new Date(date).getUTCDate() !== Number(day)) return NaN;
  const [, hours, rest, half, zoneHours = "+00", zoneMinutes = "00"] = clock;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  return Date.parse(`${date}T${String(hour).padStart(2, "0")}${rest}${zoneHours}:${zoneMinutes}`);
}

function toDate(value: Value): Date {
  const time = value instanceof Date ? +value : parse(String(value).trim());
  if (Number.isNaN(time)) refuse("A date", value, 'like "2020-01-31" or "2020-01-31 14:30"');
  return new Date(time);
}

function namer(part: "month" | "weekday"): (date: Date) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (date) =>
    (format ??= new Intl.DateTimeFormat("en", { [part]: "long", timeZone: "UTC" })).format(date);
}

/** As in danfojs, January and Sunday are 0. */
const PARTS: Record<string, (date: Date) => Value> = {
  year: (date) => date.getUTCFullYear(),
  month: (date) => date.getUTCMonth(),
  monthName: namer("month"),
  dayOfMonth: (date) => date.getUTCDate(),
  dayOfWeek: (date) => date.getUTCDay(),
  dayOfWeekName: namer("weekday"),
  hours: (date) => date.getUTCHours(),
  minutes: (date) => date.getUTCMinutes(),
  seconds: (date) => date.getUTCSeconds(),
  date: toText,
};

/** What a column's `dt` gives: a method for each part of its dates. */
export class Dt {
  constructor(given: Value) {
    const column = isGrid(given) ? given : newSeries(listOf(given));
    const dates = mapValues(column, (value) =>
      isGap(value) || value === "" ? NaN : toDate(value),
    );
    const methodFor = (part: (date: Date) => Value) => (): Grid =>
      mapValues(dates, (date) => (isGap(date) ? NaN : part(date)));
    Object.assign(this, mapFields(PARTS, methodFor));
  }
}

/** A month after the 31st of January is the last day of February. */
function addMonths(date: Date, months: number): Date {
  const moved = new Date(date);
  moved.setUTCMonth(date.getUTCMonth() + months);
  if (moved.getUTCDate() !== date.getUTCDate()) moved.setUTCDate(0);
  return moved;
}

const addSeconds = (date: Date, seconds: number): Date => new Date(+date + 1000 * seconds);

const UNITS: Record<string, (date: Date, count: number) => Date> = {
  Y: (date, count) => addMonths(date, 12 * count),
  M: addMonths,
  D: (date, count) => addSeconds(date, 86_400 * count),
  H: (date, count) => addSeconds(date, 3600 * count),
  m: (date, count) => addSeconds(date, 60 * count),
  s: addSeconds,
};

const MOST_DATES = 1_000_000;

/** Gives dates as text, at steps such as "D" or "3M", from two of `start`, `end` and `period`. */
export function dateRange(options: Value): string[] {
  const given = only(options, "start", "end", "period", "freq", "offset");
  const { start, end, period, freq = "D", offset = 1 } = given;
  if ([start, end, period].filter((own) => own !== undefined).length !== 2) {
    throw new InputError("Give dateRange two of start, end and period, which counts the dates.");
  }
  const add = choose("unit of freq", freq.slice(-1), UNITS);
  const step = Number(freq.slice(0, -1) || offset);
  checkWhole("The step of freq", step, 1);
  const anchor = toDate(start ?? end);
  const after = (steps: number): Date => add(anchor, steps * step);
  let count = period ?? 0;
  if (period === undefined) {
    const last = toDate(end);
    while (count <= MOST_DATES && after(count) <= last) count++;
  }
  checkWhole("The number of dates", count, 0, MOST_DATES);
  const first = start === undefined ? 1 - count : 0;
  return range(count).map((place) => toText(after(first + place)));
}
