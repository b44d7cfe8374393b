// The analysis of Stafford (2016): White's score by rating difference, and against a baseline.
import { checkWhole, InputError, interval, range, refuse } from "../common";
import { checkOptions } from "../options";
import { checkSample, checkBanding, countChecked } from "./counts";
import {
  type CountRow,
  type Games,
  gamesIn,
  HIGHEST_RATING,
  PAIRS,
  type Pair,
  type Sample,
} from "./games";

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
    const [table, at] = [tables[groupOf(row)], 3 * (row.diffHigh + HIGHEST_RATING)];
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
    const rows = countChecked(sample, { binWidth: 1, levels, ages: false });
    // One pass over the games serves all three kinds of curve.
    for (const kind of [undefined, "pair"] as const) {
      if (!known.has(`${kind} 1`)) known.set(`${kind} 1`, profiles(rows, kind, 1));
    }
    if (by === "level") known.set(`level ${levels}`, profiles(rows, by, levels));
  }
  return known.get(`${by} ${levels}`)!;
}

function point(group: string, table: Float64Array, { diffLow, diffHigh, middle }: Bin): CurvePoint {
  let [losses, draws, wins] = [0, 0, 0];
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
  const { binWidth, by, quantiles = 5 } = options;
  if (by && by !== "pair" && by !== "level") refuse("by", by, '"pair" or "level"');
  checkWhole("binWidth", binWidth, 1); // counts have a default width, but curves have none
  return [...profilesOf(sample, binWidth, by, quantiles)].flatMap(([group, table]) =>
    bins(binWidth).map((bin) => point(group, table, bin)),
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
  checkOptions("chess.contrasts", options, {
    groups: "a list",
    baseline: "text",
    errorBars: "text",
  });
  const { groups, baseline, errorBars = "corrected" } = options;
  if (errorBars !== "corrected" && errorBars !== "published") {
    refuse("errorBars", errorBars, '"corrected" or "published"');
  }
  const curveOf = (name: string): CurvePoint[] => {
    const curve = curves.filter(({ group }) => group === name);
    if (
      curve.some((point, at) =>
        curve
          .slice(0, at)
          .some((other) => other.diffLow < point.diffHigh && point.diffLow < other.diffHigh),
      )
    ) {
      throw new InputError(
        `The curve of ${name} has bins that overlap. Give the curves of one sample and one binWidth at a time.`,
      );
    }
    const names = new Set(curves.map(({ group }) => group));
    return curve.length ? curve : refuse("A group", name, `one of ${[...names].join(", ")}`);
  };
  return groups.flatMap((group) => {
    const parts = group.split("+").map(curveOf);
    return curveOf(baseline).map((base) => {
      const points = parts
        .flat()
        .filter(
          (point) =>
            point.games > 0 && point.diffLow === base.diffLow && point.diffHigh === base.diffHigh,
        );
      const sum = (term: (point: CurvePoint) => number): number =>
        points.reduce((sofar, point) => sofar + term(point), 0);
      const games = sum((point) => point.games);
      const value = sum((point) => point.games * point.score) / games - base.score;
      // A lone FM game among many MF games has no deviation of its own, so it borrows the baseline's.
      const sd = (point: CurvePoint): number =>
        point.games === 1 && games > 1 ? base.sd : point.sd;
      let se = Math.sqrt(sum((point) => point.games * sd(point) ** 2) / games ** 2 + base.se ** 2);
      if (errorBars === "published" && games > 0) {
        const own = sum((point) => sd(point) ** 2 / point.games) / (parts.length > 1 ? games : 1);
        se = Math.sqrt((own + base.se ** 2) / (games + base.games));
      }
      const { diffLow, diffHigh, middle } = base;
      return { group, diffLow, diffHigh, middle, games, value, se, ...interval(value, se) };
    });
  });
}

/** Games by pair, inside the bins' range or not. */
export function gamesByPair(sample: Sample): Record<Pair, number> {
  checkSample(sample);
  const totals = { MM: 0, FM: 0, MF: 0, FF: 0, "?": 0 };
  if (Array.isArray(sample)) for (const row of sample) totals[row.pair] += gamesIn(row);
  else {
    const [{ outcome, size }, counts] = [sample, new Uint32Array(3 * PAIRS.length)];
    for (let game = 0; game < size; game++) counts[outcome[game]]++;
    counts.forEach((games, index) => (totals[PAIRS[Math.floor(index / 3)]] += games));
  }
  return totals;
}
