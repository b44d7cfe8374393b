// The rated players of a FIDE list or of a table, for the head count at the top.
import { InputError, refuse } from "../../../lib/basics/errors";
import { formatCount } from "../../../lib/basics/words";
import type { RatingCount } from "../../../lib/chess/head-count";
import type { Source } from "../formats/chunks";
import { translator } from "../formats/codes";
import { Copies } from "../formats/copies";
import type { CsvScanner } from "../formats/csv";
import { reading } from "../formats/reading";
import { addTo, checkRoles } from "../formats/settings";
import {
  findTable,
  readRows,
  refuseHeader,
  refuseRowsAbove,
  refuseValue,
  stated,
  type Table,
} from "../formats/table";
import { isMissing, MAN, MISSING, parseId, parseSex, parseYear, WOMAN } from "../formats/values";
import { refuseStandIns } from "../formats/wrong-files";
import {
  FideTextScanner,
  isActiveFlag,
  looksLikeFideText,
  looksLikeFideXml,
  type OnPlayer,
  readFideXml,
} from "./fide";
import { parseRating } from "./game-values";
import { PLAYER_HEADERS } from "./players";

const HEADERS = {
  ...PLAYER_HEADERS,
  rating: ["standardrating", "srtng", "standard", "rating", "fiderating", "elo", "rtg"],
  federation: ["federation", "fed", "country"],
  active: ["active", "isactive"],
  flag: ["flag", "flags"],
};
type Role = keyof typeof HEADERS;

export interface RatingsOptions {
  /** The header, or the position as "#3", of each column that has none of the usual names. "" is none. */
  columns?: Partial<Record<Role, string>>;
  /** What a column's own codes mean, as in { sex: { 1: "M", 2: "F" } }. */
  codes?: Partial<Record<Role, Record<string, string>>>;
  /** The encoding of text files, such as "windows-1251". Otherwise it is detected. */
  encoding?: string;
}

/** A player is a count of one. */
export interface RatedPlayer extends RatingCount {
  /** It is empty where unknown. */
  federation: string;
  /** It is NaN where unknown. */
  birthYear: number;
  /** It is true only where the list says so. */
  active: boolean;
}

export interface Ratings {
  players: RatedPlayer[];
  notes: string[];
  warnings: string[];
}

function parseActive(text: string): boolean | undefined {
  if (/^(1(\.0)?|true|t|yes|y|active)$/i.test(text.trim())) return true;
  return isMissing(text) || /^(0(\.0)?|false|f|no|n|inactive)$/i.test(text.trim())
    ? false
    : undefined;
}

async function readTable(
  table: Table<Role>,
  options: RatingsOptions,
  add: OnPlayer,
): Promise<void> {
  const { at } = table;
  const named = Object.entries(options.columns ?? {}).flatMap(([role, name]) => (name ? role : []));
  const needed = ["sex", "rating", ...named] as Role[];
  for (const role of needed.filter((role) => at[role] === undefined)) {
    const remedy = `If it has another name, ${addTo("columns", `${role}=HEADER`)}.`;
    refuseHeader(table, `no column for the players' ${role} was found`, remedy, role);
  }
  refuseRowsAbove(
    table,
    (cells) => parseSex(cells[at.sex!] ?? "")! >= 0 && parseRating(cells[at.rating!] ?? "")! > 0,
  );
  /** Gives a function that reads a role's value from a row. A column that is not there is empty. */
  function reader<Value>(role: Role, parse: (text: string) => Value | undefined, rule = "") {
    const meaningOf = translator(options.codes?.[role]);
    const remedy =
      needed.includes(role) || role === "active"
        ? `${rule} If it is a code, ${addTo("codes", `${role}:CODE=MEANING`)}.`
        : `${rule} To pass over this column, ${addTo("columns", `${role}=`)}.`;
    return (row: CsvScanner): Value => {
      const text = at[role] === undefined ? "" : row.text(at[role]);
      return parse(meaningOf(text) ?? text) ?? refuseValue(table, row, at[role]!, remedy);
    };
  }
  const id = reader("id", parseId);
  const sex = reader("sex", parseSex, "A sex is M or F, or empty.");
  const born = reader("birthYear", parseYear, "A birth year has four digits, or is empty.");
  const rating = reader("rating", parseRating, "A rating is a whole number from 100 to 4000.");
  const federation = reader("federation", (text) => (isMissing(text) ? "" : text));
  const active =
    at.active === undefined && at.flag !== undefined
      ? reader("flag", isActiveFlag, "FIDE's flags are i, w and wi.")
      : reader("active", parseActive, "Active is yes or no.");
  await readRows(table, (row) =>
    add(id(row), sex(row), born(row), () => ({
      rating: rating(row),
      federation: federation(row),
      active: active(row),
    })),
  );
}

