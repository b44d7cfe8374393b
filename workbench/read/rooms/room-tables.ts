// Opens the table of a roster or an attendance list, and walks its people.
import type { Source } from "../formats/chunks";
import type { CsvScanner } from "../formats/csv";
import { type Headers, readRows, refuseHeader, refuseRowsAbove } from "../formats/table";
import { POSITION, simplify, stated, type Table } from "../formats/table";
import { refuseStandIns } from "../formats/wrong-files";
import { type Columns, FIRST_NAMES, headerOf, HEADERS, type Role, unreadColumns } from "./headers";
import { placeOf } from "./labels";
import { type Namesakes, personLabeller } from "./names";
import type { Register } from "./register";
import { findPeople, isTotal } from "./sections";
import { addTo } from "../formats/settings";

export interface Kind {
  name: string;
  needed: Role[];
  optional: Role[];
  /** The roster knows people by name, so a name serves better than an id or an address. */
  byName?: boolean;
}

/** The headers to look for. One that the user gave to a role is no longer usual for another. */
function headersFor({ needed, optional, byName }: Kind, columns: Columns): Headers<Role> {
  const taken = Object.entries(columns).flatMap(([role, own]) => stated(role, own));
  const headers = [...needed, ...optional].map((role) => {
    const own = columns[role];
    if (own !== undefined) return [role, own === "" ? [] : stated(role, own)];
    const usual = HEADERS[role].filter((name) => !taken.includes(name));
    const best = role === "person" && byName ? usual.filter((name) => name.includes("name")) : [];
    return [role, [...best, ...usual]];
  });
  return Object.fromEntries(headers);
}

/** The unread column that has a usual name for this role too, if the user chose neither. */
function rivalFor(table: Table<Role>, role: Role, columns: Columns): string | undefined {
  if (role in columns) return undefined;
  return unreadColumns(table)
    .map((column) => table.header[column])
    .find((name) => HEADERS[role].includes(simplify(name)));
}

/** The table in a text; nothing for a text with too little of this kind about it, unless `required`. */
export async function openTable(
  source: Source,
  required: boolean,
  kind: Kind,
  columns: Columns,
): Promise<Table<Role> | undefined> {
  if (source.head.length === 0) return undefined;
  refuseStandIns(source);
  const table = await findPeople(source, headersFor(kind, columns));
  const { at, header } = table;
  const roles = Object.keys(at) as Role[];
  const chosen = roles.filter((role) => columns[role]).map((role) => at[role]);
  for (const role of roles) if (!columns[role] && chosen.includes(at[role])) delete at[role];
  if (!columns.surname && !["name", ...FIRST_NAMES].includes(headerOf(table, "person")))
    delete at.surname;

  const needed = kind.needed.concat(
    kind.optional.filter((role) => role === "meeting" && columns.meeting),
  );
  const missing = needed.filter((role) => at[role] === undefined);
  if (missing.length && !required) {
    source.cause ??= table.limit ?? `It has no column for ${missing.join(" or ")}.`;
    return undefined;
  }
  if (missing.length) {
    refuseHeader(
      table,
      `no column for ${missing.join(", ")}`,
      `${kind.name} needs ${needed.join(", ")}. ` +
        `Rename the columns, or name each by its header or position (#3 is the third): ${addTo("columns", ...missing.map((role) => `${role}=HEADER`))}.` +
        (missing.includes("group") && kind.optional.includes("meeting")
          ? " Or give the groups in a roster."
          : ""),
      missing[0],
    );
  }
  // These two may be in only one of a list and its roster.
  const absent = kind.optional.find(
    (role) => columns[role] && !(role in at) && role !== "group" && role !== "surname",
  );
  if (absent)
    refuseHeader(table, `no column "${columns[absent]}" for ${absent}`, "Check its name.", absent);
  if (new Set(chosen).size < chosen.length)
    refuseHeader(table, "one column is given two roles", "Name a column for each, in columns.");
  const rival = headerOf(table, "group") === "group" && rivalFor(table, "group", columns);
  if (rival && simplify(rival) !== "group")
    refuseHeader(
      table,
      `both "${header[at.group!]}" and "${rival}" may hold the groups to compare`,
      `Choose one: ${addTo("columns", `group=${rival}`)}.`,
    );
  return table;
}

/** Notes which columns were taken for what, and warns of others that may have been meant. */
function reportColumns(table: Table<Role>, register: Register, columns: Columns): void {
  for (const [role, column] of Object.entries(table.at) as [Role, number][]) {
    // In a table with no header, the top of the column of people is someone's label.
    const isUnnamed = !register.labelled && POSITION.test(columns[role] ?? "");
    const name = isUnnamed ? columns[role] : table.header[column];
    if (headerOf(table, role) !== role)
      register.notes.add(`The column "${name}" is read as ${role}.`);
    const rival = rivalFor(table, role, columns);
    const isSure = /.id$|email/.test(headerOf(table, role)) || /mail/i.test(rival ?? "");
    if (rival && !isSure)
      register.warnings.push(
        `${table.source.name}: "${name}" is read as ${role}, and not "${rival}". If that is wrong, ${addTo("columns", `${role}=${rival}`)}.`,
      );
  }
}

interface Walk {
  columns: Columns;
  namesakes: Namesakes;
  /** Tells whether a row lies beyond the table. */
  isPast?: (row: CsvScanner) => boolean;
}

/** Calls `onRow` for each row that has a person. */
export async function readPeople(
  table: Table<Role>,
  register: Register,
  { columns, namesakes, isPast }: Walk,
  onRow: (person: number, row: CsvScanner) => void,
): Promise<void> {
  const { at, header } = table;
  const labelIn = personLabeller(table, columns, namesakes);
  const isOutside = (row: CsvScanner): boolean => {
    if (isPast?.(row)) return true;
    if (!isTotal(table, row, register)) return false;
    register.oddities.add("Rows of totals, left out", () => placeOf(row));
    return true;
  };
  const visit = (row: CsvScanner): void => {
    const person = register.add(table, row, labelIn(row));
    if (person >= 0) onRow(person, row);
  };
  await readRows(table, visit, isOutside);
  // Any text may be a label, so data are known only by labels that the table has too.
  refuseRowsAbove(
    table,
    (cells) =>
      cells !== header &&
      cells.length > 1 &&
      // A summary's pair, such as the organiser's, is too short to be a row.
      (cells.length > 2 || header.length < 4) &&
      (register.people.has(cells[at.person!]) || register.groups.has(cells[at.group!])),
  );
  reportColumns(table, register, columns);
}
