// The rows of a table of ratings.
import type { Question } from "../../../lib/basics/errors";
import { accountOf } from "../formats/account";
import { addTo } from "../formats/settings";
import type { Stated } from "../formats/stated";
import { readRows, refuseHeader, refuseRowsAbove, simplify, type Table } from "../formats/table";
import { translator } from "../formats/codes";
import { Thousands } from "../formats/thousands";
import { isMissing, parseId, parseSex } from "../formats/values";
import { isActiveFlag } from "./fide";
import { parseRating } from "./game-values";
import { ListCells, PLAYER_HEADERS } from "./lists";
import type { Entry, Layout } from "./rating-entries";

export const RATING_HEADERS = {
  ...PLAYER_HEADERS,
  rating: ["standardrating", "srtng", "standard", "rating", "fiderating", "elo", "rtg"],
  federation: ["federation", "fed", "country"],
  active: ["active", "isactive"],
  flag: ["flag", "flags"],
  // No header says whether a count is of players or of their games.
  count: [] as string[],
};
export type Role = keyof typeof RATING_HEADERS;
export type Codes = Partial<Record<Role, Record<string, string>>>;

/** Each player of a count becomes a row, so a count needs a limit. */
const MOST_IN_A_ROW = 1_000_000;

function parseActive(text: string): boolean | undefined {
  if (/^(1(\.0)?|true|t|yes|y|active)$/i.test(text.trim())) return true;
  return isMissing(text) || /^(0(\.0)?|false|f|no|n|inactive)$/i.test(text.trim())
    ? false
    : undefined;
}

/** Of the columns with an id's usual header, gives the fullest, if most rows have a value in it. */
function fullestOf(columns: number[], rows: string[][]): number[] {
  return columns
    .map((column) => ({ column, filled: rows.filter((cells) => parseId(cells[column])).length }))
    .filter(({ filled }) => filled > rows.length / 2)
    .sort((a, b) => b.filled - a.filled)
    .slice(0, 1)
    .map(({ column }) => column);
}

export async function readRatingTable(
  table: Table<Role>,
  stated: Stated<Role>,
  codes: Codes,
): Promise<{ entries: Entry[]; account: string; questions: Question[] }> {
  const { at, header, source } = table;
  for (const role of Object.keys(RATING_HEADERS) as Role[]) stated.columnsIn(table, role);
  for (const role of (["sex", "rating"] as const).filter((role) => at[role] === undefined)) {
    const remedy = `If it has another name, ${addTo("columns", `${role}=HEADER`)}.`;
    refuseHeader(table, `no column for the players' ${role} was found`, remedy, role);
  }
  refuseRowsAbove(
    table,
    (cells) => parseSex(cells[at.sex!] ?? "")! >= 0 && parseRating(cells[at.rating!] ?? "")! > 0,
  );
  const list = new ListCells<Role>(table, codes);
  const numbers = new Thousands(table);
  const rating = list.reader("rating", "A rating is a whole number from 100 to 4000.", parseRating);
  const federation = list.reader("federation", "", (text) => (isMissing(text) ? "" : text));
  const hasFlags = at.active === undefined && at.flag !== undefined;
  const active = hasFlags
    ? list.reader("flag", "FIDE's flags are i, w and wi.", isActiveFlag)
    : list.reader("active", "Active is yes or no.", parseActive);
  const count = list.reader("count", "A count is from 0 to a million.", (text, _, line) => {
    const players = at.count === undefined ? 1 : numbers.parse(text, line)!;
    return players >= 0 && players <= MOST_IN_A_ROW ? players : undefined;
  });
  // Which column is the id, and whether the others matter, shows only when all rows are read.
  const certain = [at.sex, at.rating, at.birthYear, at.federation, at.active, at.count];
  const statedIds = stated.columnsIn(table, "id");
  const isSpare = header.map(
    (_, column) => !certain.includes(column) || statedIds.includes(column),
  );
  const entries: Entry[] = [];
  const rows: string[][] = [];
  await readRows(table, (row) => {
    rows.push(isSpare.map((is, column) => (is && column < row.fields ? row.text(column) : "")));
    entries.push({
      source: source.name,
      id: "",
      sex: list.sex(row),
      birthYear: list.birthYear(row),
      rating: rating(row),
      federation: federation(row),
      active: active(row),
      count: count(row),
      unread: undefined,
    });
  });
  numbers.check();

  const usualIds = stated
    .headersFor("id", RATING_HEADERS.id)
    .map((name) => header.map(simplify).indexOf(name))
    .filter((column) => column >= 0 && at.count === undefined);
  const ids = statedIds.length ? statedIds : fullestOf(usualIds, rows);
  const roles = { ...at, id: ids, flag: hasFlags ? at.flag : undefined };
  const taken = Object.values(roles).flat();
  const others = [...header.keys()].filter((column) => !taken.includes(column));
  const isUnique = (name: string): boolean => header.indexOf(name) === header.lastIndexOf(name);
  const layout: Layout = {
    headers: others.map((column) =>
      header[column] && isUnique(header[column]) ? header[column] : `#${column + 1}`,
    ),
    isSettled: {
      id: statedIds.length > 0 || stated.isNone("id"),
      count: at.count !== undefined || stated.isNone("count"),
    },
  };
  const meaningOf = translator(codes.id);
  rows.forEach((cells, row) => {
    const parts = ids.map((column) => parseId((meaningOf(cells[column]) ?? cells[column]).trim()));
    entries[row].id = parts.join(" ").trim();
    entries[row].unread = { table: layout, cells: others.map((column) => cells[column]) };
  });
  return { entries, account: accountOf(header, roles), questions: list.questions() };
}
