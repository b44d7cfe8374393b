import { createHash } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Sample } from "../chess/games";
import { refuse } from "../common";
import { checkOptions } from "../options";
import { firstRecords } from "../read/csv";
import { type ReadOptions, readGames } from "../read/games";
import { type Report, reportLines } from "../read/report";
import { filesAt, statOf } from "../read/source";
import { resolveData } from "./files";
import { progress } from "./progress";
import { latestCopy } from "./records";
import { session } from "./session";
import { show } from "./show";

type Paths = string | string[];
type LoadOptions = Pick<ReadOptions, "columns" | "codes" | "classicalOnly"> & { players?: Paths };

interface Loaded {
  sample: Sample;
  report: Report;
  checksums: [string, string][];
}

const MOST_KEPT = 4;
/** The latest loads, by their options and their files' sizes and times. */
const kept = new Map<string, Loaded>();

const checkPath = (path: unknown): string =>
  typeof path === "string" ? path : refuse("A path", path, "text, or a list of texts");

const pathsOf = (paths: Paths): string[] =>
  [paths].flat().filter(Boolean).map(checkPath).map(resolveData).map(latestCopy);

async function checksum(path: string): Promise<[string, string]> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return [resolve(path), hash.digest("hex")];
}

/** `readGames` with paths as users write them, and with progress. */
export async function readWithProgress(
  games: Paths,
  options: LoadOptions,
): ReturnType<typeof readGames> {
  const { update, finish } = progress("Reading games");
  const players = pathsOf(options.players ?? []);
  return readGames(pathsOf(games), { ...options, players, onProgress: update }).finally(finish);
}

/**
 * Reads files or folders of games or counts, and reports what was counted and what was dropped.
 * Files that have not changed are not read again.
 * @example await loadGames("games.pgn", { players: "players_list.txt" })
 */
export async function loadGames(games: Paths, options: LoadOptions = {}): Promise<Sample> {
  checkOptions("loadGames", options, {
    players: "any",
    columns: "an object",
    codes: "an object",
    classicalOnly: "true or false",
  });
  const files = [games, options.players ?? []].flatMap(pathsOf).flatMap(filesAt);
  const stamps = files.map((file) => {
    const { size, mtimeMs, ctimeMs } = statOf(file);
    return [resolve(file), size, mtimeMs, ctimeMs];
  });
  const key = JSON.stringify([games, options, stamps]);
  let loaded = kept.get(key);
  if (!loaded) {
    loaded = { ...(await readWithProgress(games, options)), checksums: [] };
    for (const file of files) loaded.checksums.push(await checksum(file));
    kept.set(key, loaded);
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  }
  for (const [path, sum] of loaded.checksums) session.checksums.set(path, sum);
  show(reportLines(loaded.report).join("\n\n"));
  for (const warning of loaded.report.warnings) console.warn(`Warning: ${warning}`);
  // Counts are plain rows that a cell may edit; the next load must not see the edits.
  return Array.isArray(loaded.sample) ? structuredClone(loaded.sample) : loaded.sample;
}

interface Published {
  /** The tallies of David Chart's runs. */
  blog: { run: number; group: string; heard: number; people: number };
  /** The points of Tom Stafford's figures, measured from their pixels. */
  paper: {
    curve: string;
    group: string;
    diffLow: number;
    diffHigh: number;
    middle: number;
    value: number;
  };
}

/** What the two sources published. */
export async function published<Source extends keyof Published>(
  source: Source,
): Promise<Published[Source][]> {
  if (source !== "blog" && source !== "paper") refuse("source", source, '"blog" or "paper"');
  const path = resolveData(`outnumbered:published-${source}.csv`);
  const [header, ...records] = await firstRecords(readFileSync(path), ",", Infinity);
  session.checksums.set(...(await checksum(path)));
  const typed = (text: string): string | number =>
    Number.isNaN(Number(text)) ? text : Number(text);
  return records.map(
    (record) => Object.fromEntries(header.map((name, at) => [name, typed(record[at])])) as never,
  );
}
