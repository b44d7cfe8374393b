// Score curves against a baseline: the paper's figures 3 to 5.
import { InputError, refuse } from "../basics/errors";
import { checkOptions } from "../basics/options";
import { interval } from "../basics/statistics";
import type { Bin } from "./bins";
import type { CurvePoint } from "./curves";

export interface ContrastPoint extends Bin {
  group: string;
  games: number;
  value: number;
  se: number;
  low: number;
  high: number;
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
