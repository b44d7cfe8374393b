import { HIGHEST_RATING, LOWEST_RATING } from "../chess/games";
import { InputError, refuse } from "../common";
import type { Collector, Side } from "./collector";
import type { CsvScanner } from "./csv";
import { cached, readField, UNREADABLE } from "./field-cache";
import { isFastName } from "./speed";
import {
  type Headers,
  isFiller,
  refuseHeader,
  refuseValue,
  scanTable,
  simplify,
  type Table,
} from "./table";
import * as values from "./values";

const sided = (colour: string, ...things: string[]): string[] =>
  things.flatMap((thing) => [colour[0] + thing, colour + thing, thing + colour, thing + colour[0]]);

const GAME_HEADERS = {
  score: ["whitescore", "wscore", "scorewhite", "result", "whiteresult", "score"],
  whiteRating: sided("white", "elo", "rating", "rtg"),
  blackRating: sided("black", "elo", "rating", "rtg"),
  pair: ["pair"],
  whiteSex: sided("white", "sex", "gender"),
  blackSex: sided("black", "sex", "gender"),
  date: ["date", "gamedate", "year"],
  event: ["event", "tournament"],
  whiteId: sided("white", "fideid", "id"),
  blackId: sided("black", "fideid", "id"),
  whiteBirthYear: sided("white", "birthyear", "born"),
  blackBirthYear: sided("black", "birthyear", "born"),
  // Not wAge: in lower case that is a wage.
  whiteAge: ["whiteage", "agewhite"],
  blackAge: ["blackage", "ageblack"],
};

type Role = keyof typeof GAME_HEADERS;

/** The header of each column that has none of the usual names. */
export type Columns = Partial<Record<Role, string>>;

export function gameHeaders(columns: Columns): Headers<Role> {
  const headers = { ...GAME_HEADERS };
  if (columns.whiteSex || columns.blackSex) headers.pair = [];
  for (const [role, header] of Object.entries(columns)) {
    if (!(role in headers))
      refuse("A column's role", role, `one of ${Object.keys(headers).join(", ")}`);
    // The second is what is left of it in a Windows-1252 file.
    headers[role as Role] = [header, header.replace(/[^ -~]/g, "") || header].map(simplify);
  }
  return headers;
}

export function checkGameColumns(table: Table<Role>, columns: Columns): void {
  const { at } = table;
  const wanted = new Set(["score", "whiteRating", "blackRating", ...Object.keys(columns)]);
  if (at.pair === undefined && (at.whiteSex ?? at.blackSex) !== undefined)
    wanted.add("whiteSex").add("blackSex");
  const missing = [...wanted].filter((role) => !(role in at));
  if (missing.length === 0) return;
  refuseHeader(
    table,
    `no column for ${missing.join(", ")}`,
    "A table of games needs WhiteScore, wElo and bElo, and pair for the sexes. Rename the columns, " +
      `or name them: "outnumbered tally --column ${missing[0]}=HEADER" makes counts for any notebook, ` +
      `and loadGames takes columns: { ${missing[0]}: "HEADER" }.`,
  );
}

const { HALF_OR_DASH, UNKNOWN_PAIR } = values;
const [scores, ratings, pairs, sexes, years, months, ages] = [
  values.parseScore,
  values.parseRating,
  values.parsePair,
  values.parseSex,
  values.parseYear,
  values.parseMonth,
  (text: string) => (values.isMissing(text) ? values.MISSING : values.parseDecimal(text)),
].map(cached);

const REMEDIES: Partial<Record<Role, string>> = {
  score:
    "A score is 1, 0.5 or 0, or 1-0, 1/2-1/2 or 0-1. If a spreadsheet turned results into dates, " +
    "format the column as text and import the games again.",
  whiteRating: `A rating is a whole number from ${LOWEST_RATING} to ${HIGHEST_RATING}, or empty.`,
  pair: "A pair is MM, FM, MF or FF (White's sex first), or empty.",
  whiteSex: "A sex is M or F (or m, w, male, female), or empty.",
};

