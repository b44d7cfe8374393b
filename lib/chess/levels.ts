// Quantiles of level. A game's level is the mean of its two players' ratings.
import { InputError } from "../basics/errors";
import { range } from "../basics/lists";
import { type CountRow, gamesIn } from "./games";

/** The paper splits its games into five levels. */
export const QUINTILES = 5;

/**
 * Gives the edges that cut `size` games into `levels` quantiles, by linear interpolation as in
 * pandas' qcut. `sums` counts the games at each sum of the two ratings.
 */
export function levelEdges(sums: Uint32Array, size: number, levels: number): number[] {
  const levelAt = (rank: number): number => {
    let gamesSoFar = 0;
    for (let sum = 0; sum < sums.length; sum++) {
      gamesSoFar += sums[sum];
      if (gamesSoFar > rank) return sum / 2;
    }
    // There are no games, and any level will do.
    return -0.5;
  };
  return range(levels + 1).map((step) => {
    // A band does not hold its lower edge, so the first edge lies just below the lowest level.
    if (step === 0) return levelAt(0) - 0.5;
    const rank = Math.floor(((size - 1) * step) / levels);
    const part = (((size - 1) * step) % levels) / levels;
    const edge = levelAt(rank) + (part && part * (levelAt(rank + 1) - levelAt(rank)));
    return Number(edge.toFixed(6));
  });
}

/** Gives the bands of level in counts, lowest first, each with the games up to and including it. */
function levelBands(rows: CountRow[]): { low: number; high: number; upTo: number }[] {
  const bands = new Map<number, { low: number; games: number }>();
  for (const row of rows) {
    const band = bands.get(row.levelHigh!);
    if (band) band.games += gamesIn(row);
    else bands.set(row.levelHigh!, { low: row.levelLow!, games: gamesIn(row) });
  }
  let upTo = 0;
  return [...bands]
    .sort(([a], [b]) => a - b)
    .map(([high, { low, games }]) => {
      upTo += games;
      return { low, high, upTo };
    });
}

/** Gives the number of games in the lowest `step` of `steps` quantiles, if there are no ties. */
const rankOf = (games: number, step: number, steps: number): number =>
  Math.floor(((games - 1) * step) / steps) + 1;

/**
 * Gives the numbers of quantiles that counts can be merged into. Ten bands with equal numbers of
 * games give 1, 2, 5 and 10. Bands that are not quantiles give only 1.
 */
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

/** Maps the upper edge of each band of level to the two edges of the quantile that holds it. */
export function quantileBands(rows: CountRow[], levels: number): Map<number, number[]> {
  const possible = possibleLevels(rows);
  if (!possible.includes(levels)) {
    throw new InputError(
      `quantiles (levels) is ${levels}, but these counts can give only ${possible.join(", ")}. ` +
        `Use one of those, or tally the games again with the option "levels" at ${levels}.`,
    );
  }
  const bands = levelBands(rows);
  const perQuantile = bands.length / levels;
  return new Map(
    bands.map(({ high }, index) => {
      const first = index - (index % perQuantile);
      return [high, [bands[first].low, bands[first + perQuantile - 1].high]];
    }),
  );
}

/** Writes a place as "1st", "2nd", "3rd", "11th" and so on. */
export function ordinal(place: number): string {
  const isTeen = place % 100 >= 11 && place % 100 <= 13;
  const suffix = ["th", "st", "nd", "rd"][place % 10] ?? "th";
  return place + (isTeen ? "th" : suffix);
}

/**
 * Gives a function that finds a row's quantile, where 0 is the strongest. It goes by the number of
 * games below the row's band, which stays right when ties leave a quantile empty.
 */
export function quantileFinder(rows: CountRow[], quantiles: number): (row: CountRow) => number {
  const sizes = new Map<number | undefined, number>();
  let games = 0;
  for (const row of rows) {
    sizes.set(row.levelHigh, (sizes.get(row.levelHigh) ?? 0) + gamesIn(row));
    games += gamesIn(row);
  }
  const places = new Map<number | undefined, number>();
  let below = 0;
  for (const [edge, size] of [...sizes].sort(([a], [b]) => a! - b!)) {
    const fromWeakest = below ? Math.ceil((below * quantiles) / (games - 1)) : 1;
    places.set(edge, quantiles - fromWeakest);
    below += size;
  }
  return (row) => places.get(row.levelHigh)!;
}
