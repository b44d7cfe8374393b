// Logistic and ordered logistic fits, by Newton's method.
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { InputError } from "../../basics/errors";
import { logistic } from "../../basics/statistics";
import { addProducts } from "./clusters";

/** The outcome of a game that is left out. */
export const LEFT_OUT = 255;

export interface Design {
  /** With `ordered`, the first two are the cut points, and have no values. */
  names: string[];
  ordered: boolean;
  /** A row of terms for each game. */
  values: Float64Array;
  /** In halves: 0, 1 or 2. */
  outcomes: Uint8Array;
}

const MOST_ROUNDS = 60;
/** One game in this many gives a head start. */
const THINNING = 17;
/** A step shorter than this many standard errors, squared, is the last. */
const SETTLED = 1e-10;
/** A term counts as collinear if the others leave less than this share of it. */
const LEAST_OWN = 1e-11;

export function sumOf(values: Float64Array, from: number, weights: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += values[from + at] * weights[at];
  return sum;
}

export class Likelihood {
  readonly width: number;
  /** The last game's log-likelihood; and how it curves with the terms' sum, or with each cut. */
  private log = 0;
  private readonly weights = new Float64Array(3);

  constructor(
    private readonly design: Design,
    readonly estimates: Float64Array,
  ) {
    this.width = estimates.length;
  }

  /** Fills in the slope of a game's log-likelihood along each estimate. False if it is left out. */
  slopesOf(game: number, slopes: Float64Array): boolean {
    const { width, estimates, weights } = this;
    const { values, outcomes, ordered } = this.design;
    const halves = outcomes[game];
    if (halves === LEFT_OUT) return false;
    const sum = sumOf(values, game * width, estimates);
    let slope: number;
    let first = 0;
    let second = 0;
    if (ordered) {
      // A draw's chance is that of no win, times that of no loss, times a function of the cuts.
      const loss = halves < 2 ? logistic(estimates[0] - sum) : 0;
      const win = halves > 0 ? logistic(sum - estimates[1]) : 0;
      const gap = halves === 1 ? 1 / Math.expm1(estimates[1] - estimates[0]) : 0;
      first = (halves === 0 ? 1 : 0) - loss - gap;
      second = win + gap - (halves === 2 ? 1 : 0);
      slope = -first - second;
      this.log = Math.log(halves === 1 ? ((1 - loss) * (1 - win)) / (1 + gap) : loss + win);
      weights[0] = loss * (1 - loss);
      weights[1] = win * (1 - win);
      weights[2] = gap * (1 + gap);
    } else {
      const fitted = logistic(sum);
      slope = halves / 2 - fitted;
      weights[0] = fitted * (1 - fitted);
      this.log =
        halves === 1 ? Math.log(weights[0]) / 2 : Math.log(halves ? fitted : logistic(-sum));
    }
    for (let at = 0; at < width; at++) slopes[at] = slope * values[game * width + at];
    if (!ordered) return true;
    slopes[0] = first;
    slopes[1] = second;
    return true;
  }

  /** The log-likelihood of all games, its slopes, and the observed information. */
  total(): { log: number; slopes: Float64Array; information: Matrix } {
    const { width, weights } = this;
    const { values, outcomes, ordered } = this.design;
    const own = new Float64Array(width);
    const slopes = new Float64Array(width);
    const half = new Float64Array(width * width);
    let log = 0;
    for (let game = 0; game < outcomes.length; game++) {
      if (!this.slopesOf(game, own)) continue;
      log += this.log;
      for (let at = 0; at < width; at++) slopes[at] += own[at];
      addProducts(half, width, values, game * width, weights[0] + weights[1]);
      if (!ordered) continue;
      half[0] += weights[0] + weights[2];
      half[width] -= weights[2];
      half[width + 1] += weights[1] + weights[2];
      for (let at = 2; at < width; at++) {
        half[at * width] -= weights[0] * values[game * width + at];
        half[at * width + 1] -= weights[1] * values[game * width + at];
      }
    }
    return { log, slopes, information: symmetric(half, width) };
  }
}

export const symmetric = (half: Float64Array, width: number): Matrix =>
  Matrix.from1DArray(
    width,
    width,
    Array.from(half, (value, at) => {
      const row = Math.floor(at / width);
      const column = at % width;
      return column > row ? half[column * width + row] : value;
    }),
  );

