// Logistic and ordered logistic fits, by Newton's method.
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { InputError } from "../../basics/errors";
import { checkpoint } from "../../basics/progress";
import { type Design, dotProduct, LEFT_OUT, Likelihood } from "./likelihood";

const MOST_ROUNDS = 60;
/** The first, rough fit uses one game in this many. */
const THINNING = 17;
/** The fit has converged when the squared length of a step, in standard errors, is below this. */
const SETTLED = 1e-10;
/** A term is collinear if the earlier terms leave less than this share of it unexplained. */
const COLLINEAR_BELOW = 1e-11;

/** Gives the inverse, or else the index of the first term that is collinear with earlier ones. */
function invert(information: Matrix): Matrix | number {
  const factors = new CholeskyDecomposition(information);
  const own = factors.lowerTriangularMatrix.diag();
  const redundant = own.findIndex(
    (root, at) => !(root ** 2 > COLLINEAR_BELOW * information.get(at, at)),
  );
  return redundant < 0 ? factors.solve(Matrix.eye(own.length)) : redundant;
}

const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");

function whyCollinear({ names }: Design, information: Matrix, redundant: number): string {
  const size = (at: number): number => Math.sqrt(information.get(at, at));
  const earlier = invert(information.subMatrix(0, redundant - 1, 0, redundant - 1)) as Matrix;
  const parts = earlier
    .mmul(information.subMatrix(0, redundant - 1, redundant, redundant))
    .getColumn(0);
  const others = names.filter((_, at) => Math.abs(parts[at]) * size(at) > 1e-6 * size(redundant));
  return (
    `The term "${names[redundant]}" is collinear: in these games it ` +
    (others.length
      ? `follows from ${quoted(others)}, exactly or nearly. Leave one out, or centre large values such as years.`
      : "is always 0. Leave it out.")
  );
}

/** Gives the most that a step changes any game's log-odds. */
function driftOf({ values, outcomes }: Design, step: Float64Array): number {
  let most = 0;
  for (let game = 0; game < outcomes.length; game++) {
    if (outcomes[game] === LEFT_OUT) continue;
    most = Math.max(most, Math.abs(dotProduct(values, game * step.length, step)));
  }
  return most;
}

function whyUnsettled(design: Design, step: Float64Array, separates: boolean): string {
  // This is the drift through each term alone.
  const each = step.map((_, at) =>
    driftOf(
      design,
      step.map((move, term) => (term === at ? move : 0)),
    ),
  );
  const moving = design.names.filter((_, at) => each[at] >= Math.max(...each) / 10);
  const named = quoted(moving.length > 1 ? moving.filter((name) => name !== "constant") : moving);
  return separates
    ? `The fit has separation: ${named} tells the result of some games without fail, so its estimate grows without end. Leave it out, or merge its few games with others.`
    : `The fit does not converge: the estimate of ${named} is still moving. Look for extreme values of it, or leave it out.`;
}

/**
 * Gives starting values from a fit to a few of the games, which halves the steps on all of them.
 */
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
  const rough = newton({ ...design, values, outcomes }, start, MOST_ROUNDS);
  // What fails on a few games may not on all.
  return typeof rough === "string" ? start : rough.best.estimates;
}

/** A fit has the estimates of greatest likelihood, and the inverse of the information matrix. */
export interface Fit {
  best: Likelihood;
  inverse: Matrix;
}

/**
 * Gives the fit, or throws an error that names the terms at fault if they are collinear, if they
 * predict some results without fail, or if the fit does not converge.
 */
export function fit(design: Design, start: Float64Array, rounds = MOST_ROUNDS): Fit {
  const found = newton(design, start, rounds);
  if (typeof found === "string") throw new InputError(found);
  return found;
}

/** Finds the fit by Newton's method, or else says why there is none. */
function newton(design: Design, start: Float64Array, rounds: number): Fit | string {
  let best = new Likelihood(design, start);
  let step = start;
  let now = best.total();
  for (let round = 0; round < rounds; round++) {
    checkpoint();
    const inverse = invert(now.information);
    if (typeof inverse === "number") {
      if (round === 0) return whyCollinear(design, now.information, inverse);
      return whyUnsettled(design, step, true);
    }
    step = Float64Array.from(inverse.mmul(Matrix.columnVector([...now.gradient])).getColumn(0));
    const along = (share: number): Likelihood =>
      new Likelihood(
        design,
        best.estimates.map((estimate, at) => estimate + share * step[at]),
      );
    if (dotProduct(now.gradient, 0, step) < SETTLED) {
      // With separation the likelihood stops rising, but the odds of some games go on changing.
      if (driftOf(design, step) > 0.01) return whyUnsettled(design, step, true);
      return { best: along(1), inverse };
    }
    // The step is halved until the likelihood does not fall, rounding aside.
    const lowest = now.log - 1e-9 * Math.abs(now.log);
    let share = 1;
    let next = along(share);
    now = next.total();
    while (!(now.log >= lowest)) {
      if (share < 1e-6) return whyUnsettled(design, step, false);
      share /= 2;
      next = along(share);
      now = next.total();
    }
    best = next;
  }
  return whyUnsettled(design, step, false);
}
