// How a game is binned: by White's rating minus Black's. A bin holds its upper edge but not its
// lower, as in pandas. At the paper's width of 125, a game of 2100 against 2180 has a difference of
// -80 and falls in (-125, 0]. So does a game between equals.
import { checkWhole } from "../basics/errors";
import { range } from "../basics/lists";
import { HIGHEST_RATING } from "./games";

/** A bin holds the rating differences above `diffLow`, up to and including `diffHigh`. */
export interface Bin {
  diffLow: number;
  diffHigh: number;
  middle: number;
}

/** The paper leaves out games with a larger difference in rating than this. */
const LARGEST_DIFF = 625;

/**
 * Gives the upper edge of the bin that holds a rating difference.
 * @example upperEdge(-80, 125) // 0
 * @example upperEdge(1, 125) // 125
 */
export const upperEdge = (diff: number, binWidth: number): number =>
  Math.ceil(diff / binWidth) * binWidth + 0; // Adding 0 turns -0 into 0.

/**
 * Gives how far the bins run to each side of zero: the first multiple of their width at or beyond
 * the paper's limit.
 * @example reach(100) // 700
 */
export const reach = (binWidth: number): number => Math.ceil(LARGEST_DIFF / binWidth) * binWidth;

/**
 * Gives the bins of White's rating minus Black's, from left to right, out to the first edge at or
 * beyond 625 points. A bin holds its upper edge but not its lower.
 * @example chess.bins(125)[0]; // { diffLow: -625, diffHigh: -500, middle: -562.5 }
 */
export function bins(binWidth: number): Bin[] {
  checkWhole("binWidth", binWidth, 1, HIGHEST_RATING);
  return range((2 * reach(binWidth)) / binWidth).map((index) => {
    const diffLow = index * binWidth - reach(binWidth);
    return { diffLow, diffHigh: diffLow + binWidth, middle: diffLow + binWidth / 2 };
  });
}
