// Turns points a game into Elo points, on a logistic curve fitted to the men's games.
import { total } from "../../basics/lists";
import { logistic, solve } from "../../basics/statistics";
import { type CountRow, gamesIn } from "../games";

/** Gives the mean of the whole differences in a band: 13 for (0, 25]. */
const middleOf = (row: CountRow): number => (row.diffLow + row.diffHigh + 1) / 2;

/**
 * Fits a logistic curve to counts by Newton's method, and gives it as a function from a rating
 * difference to White's expected score. That function gives NaN if no rising curve fits.
 */
export function fitCurve(rows: CountRow[]): (diff: number) => number {
  let intercept = 0;
  let slope = 0;
  for (let round = 0; round < 50; round++) {
    let residual = 0;
    let residualX = 0;
    let weight = 0;
    let weightX = 0;
    let weightXX = 0;
    for (const row of rows) {
      const x = middleOf(row);
      const fitted = logistic(intercept + slope * x);
      const error = row.wins + row.draws / 2 - gamesIn(row) * fitted;
      const information = gamesIn(row) * fitted * (1 - fitted);
      residual += error;
      residualX += error * x;
      weight += information;
      weightX += information * x;
      weightXX += information * x * x;
    }
    const determinant = weight * weightXX - weightX ** 2;
    const interceptStep = weightXX * residual - weightX * residualX;
    const slopeStep = weight * residualX - weightX * residual;
    intercept += interceptStep / determinant;
    slope += slopeStep / determinant;
    const settled = Math.abs(interceptStep) + 625 * Math.abs(slopeStep) < 1e-10 * determinant;
    if (settled && slope > 0) return (diff) => logistic(intercept + slope * diff);
  }
  return () => NaN;
}

/**
 * Gives an effect in Elo points: the shift in every woman's rating that would move her mean
 * expected score in the `mixed` games by that much.
 */
export function inEloPoints(
  effect: number,
  mixed: CountRow[],
  curve: (diff: number) => number,
): number {
  const games = total(mixed.map(gamesIn));
  const unshifted = mixed.map((row) => curve(middleOf(row)));
  const gain = (shift: number): number => {
    let points = 0;
    for (let at = 0; at < mixed.length; at++) {
      const row = mixed[at];
      const sign = row.pair === "FM" ? 1 : -1;
      points += gamesIn(row) * sign * (curve(middleOf(row) + sign * shift) - unshifted[at]);
    }
    return points / games;
  };
  return solve((shift) => gain(shift) - effect, -2000, 2000);
}
