// Turns points a game into Elo points, on a logistic curve fitted to the men's games.
import { total } from "../../basics/lists";
import { logistic, solve } from "../../basics/statistics";
import { type CountRow, gamesIn } from "../games";

const middleOf = (row: CountRow): number => (row.diffLow + row.diffHigh + 1) / 2;

/** White's expected score by difference, fitted by Newton's method. NaN if it does not settle. */
export function fitCurve(rows: CountRow[]): (diff: number) => number {
  let intercept = 0;
  let slope = 0;
  for (let round = 0; round < 50; round++) {
    let miss = 0;
    let missX = 0;
    let weight = 0;
    let weightX = 0;
    let weightXX = 0;
    for (const row of rows) {
      const x = middleOf(row);
      const fitted = logistic(intercept + slope * x);
      const error = row.wins + row.draws / 2 - gamesIn(row) * fitted;
      const information = gamesIn(row) * fitted * (1 - fitted);
      miss += error;
      missX += error * x;
      weight += information;
      weightX += information * x;
      weightXX += information * x * x;
    }
    const determinant = weight * weightXX - weightX ** 2;
    const step = [weightXX * miss - weightX * missX, weight * missX - weightX * miss];
    intercept += step[0] / determinant;
    slope += step[1] / determinant;
    const settled = Math.abs(step[0]) + 625 * Math.abs(step[1]) < 1e-10 * determinant;
    if (settled && slope > 0) return (diff) => logistic(intercept + slope * diff);
  }
  return () => NaN;
}

/** The shift in every woman's rating that moves her mean expected score in `mixed` by `effect`. */
export function inEloPoints(
  effect: number,
  mixed: CountRow[],
  curve: (diff: number) => number,
): number {
  const gain = (shift: number): number =>
    total(
      mixed.map((row) => {
        const sign = row.pair === "FM" ? 1 : -1;
        return gamesIn(row) * sign * (curve(middleOf(row) + sign * shift) - curve(middleOf(row)));
      }),
    ) / total(mixed.map(gamesIn));
  return solve((shift) => gain(shift) - effect, -2000, 2000);
}
