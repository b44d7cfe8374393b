// Reports hold more than their table of people: a summary above, a total, and sections below.
import { InputError } from "../../../lib/basics/errors";
import type { Source } from "../formats/chunks";
import type { CsvScanner } from "../formats/csv";
import { findTable, type Headers, isFiller, POSITION, scanTable } from "../formats/table";
import { simplify, type Table } from "../formats/table";
import { HEADERS, IDENTIFIERS } from "./headers";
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

/**
 * Gives a test that takes the rows of further sections, and their titles. A section begins with a
 * header of its own, or with an empty line and a title. Call it with no row at the end.
 */
function sectionTaker(
  first: Sheet,
  open: (header: string[]) => Sheet,
  register: Register,
): (cells?: string[], line?: number) => boolean {
  const { header } = first.table;
  const words = header.map(simplify).filter(Boolean);
  let sheet = first;
  let isAfterGap = false;
  /** A line of one cell is a title or a person: the next line shows which. */
  let held: { cells: string[]; line: number; isTitle: boolean } | undefined;

  function begin(own: string[], line: number): void {
    sheet = open(own);
    first.sections.push({ title: held?.cells.find(Boolean) ?? `line ${line}`, sheet });
    held = undefined;
  }
  function release(): void {
    if (!held) return;
    const { cells, line, isTitle } = held;
    const where = `${first.name}, line ${line}`;
    if (isTitle) register.oddities.add("Lines below the table, left out", () => where);
    else if (sheet !== first || cells.length >= words.length) append(sheet, cells, line);
    else
      throw new InputError(
        `${where}: the row has ${cells.length} fields, but the header has ${header.length}. ` +
          "Complete or remove the row, and check that the file is not cut off.",
      );
    held = undefined;
  }

  return (cells, line = 0) => {
    if (!cells) return (release(), true);
    const filled = cells.filter(Boolean);
    const wasAfterGap = isAfterGap;
    isAfterGap = !filled.length;
    if (isAfterGap) return true;
    const isHeader =
      (wasAfterGap || held !== undefined) &&
      (held?.isTitle || wasAfterGap
        ? filled.some((cell) => words.includes(simplify(cell)))
        : isLike(cells, header));
    if (isHeader) {
      // The same header again, with no title, is where files were joined.
      if (held || sheet !== first || cells.join() !== header.join()) begin(cells, line);
      return true;
    }
    if (held?.isTitle && filled.length > 1) begin(sheet.table.header, line);
    release();
    if (filled.length === 1 && words.length > 1) {
      const isPerson = register.people.has(filled[0]) || first.columns[0].has(filled[0]);
      held = { cells, line, isTitle: wasAfterGap && !isPerson };
      return true;
    }
    if (sheet !== first) append(sheet, cells, line);
    return sheet !== first;
  };
}

/** Reads a sheet's rows. With `open`, which makes a sheet from a header, it may have sections. */
export async function fill(
  sheet: Sheet,
  register: Register,
  open?: (header: string[]) => Sheet,
): Promise<void> {
  const { table } = sheet;
  const isTotal = totalsTest(sheet);
  const takes = open && sectionTaker(sheet, open, register);
  let cells: string[] = [];
  function isOutside(row: CsvScanner): boolean {
    cells = [];
    for (let field = 0; field < row.fields; field++) cells.push(row.text(field));
    if (!isTotal(cells)) return takes?.(cells, row.line) ?? false;
    register.oddities.add("Rows of totals, left out", () => `${row.name}, line ${row.line}`);
    return true;
  }
  function onRow(row: CsvScanner): void {
    const mayBeFiller = !cells[0] || cells[0] === table.header[0];
    if (!mayBeFiller || !isFiller(table, row)) append(sheet, cells, row.line);
  }
  await scanTable(table, onRow, isOutside);
  takes?.();
}
