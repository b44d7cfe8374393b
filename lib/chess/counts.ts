// Counts wins, draws and losses in the bands asked for, from games or from finer counts.
import { checkOptions } from "../basics/options";
import { type CountRow, gamesIn, OUTCOMES, type Pair, pairIn, PAIRS, type Sample } from "./games";
import { checkBanding, checkSample } from "./sample";
import { type Banding, tally } from "./tally";
import { widener } from "./widen";

/**
 * Gives White's wins, draws and losses for each pair and band, as the rows of a counts file. The
 * result is exact: asking counts for finer bands than they have is an error.
 * @example chess.count(sample, { binWidth: 50, levels: 5, ages: [20, 40] });
 */
export function count(sample: Sample, options: Partial<Banding> = {}): CountRow[] {
  checkOptions("chess.count", options, {
    binWidth: "a number",
    levels: "a number",
    ages: "true or false, or a list of edges",
    years: "true or false, or a list of edges",
    shares: "true or false, or a list of edges",
  });
  return countChecked(sample, checkBanding(sample, options));
}

/** Does the work of `count`, for a banding that `checkBanding` has passed. */
export function countChecked(sample: Sample, banding: Banding): CountRow[] {
  if (!Array.isArray(sample)) return tally(sample, banding);
  const widen = widener(sample, banding);
  return widen(sample);
}

/**
 * Gives the number of games of each pair, including those beyond the outermost bins.
 * @example const { FM, MF } = chess.gamesByPair(sample);
 */
export function gamesByPair(sample: Sample): Record<Pair, number> {
  checkSample(sample);
  const totals = { MM: 0, FM: 0, MF: 0, FF: 0, "?": 0 };
  if (Array.isArray(sample)) for (const row of sample) totals[row.pair] += gamesIn(row);
  else {
    const { outcome, size } = sample;
    const counts = new Uint32Array(OUTCOMES);
    for (let game = 0; game < size; game++) counts[outcome[game]]++;
    counts.forEach((games, index) => (totals[PAIRS[pairIn(index)]] += games));
  }
  return totals;
}
