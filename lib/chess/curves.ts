// White's score by rating difference: the paper's figures 1 and 2.
import { checkWhole, refuse } from "../basics/errors";
import { range } from "../basics/lists";
import { checkOptions } from "../basics/options";
import { interval } from "../basics/statistics";
import { type Bin, bins } from "./bins";
import { checkBanding, countChecked } from "./counts";
import { type CountRow, type Games, HIGHEST_RATING, PAIRS, type Sample } from "./games";
import { ordinal, quantileNamer, QUINTILES } from "./levels";

export interface CurvePoint extends Bin {
  group: string;
  games: number;
  /** White's mean score; NaN in a bin with no games. */
  score: number;
  sd: number;
  se: number;
  low: number;
  high: number;
}

type Split = "pair" | "level" | undefined;

/** For each group, its losses, draws and wins at each upper edge of difference, from the lowest. */
type Profiles = Map<string, Float64Array>;

function profiles(rows: CountRow[], by: Split, quantiles: number): Profiles {
  let groups = ["all"];
  let groupOf: (row: CountRow) => number = () => 0;
  if (by === "pair") [groups, groupOf] = [PAIRS.slice(0, 4), (row) => PAIRS.indexOf(row.pair)];
  if (by === "level") {
    groups = range(quantiles).map((index) => ordinal(index + 1));
    groupOf = quantileNamer(rows, quantiles);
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

/** Exact to the point of difference, so that a new bin width never goes back to the games. */
const remembered = new WeakMap<Games, Map<string, Profiles>>();

function profilesOf(sample: Sample, binWidth: number, by: Split, quantiles: number): Profiles {
  const { levels } = checkBanding(sample, { binWidth, levels: by === "level" ? quantiles : 1 });
  if (Array.isArray(sample))
    return profiles(countChecked(sample, { binWidth, levels, ages: false }), by, levels);
  const known = remembered.get(sample) ?? new Map<string, Profiles>();
  remembered.set(sample, known);
  if (!known.has(`${by} ${levels}`)) {
    // One pass over the games serves all three kinds of curve, whichever is asked for first.
    const split = by === "level" ? levels : QUINTILES;
    const rows = countChecked(sample, { binWidth: 1, levels: split, ages: false });
    for (const kind of [undefined, "pair"] as const) {
      if (!known.has(`${kind} 1`)) known.set(`${kind} 1`, profiles(rows, kind, 1));
    }
    known.set(`level ${split}`, profiles(rows, "level", split));
  }
  return known.get(`${by} ${levels}`)!;
}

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
  const sd = Math.sqrt(Math.max(0, wins + draws / 4 - games * score ** 2) / (games - 1));
  const se = sd / Math.sqrt(games);
  return { group, diffLow, diffHigh, middle, games, score, sd, se, ...interval(score, se) };
}

/**
 * White's mean score in each bin, with a 95% interval: for all games, by pair, or by quantile of
 * the players' mean rating ("1st" is the strongest).
 */
export function scoreCurves(
  sample: Sample,
  options: { binWidth: number; by?: Split; quantiles?: number },
): CurvePoint[] {
  checkOptions("chess.scoreCurves", options, {
    binWidth: "a number",
    by: "text",
    quantiles: "a number",
  });
  const { binWidth, by, quantiles = QUINTILES } = options;
  if (by && by !== "pair" && by !== "level") refuse("by", by, '"pair" or "level"');
  checkWhole("binWidth", binWidth, 1); // counts have a default width, but curves have none
  return [...profilesOf(sample, binWidth, by, quantiles)].flatMap(([group, table]) =>
    bins(binWidth).map((bin) => point(group, table, bin)),
  );
}
