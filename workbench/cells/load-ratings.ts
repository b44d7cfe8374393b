import { checkOptions } from "../../lib/basics/options";
import type { RatedPlayer, RatingsOptions } from "../read/chess/ratings";
import { type Typed, untyped } from "../read/formats/settings";
import { host, type Paths } from "./host";
import { checkPaths, isMadeUp, tell } from "./load";
import { originOf } from "./origins";
import { originOfRatings } from "./origins/games";
import { remember } from "./origins/memory";

/**
 * Reads the rated players of a FIDE list, or of a table with sex and rating, and reports who was
 * left out. Each player is a row that `chess.headCount` can count.
 * @example
 * chess.headCount(await loadRatings("outnumbered:made-up/made-up-ratings.csv"), { best: 10 });
 */
export async function loadRatings(
  paths: Paths,
  given: Typed<RatingsOptions> = {},
): Promise<RatedPlayer[]> {
  const options = untyped<RatingsOptions>(given);
  checkOptions("loadRatings", options, {
    columns: "an object",
    codes: "an object",
    encoding: "text",
  });
  checkPaths(paths);
  const { players, leftOut, notes, warnings } = await host.readRatings(paths, options);
  tell(notes, warnings);
  // A cell may edit these; the next load must not see the edits.
  const own = players.map((player) => ({ ...player }));
  return remember(own, originOfRatings(own.length, originOf(paths), leftOut, isMadeUp(paths)));
}
