// The one way in: any files of games or counts, with any player lists.
import type { Sample } from "../../../lib/chess/games";
import { InputError, refuse } from "../../../lib/basics/errors";
import { Collector } from "./collector";
import {
  checkCodes,
  type Codes,
  type Columns,
  GAME_HEADERS,
  gameColumns,
  headersOf,
  splitColumns,
} from "./columns";
import { COUNT_HEADERS, CountsCollector } from "./counts-table";
import { readGamesTable } from "./games-table";
import { checkKeep, Keeper } from "./kept";
import { overlaps, type Span } from "./overlap";
import { firstTagAt, PgnScanner, SeenGames } from "./pgn";
import { PlayerLists } from "./players";
import { Copies } from "../formats/copies";
import { type Reader, reading } from "../formats/reading";
import { makeReport, type Report } from "./report";
import { otherTables } from "./shared-settings";
import { refuseStandIns } from "../formats/wrong-files";
import { addTo } from "../formats/settings";
import { Stated } from "../formats/stated";
import { findTable } from "../formats/table";

export interface ReadOptions {
  /** Player lists, for games that carry ids but no sexes. */
  players?: string[];
  /**
   * For a role, its column's header, its position as "#3", or "" for none.
   * @defaultValue the usual headers
   */
  columns?: Columns;
  /**
   * What a column's own codes mean, as `{ whiteSex: { 0: "M", 1: "F" } }`.
   * @defaultValue none
   */
  codes?: Codes;
  /** Files that other loads read with the same `columns` and `codes`. */
  sharedWith?: string[];
  /**
   * The encoding of text files, such as "windows-1251".
   * @defaultValue detected
   */
  encoding?: string;
  /**
   * Drops games that look rapid, blitz or online, unless all do.
   * @defaultValue true
   */
  classicalOnly?: boolean;
  /**
   * A list of further columns or PGN tags, which become fields of each game.
   * @defaultValue none
   */
  keep?: readonly string[];
  /** Told the share of the files read so far. */
  onProgress?: (share: number) => void;
}

/** The counts that we ship hold classical games only. */
const isShipped = (name: string): boolean =>
  /(^|[:\\/])twic-by-(age|level|share|year)\.csv(\.gz)?$/.test(name);

export async function readGames(
  paths: string[],
  options: ReadOptions = {},
): Promise<{ sample: Sample; report: Report }> {
  const { players = [], columns = {}, codes = {}, classicalOnly = true, onProgress } = options;
  if (paths.length === 0) refuse("games", "", "the path of a file or folder");
  checkCodes(codes);
  const { ofGames, ofLists } = splitColumns(columns);
  const others = await otherTables(options.sharedWith ?? [], columns, options.encoding);
  const listRole = Object.keys({ ...columns, ...codes }).find((role) => !(role in GAME_HEADERS));
  if (listRole && !players.length && !others.lists.length) {
    const roles = Object.keys(GAME_HEADERS).join(", ");
    refuse("Without a player list, a column's role", listRole, `one of ${roles}`);
  }
  const keep = options.keep ?? [];
  checkKeep(keep);
  const warnings: string[] = [];
  const readAll = reading([...paths, ...players], warnings, {
    formats: "CSV, xlsx or PGN",
    encoding: options.encoding,
    onProgress,
  });

  const lists = new PlayerLists(ofLists, codes);
  for (const path of players)
    await readAll(path, (source, required) => lists.read(source, required));
  lists.stated.checkUsed(players[0], others.lists);

  const keepers = keep.map((name) => new Keeper(name));
  const games = new Collector(lists.players, classicalOnly, keepers);
  const counts = new CountsCollector();
  const seen = new SeenGames();
  const stated = new Stated(ofGames);
  const headers = { ...COUNT_HEADERS, ...headersOf(GAME_HEADERS, stated) };
  const rolesFound = new Set<string>();
  const kinds = new Map<"games" | "counts", string>();
  const spans: Span[] = [];
  let untold = 0;
  const readOne: Reader = async (source, required) => {
    if (!required && /\.html?$/i.test(source.name)) return false;
    refuseStandIns(source);
    const table = await findTable(source, headers);
    const has = (pattern: RegExp): boolean =>
      Object.keys(table.at).some((role) => pattern.test(role));
    const isTable = has(/Rating|diffLow|diffHigh/) || (has(/^score/) && has(/^pair|Sex/));
    const tagAt = firstTagAt(source.head);
    const isPgn = tagAt >= 0 && (tagAt <= table.offset || Object.keys(table.at).length < 2);
    if (!isTable && !isPgn && !required) {
      source.cause ??= table.limit;
      return false;
    }
    kinds.set(has(/diffLow|diffHigh/) && !has(/Rating/) ? "counts" : "games", source.name);
    if (kinds.size > 1) {
      throw new InputError(
        `${kinds.get("counts")} holds counts and ${kinds.get("games")} holds games. ` +
          'Make counts of the games with "outnumbered tally", then give the counts files together.',
      );
    }
    if (kinds.has("counts") && keep.length) {
      throw new InputError(
        `${source.name} holds counts, which have no further columns to keep. Give the games themselves, or leave out keep.`,
      );
    }
    games.speedIsTold = false;
    const { holdsFast } = games;
    const rowsBefore = counts.rows.length;
    for (const keeper of keepers) keeper.startFile(!isPgn && table.separator === ";" ? "." : ",");
    if (isPgn) await new PgnScanner(source.name, games, seen).read(source.chunks);
    else if (kinds.has("counts")) {
      const account = await counts.read(table);
      if (!isShipped(source.name)) games.accounts.add(account);
    } else {
      const found = gameColumns(table, stated, columns);
      for (const role of Object.keys(found.table.at)) rolesFound.add(role);
      await readGamesTable(found.table, games, found.own, codes);
    }
    // The earlier files' games were all fast, and are gone.
    if (holdsFast && !games.holdsFast) for (const span of spans) span.from = span.to = 0;
    const from = games.endFile(!isPgn) + rowsBefore;
    const to = games.size + counts.rows.length;
    if (to > from && !games.speedIsTold && !isShipped(source.name)) untold++;
    spans.push({ name: source.name, from, to, isPgn });
    return true;
  };
  const copies = new Copies();
  for (const path of paths) await readAll(path, readOne, copies);
  stated.checkUsed(paths[0], others.games);
  const idle = Object.keys(codes).find(
    (role) =>
      role in GAME_HEADERS && !rolesFound.has(role) && !others.games.some(({ at }) => role in at),
  );
  if (idle && rolesFound.size) {
    throw new InputError(
      `${paths[0]}: there are codes, but no column for ${idle}. ` +
        `Remove them, or ${addTo("columns", `${idle}=HEADER`)}.`,
      { path: paths[0] },
    );
  }
  const sample = kinds.has("counts") ? counts.rows : games.finish();
  const report = makeReport(sample, games, lists, [...overlaps(spans, sample), ...warnings]);
  if (classicalOnly && untold) {
    const where = untold < spans.length ? ` in ${untold} of the files or sheets` : "";
    report.notes.push(
      `The speed of play is not given${where}, so games of any speed count${where && " there"}.`,
    );
  }
  report.notes.push(...copies.notes);
  const names = spans.map(({ name }) => name);
  const some = names.slice(0, 10).map((name) => name.split(/[\\/]/).at(-1));
  if (names.length > 1)
    report.notes.push(
      `Read from ${names.length} files or sheets: ${some.join("; ")}${names.length > 10 ? "..." : "."}`,
    );
  return { sample, report };
}
