// Regression on games: a table of coefficients, with sandwich standard errors.
import { Matrix } from "ml-matrix";
import { checkChoice, InputError, refuse } from "../../basics/errors";
import { checkOptions, type Choice } from "../../basics/options";
import { interval, logistic, pValue } from "../../basics/statistics";
import { addProducts, clusteredCovariance, playersIn } from "./clusters";
import { checkSample } from "../sample";
import { StoredGame } from "./game";
import { type Games, isMixed, mixedPlaces, pairIn, PAIRS, type Sample } from "../games";
import { withIndicators } from "./indicators";
import { type Design, dotProduct, LEFT_OUT, symmetric } from "./likelihood";
import { fit, headStart } from "./logit";
import { isThin, NO_ERRORS, Support, warnOfTooFew } from "./support";
import { designOf, type Outcome, type Terms, termWriter } from "./terms";

/** A row of a regression's table gives one term's estimate, and how sure it is. */
export interface Coefficient {
  term: string;
  unit: "log-odds" | "points a game" | "chance of a draw";
  estimate: number;
  /** The 95% interval and the two-sided p-value, from the kind of error in `errors`. */
  low: number;
  high: number;
  p: number;
  se: number;
  /** The standard error clustered by player, which is NaN without ids. */
  seClustered: number;
  /** With "none", too few players or games inform the term: its errors, interval and p are NaN. */
  errors: "plain" | "clustered by player" | "none";
  /** Games used, and games left out for a missing term. For the woman's effect, mixed games. */
  games: number;
  leftOut: number;
}

const OUTCOMES = ["score", "ordered", "draw"] as const;
const HER_EFFECT = "woman's effect";

/**
 * Gives the estimates that a fit starts from. Every coefficient is 0, and the two cut points of an
 * ordered logit are the log-odds of a loss, and of a loss or a draw, over all the games.
 */