/** The inverse; or else the first term that adds nothing to those before it. */
function invert(information: Matrix): Matrix | number {
  const factors = new CholeskyDecomposition(information);
  const own = factors.lowerTriangularMatrix.diag();
  const spare = own.findIndex((root, at) => !(root ** 2 > LEAST_OWN * information.get(at, at)));
  return spare < 0 ? factors.solve(Matrix.eye(own.length)) : spare;
}

const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");

function refuseCollinear({ names }: Design, information: Matrix, spare: number): never {
  const size = (at: number): number => Math.sqrt(information.get(at, at));
  const earlier = invert(information.subMatrix(0, spare - 1, 0, spare - 1)) as Matrix;
  const parts = earlier.mmul(information.subMatrix(0, spare - 1, spare, spare)).getColumn(0);
  const others = names.filter((_, at) => Math.abs(parts[at]) * size(at) > 1e-6 * size(spare));
  throw new InputError(
    `The term "${names[spare]}" is collinear: in these games it ` +
      (others.length
        ? `follows from ${quoted(others)}, exactly or nearly. Leave one out, or centre large values such as years.`
        : "is always 0. Leave it out."),
  );
}

/** The most that a step changes any game's log-odds: in all, and through each term. */
function driftOf(
  { values, outcomes }: Design,
  step: Float64Array,
): { all: number; each: number[] } {
  const each = Array.from(step, () => 0);
  let all = 0;
  for (let game = 0; game < outcomes.length; game++) {
    if (outcomes[game] === LEFT_OUT) continue;
    const from = game * step.length;
    all = Math.max(all, Math.abs(sumOf(values, from, step)));
    for (let at = 0; at < step.length; at++)
      each[at] = Math.max(each[at], Math.abs(values[from + at] * step[at]));
  }
  return { all, each };
}

function refuseUnsettled(design: Design, step: Float64Array, separates: boolean): never {
  const { each } = driftOf(design, step);
  const moving = design.names.filter((_, at) => each[at] >= Math.max(...each) / 10);
  const named = quoted(moving.length > 1 ? moving.filter((name) => name !== "constant") : moving);
  throw new InputError(
    separates
      ? `The fit has separation: ${named} tells the result of some games without fail, so its estimate grows without end. Leave it out, or merge its few games with others.`
      : `The fit does not converge: the estimate of ${named} is still moving. Look for extreme values of it, or leave it out.`,
  );
}

/** A fit to a few of many games saves half of the steps on all of them. */
export function headStart(design: Design, start: Float64Array): Float64Array {
  const width = start.length;
  const size = Math.floor(design.outcomes.length / THINNING);
  if (size < 100 * width) return start;
  const values = new Float64Array(size * width);
  const outcomes = new Uint8Array(size);
  for (let game = 0; game < size; game++) {
    const from = game * THINNING * width;
    values.set(design.values.subarray(from, from + width), game * width);
    outcomes[game] = design.outcomes[game * THINNING];
  }
  try {
    return fit({ ...design, values, outcomes }, start).best.estimates;
  } catch (error) {
    // What fails on a few games may not on all.
    if (error instanceof InputError) return start;
    throw error;
  }
}

/** The best fit, and the inverse of its information. */
export function fit(
  design: Design,
  start: Float64Array,
  rounds = MOST_ROUNDS,
): { best: Likelihood; inverse: Matrix } {
  let best = new Likelihood(design, start);
  let step = start;
  let now = best.total();
  for (let round = 0; round < rounds; round++) {
    const inverse = invert(now.information);
    if (typeof inverse === "number") {
      if (round === 0) refuseCollinear(design, now.information, inverse);
      refuseUnsettled(design, step, true);
    }
    step = Float64Array.from(inverse.mmul(Matrix.columnVector([...now.slopes])).getColumn(0));
    const along = (share: number): Likelihood =>
      new Likelihood(
        design,
        best.estimates.map((estimate, at) => estimate + share * step[at]),
      );
    if (sumOf(now.slopes, 0, step) < SETTLED) {
      // With separation the likelihood stops rising, but the odds of some games go on changing.
      if (driftOf(design, step).all > 0.01) refuseUnsettled(design, step, true);
      return { best: along(1), inverse };
    }
    const least = now.log - 1e-9 * Math.abs(now.log);
    let next = along(1);
    let share = 1;
    while (!((now = next.total()).log >= least)) {
      if (share < 1e-6) refuseUnsettled(design, step, false);
      next = along((share /= 2));
    }
    best = next;
  }
  refuseUnsettled(design, step, false);
}
