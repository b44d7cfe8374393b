// Files that cells read, and their checksums for the record.
import { createHash } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { readGames } from "../../read/chess/games";
import { type Ratings, type RatingsOptions, readRatings } from "../../read/chess/ratings";
import { readRooms, type Rooms, type RoomsOptions } from "../../read/rooms/rooms";
import { filesAt, statOf } from "../../read/formats/source";
import type { LoadOptions, Paths } from "../host";
import { resolveData } from "./files";
import { progress } from "./progress";
import { latestCopy } from "./records";
import { session } from "./session";

type Loaded = Awaited<ReturnType<typeof readGames>>;

const MOST_KEPT = 4;
/** The latest loads, by their options and their files' sizes and times. */
const kept = new Map<string, { result: unknown; checksums: [string, string][] }>();

const pathsOf = (paths: Paths): string[] =>
  [paths].flat().filter(Boolean).map(resolveData).map(latestCopy);

async function checksum(path: string): Promise<[string, string]> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return [resolve(path), hash.digest("hex")];
}

/** `readGames` with paths as users write them, and with progress. */
export async function readWithProgress(games: Paths, options: LoadOptions): Promise<Loaded> {
  const { update, finish } = progress("Reading games");
  const players = pathsOf(options.players ?? []);
  const sharedWith = pathsOf(options.sharedWith ?? []);
  return readGames(pathsOf(games), { ...options, players, sharedWith, onProgress: update }).finally(
    finish,
  );
}

async function once<Result>(
  inputs: Paths[],
  options: unknown,
  read: () => Promise<Result>,
): Promise<Result> {
  const files = inputs.flatMap(pathsOf).flatMap(filesAt);
  const stamps = files.map((file) => {
    const { size, mtimeMs, ctimeMs } = statOf(file);
    return [resolve(file), size, mtimeMs, ctimeMs];
  });
  const key = JSON.stringify([inputs, options, stamps]);
  let loaded = kept.get(key);
  if (!loaded) {
    loaded = { result: await read(), checksums: [] };
    for (const file of files) loaded.checksums.push(await checksum(file));
    kept.set(key, loaded);
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  }
  for (const [path, sum] of loaded.checksums) session.checksums.set(path, sum);
  return loaded.result as Result;
}

export const readGamesOnce = (games: Paths, options: LoadOptions): Promise<Loaded> =>
  once([games, options.players ?? [], options.sharedWith ?? []], ["games", options], () =>
    readWithProgress(games, options),
  );

export const readRatingsOnce = (paths: Paths, options: RatingsOptions): Promise<Ratings> =>
  once([paths], ["ratings", options], async () => {
    const { update, finish } = progress("Reading players");
    return readRatings(pathsOf(paths), options, update).finally(finish);
  });

export const readRoomsOnce = (
  lists: Paths,
  rosters: Paths,
  options: RoomsOptions,
): Promise<Rooms> =>
  once([lists, rosters], ["rooms", options], async () => {
    const { update, finish } = progress("Reading people");
    return readRooms(pathsOf(lists), pathsOf(rosters), options, update).finally(finish);
  });

export async function readShipped(name: string): Promise<string> {
  const path = resolveData(`outnumbered:${name}`);
  statOf(path);
  session.checksums.set(...(await checksum(path)));
  return readFileSync(path, "utf8");
}
