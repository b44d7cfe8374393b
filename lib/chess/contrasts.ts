// Score curves against a baseline: the paper's figures 3 to 5.
import { checkAwaited, checkChoice, InputError, refuse } from "../basics/errors";
import { total } from "../basics/lists";
import { checkOptions, type Choice } from "../basics/options";
import { interval } from "../basics/statistics";
import type { Bin } from "./bins";
import { type CurvePoint, isThinBin } from "./curves";

/** A point gives a group's mean score minus the baseline's in one bin, with a 95% interval. */
export interface ContrastPoint extends Bin {
  group: string;
  games: number;
  value: number;
  se: number;
  low: number;
  high: number;
}

/**
 * Subtracts the baseline's curve from each group's, bin by bin. A bin that is thin on either side
 * has no interval.
 * @example chess.contrasts(curves, { groups: ["FM+MF"], baseline: "MM" });
 */
export function contrasts(
  curves: CurvePoint[],
  options: {
    /** The groups to compare. "FM+MF" pools two as the paper does, from White's side. */
    groups: string[];
    /** The group to subtract. */
    baseline: string;
    /**
     * "published" gives the 2016 notebook's standard errors, which are far too small.
     * @defaultValue "corrected"
     */
    errorBars?: Choice<"corrected" | "published">;
  },
): ContrastPoint[] {
  checkOptions("chess.contrasts", options, {
    groups: "a list",
    baseline: "text",
    errorBars: "text",
  });
  const { groups, baseline, errorBars = "corrected" } = options;
  checkChoice("errorBars", errorBars, ["corrected", "published"]);
  checkAwaited("The table of curves", curves);
  return groups.flatMap((group) => {
    const parts = group.split("+").map((name) => curveOf(curves, name));
    return curveOf(curves, baseline).map((base) => {
      const { diffLow, diffHigh, middle } = base;
      const points = parts
        .flat()
        .filter(
          (point) => point.games > 0 && point.diffLow === diffLow && point.diffHigh === diffHigh,
        );
      const sum = (term: (point: CurvePoint) => number): number => total(points.map(term));
      const games = sum((point) => point.games);
      const score = sum((point) => point.games * point.score) / games;
      const value = score - base.score;

      // A lone FM game among many MF games has no deviation of its own, so it borrows the baseline's.
      const sd = (point: CurvePoint): number =>
        point.games === 1 && games > 1 ? base.sd : point.sd;
      const varianceOfMean = sum((point) => point.games * sd(point) ** 2) / games ** 2;
      let se = Math.sqrt(varianceOfMean + base.se ** 2);
      if (errorBars === "published" && games > 0) {
        // The 2016 notebook divides by the number of games once more, and twice for a pool.
        const own = sum((point) => sd(point) ** 2 / point.games) / (parts.length > 1 ? games : 1);
        se = Math.sqrt((own + base.se ** 2) / (games + base.games));
      }
      if (isThinBin(games, varianceOfMean)) se = NaN;
      return { group, diffLow, diffHigh, middle, games, value, se, ...interval(value, se) };
    });
  });
}

const overlap = (a: Bin, b: Bin): boolean => a.diffLow < b.diffHigh && b.diffLow < a.diffHigh;

/** Gives one group's points, or throws an error if they do not make one curve. */
function curveOf(curves: CurvePoint[], name: string): CurvePoint[] {
  const curve = curves.filter(({ group }) => group === name);
  if (!curve.length) {
    const names = new Set(curves.map(({ group }) => group));
    refuse("A group", name, `one of ${[...names].join(", ")}`);
  }
  if (curve.some((point, at) => curve.slice(0, at).some((earlier) => overlap(earlier, point)))) {
    throw new InputError(
      `The curve of ${name} has bins that overlap. Give the curves of one sample and one binWidth at a time.`,
    );
  }
  return curve;
}
