// The matched estimate over all mixed games, and by rating difference.
import { refuse } from "../../basics/errors";
import { checkOptions } from "../../basics/options";
import { type Bin, bins } from "../bins";
import { checkBanding, widener } from "../counts";
import { fitCurve, inEloPoints } from "./elo";
import type { CountRow, Sample } from "../games";
import {
  type Effect,
  match,
  type MatchedEffect,
  type Matching,
  MATCHING,
  signOf,
} from "./matching";

export interface OverallEffect extends MatchedEffect {
  elo: number;
  eloLow: number;
  eloHigh: number;
}

/** For any of the matched sample's mixed games. */
export function viewsOf(matched: ReturnType<typeof match>): (mixed: CountRow[]) => OverallEffect {
  const { bandWidth, rows, baselineOf, inRange, overall } = matched;
  const byDiff = widener(rows, { binWidth: bandWidth, levels: 1, ages: false });
  const curve = fitCurve(byDiff(rows.filter((row) => row.pair === "MM" && inRange(row))));
  return (mixed) => {
    const { outOfRange, ageUnknown, unmatched, ...result } = overall(mixed);
    const women = byDiff(mixed.filter(inRange).filter(baselineOf));
    const [elo, eloLow, eloHigh] = [result.effect, result.low, result.high].map((effect) =>
      inEloPoints(effect, women, curve),
    );
    return { ...result, elo, eloLow, eloHigh, outOfRange, ageUnknown, unmatched };
  };
}

/** Women's results against men, compared with men's results in the same bands. */
export function womansView(sample: Sample, matching: Matching = {}): OverallEffect {
  checkOptions("chess.womansView", matching, MATCHING);
  const matched = match(sample, matching);
  return viewsOf(matched)(matched.mixed);
}

/** The same in bins of her rating minus his. As Black, she is in the mirror image of White's bin. */
export function womansCurve(
  sample: Sample,
  options: Matching & { binWidth: number },
): (Bin & Effect)[] {
  checkOptions("chess.womansCurve", options, { ...MATCHING, binWidth: "a number" });
  const { bandWidth, mixed, baselineOf, estimate } = match(sample, options);
  const { binWidth } = checkBanding(sample, { binWidth: options.binWidth });
  if (binWidth % bandWidth) refuse("binWidth", binWidth, `a multiple of the bands' ${bandWidth}`);
  const used = mixed.filter(baselineOf);
  return bins(binWidth).map((bin) => {
    const inBin = (row: CountRow): boolean =>
      Math.abs((signOf(row) * (row.diffLow + row.diffHigh)) / 2 - bin.middle) < binWidth / 2;
    return { ...bin, ...estimate(used.filter(inBin)) };
  });
}