export async function readGamesTable(table: Table<Role>, games: Collector): Promise<void> {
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
  const text = (row: CsvScanner, role: Role): string => (role in at ? row.text(at[role]!) : "");

  function refuseRow(row: CsvScanner): void {
    const checks = [
      [scores, score, REMEDIES.score],
      [ratings, whiteRating, REMEDIES.whiteRating],
      [ratings, blackRating, REMEDIES.whiteRating],
      [pairs, pair, REMEDIES.pair],
      [sexes, whiteSex, REMEDIES.whiteSex],
      [sexes, blackSex, REMEDIES.whiteSex],
    ] as const;
    const [, field, remedy] = checks.find(
      ([kind, field]) => field >= 0 && readField(row, field, kind) === UNREADABLE,
    )!;
    refuseValue(table, row, field, remedy!);
  }

  /** Dates and ages are extras: one that cannot be read is reported, and the game still counts. */
  function extra(row: CsvScanner, kind: number, role: Role): number {
    const value = role in at ? readField(row, at[role]!, kind) : values.MISSING;
    if (value !== UNREADABLE) return value;
    games.remark(
      `Counted with an unreadable ${table.header[at[role]!]} (a year needs four digits)`,
    );
    return values.MISSING;
  }

  function addDetailed(
    row: CsvScanner,
    white: number,
    black: number,
    halves: number,
    sex: number,
  ): void {
    if (isFastName(text(row, "event")) && !games.admitsFast("event's name")) return;
    const side = (id: Role, born: Role, age: Role): Side => ({
      id: values.parseId(text(row, id)),
      birthYear: extra(row, years, born),
      age: extra(row, ages, age),
    });
    const sides = {
      white: side("whiteId", "whiteBirthYear", "whiteAge"),
      black: side("blackId", "blackBirthYear", "blackAge"),
    };
    const listed = sex === UNKNOWN_PAIR ? games.pairByIds(sides.white.id, sides.black.id) : sex;
    games.add(white, black, halves, listed);
    games.describe(extra(row, months, "date"), sides);
  }

  function withSexes(row: CsvScanner, paired: number): number {
    const [white, black] = [readField(row, whiteSex, sexes), readField(row, blackSex, sexes)];
    if (Math.min(white, black, paired) === UNREADABLE) return UNREADABLE;
    const stated = values.pairOf(white, black);
    if (paired === UNKNOWN_PAIR) return stated;
    if (stated === UNKNOWN_PAIR || stated === paired) return paired;
    refuseValue(table, row, pair, "The columns of sex say otherwise. Correct one of them.");
  }

  let doubtfulLine = 0;
  /** A bit for each number of half points that is written beyond doubt. */
  let written = 0;
  await scanTable(table, (row) => {
    let halves = readField(row, score, scores);
    written |= 1 << halves;
    if (halves === HALF_OR_DASH) {
      halves = 1;
      doubtfulLine ||= row.line;
      games.remark(
        "Scores of one character that is not UTF-8, taken as ½ (if they are dashes, save the file as UTF-8)",
      );
    }
    const white = readField(row, whiteRating, ratings);
    const black = readField(row, blackRating, ratings);
    const paired = pair >= 0 ? readField(row, pair, pairs) : UNKNOWN_PAIR;
    const sex = whiteSex >= 0 && blackSex >= 0 ? withSexes(row, paired) : paired;
    if (
      halves === UNREADABLE ||
      white === UNREADABLE ||
      black === UNREADABLE ||
      sex === UNREADABLE
    ) {
      if (!isFiller(table, row)) refuseRow(row);
    } else if ((halves & white & black) < 0 && isFiller(table, row)) return;
    else if (detailed && (halves | white | black) >= 0) addDetailed(row, white, black, halves, sex);
    else games.add(white, black, halves, sex);
  });
  if (doubtfulLine && written & (1 << 1)) {
    throw new InputError(
      `${table.source.name}, line ${doubtfulLine}: the score could be ½ or a dash, since the file is not ` +
        'UTF-8 and writes other draws differently. Save it as "CSV UTF-8".',
    );
  }
}
