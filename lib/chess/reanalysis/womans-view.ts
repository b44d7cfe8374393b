// The matched estimate over all mixed games, and by rating difference.
import { refuse } from "../../basics/errors";
import { total } from "../../basics/lists";
import { checkOptions } from "../../basics/options";
import { type Bin, bins } from "../bins";
import { checkBanding } from "../sample";
import { widener } from "../widen";
import { accounted } from "./account";
import { fitCurve, inEloPoints } from "./elo";
import { type CountRow, gamesIn, type Sample } from "../games";
import {
  baselineOf,
  coverageOf,
  type Effect,
  match,
  type Matched,
  type MatchedEffect,
  type Matching,
  MATCHING,
  signOf,
} from "./matching";
import type { StratumRow } from "./strata";
import { isThin, warnOfTooFew } from "./support";

/** This adds to an effect its size and 95% interval in Elo points, if it is of her score. */
export interface OverallEffect extends MatchedEffect {
  elo: number;
  eloLow: number;
  eloHigh: number;
}

/** Gives a function that finds the overall effect in any of a matched sample's mixed games. */
export function viewsOf(matched: Matched): (mixed: StratumRow[]) => OverallEffect {
  const { bandWidth, men, inRange, overall } = matched;
  const byDiff = widener(men, { binWidth: bandWidth, levels: 1, ages: false });
  const curve = fitCurve(byDiff(men.filter(inRange)));
  return (mixed) => {
    const { outOfRange, ageUnknown, unmatched, ...result } = overall(mixed);
    const women = byDiff(mixed.filter(inRange).filter(baselineOf));
    const [elo, eloLow, eloHigh] = [result.effect, result.low, result.high].map((effect) =>
      inEloPoints(effect, women, curve),
    );
    return { ...result, elo, eloLow, eloHigh, outOfRange, ageUnknown, unmatched };
  };
}

/**
 * Gives how many more points a game women score against men than men do in the same position, with
 * a 95% interval. Below 0, women score less. It measures how far results depart from ratings, and
 * does not say why.
 *
 * `elo` is the `effect` in rating points, and `errors` says which standard error the interval uses.
 * `games` counts the mixed games used. The others are `outOfRange`, have an `ageUnknown`, or are
 * `unmatched` by two games between men.
 * @example chess.womansView(sample, { ages: true }).effect;
 */
export function womansView(sample: Sample, matching: Matching = {}): OverallEffect {
  checkOptions("chess.womansView", matching, MATCHING);
  const matched = match(sample, matching);
  const view = viewsOf(matched)(matched.mixed);
  if (isThin(view)) warnOfTooFew(["the woman's view"], "It needs more games, by more women.");
  const isOfScore = (matching.outcome ?? "score") === "score";
  const result = isOfScore ? view : { ...view, elo: NaN, eloLow: NaN, eloHigh: NaN };
  return accounted(result, { eras: matched.eras, coverages: [coverageOf([view])] });
}

/**
 * Gives the woman's view in each bin of her rating minus his. When she has Black, her bin is the
 * mirror image of White's. It also takes the options of `chess.womansView`.
 * @example chess.womansCurve(sample, { binWidth: 125, ages: true });
 */
export function womansCurve(
  sample: Sample,
  options: Matching & {
    /** The width of the bins, which must be a multiple of `bandWidth`. */
    binWidth: number;
  },
): (Bin & Effect)[] {
  checkOptions("chess.womansCurve", options, { ...MATCHING, binWidth: "a number" });
  const { bandWidth, eras, mixed, estimate } = match(sample, options);
  const { binWidth } = checkBanding(sample, { binWidth: options.binWidth });
  if (binWidth % bandWidth) refuse("binWidth", binWidth, `a multiple of the bands' ${bandWidth}`);
  const used = mixed.filter(baselineOf);
  const curve = bins(binWidth).map((bin) => {
    const inBin = (row: CountRow): boolean => {
      const herLead = (signOf(row) * (row.diffLow + row.diffHigh)) / 2;
      return Math.abs(herLead - bin.middle) < binWidth / 2;
    };
    return { ...bin, ...estimate(used.filter(inBin)) };
  });
  const thin = curve.filter(isThin).map(({ middle }) => `the bin at ${middle}`);
  warnOfTooFew(thin, "Use wider bins, or more games.");
  const coverage = {
    mixed: total(mixed.map(gamesIn)),
    used: total(curve.map(({ games }) => games)),
  };
  return accounted(curve, { eras, coverages: [coverage] });
}
