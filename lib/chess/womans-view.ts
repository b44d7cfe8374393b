// The matched estimator: a woman's score against a man, minus a man's in the same position.
import { refuse } from "../basics/errors";
import { groupBy, total } from "../basics/lists";
import { interval } from "../basics/statistics";
import { checkOptions, type Kinds } from "../basics/options";
import { clusteredError } from "./clusters";
import { bandKey, checkBanding, countChecked, widen } from "./counts";
import { type Bin, bins, reach } from "./bins";
import { fitCurve, inEloPoints } from "./elo";
import { type CountRow, gamesIn, hasAges, type Sample } from "./games";
import { tally } from "./tally";

export interface Matching {
  /** The width of the bands of rating difference; 25 by default. Wide bands are biased. */
  bandWidth?: number;
  /** Also match on the quintile of the players' mean rating. */
  level?: boolean;
  /** Also match on both players' age bands. Games with an unknown age are left out. */
  ages?: boolean;
  /** The woman's colour. */
  colour?: "both" | "white" | "black";
}

export interface Effect {
  /** Mixed games used. */
  games: number;
  /** In points a game; above 0 where women score more than men in their place. */
  effect: number;
  /** The plain standard error, and the one clustered by player (NaN without ids). */
  se: number;
  seClustered: number;
  /** Which of the two the 95% interval uses. */
  errors: "plain" | "clustered by player";
  low: number;
  high: number;
}

export interface OverallEffect extends Effect {
  elo: number;
  eloLow: number;
  eloHigh: number;
  /** Mixed games left out: beyond the range, with an unknown age, or with under two MM games to match. */
  outOfRange: number;
  ageUnknown: number;
  unmatched: number;
}

const MATCHING: Kinds<Matching> = {
  bandWidth: "a number",
  level: "true or false",
  ages: "true or false",
  colour: "text",
};

const SCORES = [0, 0.5, 1];
const results = (row: CountRow): number[] => [row.losses, row.draws, row.wins];
const meanScore = (row: CountRow): number => (row.wins + row.draws / 2) / gamesIn(row);
const signOf = (row: CountRow): number => (row.pair === "FM" ? 1 : -1);
const within = (row: CountRow, limit: number): boolean =>
  row.diffLow >= -limit && row.diffHigh <= limit;

function match(sample: Sample, { bandWidth = 25, level, ages, colour = "both" }: Matching) {
  const pairs = { both: ["FM", "MF"], white: ["FM"], black: ["MF"] }[colour];
  if (!pairs) refuse("colour", colour, '"both", "white" or "black"');
  const banding = checkBanding(
    sample,
    { binWidth: bandWidth, levels: level ? 5 : 1, ages },
    "bandWidth",
  );
  const games = Array.isArray(sample) ? undefined : sample;
  const { rows, rowOf } = games
    ? tally(games, banding)
    : { rows: countChecked(sample, banding), rowOf: undefined };
  const places = new Map(rows.map((row, index) => [row, index]));
  const usable = rows.filter((row) => row.pair === "MM" && gamesIn(row) >= 2 && hasAges(row));
  const baselines = new Map(usable.map((row) => [bandKey(row), row]));
  const baselineOf = (row: CountRow): CountRow | undefined => baselines.get(bandKey(row));

  function estimate(mixed: CountRow[]): Effect {
    const size = total(mixed.map(gamesIn));
    const gains = mixed.map(
      (row) => signOf(row) * gamesIn(row) * (meanScore(row) - meanScore(baselineOf(row)!)),
    );
    const effect = total(gains) / size;
    // Each game's influence on the effect depends on its row and its score alone.
    const influence = new Float64Array(3 * rows.length);
    let variance = 0;
    const record = (row: CountRow, termOf: (score: number) => number): void =>
      SCORES.forEach((score, index) => {
        influence[3 * places.get(row)! + index] = termOf(score) / size;
        variance += results(row)[index] * (termOf(score) / size) ** 2;
      });
    for (const [men, matched] of groupBy(mixed, (row) => baselineOf(row)!)) {
      const expected = meanScore(men);
      const net = total(matched.map((row) => signOf(row) * gamesIn(row)));
      record(men, (score) => (-net * (score - expected)) / gamesIn(men));
      for (const row of matched) record(row, (score) => signOf(row) * (score - expected) - effect);
    }
    const se = size > 1 ? Math.sqrt(variance) : NaN;
    const seClustered = games?.ids
      ? clusteredError(games, (game) => influence[3 * rowOf!(game) + (games.outcome[game] % 3)])
      : NaN;
    const errors = seClustered > 0 ? "clustered by player" : "plain";
    return { games: size, effect, se, seClustered, errors, ...interval(effect, seClustered || se) };
  }
  return {
    bandWidth,
    rows,
    mixed: rows.filter((row) => pairs.includes(row.pair)),
    baselineOf,
    estimate,
  };
}

/** Women's results against men, compared with men's results in the same bands. */
export function womansView(sample: Sample, matching: Matching = {}): OverallEffect {
  checkOptions("chess.womansView", matching, MATCHING);
  const { bandWidth, rows, mixed, baselineOf, estimate } = match(sample, matching);
  const inRange = mixed.filter((row) => within(row, reach(bandWidth)));
  const known = inRange.filter(hasAges);
  const used = known.filter(baselineOf);
  const result = estimate(used);
  const [all, ranged, aged] = [mixed, inRange, known].map((part) => total(part.map(gamesIn)));
  const byDiff = (part: CountRow[]): CountRow[] =>
    widen(part, { binWidth: bandWidth, levels: 1, ages: false });
  const curve = fitCurve(
    byDiff(rows.filter((row) => row.pair === "MM" && within(row, reach(bandWidth)))),
  );
  const women = byDiff(used);
  const [elo, eloLow, eloHigh] = [result.effect, result.low, result.high].map((effect) =>
    inEloPoints(effect, women, curve),
  );
  const leftOut = {
    outOfRange: all - ranged,
    ageUnknown: ranged - aged,
    unmatched: aged - result.games,
  };
  return { ...result, elo, eloLow, eloHigh, ...leftOut };
}

/** The same in bins of her rating minus his. As Black, she is in the mirror image of White's bin. */
export function womansCurve(
  sample: Sample,
  options: Matching & { binWidth: number },
): (Bin & Effect)[] {
  checkOptions("chess.womansCurve", options, { ...MATCHING, binWidth: "a number" });
  const { bandWidth, mixed, baselineOf, estimate } = match(sample, options);
  const { binWidth } = checkBanding(sample, { binWidth: options.binWidth });
  if (binWidth % bandWidth) refuse("binWidth", binWidth, `a multiple of the bands' ${bandWidth}`);
  const used = mixed.filter(baselineOf);
  return bins(binWidth).map((bin) => {
    const inBin = (row: CountRow): boolean =>
      Math.abs((signOf(row) * (row.diffLow + row.diffHigh)) / 2 - bin.middle) < binWidth / 2;
    return { ...bin, ...estimate(used.filter(inBin)) };
  });
}
