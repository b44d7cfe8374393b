// What a matched estimator did unasked. Where it did nothing of the kind, nothing is said.
import { type Account, lossInWords } from "../../../lib/chess/reanalysis/account";
import type { Era } from "../../../lib/chess/reanalysis/eras";

export const CHANGE = "March 2024, when FIDE compressed the ratings under 2000";

const APART: Partial<Record<Era, string>> = {
  either:
    "Games whose year, or band of years, does not tell the side were compared with each other, " +
    "and may come from both.",
  undated: "Games with no date were compared with each other.",
};

/** Gives the short words for a caption. */
export function defaultsInShort({ eras, added = [], coverages }: Account): string[] {
  const phrases = added.map((trait) => `matched on the ${trait}, which the split uses`);
  if (eras.length) {
    const limit = eras.includes("either") || eras.includes("undated") ? ", where dates tell" : "";
    phrases.push(`matched on the side of FIDE's change of March 2024${limit}`);
  }
  if (lossInWords(coverages)) {
    const which = coverages.length > 1 ? "some matchings leave" : "matching leaves";
    phrases.push(`${which} out over a tenth of the mixed games`);
  }
  return phrases;
}

/** Gives the sentences on eras, and on what a split's function added to the matching. */
export function aboutDefaults({ eras, added = [] }: Account): string[] {
  const sentences = eras.flatMap((era) => APART[era] ?? []);
  if (eras.length) sentences.unshift(`Games were compared on the same side of ${CHANGE}.`);
  if (added.length)
    sentences.unshift(`We matched on the ${added.join(" and the ")}, which the split uses.`);
  return sentences;
}

/** Gives a sentence on the mixed games that were left out, if they are over a tenth. */
export function aboutLoss({ coverages }: Account): string[] {
  const loss = lossInWords(coverages);
  return loss ? [`Matching left out ${loss}.`] : [];
}
