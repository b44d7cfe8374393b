// The rows of a table of games.
import type { Collector, Side } from "./collector";
import { type Codes, type Columns, type Role, ROLES } from "./columns";
import { pairOf, parseRating, parseScore, UNKNOWN_PAIR } from "./game-values";
import { translator } from "../formats/codes";
import type { CsvScanner } from "../formats/csv";
import { isUndecoded } from "../formats/decode";
import { cached, readField, UNREADABLE } from "../formats/field-cache";
import { isFastName } from "./speed";
import {
  isFiller,
  refuseRowsAbove,
  refuseValue,
  scanTable,
  simplify,
  type Table,
} from "../formats/table";
import { isMissing, MISSING, parseDecimal, parseId } from "../formats/values";

const STRICT_ROLES = [
  "score",
  "whiteRating",
  "blackRating",
  "pair",
  "whiteSex",
  "blackSex",
] as const;

type Parser = (text: string) => number | undefined;

/** Under "winner", a 1 could mean either colour. */
const parseWinner: Parser = (text) =>
  parseDecimal(text) === undefined ? parseScore(text) : undefined;

/** In any order of columns: a score and two ratings. */
const isGame = (cells: string[]): boolean =>
  cells.filter((text) => parseRating(text)! > 0).length >= 2 &&
  cells.some((text) => parseScore(text)! >= 0);

/** A column of numbers with gaps is often saved as 7.0. */
const eventName = ([text]: string[]): string =>
  isMissing(text) ? "" : text.replace(/^(\d+)[.,]0+$/, "$1");

function remedyFor(role: Role, code: string): string {
  const dates =
    role === "score"
      ? " If a spreadsheet turned results into dates, format the column as text and import the games again."
      : "";
  return (
    `${ROLES[role].rule}${dates} If it is a code, put one of those for MEANING, once for each code: ` +
    `"outnumbered tally" takes --code ${JSON.stringify(`${role}:${code}=MEANING`)}, ` +
    `and loadGames takes codes: { ${role}: { ${JSON.stringify(code)}: "MEANING" } }.`
  );
}

export async function readGamesTable(
  table: Table<Role>,
  games: Collector,
  columns: Columns,
  codes: Codes,
): Promise<void> {
  const { at } = table;
  const {
    score = 0,
    whiteRating = 0,
    blackRating = 0,
    pair = -1,
    whiteSex = -1,
    blackSex = -1,
  } = at;
  const detailed = Object.keys(at).some((role) => /date|event|Id|Year|Age/.test(role));
  const hasSexes = whiteSex >= 0 && blackSex >= 0;
  const isWinner = !columns.score && simplify(table.header[score]) === "winner";
  const meanings = {} as Record<Role, ReturnType<typeof translator>>;
  const parsers = {} as Record<Role, number>;
  for (const role of Object.keys(at) as Role[]) {
    const { parse } = ROLES[role];
    meanings[role] = translator(codes[role]);
    if (!parse) continue;
    const plain = role === "score" && isWinner ? parseWinner : parse;
    const coded: Parser = (text) => {
      const meaning = meanings[role](text);
      return meaning === undefined ? plain(text) : parse(meaning);
    };
    parsers[role] = cached(codes[role] ? coded : plain);
  }
  const {
    score: scores,
    whiteRating: whiteRatings,
    blackRating: blackRatings,
    pair: pairs,
  } = parsers;
  refuseRowsAbove(table, isGame);

  function text(row: CsvScanner, role: Role): string {
    if (!(role in at)) return "";
    const cell = row.text(at[role]!);
    if (isUndecoded(cell)) refuseValue(table, row, at[role]!, "Part of it cannot be decoded.");
    return meanings[role](cell) ?? cell;
  }

  function refuseRow(row: CsvScanner): void {
    const role = STRICT_ROLES.find(
      (role) => role in at && readField(row, at[role]!, parsers[role]) === UNREADABLE,
    )!;
    const doubt = role === "score" && isWinner ? "A number does not say who won. " : "";
    refuseValue(table, row, at[role]!, doubt + remedyFor(role, row.text(at[role]!).slice(0, 40)));
  }

  /** Dates and ages are extras: one that cannot be read is reported, and the game still counts. */
  function extra(row: CsvScanner, role: Role): number {
    const value = role in at ? readField(row, at[role]!, parsers[role]) : MISSING;
    if (value !== UNREADABLE) return value;
    games.remark(
      `Counted with an unreadable ${table.header[at[role]!]} (a year needs four digits)`,
    );
    return MISSING;
  }

  function addDetailed(
    row: CsvScanner,
    white: number,
    black: number,
    halves: number,
    sex: number,
  ): void {
    const event = text(row, "event");
    if (isFastName(event) && !games.admitsFast("event's name")) return;
    const side = (id: Role, born: Role, age: Role): Side => ({
      id: parseId(text(row, id)),
      birthYear: extra(row, born),
      age: extra(row, age),
    });
    const sides = {
      white: side("whiteId", "whiteBirthYear", "whiteAge"),
      black: side("blackId", "blackBirthYear", "blackAge"),
    };
    const listed = sex === UNKNOWN_PAIR ? games.pairByIds(sides.white.id, sides.black.id) : sex;
    games.add(white, black, halves, listed);
    games.describe(
      extra(row, "date"),
      event ? games.events.numberOf([event], eventName) : 0,
      sides,
    );
  }

  function withSexes(row: CsvScanner, paired: number): number {
    const white = readField(row, whiteSex, parsers.whiteSex);
    const black = readField(row, blackSex, parsers.blackSex);
    if (Math.min(white, black, paired) === UNREADABLE) return UNREADABLE;
    const stated = pairOf(white, black);
    if (paired === UNKNOWN_PAIR) return stated;
    if (stated === UNKNOWN_PAIR || stated === paired) return paired;
    refuseValue(table, row, pair, "The columns of sex say otherwise. Correct one of them.");
  }

  // One function, too long for V8 to inline into the scanner: that leaves it room to inline its own calls.
  await scanTable(table, (row) => {
    const halves = readField(row, score, scores);
    const white = readField(row, whiteRating, whiteRatings);
    const black = readField(row, blackRating, blackRatings);
    const paired = pair >= 0 ? readField(row, pair, pairs) : UNKNOWN_PAIR;
    const sex = hasSexes ? withSexes(row, paired) : paired;
    // A value below MISSING is unreadable, and a row with three gaps may be empty.
    if (((halves + 1) | (white + 1) | (black + 1) | sex | (halves & white & black)) < 0) {
      if (Math.min(white, black, sex) === UNREADABLE || halves === UNREADABLE)
        return isFiller(table, row) ? undefined : refuseRow(row);
      if ((halves & white & black) < 0 && isFiller(table, row)) return;
    }
    if (detailed && (halves | white | black) >= 0) addDetailed(row, white, black, halves, sex);
    else games.add(white, black, halves, sex);
  });
}
