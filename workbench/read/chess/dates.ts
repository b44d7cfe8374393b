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

/** Each game's date. Each different date is held once, so that a game takes two bytes. */
export class DateColumn {
  private of: Uint16Array | Uint32Array = new Uint16Array();
  /** Number 0 stands for an unknown date. */
  private readonly dates = [0];
  private readonly numbers = new Map<number, number>();
  private last = 0;

  /** The column grows to `capacity` games when it is full. */
  set(game: number, date: number, capacity: number): void {
    if (date !== this.dates[this.last]) this.last = this.numbers.get(date) ?? this.meet(date);
    if (game >= this.of.length) this.resize(capacity);
    this.of[game] = this.last;
  }

  private meet(date: number): number {
    const number = this.dates.push(date) - 1;
    this.numbers.set(date, number);
    if (number === 2 ** 16) this.resize(this.of.length);
    return number;
  }

  private resize(length: number): void {
    const resized = new (this.dates.length > 2 ** 16 ? Uint32Array : Uint16Array)(length);
    resized.set(this.of.subarray(0, length));
    this.of = resized;
  }

  /** A game's date if it names a day, and otherwise 0. */
  dayAt(game: number): number {
    const date = this.dates[this.of[game] ?? 0];
    return date % 100 ? date : 0;
  }

  /** Gives each game's year, or undefined if none has one, and lets go of the dates. */
  finish(size: number): Uint16Array | undefined {
    const { of } = this;
    if (!of.length) return undefined;
    const byNumber = this.dates.map(yearOf);
    const years = new Uint16Array(size);
    for (let game = 0; game < Math.min(size, of.length); game++) years[game] = byNumber[of[game]];
    this.of = new Uint16Array();
    return years;
  }
}
