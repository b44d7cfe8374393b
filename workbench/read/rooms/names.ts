// Which person a row is about, where a name is in two columns or belongs to two people.
import type { CsvScanner } from "../formats/csv";
import { labelKey } from "../formats/label-key";
import { simplify, type Table } from "../formats/table";
import { isMissing } from "../formats/values";
import { type Columns, headerOf, HEADERS, NUMBERS, type Role, unreadColumns } from "./headers";
import { addTo } from "../formats/settings";

/**
 * What it means if one name has two ids. Where a person has many rows, the ids may only number
 * those. Where files are matched by name, two people cannot share one.
 */
export type Namesakes = "two people" | "an error" | "an error if ids recur";

const isId = (name: string): boolean =>
  NUMBERS.includes(name) || (name.includes("email") && HEADERS.person.includes(name));

/** Gives each row's label for its person. */
export function personLabeller(
  table: Table<Role>,
  columns: Columns,
  namesakes: Namesakes,
): (row: CsvScanner) => string {
  const { at, header } = table;
  function nameIn(row: CsvScanner): string {
    const name = row.text(at.person!);
    const surname = at.surname === undefined ? "" : row.text(at.surname);
    const isWhole = !surname || name.endsWith(` ${surname}`) || name.startsWith(`${surname},`);
    return isWhole ? name : `${name} ${surname}`.trim();
  }
  const idAt = unreadColumns(table).find((column) => isId(simplify(header[column])));
  if (idAt === undefined || isId(headerOf(table, "person")) || "person" in columns) return nameIn;

  const firstIds = new Map<string, string>();
  const ids = new Set<string>();
  let idsArePeople = namesakes !== "an error if ids recur";
  let sharedOn = 0;
  return (row) => {
    const name = nameIn(row);
    const key = labelKey(name);
    const id = labelKey(row.text(idAt));
    if (!key || isMissing(id)) return name;
    if (!firstIds.has(key)) firstIds.set(key, id);
    const isFirst = firstIds.get(key) === id;
    if (namesakes === "two people") return isFirst ? name : `${name} (${id})`;
    if (!isFirst) sharedOn ||= row.line;
    idsArePeople ||= ids.has(id);
    ids.add(id);
    if (sharedOn && idsArePeople)
      row.fail(
        `one name has two values of "${header[idAt]}". If they are two people, ${addTo("columns", `person=${header[idAt]}`)}; ` +
          `if not, ${addTo("columns", `person=${header[at.person!]}`)}.`,
        sharedOn,
      );
    return name;
  };
}
