// The rated players of a FIDE list or of a table, for the head count at the top.
import { InputError, type Question, refuse } from "../../../lib/basics/errors";
import { total } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type { RatingCount } from "../../../lib/chess/head-count";
import type { Source } from "../formats/chunks";
import { Copies } from "../formats/copies";
import { ask } from "../formats/questions";
import { reading } from "../formats/reading";
import { checkRoles } from "../formats/settings";
import { type Columns, Stated } from "../formats/stated";
import { findTable } from "../formats/table";
import { MAN, MISSING, WOMAN } from "../formats/values";
import { refuseStandIns } from "../formats/wrong-files";
import {
  FideTextScanner,
  looksLikeFideText,
  looksLikeFideXml,
  type OnPlayer,
  readFideXml,
} from "./fide";
import { headersOf } from "./columns";
import { PLACEHOLDER_YEAR } from "./lists";
import { doubtsAbout } from "./rating-doubts";
import { type Entry, onceEach } from "./rating-entries";
import { type Codes, RATING_HEADERS, readRatingTable, type Role } from "./rating-table";

export interface RatingsOptions {
  /**
   * For a role, its column's header, its position as "#3", or "" for none.
   * @defaultValue the usual headers
   */
  columns?: Columns<Role>;
  /**
   * What a column's own codes mean, as `{ sex: { 1: "M", 2: "F" } }`.
   * @defaultValue none
   */
  codes?: Codes;
  /**
   * The encoding of text files, such as "windows-1251".
   * @defaultValue detected
   */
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
  /** How many were left out, by the reason. */
  leftOut: Record<string, number>;
  notes: string[];
  warnings: string[];
}

/** Where most players were born after this year, one born by `PLACEHOLDER_YEAR` is not believed. */
const MODERN = 1930;

const playersIn = (entries: Entry[]): number => total(entries.map(({ count }) => count));

/** Makes unknown the birthdays that stand for none, and gives the number of their players. */
function forgetPlaceholders(entries: Entry[]): number {
  const early = entries.filter(({ birthYear }) => birthYear > 0 && birthYear <= PLACEHOLDER_YEAR);
  const later = entries.filter(({ birthYear }) => birthYear > PLACEHOLDER_YEAR);
  if (later.filter(({ birthYear }) => birthYear > MODERN).length <= later.length / 2) return 0;
  for (const entry of early) entry.birthYear = MISSING;
  return playersIn(early);
}

function playersOf(entries: Entry[]): RatedPlayer[] {
  const players: RatedPlayer[] = [];
  for (const { rating, sex, federation, birthYear, active, count } of entries) {
    const player = {
      rating,
      men: Number(sex === MAN),
      women: Number(sex === WOMAN),
      federation: federation.trim().toUpperCase(),
      birthYear: birthYear === MISSING ? NaN : birthYear,
      active,
    };
    for (let made = 0; made < count; made++) players.push(player);
  }
  return players;
}

export async function readRatings(
  paths: string[],
  options: RatingsOptions = {},
  onProgress?: (share: number) => void,
): Promise<Ratings> {
  const { columns = {}, codes = {}, encoding } = options;
  if (paths.length === 0) refuse("players", "", "the path of a FIDE list, or of a table");
  for (const option of [columns, codes]) checkRoles(option, Object.keys(RATING_HEADERS));
  const stated = new Stated<Role>(columns);
  const headers = headersOf(RATING_HEADERS, stated);
  const entries: Entry[] = [];
  const accounts = new Set<string>();
  const questions: Question[] = [];

  async function readOne(source: Source, required: boolean): Promise<boolean> {
    refuseStandIns(source);
    const table = await findTable(source, headers);
    const isTable = table.at.sex !== undefined || table.at.rating !== undefined;
    const add: OnPlayer = (id, sex, birthYear, standing) =>
      entries.push({ source: source.name, id, sex, birthYear, count: 1, ...standing() });
    if (looksLikeFideXml(source.head)) await readFideXml(source, add);
    else if (!isTable && looksLikeFideText(source.head))
      await new FideTextScanner(source.name, add).read(source.chunks);
    else if (isTable || required) {
      const read = await readRatingTable(table, stated, codes);
      for (const entry of read.entries) entries.push(entry);
      accounts.add(read.account);
      questions.push(...read.questions);
    } else return false;
    return true;
  }

  const warnings: string[] = [];
  const copies = new Copies();
  const formats = "a FIDE list, CSV or xlsx";
  const readAll = reading(paths, warnings, { formats, encoding, onProgress });
  for (const path of paths) await readAll(path, readOne, copies);
  stated.checkUsed(paths[0]);
  const rated = entries.filter(({ rating }) => rating !== MISSING);
  const usable = rated.filter(({ sex }) => sex !== MISSING);
  const { counted, again, disputed } = onceEach(usable);
  ask(paths[0], [...questions, ...doubtsAbout(entries, counted)], paths[0]);
  const placeholders = forgetPlaceholders(counted);
  const players = playersOf(counted);
  const reasons = Object.entries({
    "no rating": playersIn(entries) - playersIn(rated),
    "no known sex": playersIn(rated) - playersIn(usable),
    "listed again": again,
    "one id with different ratings or sexes": disputed,
  }).filter(([, count]) => count > 0);
  const leftOut = reasons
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
    (placeholders
      ? `Born in ${PLACEHOLDER_YEAR} or before, which is taken as unknown: ${formatCount(placeholders)}. `
      : "") +
    `With a federation: ${among(({ federation }) => federation)}.`;
  const notes = [summary, known, ...accounts, ...copies.notes];
  return { players, leftOut: Object.fromEntries(reasons), notes, warnings };
}
