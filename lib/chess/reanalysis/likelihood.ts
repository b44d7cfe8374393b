// The likelihood of a logistic or an ordered logistic model, with its first two derivatives.
import { Matrix } from "ml-matrix";
import { logistic } from "../../basics/statistics";
import { checkpoint } from "../../basics/progress";
import { addProducts } from "./clusters";

/** This outcome marks a game that is left out of the fit. */
export const LEFT_OUT = 255;

/** A design holds a regression's data: the design matrix, and each game's outcome. */
export interface Design {
  /** The terms' names. With `ordered`, the first two are the cut points, whose values are all 0. */
  names: string[];
  /** Bends of the age spline that these games cannot show, which are not among the names. */
  skipped: string[];
  ordered: boolean;
  /** The design matrix, with a row of terms for each game, row after row. */
  values: Float64Array;
  /** Each outcome in half points: 0, 1 or 2, or else LEFT_OUT. */
  outcomes: Uint8Array;
}

/** Multiplies the values that start at `from` by the weights, and gives the sum. */
export function dotProduct(values: Float64Array, from: number, weights: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += values[from + at] * weights[at];
  return sum;
}

/**
 * Gives the log-likelihood of a design at one set of estimates. In plain steps, for each game:
 *
 * 1. Multiply its terms by the estimates and add them up, which gives the log-odds.
 * 2. Turn the log-odds into the chance of the result that the game had, and take its logarithm.
 * 3. Find that logarithm's first and second derivatives with respect to the estimates.
 *
 * For speed, the steps write into arrays that are made once.
 */
export class Likelihood {
  readonly width: number;
  /** These keep the latest game's log-likelihood and its weights in the information matrix. */
  private log = 0;
  readonly weights = new Float64Array(3);

  constructor(
    private readonly design: Design,
    readonly estimates: Float64Array,
  ) {
    this.width = estimates.length;
  }

  /**
   * Writes the gradient of one game's log-likelihood, or gives false if the game is left out. The
   * logarithm itself is slow to take, and only `total` asks for it.
   */
  gradientOf(game: number, gradient: Float64Array, withLog = false): boolean {
    const { width, estimates, weights } = this;
    const { values, outcomes, ordered } = this.design;
    const halves = outcomes[game];
    if (halves === LEFT_OUT) return false;
    const logOdds = dotProduct(values, game * width, estimates);
    let slope: number;
    let cut1Slope = 0;
    let cut2Slope = 0;
    if (ordered) {
      // A draw's chance is that of no win, times that of no loss, times a function of the cuts.
      const loss = halves < 2 ? logistic(estimates[0] - logOdds) : 0;
      const win = halves > 0 ? logistic(logOdds - estimates[1]) : 0;
      const gap = halves === 1 ? 1 / Math.expm1(estimates[1] - estimates[0]) : 0;
      cut1Slope = (halves === 0 ? 1 : 0) - loss - gap;
      cut2Slope = win + gap - (halves === 2 ? 1 : 0);
      slope = -cut1Slope - cut2Slope;
      if (withLog)
        this.log = Math.log(halves === 1 ? ((1 - loss) * (1 - win)) / (1 + gap) : loss + win);
      weights[0] = loss * (1 - loss);
      weights[1] = win * (1 - win);
      weights[2] = gap * (1 + gap);
    } else {
      const fitted = logistic(logOdds);
      slope = halves / 2 - fitted;
      weights[0] = fitted * (1 - fitted);
      if (withLog)
        this.log =
          halves === 1 ? Math.log(weights[0]) / 2 : Math.log(halves ? fitted : logistic(-logOdds));
    }
    for (let at = 0; at < width; at++) gradient[at] = slope * values[game * width + at];
    if (!ordered) return true;
    gradient[0] = cut1Slope;
    gradient[1] = cut2Slope;
    return true;
  }

  /** Gives the log-likelihood of all the games, its gradient, and the observed information. */
  total(): { log: number; gradient: Float64Array; information: Matrix } {
    const { width, weights } = this;
    const { values, outcomes, ordered } = this.design;
    const own = new Float64Array(width);
    const gradient = new Float64Array(width);
    const triangle = new Float64Array(width * width);
    let log = 0;
    for (let game = 0; game < outcomes.length; game++) {
      checkpoint(game);
      if (!this.gradientOf(game, own, true)) continue;
      log += this.log;
      for (let at = 0; at < width; at++) gradient[at] += own[at];
      addProducts(triangle, width, values, game * width, weights[0] + weights[1]);
      if (!ordered) continue;
      triangle[0] += weights[0] + weights[2];
      triangle[width] -= weights[2];
      triangle[width + 1] += weights[1] + weights[2];
      for (let at = 2; at < width; at++) {
        triangle[at * width] -= weights[0] * values[game * width + at];
        triangle[at * width + 1] -= weights[1] * values[game * width + at];
      }
    }
    return { log, gradient, information: symmetric(triangle, width) };
  }
}

/** Gives the symmetric matrix that has this lower triangle. */
export const symmetric = (triangle: Float64Array, width: number): Matrix =>
  Matrix.from1DArray(
    width,
    width,
    Array.from(triangle, (value, at) => {
      const row = Math.floor(at / width);
      const column = at % width;
      return column > row ? triangle[column * width + row] : value;
    }),
  );
