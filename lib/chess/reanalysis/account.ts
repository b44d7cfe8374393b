// What a match did that its options do not show. It is kept beside the result, for captions and
// methods, so that the result's columns stay as they are.
import { warn } from "../../basics/options";
import { formatCount } from "../../basics/words";
import type { Era } from "./eras";
import type { Matching } from "./matching";
import type { Trait } from "./reads";

/** Of this many mixed games in the colours asked for, a match could use that many. */
export interface Coverage {
  mixed: number;
  used: number;
}

export interface Account {
  /** The eras that were kept apart, if any were. */
  eras: Era[];
  /** This has one entry for each matching that was tried. */
  coverages: Coverage[];
  /** The matching that `subgroups` came to, and what it added because its function read it. */
  matching?: Matching;
  added?: Trait[];
}

const accounts = new WeakMap<object, Account>();

export const accountOf = (result: object): Account => accounts.get(result)!;

/** Says how many mixed games were left out, if that is over a tenth of them. */
export function lossInWords(coverages: Coverage[]): string | undefined {
  const poor = coverages.filter(({ mixed, used }) => 10 * (mixed - used) > mixed);
  if (poor.length === 0) return;
  if (coverages.length > 1)
    return `over a tenth of the mixed games in ${poor.length} of the ${coverages.length} matchings`;
  const [{ mixed, used }] = poor;
  return `${formatCount(mixed - used)} of the ${formatCount(mixed)} mixed games`;
}

/** Keeps a result's account, warns if many games were left out, and gives the result back. */
export function accounted<Result extends object>(result: Result, account: Account): Result {
  const loss = lossInWords(account.coverages);
  if (loss) {
    warn(
      `Matching leaves out ${loss}, and the rest may not be typical. A game needs a rating ` +
        "difference in range, a value for all that is matched on, and two games between men like " +
        "it. Match on less or in wider bands (also takes edges), or use more games.",
    );
  }
  accounts.set(result, account);
  return result;
}
