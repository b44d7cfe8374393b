// A table of people, held whole, so that a column can be judged by all its values.
import { InputError } from "../../../lib/basics/errors";
import { namesakes, POSITION, simplify, type Table } from "../formats/table";
import type { Identifier, Role } from "./headers";
import type { Where } from "./labels";

/** What a column can be read as. A person is given by one or more identifiers. */
export type Part = Exclude<Role, "person"> | Identifier;

/** The rows sorted into classes, which are numbered from 0 as they appear. */
export interface Classes {
  cells: number[];
  firstRows: number[];
}

export class Column implements Classes {
  /** Each distinct text. A cell is its text's place here. */
  readonly texts: string[] = [];
  readonly cells: number[] = [];
  readonly firstRows: number[] = [];
  private readonly places = new Map<string, number>();

  /** `title` names it in messages and in the option `columns`. `key` is its simplified header. */
  constructor(
    readonly title: string,
    readonly key: string,
  ) {}

  push(text: string): void {
    // Rows often repeat the one above, which is quicker to see than to look up.
    const above = this.cells.at(-1) ?? 0;
    let place = this.texts[above] === text ? above : this.places.get(text);
    if (place === undefined) {
      this.places.set(text, (place = this.texts.push(text) - 1));
      this.firstRows.push(this.cells.length);
    }
    this.cells.push(place);
  }

  has(text: string): boolean {
    return this.places.has(text);
  }

  text(row: number): string {
    return this.texts[this.cells[row]];
  }
}

export class Sheet {
  readonly name: string;
  readonly columns: Column[];
  readonly lines: number[] = [];
  readonly parts: Partial<Record<Part, Column[]>> = {};
  /** The roles that the user gave to some column of it. */
  readonly stated = new Set<Role>();
  /** The further lists of people below it, each with the title above it, if any, and its line. */
  readonly sections: { title?: string; line: number; sheet: Sheet }[] = [];

  /** A table whose columns are given by position may have no header, but someone's row on top. */
  constructor(
    readonly table: Table<string>,
    hidesHeader: boolean,
  ) {
    this.name = table.source.name;
    this.columns = table.header.map((header, place) => {
      const isUsable =
        simplify(header) && !POSITION.test(header) && namesakes(table, place).length === 1;
      return new Column(isUsable && !hidesHeader ? header : `#${place + 1}`, simplify(header));
    });
  }

  all(...parts: Part[]): Column[] {
    return parts.flatMap((part) => this.parts[part] ?? []);
  }

  get unread(): Column[] {
    const read = Object.values(this.parts).flat();
    return this.columns.filter((column) => !read.includes(column));
  }

  get isRegister(): boolean {
    return this.all("register").length > 0;
  }

  /** With no column for the meeting, it is one meeting. */
  get isOneMeeting(): boolean {
    return this.all("meeting", "date", "arrival", "register").length === 0;
  }

  where(row: number): Where {
    return () => `${this.name}, line ${this.lines[row]}`;
  }

  fail(row: number, problem: string): never {
    throw new InputError(`${this.where(row)()}: ${problem}`);
  }

  /** Gives a value for each row, worked out once for each combination of these columns' texts. */
  map<Value>(columns: Classes[], valueOf: (row: number) => Value): Value[] {
    const { cells, firstRows } = columns.length
      ? columns.reduce(combined)
      : { cells: this.lines.map(() => 0), firstRows: this.lines.length ? [0] : [] };
    const values = firstRows.map((row) => valueOf(row));
    return cells.map((cell) => values[cell]);
  }
}

/** Rows share a class if they share both of the given ones. */
function combined(one: Classes, other: Classes): Classes {
  const places = new Map<number, number>();
  const firstRows: number[] = [];
  const cells = one.cells.map((cell, row) => {
    const pair = cell * other.firstRows.length + other.cells[row];
    if (!places.has(pair)) places.set(pair, firstRows.push(row) - 1);
    return places.get(pair)!;
  });
  return { cells, firstRows };
}
