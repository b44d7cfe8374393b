// The one way in: any files of games or counts, with any player lists.
import type { Sample } from "../../../lib/chess/games";
import { InputError, refuse } from "../../../lib/basics/errors";
import { Collector } from "./collector";
import { checkCodes, checkGameColumns, type Codes, type Columns, gameHeaders } from "./columns";
import { COUNT_HEADERS, CountsCollector } from "./counts-table";
import { readGamesTable } from "./games-table";
import { overlaps, type Span } from "./overlap";
import { firstTagAt, PgnScanner, SeenGames } from "./pgn";
import { PlayerLists } from "./players";
import { type Reader, reading } from "../formats/reading";
import { makeReport, type Report } from "./report";
import { refuseStandIns } from "../formats/wrong-files";
import { findTable } from "../formats/table";

export interface ReadOptions {
  /** Player lists, for games that carry ids but no sexes. */
  players?: string[];
  /** The header, or the position as "#3", of each column that has none of the usual names. */
  columns?: Columns;
  /** What a column's own codes mean, as in { whiteSex: { 0: "M", 1: "F" } }. */
  codes?: Codes;
  /** The encoding of text files, such as "windows-1251". Otherwise it is detected. */
  encoding?: string;
  /** Drops games that look rapid, blitz or online. */
  classicalOnly?: boolean;
  /** Told the share of the files read so far. */
  onProgress?: (share: number) => void;
}

export async function readGames(
  paths: string[],
  options: ReadOptions = {},
): Promise<{ sample: Sample; report: Report }> {
  const { players = [], columns = {}, codes = {}, classicalOnly = false, onProgress } = options;
  if (paths.length === 0) refuse("games", "", "the path of a file or folder");
  checkCodes(codes);
  const warnings: string[] = [];
  const readAll = reading([...paths, ...players], warnings, {
    formats: "CSV, xlsx or PGN",
    encoding: options.encoding,
    onProgress,
  });

  const lists = new PlayerLists();
  for (const path of players)
    await readAll(path, (source, required) => lists.read(source, required));

  const games = new Collector(lists.players, classicalOnly);
  const counts = new CountsCollector();
  const seen = new SeenGames();
  const headers = { ...COUNT_HEADERS, ...gameHeaders(columns) };
  const kinds = new Map<"games" | "counts", string>();
  const spans: Span[] = [];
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
    const before = games.size + counts.rows.length;
    if (isPgn) await new PgnScanner(source.name, games, seen).read(source.chunks);
    else if (kinds.has("counts")) await counts.read(table);
    else {
      checkGameColumns(table, columns, codes);
      await readGamesTable(table, games, columns, codes);
    }
    if (classicalOnly && !isPgn && (kinds.has("counts") || !has(/^event/))) {
      const cause = kinds.has("counts")
        ? "holds counts, which do not say how games were played"
        : "has no event column";
      warnings.push(`${source.name} ${cause}, so nothing was dropped as rapid, blitz or online.`);
    }
    spans.push({ name: source.name, from: before, to: games.size + counts.rows.length, isPgn });
    return true;
  };
  for (const path of paths) await readAll(path, readOne);
  const sample = kinds.has("counts") ? counts.rows : games.finish();
  const report = makeReport(sample, games, lists, [...overlaps(spans, sample), ...warnings]);
  const names = spans.map(({ name }) => name);
  const some = names.slice(0, 10).map((name) => name.split(/[\\/]/).at(-1));
  if (names.length > 1)
    report.notes.push(
      `Read from ${names.length} files or sheets: ${some.join("; ")}${names.length > 10 ? "..." : "."}`,
    );
  return { sample, report };
}
