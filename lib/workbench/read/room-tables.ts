// The columns of rosters and attendance lists.
import type { Source } from "./chunks";
import type { CsvScanner } from "./csv";
import type { Register, Role } from "./register";
import { refuseStandIns } from "./strangers";
import { findTable, type Headers, readRows, refuseHeader, refuseRowsAbove } from "./table";
import { simplify, stated, type Table } from "./table";

export const HEADERS: Headers<Role> = {
  meeting: ["meetingid", "meeting", "meetingname", "eventid", "event", "session", "committee"],
  date: ["meetingdate", "date"],
  // What cannot be shared by two people comes before what can.
  person: [
    "personid",
    "person",
    "employeeid",
    "email",
    "attendee",
    "participant",
    "member",
    "employee",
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

/** Calls `onRow` for each row that has a person, and says which columns it took for what. */
export async function readPeople(
  table: Table<Role>,
  register: Register,
  onRow: (person: number, row: CsvScanner) => void,
): Promise<string[]> {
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
  return guessed.map(([role, column]) => `The column "${header[column]}" is read as ${role}.`);
}
