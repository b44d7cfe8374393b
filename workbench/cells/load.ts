import { checkChoice, refuse } from "../../lib/basics/errors";
import { checkOptions } from "../../lib/basics/options";
import type { Sample } from "../../lib/chess/games";
import { reportLines } from "../read/chess/report";
import { isSample } from "../read/formats/made-up";
import { type Typed, untyped } from "../read/formats/settings";
import { host, isOwnPath, type LoadOptions, type Paths } from "./host";
import { originOf } from "./origins";
import { originOfLoad } from "./origins/games";
import { remember } from "./origins/memory";
import { show } from "./show";

export function checkPaths(...inputs: (Paths | undefined)[]): void {
  for (const path of inputs.flat()) {
    if (path && typeof path !== "string") refuse("A path", path, "text, or a list of texts");
  }
}

export const isMadeUp = (paths: Paths): boolean => [paths].flat().some(isSample);

export function tell(notes: string[], warnings: string[]): void {
  show(notes.join("\n\n"));
  for (const warning of warnings) console.warn(`Warning: ${warning}`);
}

/** Gives the files that can excuse a setting: a reader's own, beyond those of this load. */
function otherFiles(games: Paths, { players, sharedWith, columns, codes }: LoadOptions): string[] {
  if (!sharedWith || !Object.keys({ ...columns, ...codes }).length) return [];
  const read = [games, players].flat();
  return [sharedWith].flat().filter((path) => isOwnPath(path) && !read.includes(path));
}

/**
 * Reads files or folders of games or counts, and reports what was counted and what was dropped.
 * Files that have not changed are not read again.
 * @example
 * await loadGames("outnumbered:made-up/made-up-games.pgn", {
 *   players: "outnumbered:made-up/made-up-players.csv",
 * });
 */
export async function loadGames(games: Paths, given: Typed<LoadOptions> = {}): Promise<Sample> {
  const options = untyped<LoadOptions>(given);
  checkOptions("loadGames", options, {
    players: "any",
    sharedWith: "any",
    columns: "an object",
    codes: "an object",
    encoding: "text",
    classicalOnly: "true or false",
    keep: "a list",
  });
  checkPaths(games, options.players, options.sharedWith);
  const sharedWith = otherFiles(games, options);
  const { sample, report } = await host.readGames(games, { ...options, sharedWith });
  tell(reportLines(report), report.warnings);
  // Counts are plain rows that a cell may edit; the next load must not see the edits.
  const own = Array.isArray(sample) ? sample.map((row) => ({ ...row })) : sample;
  return remember(own, originOfLoad(own, originOf(games), report, isMadeUp(games)));
}

export interface Published {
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

/**
 * Gives what a source published: the tallies of David Chart's runs for "blog", or the points of Tom
 * Stafford's figures, measured from their pixels, for "paper".
 * @example await published("blog");
 */
export async function published<Source extends keyof Published>(
  source: Source,
): Promise<Published[Source][]> {
  checkChoice("source", source, ["blog", "paper"]);
  return shipped(`published-${source}.csv`);
}

/**
 * Gives the rows of a small table in the package's data folder, whose README says what each is.
 * @example frame(await shipped("twic-regressions.csv"));
 */
export async function shipped<Row = object>(name: string): Promise<Row[]> {
  if (!/^[\w-]+\.csv$/.test(name))
    refuse("name", name, 'a shipped table, such as "twic-regressions.csv"');
  // Our own files, which hold no quotes.
  const lines = (await host.readShipped(name)).trim().split("\n");
  const [header, ...records] = lines.map((line) => line.split(","));
  const typed = (text: string): string | number =>
    text === "" ? NaN : Number.isNaN(Number(text)) ? text : Number(text);
  return records.map(
    (record) => Object.fromEntries(header.map((name, at) => [name, typed(record[at])])) as never,
  );
}
