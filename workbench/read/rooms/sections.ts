// Reports hold more than their table of people: a summary above, a total, and sections below.
import type { Source } from "../formats/chunks";
import type { CsvScanner } from "../formats/csv";
import { findTable, type Headers, POSITION, simplify, type Table } from "../formats/table";
import type { Role } from "./headers";
import { placeOf } from "./labels";
import type { Register } from "./register";

/** The table of people. A summary may look like one, but names nobody, or has a single row. */
export async function findPeople(source: Source, headers: Headers<Role>): Promise<Table<Role>> {
  const first = await findTable(source, headers);
  const text = source.head.toString("latin1", first.offset);
  const section = /^[^]*?(\r\n|\r(?!\n)|\n)[ \t,;|"]*[\r\n]+/.exec(text)?.[0];
  if (!section || POSITION.test(headers.person[0])) return first;
  const rows = section.split(/\r\n?|\n/);
  const filled = rows.filter((row) => /[^\s,;|"]/.test(row));
  if ("person" in first.at && filled.length !== 2) return first;
  const offset = first.offset + section.length;
  const next = await findTable({ ...source, head: source.head.subarray(offset) }, headers);
  // In a row of data, "Attendee" or "Member" is someone's role.
  const isHeader = next.header.some((name) => /name|mail/i.test(name));
  if (!("person" in next.at) || !isHeader || next.titles > 1) return first;
  if (next.header.join() === first.header.join()) return first;
  const titles = first.titles + rows.length - 1 + next.titles;
  return { ...next, source, titles, offset: offset + next.offset, above: [] };
}

const TOTAL = /^((grand|sub) ?)?totals?( (present|attend\w+|staff|people))?:?$/i;

/** A spreadsheet's row of totals has that word in place of a person, or first and with no group. */
export function isTotal({ at }: Table<Role>, row: CsvScanner, { groups }: Register): boolean {
  const textAt = (column = Infinity): string => (column < row.fields ? row.text(column) : "");
  return TOTAL.test(textAt(at.person)) || (TOTAL.test(textAt(0)) && !groups.has(textAt(at.group)));
}

/**
 * Tells, row by row, whether the table has ended. A section begins after an empty line,
 * with a header of its own and perhaps a title.
 */
export function sectionWatcher(
  { header }: Table<Role>,
  { people, oddities, notes }: Register,
): { isPast: (row: CsvScanner) => boolean; finish: () => void } {
  const names = header.map(simplify).filter(Boolean);
  let state: "table" | "gap" | "title" | "ended" = "table";
  let title = "";
  function isPast(row: CsvScanner): boolean {
    if (state === "ended") return true;
    const cells = row.texts().filter(Boolean);
    if (state === "table" || !cells.length) {
      if (state === "table" && !cells.length) state = "gap";
      return false;
    }
    const words = cells.map(simplify);
    if (words.join() !== names.join() && words.some((word) => names.includes(word))) {
      state = "ended";
      notes.add("Sections below the list of people are not read.");
    } else if (state === "title") {
      row.fail(
        "a title stands above this row, so it may not belong to the same meeting. " +
          "Remove the title or the section, or give each meeting a file of its own.",
      );
    } else if (cells.length === 1 && names.length > 1 && !people.has(cells[0])) {
      state = "title";
      title = placeOf(row);
    } else state = "table";
    return state !== "table";
  }
  function finish(): void {
    if (state === "title") oddities.add("Lines below the table, left out", () => title);
  }
  return { isPast, finish };
}
