// The dates of games, each as one number such as 20190501. An unknown month or day is 00.
import { MISSING, parseMonth } from "../formats/values";
import { remembering } from "./game-values";

const DAY = 86_400_000;
/** A spreadsheet's date without its format is a count of days, in which 1970 starts here. */
const SPREADSHEET_1970 = 25569;

export const yearOf = (date: number): number => Math.floor(date / 10_000);
export const monthOf = (date: number): number => Math.floor(date / 100) % 100;

/** Days since 1970. The middle of a month or a year stands in for an unknown part. */
export const dayOf = (date: number): number =>
  Date.UTC(yearOf(date), (monthOf(date) || 7) - 1, date % 100 || 15) / DAY;

/** Gives a day as 2019-05-01. */
export const dayInWords = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10);

function dayOfMonth(text: string, month: number): number {
  if (/^\d{5}$/.test(text)) return new Date((Number(text) - SPREADSHEET_1970) * DAY).getUTCDate();
  const yearFirst = /^\d{4}(?:[./-]\d\d?[./-]|\d\d)(\d\d?)/.exec(text);
  if (yearFirst) return Number(yearFirst[1]);
  const numbers = text.match(/(?<![\d:])\d\d?(?![\d:])/g) ?? [];
  return numbers.map(Number).find((number) => number !== month && number <= 31) ?? 0;
}

export const parseDate = remembering((text) => {
  const yearAndMonth = parseMonth(text);
  if (yearAndMonth === undefined || yearAndMonth === MISSING) return yearAndMonth;
  const month = yearAndMonth % 100;
  return 100 * yearAndMonth + (month && dayOfMonth(text, month));
});
