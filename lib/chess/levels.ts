// Quantiles of level, from counts that are already in bands.
import { InputError } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { type CountRow, gamesIn } from "./games";

export const QUINTILES = 5;

/** The bands of level in a table, lowest first, each with the games up to and including it. */
function levelBands(rows: CountRow[]): { low: number; high: number; upTo: number }[] {
  let upTo = 0;
  return [...groupBy(rows, (row) => row.levelHigh!)]
    .sort(([a], [b]) => a - b)
    .map(([high, band]) => ({
      low: band[0].levelLow!,
      high,
      upTo: (upTo += total(band.map(gamesIn))),
    }));
}

/** The games that fall in the lowest `step` of `steps` quantiles, before ties are added. */
const rankOf = (games: number, step: number, steps: number): number =>
  Math.floor(((games - 1) * step) / steps) + 1;

/** Which numbers of quantiles a table can give: the divisors of its bands, if their counts are equal. */
export function possibleLevels(rows: CountRow[]): number[] {
  if (rows[0]?.levelHigh === undefined) return [1];
  const bands = levelBands(rows);
  const games = bands.at(-1)!.upTo;
  // Ties at an edge all go below it, so equal-count bands run a little over their rank, never under.
  const ties = Math.min(games / bands.length, Math.max(5, games / 50));
  const equal = bands.every(({ upTo }, index) => {
    const over = upTo - rankOf(games, index + 1, bands.length);
    return over >= 0 && over < ties;
  });
  return range(equal ? bands.length : 1)
    .map((index) => index + 1)
    .filter((levels) => bands.length % levels === 0);
}

/** Maps each band's upper edge to the quantile that holds it. */
export function quantileBands(rows: CountRow[], levels: number): Map<number, number[]> {
  const possible = possibleLevels(rows);
  if (!possible.includes(levels)) {
    throw new InputError(
      `quantiles (levels) is ${levels}, but these counts can give only ${possible.join(", ")}. ` +
        `Use one of those, or count the games again with "outnumbered tally --levels ${levels}".`,
    );
  }
  const bands = levelBands(rows);
  const each = bands.length / levels;
  return new Map(
    bands.map(({ high }, index) => {
      const first = index - (index % each);
      return [high, [bands[first].low, bands[first + each - 1].high]];
    }),
  );
}

export function ordinal(place: number): string {
  const teen = place % 100 >= 11 && place % 100 <= 13;
  return place + ((!teen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** Names each row's quantile by its rank, which stays right when ties leave a quantile empty. */
export function quantileNamer(rows: CountRow[], quantiles: number): (row: CountRow) => number {
  const sizes = new Map<number | undefined, number>();
  let games = 0;
  for (const row of rows) {
    sizes.set(row.levelHigh, (sizes.get(row.levelHigh) ?? 0) + gamesIn(row));
    games += gamesIn(row);
  }
  const places = new Map<number | undefined, number>();
  let below = 0;
  for (const [edge, size] of [...sizes].sort(([a], [b]) => a! - b!)) {
    places.set(edge, quantiles - (below ? Math.ceil((below * quantiles) / (games - 1)) : 1));
    below += size;
  }
  return (row) => places.get(row.levelHigh)!;
}