export async function readRatings(
  paths: string[],
  options: RatingsOptions = {},
  onProgress?: (share: number) => void,
): Promise<Ratings> {
  const { columns = {}, codes = {}, encoding } = options;
  if (paths.length === 0) refuse("players", "", "the path of a FIDE list, or of a table");
  for (const option of [columns, codes]) checkRoles(option, Object.keys(HEADERS));
  const headers = { ...HEADERS };
  for (const [role, header] of Object.entries(columns))
    headers[role as Role] = header === "" ? [] : stated(role, header);

  const players: RatedPlayer[] = [];
  const left = { "no rating": 0, "no known sex": 0, "listed again": 0 };
  const listedAs = new Map<string, string>();
  const adder =
    (source: Source): OnPlayer =>
    (id, sex, birthYear, standing) => {
      const { rating, federation, active } = standing();
      const now = `${sex === WOMAN ? "F" : "M"} ${rating}`;
      const before = id ? listedAs.get(id) : undefined;
      if (rating === MISSING) left["no rating"]++;
      else if (sex === MISSING) left["no known sex"]++;
      else if (before === now) left["listed again"]++;
      else if (before !== undefined) {
        throw new InputError(
          `${source.name}: a player's id comes twice, as ${before} and as ${now}. ` +
            "Give one list, of one date and one kind of chess.",
        );
      } else {
        if (id) listedAs.set(id, now);
        players.push({
          rating,
          men: Number(sex === MAN),
          women: Number(sex === WOMAN),
          federation: federation.trim().toUpperCase(),
          birthYear: birthYear === MISSING ? NaN : birthYear,
          active,
        });
      }
    };

  async function readOne(source: Source, required: boolean): Promise<boolean> {
    refuseStandIns(source);
    const table = await findTable(source, headers);
    const { sex, rating } = table.at;
    const isTable = sex !== undefined || rating !== undefined;
    if (looksLikeFideXml(source.head)) await readFideXml(source, adder(source));
    else if (!isTable && looksLikeFideText(source.head))
      await new FideTextScanner(source.name, adder(source)).read(source.chunks);
    else if (isTable || required) await readTable(table, options, adder(source));
    else return false;
    return true;
  }

  const warnings: string[] = [];
  const copies = new Copies();
  const formats = "a FIDE list, CSV or xlsx";
  const readAll = reading(paths, warnings, { formats, encoding, onProgress });
  for (const path of paths) await readAll(path, readOne, copies);
  const leftOut = Object.entries(left)
    .filter(([, count]) => count > 0)
    .map(([why, count]) => ` Left out (${why}): ${formatCount(count)}.`)
    .join("");
  if (players.length === 0) {
    throw new InputError(
      `${paths[0]}: nobody in it has both a rating and a sex.${leftOut} Give a list with both.`,
      { path: paths[0] },
    );
  }
  const summary = `Rated players: ${formatCount(players.length)}.${leftOut}`;
  const among = (test: (player: RatedPlayer) => unknown): string =>
    formatCount(players.filter(test).length);
  const known =
    `Marked as active: ${among(({ active }) => active)}. ` +
    `With a year of birth: ${among(({ birthYear }) => birthYear)}. ` +
    `With a federation: ${among(({ federation }) => federation)}.`;
  return { players, notes: [summary, known, ...copies.notes], warnings };
}
