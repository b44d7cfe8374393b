// Reads the tables of a roster or an attendance list into sheets.
import type { Reader } from "../formats/reading";
import type { Stated } from "../formats/stated";
import { POSITION, refuseHeader, refuseRowsAbove } from "../formats/table";
import { refuseStandIns } from "../formats/wrong-files";
import { HEADERS, IDENTIFIERS, OF_MARKS, OF_VISITS, type Role } from "./headers";
import type { Register } from "./register";
import { giveRoles, type Kind, lacking, refuseLacking } from "./roles";
import { fill, findPeople } from "./sections";
import { type Column, Sheet } from "./sheet";
import { hasDay, spanDays } from "./times";

export const ROSTER: Kind = {
  name: "A roster",
  needed: ["person", "group"],
  optional: ["surname", "team", "chance", "ignore"],
};

export function listKind(hasRoster: boolean): Kind {
  const name = "An attendance list";
  const optional: Role[] = ["meeting", "date", "arrival", "attended", "absent", "register"];
  optional.push("surname", "ignore");
  return hasRoster
    ? { name, needed: ["person"], optional: [...optional, "group"] }
    : { name, needed: ["person", "group"], optional };
}

/** Gives a reader that adds each table of this kind to `sheets`. Read the `rosters` first. */
export function sheetReader(
  kind: Kind,
  sheets: Sheet[],
  { register, stated, rosters }: { register: Register; stated: Stated<Role>; rosters: Sheet[] },
): Reader {
  // A register's row of "Present" and "Absent" must not pass for a header with two roles.
  const usual = { ...HEADERS, attended: OF_MARKS, absent: [] };
  const roles = [...kind.needed, ...kind.optional];
  const headers = Object.fromEntries(
    roles.map((role) => [role, stated.headersFor(role, usual[role])]),
  );
  // With people found by position, the header may be someone's row, and reports are published.
  const hidesHeader = POSITION.test(headers.person[0]);
  const hasGroups = kind !== ROSTER && rosters.some((roster) => roster.stated.has("group"));
  const byLook = new Map<string, Sheet[]>();

  return async (source, required) => {
    if (source.head.length === 0) return false;
    refuseStandIns(source);
    const table = await findPeople(source, headers);
    function open(header: string[]): Sheet {
      const sheet = new Sheet({ ...table, header }, hidesHeader);
      giveRoles(sheet, kind, stated, hasGroups);
      return sheet;
    }
    const sheet = open(table.header);
    const missing = lacking(sheet, kind);
    if (missing.length && required) refuseLacking(sheet, kind);
    const isReport = kind !== ROSTER && sheet.isOneMeeting;
    // A roster may lie in the same folder or workbook as the lists.
    const isRoster = isReport && rosters.some(({ name }) => name === source.name);
    if (isRoster && required)
      refuseHeader(table, "this is the roster", "Give a list of who came too.");
    if (missing.length || isRoster) {
      const lack = table.limit ?? `It has no column for ${missing.join(" or ")}.`;
      source.cause ??= isRoster ? "It is the roster." : lack;
      return false;
    }
    await fill(sheet, register, isReport ? open : undefined);
    const peers = byLook.get(lookOf(sheet)) ?? [];
    const original = peers.find((other) => contentOf(other) === contentOf(sheet));
    if (!original) byLook.set(lookOf(sheet), [...peers, sheet]);
    if (!original || !isCopy(sheet, original, register)) sheets.push(sheet);
    return true;
  };
}

const linesAbove = ({ table }: Sheet): string =>
  table.source.head.toString("latin1", 0, table.offset).trim();

/** The first hundred texts of each column nearly always tell tables apart, at little cost. */
const lookOf = (sheet: Sheet): string =>
  [
    linesAbove(sheet),
    sheet.columns.map(({ texts, cells }) => [texts.slice(0, 100), cells.slice(0, 100)]),
  ].join();

const contentOf = ({ table, columns }: Sheet): string =>
  JSON.stringify([table.header, columns.map(({ texts, cells }) => [texts, cells])]);

/**
 * The same people may well meet twice. So a table that repeats another is a copy only if it says
 * when they met, or is named as copies are.
 */
function isCopy(sheet: Sheet, original: Sheet, { notes, warnings }: Register): boolean {
  const [name, first] = [sheet, original].map((each) => each.name.split(/[\\/]/).at(-1)!);
  // A workbook's "Week (2)" is how next week's sheet is begun.
  const stemOf = (path: string): string =>
    path.replace(/ ?\(\d+\)(?!$)|[ _-]*copy( of | \d+)?/gi, "");
  // One meeting's dates fall on one day, unlike dates of birth.
  const saysWhen = ({ key, texts }: Column): boolean =>
    (OF_VISITS.test(key) && texts.length > 1) ||
    (texts.some(hasDay) && !(sheet.isOneMeeting && spanDays(texts)));
  const isSure =
    stemOf(sheet.name) === stemOf(original.name) ||
    [linesAbove(sheet), ...sheet.table.header].some(hasDay) ||
    sheet.columns.some(saysWhen);
  if (isSure) notes.add(`${name} is a copy of ${first}, so it counts once.`);
  else warnings.push(`${name} has the same rows as ${first}. With no date in it, both count.`);
  return isSure;
}

/** Any text may be a label, so data above the header are known by labels that the table has too. */
export function checkRowsAbove(sheet: Sheet, { people, groups }: Register): void {
  const { header } = sheet.table;
  const placesOf = (columns: Sheet["columns"]): number[] =>
    columns.map((column) => sheet.columns.indexOf(column));
  refuseRowsAbove(
    sheet.table,
    (cells) =>
      cells !== header &&
      cells.length > 1 &&
      // A summary's pair, such as the organiser's, is too short to be a row.
      (cells.length > 2 || header.length < 4) &&
      (placesOf(sheet.all(...IDENTIFIERS)).some((place) => people.has(cells[place])) ||
        placesOf(sheet.all("group")).some((place) => groups.find(cells[place]) !== undefined)),
  );
}
