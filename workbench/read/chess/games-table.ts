// The rows of a table of games.
import type { Collector, Side } from "./collector";
import { type Codes, type Role, ROLES } from "./columns";
import { pairOf, parseRating, parseScore, parseWhitesScore, UNKNOWN_PAIR } from "./game-values";
import { accountOf } from "../formats/account";
import { translator } from "../formats/codes";
import type { CsvScanner } from "../formats/csv";
import { isUndecoded } from "../formats/decode";
import { cached, readField, UNREADABLE } from "../formats/field-cache";
import { addTo } from "../formats/settings";
import type { Keeper } from "./kept";
import { type Circumstances, isAdmitted } from "./rules";
import {
  isFiller,
  namesakes,
  refuseHeader,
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

/** A table with only these roles takes a quicker path. */
const isStrict = (role: string): boolean => (STRICT_ROLES as readonly string[]).includes(role);

function columnToKeep(table: Table<Role>, { name }: Keeper): number {
  const column = table.header.map(simplify).indexOf(simplify(name));
  if (column < 0) refuseHeader(table, `no column "${name}" to keep`, "Name one of those in keep.");
  if (namesakes(table, column).length > 1)
    refuseHeader(table, `two columns are called ${table.header[column]}`, "Rename one.");
  return column;
}

function remedyFor(role: Role, code: string): string {
  const dates =
    role === "score"
      ? " If a spreadsheet turned results into dates, format the column as text and import the games again."
      : "";
  return (
    `${ROLES[role].rule}${dates} If it is a code, put one of those for MEANING, once for each code: ` +
    `${addTo("codes", `${role}:${code}=MEANING`)}.`
  );
}

export async function readGamesTable(
  table: Table<Role>,
  games: Collector,
  stated: Set<Role>,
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
  const kept = games.keepers.map((keeper) => columnToKeep(table, keeper));
  games.accounts.add(accountOf(table.header, { ...at, kept }));
  const detailed = kept.length > 0 || Object.keys(at).some((role) => !isStrict(role));
  const hasSexes = whiteSex >= 0 && blackSex >= 0;
  const scoreHeader = simplify(table.header[score]);
  const isWinner = !stated.has("score") && scoreHeader === "winner";
  const isWhites = /white|^w(score|result)$/.test(scoreHeader);
  const parseOwnScore = isWinner ? parseWinner : isWhites ? parseWhitesScore : parseScore;
  // Chess.com's tables have a result for each player, and their FEN is the last position.
  const hasStart = stated.has("fen") || scoreHeader !== "whiteresult";
  const meanings = {} as Record<Role, ReturnType<typeof translator>>;
  const parsers = {} as Record<Role, number>;
  for (const role of Object.keys(at) as Role[]) {
    const { parse } = ROLES[role];
    meanings[role] = translator(codes[role]);
    if (!parse) continue;
    const plain = role === "score" ? parseOwnScore : parse;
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
  // A map is quicker than an object to say that it lacks a role.
  const columnOf = new Map(Object.entries(at));

  function text(row: CsvScanner, role: Role): string {
    const column = columnOf.get(role);
    if (column === undefined) return "";
    const cell = row.text(column);
    if (isUndecoded(cell)) refuseValue(table, row, column, "Part of it cannot be decoded.");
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
    const value = columnOf.has(role) ? readField(row, at[role]!, parsers[role]) : MISSING;
    if (value !== UNREADABLE) return value;
    games.remark(
      `Counted with an unreadable ${table.header[at[role]!]} (a year needs four digits)`,
    );
    return MISSING;
  }

  /** Empty for a missing value, as for a tag that a game lacks. */
  function said(row: CsvScanner, role: Role): string {
    const cell = text(row, role);
    return cell && !isMissing(cell) ? cell : "";
  }

  function circumstancesOf(row: CsvScanner): Circumstances {
    const termination = said(row, "termination");
    return {
      event: said(row, "event"),
      eventType: said(row, "eventType"),
      broadcastName: said(row, "broadcastName"),
      site: said(row, "site"),
      timeControl: said(row, "timeControl"),
      variant: said(row, "variant"),
      fen: hasStart ? said(row, "fen") : "",
      termination,
      // The moves are long, and matter only beside a termination.
      hasMoves: !termination || /[a-h][1-8]|^[1-9]\d*(\.0)?$/.test(said(row, "moves")),
      comment: "",
    };
  }

  function keepValues(row: CsvScanner): void {
    games.keepers.forEach((keeper, place) => {
      const cell = kept[place] < row.fields ? row.text(kept[place]) : "";
      if (isUndecoded(cell)) refuseValue(table, row, kept[place], "Part of it cannot be decoded.");
      keeper.set(games.size - 1, cell);
    });
  }

  function addDetailed(
    row: CsvScanner,
    white: number,
    black: number,
    halves: number,
    sex: number,
  ): void {
    const game = circumstancesOf(row);
    if (!isAdmitted(game, games)) return;
    const whiteId = parseId(text(row, "whiteId"));
    const blackId = parseId(text(row, "blackId"));
    const date = extra(row, "date");
    const event = games.events.numberOf(game.event, game.site, said(row, "eventDate"), date);
    if (games.isRepeat(whiteId, blackId, date, event, halves)) return;
    const side = (id: string, born: Role, age: Role): Side => ({
      id,
      birthYear: extra(row, born),
      age: extra(row, age),
    });
    const sides = {
      white: side(whiteId, "whiteBirthYear", "whiteAge"),
      black: side(blackId, "blackBirthYear", "blackAge"),
    };
    const listed = sex === UNKNOWN_PAIR ? games.pairByIds(whiteId, blackId) : sex;
    games.add(white, black, halves, listed);
    games.describe(date, event, sides);
    if (kept.length) keepValues(row);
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
    if ((detailed || games.holdsFast) && (halves | white | black) >= 0)
      addDetailed(row, white, black, halves, sex);
    else games.add(white, black, halves, sex);
  });
}
