// Gives a table's columns their roles: as the user stated them, or else by their usual names.
import type { Question } from "../../../lib/basics/errors";
import { accountOf } from "../formats/account";
import { byColumn } from "../formats/questions";
import { addTo } from "../formats/settings";
import type { Stated } from "../formats/stated";
import { namesakes, refuseHeader, simplify } from "../formats/table";
import { FIRST_NAMES, HEADERS, IDENTIFIERS, INTENTIONS, OF_IDENTIFIERS } from "./headers";
import { type Role, WAITING_ROOM } from "./headers";
import type { Column, Part, Sheet } from "./sheet";
import { namesMeeting } from "./times";

export interface Kind {
  name: string;
  needed: Role[];
  optional: Role[];
}

/** Only these roles can have several columns in one table. */
const SEVERAL: Role[] = ["meeting", "date", "attended", "absent", "register", "ignore"];

/** A table with one of these has a row for each seat, whatever dates head its other columns. */
const OF_SEATS: Role[] = ["date", "attended", "absent"];

function giveStated(sheet: Sheet, roles: Role[], stated: Stated<Role>): void {
  const { table, columns, parts } = sheet;
  const taken = new Set<number>();
  for (const role of roles) {
    const places = [...new Set(stated.columnsIn(table, role))];
    if (!places.length) continue;
    if (places.some((place) => taken.has(place)))
      refuseHeader(table, "one column is given two roles", "Name a column for each, in columns.");
    if (places.length > 1 && !SEVERAL.includes(role))
      refuseHeader(table, `two columns are given for ${role}`, 'Name one, as in "#3", in columns.');
    for (const place of places) taken.add(place);
    sheet.stated.add(role);
    for (const column of places.map((place) => columns[place]))
      (parts[partOf(role, column)] ??= []).push(column);
  }
}

function partOf(role: Role, { key }: Column): Part {
  if (role === "attended" && HEADERS.absent.includes(key)) return "absent";
  if (role !== "person") return role;
  return IDENTIFIERS.find((each) => OF_IDENTIFIERS[each].includes(key)) ?? "name";
}

/** `hasGroups` says that a roster's groups were stated, so that no list's need be looked for. */
export function giveRoles(sheet: Sheet, kind: Kind, stated: Stated<Role>, hasGroups = false): void {
  const roles = [...kind.needed, ...kind.optional];
  giveStated(sheet, roles, stated);
  const isOpen = (role: Role): boolean =>
    roles.includes(role) && !sheet.stated.has(role) && !stated.isNone(role);
  const has = (...parts: Part[]): boolean => sheet.all(...parts).length > 0;
  function give(part: Part, headers: string[]): void {
    const { unread, table } = sheet;
    const [column] = headers.flatMap((header) => unread.filter(({ key }) => key === header));
    if (!column) return;
    const place = sheet.columns.indexOf(column);
    if (namesakes(table, place).length > 1 && part !== "number")
      refuseHeader(table, `two columns are called ${table.header[place]}`, "Rename one.");
    (sheet.parts[part] ??= []).push(column);
  }

  if (isOpen("person")) for (const each of IDENTIFIERS) give(each, OF_IDENTIFIERS[each]);
  const isFirstName = ["name", ...FIRST_NAMES].includes(sheet.all("name")[0]?.key);
  if (isOpen("surname") && isFirstName) give("surname", HEADERS.surname);
  if (isOpen("group") && !hasGroups) give("group", HEADERS.group);
  for (const role of ["team", "chance", "meeting"] as const)
    if (isOpen(role)) give(role, HEADERS[role]);

  const isSeats = stated.isNone("date") || OF_SEATS.some((role) => sheet.stated.has(role));
  if (roles.includes("register") && !isSeats) {
    const isDated = (column: Column): boolean =>
      namesMeeting(sheet.table.header[sheet.columns.indexOf(column)]);
    const marked = [...sheet.all("register"), ...sheet.unread.filter(isDated)];
    sheet.parts.register = sheet.columns.filter((column) => marked.includes(column));
  }
  if (sheet.isRegister) return;
  if (isOpen("date")) give("date", HEADERS.date);
  if (isOpen("arrival") && !has("date")) give("arrival", HEADERS.arrival);
  if (!isOpen("attended") || sheet.stated.has("absent")) return;
  give("attended", HEADERS.attended);
  if (isOpen("absent")) give("absent", has("attended") ? [WAITING_ROOM] : HEADERS.absent);
  if (!has("attended", "absent")) give("attended", ["status", ...INTENTIONS]);
}

export const lacking = (sheet: Sheet, { needed }: Kind): Role[] =>
  needed.filter((role) => !sheet.all(...(role === "person" ? IDENTIFIERS : [role])).length);

export function refuseLacking(sheet: Sheet, kind: Kind): never {
  const missing = lacking(sheet, kind);
  const settings = missing.map((role) => `${role}=HEADER`);
  const canUseRoster = missing.includes("group") && kind.optional.includes("meeting");
  refuseHeader(
    sheet.table,
    `no column for ${missing.join(", ")}`,
    `${kind.name} needs ${kind.needed.join(", ")}. Rename the columns, or name each by its header ` +
      `or position (#3 is the third): ${addTo("columns", ...settings)}.` +
      (canUseRoster ? " Or give the groups in a roster." : ""),
    missing[0],
  );
}

/** "Group" is often a team or a class, where another column has the sexes. */
export function aboutGroupColumns(sheet: Sheet): Question[] {
  const rivals = sheet.unread.filter(({ key }) => HEADERS.group.includes(key));
  const candidates = [...sheet.all("group"), ...rivals];
  if (sheet.stated.has("group") || candidates[0]?.key !== "group" || candidates.length < 2)
    return [];
  const titles = candidates.map(({ title }) => title);
  const asks = `Both ${titles.map((title) => `"${title}"`).join(" and ")} may hold the groups to compare.`;
  return [{ asks, answers: titles.map((title) => byColumn(`If "${title}"`, `group=${title}`)) }];
}

const WORDS: Partial<Record<Part, string>> = {
  id: "person (id)",
  address: "person (address)",
  number: "person (number)",
  name: "person",
  register: "a meeting each",
};

export function accountOfSheet({ columns, parts, table }: Sheet): string {
  const places = Object.entries(parts)
    .filter(([part]) => part !== "ignore")
    .map(([part, own]) => [WORDS[part as Part] ?? part, own.map((each) => columns.indexOf(each))]);
  const titles = columns.map(({ title }, place) => simplify(table.header[place]) && title);
  return accountOf(titles, Object.fromEntries(places));
}
