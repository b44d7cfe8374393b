// The option `columns`, over all the tables of one load.
import { InputError } from "../../../lib/basics/errors";
import { whichColumn } from "./questions";
import { POSITION, simplify, stated, type Table } from "./table";

/** For each role, a header, a position such as "#3", or a list of them. "" is no column. */
export type Columns<Role extends string> = Partial<Record<Role, string | string[]>>;

function columnsCalled(name: string, { header }: Table<string>): number[] {
  const isPosition = POSITION.test(name) && !header.includes(name);
  return [...header.keys()].filter((column) =>
    isPosition
      ? name === `#${column + 1}`
      : name === header[column] || name === simplify(header[column]),
  );
}

/** An entry applies to the tables that have its header. The others are read by the usual names. */
export class Stated<Role extends string> {
  private readonly entries: { role: Role; header: string; name: string; isUsed: boolean }[];
  private readonly tables: Table<string>[] = [];

  constructor(columns: Columns<Role> = {}) {
    this.entries = (Object.entries(columns) as [Role, string | string[]][]).flatMap(([role, own]) =>
      [own].flat().map((header) => {
        const [name] = stated(role, header);
        return { role, header, name, isUsed: header === "" };
      }),
    );
  }

  /** Whether the user said that there is no such column. */
  isNone(role: Role): boolean {
    return this.entries.some((entry) => entry.role === role && entry.header === "");
  }

  /** The headers to look for, best first. One that is stated for a role is not usual for another. */
  headersFor(role: Role, usual: string[]): string[] {
    const named = this.entries.filter(({ header }) => header !== "");
    const own = named.filter((entry) => entry.role === role).map(({ name }) => name);
    if (this.isNone(role)) return own;
    return [...own, ...usual.filter((name) => !named.some((entry) => entry.name === name))];
  }

  /** The columns of a table that are stated for a role. Their entries then count as used. */
  columnsIn(table: Table<string>, role: Role): number[] {
    if (this.tables.at(-1) !== table) this.tables.push(table);
    return this.entries.flatMap((entry) => {
      if (entry.role !== role || entry.header === "") return [];
      const columns = columnsCalled(entry.name, table);
      entry.isUsed ||= columns.length > 0;
      return columns;
    });
  }

  /**
   * Call it when all tables are read: an entry that none of them had is a slip, unless it fits one
   * of the `others`, which another load reads with the same entries.
   */
  checkUsed(path?: string, others: Table<string>[] = []): void {
    const unused = this.entries.find(
      ({ name, isUsed }) => !isUsed && !others.some((table) => columnsCalled(name, table).length),
    );
    if (!unused || !this.tables.length) return;
    const tables = [...this.tables, ...others];
    const headers = [...new Set(tables.flatMap(({ header }) => header))].filter(Boolean);
    const found = headers.slice(0, 30).map((name) => JSON.stringify(name.slice(0, 40)));
    throw new InputError(
      `${this.tables[0].source.name}: no column "${unused.header}" for ${unused.role}` +
        `${tables.length > 1 ? ", here or in the other tables" : ""}. ` +
        `Columns found: ${found.join(", ")}. Check its name in columns.`,
      { path, questions: [whichColumn(unused.role, headers, `${unused.role}=${unused.header}`)] },
    );
  }
}
