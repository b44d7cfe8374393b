// The analysis of Stafford (2016): White's score by rating difference, and against a baseline.
import { interval, range, refuse } from "../common";
import { fineCounts } from "./counts";
import { type CountRow, gamesIn, PAIRS, type Pair, type Sample } from "./games";

export interface Bin {
  diffLow: number;
  diffHigh: number;
  middle: number;
}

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

export interface ContrastPoint extends Bin {
  group: string;
  games: number;
  value: number;
  se: number;
  low: number;
  high: number;
}

/** Bins run out to the first multiple of their width at or beyond 625, the paper's limit. */
export const reach = (binWidth: number): number => Math.ceil(625 / binWidth) * binWidth;

export function bins(binWidth: number): Bin[] {
  return range((2 * reach(binWidth)) / binWidth).map((index) => {
    const diffLow = index * binWidth - reach(binWidth);
    return { diffLow, diffHigh: diffLow + binWidth, middle: diffLow + binWidth / 2 };
  });
}

function ordinal(place: number): string {
  const teen = place % 100 >= 11 && place % 100 <= 13;
  return place + ((!teen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** Names each row's quantile by its rank, which stays right when ties leave a quantile empty. */
function quantileNamer(rows: CountRow[], quantiles: number): (row: CountRow) => number {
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

/**
 * White's mean score in each bin, with a 95% interval: for all games, by pair, or by quantile of
 * the players' mean rating ("1st" is the strongest).
 */
export function scoreCurves(
  sample: Sample,
  options: { binWidth: number; by?: "pair" | "level"; quantiles?: number },
): CurvePoint[] {
  const { binWidth, by, quantiles = 5 } = options;
  if (by && by !== "pair" && by !== "level") refuse("by", by, '"pair" or "level"');
  const rows = fineCounts(sample, { binWidth, levels: by === "level" ? quantiles : 1 });
  let groups = ["all"];
  let groupOf: (row: CountRow) => number = () => 0;
  if (by === "pair") [groups, groupOf] = [PAIRS.slice(0, 4), (row) => PAIRS.indexOf(row.pair)];
  if (by === "level") {
    groups = range(quantiles).map((index) => ordinal(index + 1));
    groupOf = quantileNamer(rows, quantiles);
  }
  const edges = bins(binWidth);
  const sums = groups.map(() => edges.map(() => ({ games: 0, wins: 0, draws: 0 })));
  for (const row of rows) {
    const sum = sums[groupOf(row)]?.[Math.ceil((row.diffHigh - edges[0].diffHigh) / binWidth) + 0];
    if (!sum) continue;
    sum.games += gamesIn(row);
    sum.wins += row.wins;
    sum.draws += row.draws;
  }
  return groups.flatMap((group, index) =>
    sums[index].map(({ games, wins, draws }, bin) => {
      const score = (wins + draws / 2) / games;
      const sd = Math.sqrt(Math.max(0, wins + draws / 4 - games * score ** 2) / (games - 1));
      const se = sd / Math.sqrt(games);
      return { group, ...edges[bin], games, score, sd, se, ...interval(score, se) };
    }),
  );
}

/**
 * Curves minus a baseline curve. "FM+MF" pools two groups as the paper does, from White's side.
 * `errorBars: "published"` gives the 2016 notebook's standard errors, which are far too small.
 */
export function contrasts(
  curves: CurvePoint[],
  options: { groups: string[]; baseline: string; errorBars?: "corrected" | "published" },
): ContrastPoint[] {
  const { groups, baseline, errorBars = "corrected" } = options;
  if (errorBars !== "corrected" && errorBars !== "published") {
    refuse("errorBars", errorBars, '"corrected" or "published"');
  }
  const curveOf = (name: string): CurvePoint[] => {
    const curve = curves.filter(({ group }) => group === name);
    const names = new Set(curves.map(({ group }) => group));
    return curve.length ? curve : refuse("A group", name, `one of ${[...names].join(", ")}`);
  };
  return groups.flatMap((group) => {
    const parts = group.split("+").map(curveOf);
    return curveOf(baseline).map((base, bin) => {
      const points = parts.map((curve) => curve[bin]).filter(({ games }) => games > 0);
      const sum = (term: (point: CurvePoint) => number): number =>
        points.reduce((sofar, point) => sofar + term(point), 0);
      const games = sum((point) => point.games);
      const value = sum((point) => point.games * point.score) / games - base.score;
      let se = Math.sqrt(sum((point) => point.games * point.sd ** 2) / games ** 2 + base.se ** 2);
      if (errorBars === "published" && games > 0) {
        const own = sum((point) => point.se ** 2) / (parts.length > 1 ? games : 1);
        se = Math.sqrt((own + base.se ** 2) / (games + base.games));
      }
      const { diffLow, diffHigh, middle } = base;
      return { group, diffLow, diffHigh, middle, games, value, se, ...interval(value, se) };
    });
  });
}

/** Games by pair, inside the bins' range or not. */
export function gamesByPair(sample: Sample): Record<Pair, number> {
  const totals = { MM: 0, FM: 0, MF: 0, FF: 0, "?": 0 };
  for (const row of Array.isArray(sample) ? sample : fineCounts(sample, {})) {
    totals[row.pair] += gamesIn(row);
  }
  return totals;
}
