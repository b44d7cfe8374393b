// Estimates that need the games themselves, of which the package ships only counts.
import { refuse } from "../../lib/basics/errors";
import type { Sample } from "../../lib/chess";
import { checkSample } from "../../lib/chess/sample";
import { type DataFrame, frame, type Table } from "./frame";
import { shipped } from "./load";
import { needs } from "./needs";
import { originOf } from "./origins";
import { originOfSample } from "./origins/games";
import { remember, rowOrigins, withOrigins } from "./origins/memory";
import { isKnown, resultOf } from "./origins/origin";
import { show } from "./show";

const STORED = "These are stored estimates, made earlier from the games behind the shipped counts.";

/**
 * Gives what `estimate` makes of a sample of games. For the shipped counts, whole and unedited, it
 * gives the shipped table `name` instead. It says which, as does the column `source`: "fitted" or
 * "stored". Any other counts end the notebook, since the stored estimates are not theirs.
 * @example
 * await storedOrFresh(sample, "twic-regressions.csv", () =>
 *   chess.regress(sample, { terms: ({ diff, woman }) => ({ d: diff / 400, woman }) }),
 * );
 */
export async function storedOrFresh(
  sample: Sample,
  name: string,
  estimate: () => Table,
): Promise<DataFrame> {
  checkSample(sample);
  if (typeof estimate !== "function")
    refuse("The third argument of storedOrFresh", estimate, "a function that gives a table");
  const origin = originOfSample(sample);
  // A selection, an edit or a second file would add its own words to the origin.
  if (Array.isArray(sample) && originOf(sample) === originOf("outnumbered:twic")) {
    const stored = frame(await shipped(name), { source: "stored" });
    show(`${STORED} No parameter or edit of a cell changes them.`);
    return remember(stored, resultOf({ ...origin, steps: ["stored estimates"] }, STORED));
  }
  needs(sample, "games");
  const fresh = frame(estimate(), { source: "fitted" });
  show(`These estimates were made just now, from ${originOf(sample)}.`);
  // Rows that the author built anew come from this sample too.
  const ofSample = resultOf(origin);
  return withOrigins(
    fresh,
    rowOrigins(fresh).map((own) => (isKnown(own) ? own : ofSample)),
  );
}
