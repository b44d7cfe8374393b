// The cells of the columns that share a header and have no role, and the patterns in them.
import { labelKey } from "../formats/label-key";
import { MISSING } from "../formats/values";
import { MOST_MARKS } from "./marks";
import { mergedRows, type Reading } from "./reading";
import type { Column } from "./sheet";

export interface Unread {
  column: Column;
  reading: Reading;
}

/** A cell's text, with what we made of its row. */
interface Cell {
  text: string;
  person: number;
  meeting: number;
  came: boolean;
  /** Whether an earlier row for the same person and meeting has another text. */
  differs: boolean;
}

/** There may be millions, so each is made only while it is looked at. */
export class Cells {
  /** Each distinct text. */
  readonly texts: string[];
  count = 0;
  private filled = 0;
  private readonly keys: string[][];

  constructor(private readonly alike: Unread[]) {
    this.keys = alike.map(({ column }) => column.texts.map(labelKey));
    const texts = new Set<string>();
    this.each(({ text }) => {
      texts.add(text);
      this.count++;
      if (text) this.filled++;
    });
    this.texts = [...texts];
  }

  some(test: (cell: Cell) => unknown): boolean {
    return this.alike.some(({ column: { cells }, reading }, at) => {
      const { people, meetings, came } = reading;
      const merged = mergedRows(reading);
      const keys = this.keys[at];
      return people.some((person, row) => {
        const text = keys[cells[row]];
        const differs = merged[row] !== MISSING && text !== keys[cells[merged[row]]];
        const cell = { text, person, meeting: meetings[row], came: came[row], differs };
        return person !== MISSING && test(cell);
      });
    });
  }

  each(visit: (cell: Cell) => void): void {
    this.some((cell) => void visit(cell));
  }

  /** Whether each person, or each meeting, has one text. Those with one row show nothing either way. */
  isFixedFor(owner: "person" | "meeting"): boolean {
    const first = new Map<number, string>();
    const repeated = new Set<string>();
    const varies = this.some(({ text, [owner]: key }) => {
      if (!first.has(key)) first.set(key, text);
      else if (first.get(key) === text) repeated.add(text);
      else return true;
    });
    // If all who recur have the same text, it may be the mark for those who came.
    return !varies && repeated.size > (owner === "person" ? 1 : 0);
  }

  /** Whether they count from 1, straight through or afresh in each meeting. */
  numberRows(): boolean {
    let last: Cell | undefined;
    return !this.some((cell) => {
      const isStart = cell.text === "1" && cell.meeting !== last?.meeting;
      const isNext = Number(cell.text) === Number(last?.text) + 1;
      last = cell;
      return !isStart && !isNext;
    });
  }

  /** How many stretches of one text there are, apart from empty cells. */
  runs(): number {
    let runs = 0;
    let last = "";
    this.each(({ text }) => {
      if (text && text !== last) runs++;
      last = text || last;
    });
    return runs;
  }

  /** Labels of meetings stand in runs, and marks are few. A measure is neither, given the `least` values. */
  haveManyValues(least: number): boolean {
    const values = this.texts.filter(Boolean).length;
    if (values >= least && values > 0.75 * this.filled) return true;
    return values > MOST_MARKS && this.runs() > values;
  }

  /** A reason for absence, say, is the same for all who came, and is empty or unlike the others'. */
  followMarks(): boolean {
    let usual: string | undefined;
    if (this.some(({ text, came }) => came && text !== (usual ??= text))) return false;
    return usual === "" || !this.some(({ text, came }) => !came && text === usual);
  }

  /** Each meeting's texts, with repeats. */
  byMeeting(): string[][] {
    const texts: string[][] = [];
    this.each(({ text, meeting }) => (texts[meeting] ??= []).push(text));
    return texts;
  }
}
