// Finds a table's separator and header, and walks the rows under it.
import { InputError, refuse } from "../../../lib/basics/errors";
import { skipping, type Source } from "./chunks";
import { CsvScanner, firstRecords } from "./csv";
import { STATE_ENCODING } from "./decode";
import { limits } from "./limits";
import { whichColumn } from "./questions";

/** For each role, the headers that play it, best first, in lower case without punctuation. */
export type Headers<Role extends string> = Record<Role, string[]>;

/** "#3" stands for the third column, unless it is a header. */
export const POSITION = /^#[1-9]\d*$/;

export interface Table<Role extends string> {
  source: Source;
  separator: string;
  /** The lines and the bytes above the header. Titles are not CSV: their quotes need not match. */
  titles: number;
  offset: number;
  header: string[];
  at: Partial<Record<Role, number>>;
  /** The lines above the header, each as every separator would split it. */
  above: { line: number; cells: string[] }[];
  /** If no header was recognised, the limit that may be the cause. */
  limit?: string;
}

export const simplify = (header: string): string =>
  header
    .toLowerCase()
    .replace(/'s\b/g, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The headers to look for, when the user has named a role's column. */
export function stated(role: string, header: string): string[] {
  if (typeof header !== "string")
    refuse(`The column for ${role}`, header, 'a header, or a position such as "#3"');
  return [POSITION.test(header) ? header : simplify(header)];
}

/** The first reading that recognises three columns, or else the best. `at` is empty if none recognises any. */
export async function findTable<Role extends string>(
  source: Source,
  headers: Headers<Role>,
): Promise<Table<Role>> {
  const stated = /^"?sep=(.)/i.exec(source.head.toString("latin1", 0, 8))?.[1];
  const breaks = source.head.toString("latin1").matchAll(/\r\n?|\n/g);
  const offsets = [0, ...Array.from(breaks, ({ 0: end, index = 0 }) => index + end.length)];
  // Any row has a third column, so a position counts only where it holds a word.
  const recognised = ({ at, header }: Table<Role>): number =>
    (Object.keys(at) as Role[]).filter(
      (role) => !POSITION.test(headers[role][0]) || /\p{L}/u.test(header[at[role]!]),
    ).length;
  const merit = (table: Table<Role>): number =>
    2 * Math.min(3, recognised(table)) + Number(table.header.length > 1);
  const readings: Table<Role>[] = [];
  for (const [titles, offset] of offsets.slice(0, limits.titles + 1).entries()) {
    // A header may hold line breaks of its own.
    const lines = source.head.subarray(offset, offsets[titles + 20]);
    for (const separator of stated ? [stated] : [",", ";", "\t", "|"]) {
      const [header = []] = await firstRecords(lines, separator, 1);
      const names = header.map(simplify);
      const columnOf = (name: string): number => {
        if (!POSITION.test(name)) return names.indexOf(name);
        return header.includes(name) ? header.indexOf(name) : Number(name.slice(1)) - 1;
      };
      const found = Object.entries<string[]>(headers)
        .map(
          ([role, known]) =>
            [role, known.map(columnOf).find((column) => column in header)] as const,
        )
        .filter(([, column]) => column !== undefined);
      const at = Object.fromEntries(found) as Table<Role>["at"];
      readings.push({ source, separator, titles, offset, header, at, above: [] });
    }
    if (readings.some((table) => recognised(table) >= 3)) break;
  }
  const [best] = [...readings].sort((a, b) => merit(b) - merit(a));
  return {
    ...best,
    above: readings
      .filter(({ titles }) => titles < best.titles)
      .map(({ titles, header }) => ({ line: titles + 1, cells: header })),
    limit: recognised(best) < 2 ? limitMet(source.head) : undefined,
  };
}

function limitMet(head: Buffer): string | undefined {
  const lines = head
    .toString("latin1")
    .trimEnd()
    .split(/\r\n?|\n/, limits.titles + 2);
  if (lines.some((line) => line.split(/[,;\t|]/).length > limits.columns))
    return `A table may have ${limits.columns} columns at most: remove those that are not needed.`;
  if (lines.length > limits.titles + 1)
    return `At most ${limits.titles} lines may stand above the header: remove any more.`;
  if (head.length === limits.head)
    return `The header must end within the first ${limits.head / 1024} kB: remove columns or titles.`;
}

/** Titles are skipped, so rows of data among them would vanish. */
export function refuseRowsAbove(
  { source, above, titles, header }: Table<string>,
  isData: (cells: string[]) => boolean,
): void {
  const row = [...above, { line: titles + 1, cells: header }].find(({ cells }) => isData(cells));
  if (!row) return;
  throw new InputError(
    `${source.name}, line ${row.line}: this looks like a row of data, but no header stands above it. ` +
      "Put the header first, or give each table a file of its own.",
  );
}

/** The positions, as "#3", of the columns with this one's header. */
export const namesakes = ({ header }: Table<string>, column: number): string[] =>
  header.flatMap((name, other) =>
    simplify(name) === simplify(header[column]) ? `#${other + 1}` : [],
  );

const aboutLetters = (text: string): string => (/[^\p{ASCII}]/u.test(text) ? STATE_ENCODING : "");

/** `role` is that of a column which was not found, and which the option `columns` can name. */
export function refuseHeader(
  { source, titles, header, limit }: Table<string>,
  problem: string,
  remedy: string,
  role?: string,
): never {
  const found = header.slice(0, 30).map((name) => JSON.stringify(name.slice(0, 40)));
  throw new InputError(
    `${source.name}, line ${titles + 1}: ${problem}. Columns found: ${found.join(", ")}. ${limit ? `${limit} ` : ""}${aboutLetters(found.join())}${remedy}`,
    role ? { questions: [whichColumn(role, header.filter(Boolean))] } : undefined,
  );
}

export function refuseValue(
  { header }: Table<string>,
  row: CsvScanner,
  field: number,
  remedy: string,
): never {
  const text = row.text(field).slice(0, 40);
  row.fail(
    `${header[field] || `column ${field + 1}`} is ${JSON.stringify(text)}. ${aboutLetters(text)}${remedy}`,
  );
}

const isBlank = (row: CsvScanner): boolean => !row.text(0) && row.texts().every((text) => !text);

/**
 * Calls `onRow` for each full row under the header. Rows of bare separators
 * reach it too: only it can afford to look, with `isFiller`, and only when a row has no values.
 * `isOutside` sees each row first, and picks those that are no part of the table.
 */
export function scanTable(
  table: Table<string>,
  onRow: (row: CsvScanner) => void,
  isOutside?: (row: CsvScanner) => boolean,
): Promise<void> {
  const { source, separator, header } = table;
  const width = header.length;
  const needed = header.map(Boolean).lastIndexOf(true) + 1;
  const fits = (row: CsvScanner): boolean => {
    if (isBlank(row)) return false;
    if (
      row.fields >= needed &&
      row
        .texts()
        .slice(width)
        .every((text) => !text)
    )
      return true;
    const remedy =
      row.fields > width
        ? "Put quotes around values that hold the separator, such as decimal commas."
        : "Complete or remove the row, and check that the file is not cut off.";
    row.fail(`the row has ${row.fields} fields, but the header has ${width}. ${remedy}`);
  };
  let pastHeader = false;
  const scanner = new CsvScanner(source.name, separator, (row) => {
    if (!pastHeader) pastHeader = true;
    else if (isOutside?.(row)) return;
    else if (row.breaks > 0 && row.hasLoneQuotes()) {
      row.fail("a lone quote (a ditto mark?) joins this row to the next. Write the value out.");
    } else if (row.fields === width || fits(row)) onRow(row);
  });
  scanner.line += table.titles;
  return scanner.read(skipping(table.offset, source.chunks));
}

/** An empty row, or the header again where files were joined. */
export const isFiller = ({ header }: Table<string>, row: CsvScanner): boolean =>
  isBlank(row) || header.every((name, field) => field >= row.fields || row.text(field) === name);

/** Calls `onRow` for each row with values. For tables that need no speed. */
export function readRows(
  table: Table<string>,
  onRow: (row: CsvScanner) => void,
  isOutside?: (row: CsvScanner) => boolean,
): Promise<void> {
  const twice = Object.values(table.at).find((column) => namesakes(table, column!).length > 1);
  if (twice !== undefined)
    refuseHeader(table, `two columns are called ${table.header[twice]}`, "Rename one.");
  return scanTable(table, (row) => isFiller(table, row) || onRow(row), isOutside);
}