function startingValues({ names, ordered, outcomes }: Design): Float64Array {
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

/**
 * Gives the woman's average marginal effect: her predicted score in each mixed game, minus the
 * prediction for the same game between two men, averaged over those games. Its gradient with
 * respect to the estimates gives its standard error.
 */
function herEffect(
  games: Games,
  design: Design,
  estimates: Float64Array,
  { terms, outcome }: { terms: Terms; outcome: Outcome },
): { effect: number; gradient: number[]; used: number; leftOut: number } {
  const { names, ordered, values, outcomes } = design;
  const width = names.length;
  const added = ordered ? 2 : 1;
  const asMan = new Float64Array(width).fill(ordered ? 0 : 1);
  const write = termWriter(names.slice(added), asMan, design.skipped);
  const gradient = names.map(() => 0);
  let effect = 0;
  let used = 0;
  let leftOut = 0;
  const add = (row: Float64Array, from: number, sign: number): void => {
    const sum = dotProduct(row, from, estimates);
    // An ordered score is half the chance of no loss, plus half that of a win.
    for (let cut = 0; cut < added; cut++) {
      const chance = logistic(ordered ? sum - estimates[cut] : sum);
      const slope = (sign * chance * (1 - chance)) / added;
      effect += (sign * chance) / added;
      for (let at = 0; at < width; at++) gradient[at] += slope * row[from + at];
      if (ordered) gradient[cut] -= slope;
    }
  };
  for (const game of mixedPlaces(games)) {
    const { woman } = new StoredGame(games, game);
    if (outcomes[game] === LEFT_OUT) leftOut++;
    else {
      const sign = outcome === "draw" ? 1 : woman;
      const missingTerm = write(terms(new StoredGame(games, game, "MM")), added);
      if (missingTerm) effect = NaN;
      add(values, game * width, sign);
      add(asMan, 0, -sign);
      used++;
    }
  }
  return { effect: effect / used, gradient: gradient.map((slope) => slope / used), used, leftOut };
}

/** Says whether the term at this place is 0 in every game that is not mixed. */
function isOfMixedGames(games: Games, { names, values, ordered }: Design, at: number): boolean {
  if (ordered && at < 2) return false;
  for (let game = 0; game < games.size; game++)
    if (values[game * names.length + at] && !isMixed(PAIRS[pairIn(games.outcome[game])]))
      return false;
  return true;
}

/**
 * Says whether enough players or games inform the estimate whose gradient is `along`. `weights`
 * holds each game's three weights in the information matrix. If the estimate is of mixed games,
 * those must also be enough alone.
 */
function isSupported(
  games: Games,
  { values, ordered }: Design,
  { weights, inverse }: { weights: Float32Array; inverse: Matrix },
  along: number[],
  ofMixed: boolean,
): boolean {
  const { size, ids, outcome } = games;
  const direction = Float64Array.from(Matrix.rowVector(along).mmul(inverse).getRow(0));
  const all = new Support(playersIn(games));
  const mixed = new Support(playersIn(games));
  for (let game = 0; game < size; game++) {
    const doubt = weights[3 * game] + weights[3 * game + 1];
    if (doubt === 0) continue;
    // This is the game's information about a move of the estimates in that direction.
    const move = dotProduct(values, game * direction.length, direction);
    const part = ordered
      ? weights[3 * game] * (move - direction[0]) ** 2 +
        weights[3 * game + 1] * (move - direction[1]) ** 2 +
        weights[3 * game + 2] * (direction[1] - direction[0]) ** 2
      : doubt * move ** 2;
    all.addGames(part, doubt);
    if (ids) all.addPlayers(ids, game, part);
    if (!ofMixed || !isMixed(PAIRS[pairIn(outcome[game])])) continue;
    mixed.addGames(part, doubt);
    if (ids) mixed.addPlayers(ids, game, part);
  }
  return all.isEnough && (!ofMixed || mixed.isEnough);
}

/**
 * Fits a regression to games, and gives a row for each term. A constant, or two cut points, are
 * added for you. If the terms tell a mixed game from one between men, the last row is the "woman's
 * effect": the mean difference that this makes to her score. A term that too few players or games
 * inform gets no errors, interval or p.
 * @example chess.regress(sample, { terms: ({ diff, woman }) => ({ d: diff / 400, woman }) });
 */
export function regress(
  sample: Sample,
  options: {
    /** A function that gives a game's terms by name, or a list of such sets. */
    terms: Terms;
    /**
     * White's "score" (logistic on 0, 1/2 and 1), the "ordered" result (loss, draw, win), or
     * whether the game is a "draw".
     * @defaultValue "score"
     */
    outcome?: Choice<Outcome>;
  },
): Coefficient[] {
  checkSample(sample);
  checkOptions("chess.regress", options, { terms: "any", outcome: "text" });
  if (typeof options.terms !== "function") refuse("terms", options.terms, "a function of a game");
  const outcome = checkChoice("outcome", options.outcome ?? "score", OUTCOMES);
  if (Array.isArray(sample))
    throw new InputError("A regression needs the games themselves, and these are counts.");
  const terms = withIndicators(sample, options.terms);
  const design = designOf(sample, terms, outcome);
  const { best, inverse } = fit(design, headStart(design, startingValues(design)));
  const { width, estimates } = best;
  const plain = new Float64Array(width * width);
  const gradient = new Float64Array(width);
  const { size } = sample;
  const weights = new Float32Array(3 * size);
  let used = 0;
  for (let game = 0; game < size; game++) {
    if (!best.gradientOf(game, gradient)) continue;
    addProducts(plain, width, gradient, 0, 1);
    for (let at = 0; at < 3; at++) weights[3 * game + at] = best.weights[at];
    used++;
  }
  const clustered = sample.ids
    ? clusteredCovariance(sample, width, (game, own) => best.gradientOf(game, own))
    : plain.map(() => NaN);
  const sandwiches = [plain, clustered].map((triangle) =>
    inverse.mmul(symmetric(triangle, width)).mmul(inverse),
  );

  /**
   * Gives the row of an estimate whose gradient in the coefficients is `along` (the delta method).
   */
  function rowFor(term: string, estimate: number, along: number[], ofMixed: boolean): Coefficient {
    const row = Matrix.rowVector(along);
    const [se, seClustered] = sandwiches.map((each) => Math.sqrt(row.mmul(each).dot(row)));
    const error = seClustered || se;
    return {
      term,
      unit: "log-odds",
      estimate,
      ...interval(estimate, error),
      p: pValue(estimate / error),
      se,
      seClustered,
      errors: seClustered > 0 ? "clustered by player" : "plain",
      games: used,
      leftOut: size - used,
      ...(!isSupported(sample as Games, design, { weights, inverse }, along, ofMixed) && {
        ...NO_ERRORS,
        p: NaN,
      }),
    };
  }
  const rows = design.names.map((term, at) =>
    rowFor(term, estimates[at], Matrix.eye(width).getRow(at), isOfMixedGames(sample, design, at)),
  );
  const hers = herEffect(sample, design, estimates, { terms, outcome });
  if (hers.used && !hers.gradient.every((slope) => Math.abs(slope) < 1e-12)) {
    const unit = outcome === "draw" ? "chance of a draw" : "points a game";
    const last = rowFor(HER_EFFECT, hers.effect, hers.gradient, true);
    rows.push({ ...last, unit, games: hers.used, leftOut: hers.leftOut });
  }
  const thin = rows.filter(isThin).map(({ term }) => `"${term}"`);
  warnOfTooFew(thin, "Use more games, or terms that apply to more players.", "interval or p");
  return rows;
}
