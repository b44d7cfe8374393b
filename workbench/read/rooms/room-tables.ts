// The columns of rosters and attendance lists.
import type { Source } from "../formats/chunks";
import type { CsvScanner } from "../formats/csv";
import type { Register, Role } from "./register";
import { refuseStandIns } from "../formats/wrong-files";
import { findTable, type Headers, readRows, refuseHeader, refuseRowsAbove } from "../formats/table";
import { POSITION, simplify, stated, type Table } from "../formats/table";

const PEOPLE = ["person", "employee", "staff", "attendee", "participant", "member"];
const MEETINGS = ["meeting", "event", "committee", "session"];
const ids = (things: string[]): string[] => things.map((thing) => `${thing}id`);
const names = (things: string[]): string[] => things.flatMap((thing) => [thing, `${thing}name`]);

// What cannot be shared comes before what can. A bare id comes last: it may number the rows.
export const HEADERS: Headers<Role> = {
  meeting: [...ids(MEETINGS), ...names(MEETINGS)],
  date: ["meetingdate", "date"],
  person: [
    ...ids(PEOPLE),
    "email",
    "emailaddress",
    "workemail",
    ...names(PEOPLE),
    "fullname",
    "name",
    "id",
  ],
  group: ["group", "gender", "sex"],
  team: ["team", "department", "unit", "class"],
  chance: ["chance", "probability"],
};

/** The header, or the position as "#3", of each column that has none of the usual names. */
export type Columns = Partial<Record<Role, string>>;

export interface Kind {
  name: string;
  needed: Role[];
  optional: Role[];
}

/** The table in a text; nothing for a text with too little of this kind about it, unless `required`. */
export async function openTable(
  source: Source,
  required: boolean,
  { name, needed, optional }: Kind,
  columns: Columns,
): Promise<Table<Role> | undefined> {
  if (source.head.length === 0) return undefined;
  refuseStandIns(source);
  const headers = [...needed, ...optional].map((role) => {
    const own = columns[role];
    return [role, own === undefined ? HEADERS[role] : stated(role, own)];
  });
  const table = await findTable<Role>(source, Object.fromEntries(headers));
  const missing = needed.filter((role) => table.at[role] === undefined);
  if (missing.length && !required) {
    source.cause ??= table.limit ?? `It has no column for ${missing.join(" or ")}.`;
    return undefined;
  }
  if (missing.length) {
    refuseHeader(
      table,
      `no column for ${missing.join(", ")}`,
      `${name} has a row for each ${needed.includes("meeting") ? "person at each meeting" : "person"}, with ${needed.join(", ")}. ` +
        `Rename the columns, or name each by its header or position: columns: { ${missing[0]}: "#1" }.`,
    );
  }
  const absent = optional.find(
    (role) => role in columns && !(role in table.at) && role !== "group",
  );
  if (absent)
    refuseHeader(table, `no column "${columns[absent]}" for ${absent}`, "Check its name.");
  const used = Object.values(table.at);
  if (new Set(used).size < used.length)
    refuseHeader(table, "one column is given two roles", "Name a column for each, in columns.");
  return table;
}

/** Warns of columns that are not read, but that may have been meant. */
function doubtsAbout({ source, header, at }: Table<Role>, columns: Columns): string[] {
  const taken = new Set(Object.values(at));
  const others = header.filter((_, column) => !taken.has(column));
  const rivals = (Object.keys(at) as Role[]).flatMap((role) => {
    const chosen = header[at[role]!];
    const rival = others.find((name) => HEADERS[role].includes(simplify(name)));
    const isSure = role in columns || /.id$|email/.test(simplify(chosen));
    return rival && !isSure
      ? `"${chosen}" is read as ${role}, and not "${rival}". If that is wrong, rename one.`
      : [];
  });
  const unread = others
    .filter((name) =>
      /^(chance|attended|attendance|present|absent|status|response|rsvp)$/.test(simplify(name)),
    )
    .filter(() => "meeting" in at)
    .map((name) => `"${name}" is not read. Every row is a seat, and only a roster gives chances.`);
  return [...rivals, ...unread].map((doubt) => `${source.name}: ${doubt}`);
}

/** Calls `onRow` for each row that has a person, and notes which columns it took for what. */
export async function readPeople(
  table: Table<Role>,
  register: Register,
  columns: Columns,
  onRow: (person: number, row: CsvScanner) => void,
): Promise<void> {
  const { at, header } = table;
  await readRows(table, (row) => {
    const person = register.add(table, row);
    if (person >= 0) onRow(person, row);
  });
  // Any text may be a label, so data are known only by labels that the table has too.
  refuseRowsAbove(
    table,
    (cells) =>
      cells !== header &&
      cells.length > 1 &&
      (register.people.has(cells[at.person!]) || register.groups.has(cells[at.group!])),
  );
  const guessed = Object.entries(at).filter(([role, column]) => simplify(header[column]) !== role);
  // In a table with no header, the top of the column of people is someone's label.
  const isUnnamed = !register.labelled && POSITION.test(columns.person ?? "");
  for (const [role, column] of guessed) {
    const name = role === "person" && isUnnamed ? columns.person : header[column];
    register.notes.add(`The column "${name}" is read as ${role}.`);
  }
  register.warnings.push(...doubtsAbout(table, columns));
}
