// Regression on games, as a table.
import { Matrix } from "ml-matrix";
import { InputError, refuse } from "../../basics/errors";
import { checkOptions } from "../../basics/options";
import { interval, logistic, pValue } from "../../basics/statistics";
import { addProducts, clusteredCovariance } from "./clusters";
import { checkSample } from "../counts";
import { StoredGame } from "./game";
import type { Games, Sample } from "../games";
import { type Design, fit, headStart, LEFT_OUT, sumOf, symmetric } from "./logit";
import { designOf, type Outcome, type Terms, termWriter } from "./terms";

export interface Coefficient {
  term: string;
  unit: "log-odds" | "points a game" | "chance of a draw";
  estimate: number;
  /** The 95% interval and the two-sided p-value, from the kind of error in `errors`. */
  low: number;
  high: number;
  p: number;
  se: number;
  /** NaN without ids. */
  seClustered: number;
  errors: "plain" | "clustered by player";
  /** Games used, and games left out for a missing term. For the woman's effect, mixed games. */
  games: number;
  leftOut: number;
}

const OUTCOMES = ["score", "ordered", "draw"];
const HER_EFFECT = "woman's effect";

/** With no terms, the cuts would be these. */
function startOf({ names, ordered, outcomes }: Design): Float64Array {
  const start = new Float64Array(names.length);
  if (!ordered) return start;
  const counts = new Float64Array(LEFT_OUT + 1);
  for (let game = 0; game < outcomes.length; game++) counts[outcomes[game]]++;
  const [losses, draws, wins] = counts;
  if (!(losses && draws && wins)) {
    throw new InputError(
      `An ordered logit needs losses, draws and wins to place "cut1" and "cut2", and these games have ${losses}, ${draws} and ${wins}. Use the outcome "score".`,
    );
  }
  start.set([Math.log(losses / (draws + wins)), Math.log((losses + draws) / wins)]);
  return start;
}

/** The mean change in her score when a mixed game is taken as one between men, and its slopes. */
function herEffect(
  games: Games,
  design: Design,
  estimates: Float64Array,
  { terms, outcome }: { terms: Terms; outcome: Outcome },
): { effect: number; slopes: number[]; used: number; leftOut: number } {
  const { names, ordered, values, outcomes } = design;
  const width = names.length;
  const added = ordered ? 2 : 1;
  const asMan = new Float64Array(width).fill(+!ordered);
  const write = termWriter(names.slice(added), asMan);
  const slopes = names.map(() => 0);
  let effect = 0;
  let used = 0;
  let leftOut = 0;
  const add = (row: Float64Array, from: number, sign: number): void => {
    const sum = sumOf(row, from, estimates);
    // An ordered score is half the chance of no loss, plus half that of a win.
    for (let cut = 0; cut < added; cut++) {
      const chance = logistic(ordered ? sum - estimates[cut] : sum);
      const slope = (sign * chance * (1 - chance)) / added;
      effect += (sign * chance) / added;
      for (let at = 0; at < width; at++) slopes[at] += slope * row[from + at];
      if (ordered) slopes[cut] -= slope;
    }
  };
  for (let game = 0; game < games.size; game++) {
    const { woman } = new StoredGame(games, game);
    if (!woman) continue;
    if (outcomes[game] === LEFT_OUT) leftOut++;
    else {
      const sign = outcome === "draw" ? 1 : woman;
      if (write(terms(new StoredGame(games, game, "MM")), added)) effect = NaN;
      add(values, game * width, sign);
      add(asMan, 0, -sign);
      used++;
    }
  }
  return { effect: effect / used, slopes: slopes.map((slope) => slope / used), used, leftOut };
}

/**
 * Fits White's `score` (logistic on 0, 1/2 and 1), the result as `ordered` (loss, draw, win), or
 * a `draw`. A constant, or two cuts, are added. If the terms tell a mixed game from one between
 * men, the last row is the "woman's effect": the mean difference that this makes to her score.
 * @example regress(sample, { terms: ({ diff, woman }) => ({ d: diff / 400, woman }) })
 */
export function regress(
  sample: Sample,
  options: { terms: Terms; outcome?: Outcome },
): Coefficient[] {
  checkSample(sample);
  checkOptions("chess.regress", options, { terms: "any", outcome: "text" });
  const { terms, outcome = "score" } = options;
  if (typeof terms !== "function") refuse("terms", terms, "a function of a game");
  if (!OUTCOMES.includes(outcome)) refuse("outcome", outcome, '"score", "ordered" or "draw"');
  if (Array.isArray(sample))
    throw new InputError("A regression needs the games themselves, and these are counts.");
  const design = designOf(sample, terms, outcome);
  const { best, inverse } = fit(design, headStart(design, startOf(design)));
  const { width, estimates } = best;
  const plain = new Float64Array(width * width);
  const slopes = new Float64Array(width);
  const { size } = sample;
  let used = 0;
  for (let game = 0; game < size; game++) {
    if (!best.slopesOf(game, slopes)) continue;
    addProducts(plain, width, slopes, 0, 1);
    used++;
  }
  const clustered = sample.ids
    ? clusteredCovariance(sample, width, (game, own) => best.slopesOf(game, own))
    : plain.map(() => NaN);
  const sandwiches = [plain, clustered].map((half) =>
    inverse.mmul(symmetric(half, width)).mmul(inverse),
  );

  /** For an estimate that changes with the coefficients at these slopes. */
  function rowFor(term: string, estimate: number, along: number[]): Coefficient {
    const row = Matrix.rowVector(along);
    const [se, seClustered] = sandwiches.map((each) => Math.sqrt(row.mmul(each).dot(row)));
    const error = seClustered || se;
    return {
      ...{ term, unit: "log-odds", estimate, ...interval(estimate, error) },
      ...{ p: pValue(estimate / error), se, seClustered },
      errors: seClustered > 0 ? "clustered by player" : "plain",
      games: used,
      leftOut: size - used,
    };
  }
  const rows = design.names.map((term, at) =>
    rowFor(term, estimates[at], Matrix.eye(width).getRow(at)),
  );
  const hers = herEffect(sample, design, estimates, { terms, outcome });
  if (!hers.used || hers.slopes.every((slope) => Math.abs(slope) < 1e-12)) return rows;
  const unit = outcome === "draw" ? "chance of a draw" : "points a game";
  const last = rowFor(HER_EFFECT, hers.effect, hers.slopes);
  return [...rows, { ...last, unit, games: hers.used, leftOut: hers.leftOut }];
}
