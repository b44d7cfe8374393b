// White's score by rating difference: the paper's figures 1 and 2.
import { checkChoice, checkWhole } from "../basics/errors";
import { range } from "../basics/lists";
import { checkOptions, type Choice } from "../basics/options";
import { interval } from "../basics/statistics";
import { type Bin, bins } from "./bins";
import { countChecked } from "./counts";
import { type CountRow, type Games, HIGHEST_RATING, PAIRS, type Sample } from "./games";
import { ordinal, quantileFinder, QUINTILES } from "./levels";
import { checkBanding } from "./sample";

/** A point gives White's mean score for one group of games in one bin. */
export interface CurvePoint extends Bin {
  group: string;
  games: number;
  /** White's mean score; NaN in a bin with no games. */
  score: number;
  /** The scores' standard deviation. */
  sd: number;
  /** The mean's standard error, and then its 95% interval; NaN in a thin bin. */
  se: number;
  low: number;
  high: number;
}

/** A bin with fewer games than this is thin. */
const FEWEST_GAMES = 30;

/**
 * Says whether a bin is thin, and so gets no standard error or interval. A few games say little of
 * how far scores vary, and games that all ended alike would seem to leave no doubt at all.
 */
export const isThinBin = (games: number, variance: number): boolean =>
  games < FEWEST_GAMES || variance === 0;

type Split = "pair" | "level" | undefined;

/**
 * Gives White's mean score in each bin, with a 95% interval. There is one curve for all games, or
 * one for each pair, or one for each quantile of the players' mean rating ("1st" is the strongest).
 * A thin bin, of under 30 games or with one result only, has no interval.
 * @example chess.scoreCurves(sample, { binWidth: 125, by: "pair" });
 */
export function scoreCurves(
  sample: Sample,
  options: {
    /** The width of the bins of rating difference. */
    binWidth: number;
    /**
     * "pair" or "level", for a curve each.
     * @defaultValue one curve
     */
    by?: Choice<"pair" | "level">;
    /**
     * The number of curves by level.
     * @defaultValue 5
     */
    quantiles?: number;
  },
): CurvePoint[] {
  checkOptions("chess.scoreCurves", options, {
    binWidth: "a number",
    by: "text",
    quantiles: "a number",
  });
  const { binWidth, quantiles = QUINTILES } = options;
  const by = options.by ? checkChoice("by", options.by, ["pair", "level"] as const) : undefined;
  checkWhole("binWidth", binWidth, 1); // counts have a default width, but curves have none
  return [...histogramsOf(sample, binWidth, by, quantiles)].flatMap(([group, table]) =>
    bins(binWidth).map((bin) => point(group, table, bin)),
  );
}

/** Adds up a group's results in one bin. A win scores 1, a draw 1/2 and a loss 0. */
function point(group: string, table: Float64Array, { diffLow, diffHigh, middle }: Bin): CurvePoint {
  let losses = 0;
  let draws = 0;
  let wins = 0;
  const last = 3 * (diffHigh + HIGHEST_RATING);
  for (let at = 3 * (diffLow + 1 + HIGHEST_RATING); at <= last; at += 3) {
    losses += table[at];
    draws += table[at + 1];
    wins += table[at + 2];
  }
  const games = losses + draws + wins;
  const score = (wins + draws / 2) / games;
  const squaredDeviations = Math.max(0, wins + draws / 4 - games * score ** 2);
  const sd = Math.sqrt(squaredDeviations / (games - 1));
  const se = isThinBin(games, sd ** 2) ? NaN : sd / Math.sqrt(games);
  return { group, diffLow, diffHigh, middle, games, score, sd, se, ...interval(score, se) };
}

/**
 * A group's histogram has three counts for each rating difference from -4000 up: White's losses,
 * draws and wins. A row of counts is entered at its upper edge.
 */
type Histograms = Map<string, Float64Array>;

function histograms(rows: CountRow[], by: Split, quantiles: number): Histograms {
  let groups = ["all"];
  let groupOf: (row: CountRow) => number = () => 0;
  if (by === "pair") {
    groups = PAIRS.filter((pair) => pair !== "?");
    groupOf = (row) => PAIRS.indexOf(row.pair);
  }
  if (by === "level") {
    groups = range(quantiles).map((index) => ordinal(index + 1));
    groupOf = quantileFinder(rows, quantiles);
  }
  const tables = groups.map(() => new Float64Array(3 * (2 * HIGHEST_RATING + 1)));
  for (const row of rows) {
    const table = tables[groupOf(row)];
    const at = 3 * (row.diffHigh + HIGHEST_RATING);
    if (!table) continue;
    table[at] += row.losses;
    table[at + 1] += row.draws;
    table[at + 2] += row.wins;
  }
  return new Map(groups.map((group, index) => [group, tables[index]]));
}

/** Fewer games than this are counted afresh sooner than they are counted in bins of width 1. */
const MANY_GAMES = 200_000;

/** Many games are counted once in bins of width 1, so that a new width needs no second pass. */
const cache = new WeakMap<Games, Map<string, Histograms>>();

function histogramsOf(sample: Sample, binWidth: number, by: Split, quantiles: number): Histograms {
  const { levels } = checkBanding(sample, { binWidth, levels: by === "level" ? quantiles : 1 });
  if (Array.isArray(sample) || sample.size < MANY_GAMES)
    return histograms(countChecked(sample, { binWidth, levels, ages: false }), by, levels);
  const known = cache.get(sample) ?? new Map<string, Histograms>();
  cache.set(sample, known);
  if (!known.has(`${by} ${levels}`)) {
    // One pass over the games serves all three kinds of curve, whichever is asked for first.
    const split = by === "level" ? levels : QUINTILES;
    const rows = countChecked(sample, { binWidth: 1, levels: split, ages: false });
    for (const kind of [undefined, "pair"] as const) {
      if (!known.has(`${kind} 1`)) known.set(`${kind} 1`, histograms(rows, kind, 1));
    }
    known.set(`level ${split}`, histograms(rows, "level", split));
  }
  return known.get(`${by} ${levels}`)!;
}
