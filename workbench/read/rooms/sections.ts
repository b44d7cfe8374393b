// Reports hold more than their table of people: a summary above, a total, and sections below.
import { InputError } from "../../../lib/basics/errors";
import type { Source } from "../formats/chunks";
import type { CsvScanner } from "../formats/csv";
import { findTable, type Headers, isFiller, POSITION, scanTable } from "../formats/table";
import { simplify, type Table } from "../formats/table";
import { HEADERS, IDENTIFIERS } from "./headers";
import { isApology } from "./marks";
import type { Register } from "./register";
import type { Sheet } from "./sheet";

/** The table from this many lines and bytes further down. */
async function tableBelow(
  source: Source,
  headers: Headers<string>,
  lines: number,
  offset: number,
): Promise<Table<string>> {
  const next = await findTable({ ...source, head: source.head.subarray(offset) }, headers);
  return { ...next, source, titles: lines + next.titles, offset: offset + next.offset, above: [] };
}

/** A summary may look like a table of people, but names nobody, or has a single row. */
async function pastSummary(first: Table<string>, headers: Headers<string>): Promise<Table<string>> {
  const text = first.source.head.toString("latin1", first.offset);
  const section = /^[^]*?(\r\n|\r(?!\n)|\n)[ \t,;|"]*[\r\n]+/.exec(text)?.[0];
  if (!section || POSITION.test(headers.person[0])) return first;
  const rows = section.split(/\r\n?|\n/);
  const filled = rows.filter((row) => /[^\s,;|"]/.test(row));
  if ("person" in first.at && filled.length !== 2) return first;
  const lines = first.titles + rows.length - 1;
  const next = await tableBelow(first.source, headers, lines, first.offset + section.length);
  // In a row of data, "Attendee" or "Member" is someone's role.
  const isHeader = next.header.some((name) => /name|mail/i.test(name));
  if (!("person" in next.at) || !isHeader || next.titles > lines + 1) return first;
  return next.header.join() === first.header.join() ? first : next;
}

/** Whether these cells head a list of people, with most of their columns from the other header. */
function isLike(cells: string[], header: string[]): boolean {
  const words = cells.map(simplify).filter(Boolean);
  const shared = words.filter((word) => header.some((name) => simplify(name) === word));
  return (
    shared.length > Math.max(1, words.length / 2) &&
    shared.some((word) => HEADERS.person.includes(word))
  );
}

/** Gives the first table of people in a text. */
export async function findPeople(source: Source, headers: Headers<string>): Promise<Table<string>> {
  const table = await pastSummary(await findTable(source, headers), headers);
  const earlier = table.above.find(({ cells }) => isLike(cells, table.header));
  if (!earlier) return table;
  const titles = earlier.line - 1;
  const lines = source.head.toString("latin1", 0, table.offset).split(/(?<=\n|\r(?!\n))/);
  const offset = lines.slice(0, titles).join("").length;
  const above = table.above.filter(({ line }) => line <= titles);
  return { ...table, header: earlier.cells, titles, offset, above };
}

const TOTAL = /^((grand|sub) ?)?totals?( (present|attend\w+|staff|people))?:?$/i;

/** Gives a test for a row of totals, which has that word for a person, or first and with no group. */
function totalsTest(sheet: Sheet): (cells: string[]) => boolean {
  const people = sheet.all(...IDENTIFIERS).map((column) => sheet.columns.indexOf(column));
  const [group] = sheet.all("group");
  return (cells) =>
    people.some((place) => TOTAL.test(cells[place])) ||
    (TOTAL.test(cells[0]) && !group?.has(cells[sheet.columns.indexOf(group)]));
}

function append(sheet: Sheet, cells: string[], line: number): void {
  sheet.lines.push(line);
  sheet.columns.forEach((column, place) => column.push(cells[place] ?? ""));
}

/** A line of one cell, which is a title or a person: the next line shows which. */
interface Lone {
  cells: string[];
  text: string;
  line: number;
  mayBeTitle: boolean;
}

/** Takes the rows of a sheet's further sections, which begin with a header or a title of their own. */
class Sections {
  private readonly words: string[];
  private current: Sheet;
  private isAfterGap = false;
  private lone?: Lone;

  constructor(
    private readonly first: Sheet,
    private readonly open: (header: string[]) => Sheet,
    private readonly register: Register,
  ) {
    this.words = first.table.header.map(simplify).filter(Boolean);
    this.current = first;
  }

  /** Gives false for an ordinary row of the first table. */
  take(cells: string[], line: number): boolean {
    const { first, lone, isAfterGap } = this;
    const filled = cells.filter(Boolean);
    const [text] = filled;
    this.isAfterGap = !filled.length;
    if (!filled.length) return true;
    if (this.isHeader(cells, isAfterGap)) return (this.begin(cells, line), true);
    if (lone?.mayBeTitle && (filled.length > 1 || isApology(lone.text)))
      this.begin(this.current.table.header, line);
    this.settleLone();
    if (filled.length === 1 && (this.words.length > 1 || isApology(text))) {
      const isPerson = this.register.people.has(text) || first.columns[0].has(text);
      this.lone = { cells, text, line, mayBeTitle: (isAfterGap || isApology(text)) && !isPerson };
      return true;
    }
    if (this.current !== first) append(this.current, cells, line);
    return this.current !== first;
  }

  private isHeader(cells: string[], isAfterGap: boolean): boolean {
    const { header } = this.first.table;
    if (isAfterGap || this.lone?.mayBeTitle)
      return cells.some((cell) => this.words.includes(simplify(cell)));
    return this.lone ? isLike(cells, header) : header.every((name, at) => name === cells[at]);
  }

  private begin(header: string[], line: number): void {
    this.current = this.open(header);
    this.first.sections.push({ title: this.lone?.text, line, sheet: this.current });
    this.lone = undefined;
  }

  /** A lone cell that began no section is a person, or a footer. Call it at the end too. */
  settleLone(): void {
    if (!this.lone) return;
    const { first, current } = this;
    const { cells, line, mayBeTitle } = this.lone;
    const where = `${first.name}, line ${line}`;
    if (mayBeTitle) this.register.oddities.add("Lines below the table, left out", () => where);
    else if (current !== first || cells.length >= this.words.length) append(current, cells, line);
    else
      throw new InputError(
        `${where}: the row has ${cells.length} fields, but the header has ${first.columns.length}. ` +
          "Complete or remove the row, and check that the file is not cut off.",
      );
    this.lone = undefined;
  }
}

/** Reads a sheet's rows. With `open`, which makes a sheet from a header, it may have sections. */
export async function fill(
  sheet: Sheet,
  register: Register,
  open?: (header: string[]) => Sheet,
): Promise<void> {
  const { table } = sheet;
  const isTotal = totalsTest(sheet);
  const sections = open && new Sections(sheet, open, register);
  let cells: string[] = [];
  function isOutside(row: CsvScanner): boolean {
    cells = [];
    for (let field = 0; field < row.fields; field++) cells.push(row.text(field));
    if (!isTotal(cells)) return sections?.take(cells, row.line) ?? false;
    register.oddities.add("Rows of totals, left out", () => `${row.name}, line ${row.line}`);
    return true;
  }
  function onRow(row: CsvScanner): void {
    const mayBeFiller = !cells[0] || cells[0] === table.header[0];
    if (!mayBeFiller || !isFiller(table, row)) append(sheet, cells, row.line);
  }
  await scanTable(table, onRow, isOutside);
  sections?.settleLone();
}
