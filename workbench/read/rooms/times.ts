// Dates and times are only labels here, since 01/02 may be either of two days.

const MONTH =
  "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t|(t?em|o)?ber)?(?![a-z])";
const DAYS = [
  /(?<![\d.])\d{1,4}([./-]) ?\d\d?\1 ?\d{1,4}(?![\d.])/,
  new RegExp(`\\d(st|nd|rd|th)?[ ./-]*${MONTH}|\\b${MONTH}[ ./-]*\\d`, "i"),
  /^20\d\d[01]\d[0-3]\d$/,
];
/** In a header these are meetings too. In a cell they could be any number. */
const LOOSER = [
  /^(\p{L}+[.,]* )?\d{1,4}([./-]|\. )\d\d?(?!\d)/u,
  // A spreadsheet's count of days.
  /^[45]\d{4}$/,
  /^(meeting|session|week|day) ?\d+$/i,
];

export const hasDay = (text: string): boolean => DAYS.some((day) => day.test(text));
export const hasClock = (text: string): boolean => /\d:\d\d/.test(text);

/** Whether a header is a date, or "Week 1" and the like. */
export const namesMeeting = (header: string): boolean =>
  [...DAYS, ...LOOSER].some((form) => form.test(header.normalize("NFKC")));

export const dayOf = (date: string): string => date.replace(/[\sT,]*\d\d?:\d\d.*/, "");

/** The minutes since midnight; NaN with no time of day. */
function minuteOf(date: string): number {
  const [, hour, minute, half] = /(\d\d?):(\d\d)[\d:.\s]*([ap]m)?/i.exec(date) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return 60 * hours + Number(minute);
}

/** The minutes from each time of day to the next later one. */
export function gapsBetween(times: string[]): number[] {
  const minutes = times.filter(hasClock).map(minuteOf);
  minutes.sort((a, b) => a - b);
  return minutes.slice(1).map((minute, index) => minute - minutes[index]);
}

/** Whether these fall on several days, other than an evening and the small hours after it. */
export function spanDays(times: string[]): boolean {
  const dated = times.filter(hasDay);
  const daysOf = (some: string[]): number => new Set(some.map(dayOf)).size;
  const evening = dated.filter((time) => minuteOf(time) >= 18 * 60);
  const night = dated.filter((time) => minuteOf(time) < 4 * 60);
  const isOneNight =
    evening.length + night.length === dated.length && daysOf(evening) === 1 && daysOf(night) === 1;
  return daysOf(dated) > 1 && !isOneNight;
}
