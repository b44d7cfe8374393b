// Bins of White's rating minus Black's. Each is closed on the right, as pandas cuts them.
import { checkWhole } from "../basics/errors";
import { range } from "../basics/lists";
import { HIGHEST_RATING } from "./games";

export interface Bin {
  diffLow: number;
  diffHigh: number;
  middle: number;
}

/** Bins run out to the first multiple of their width at or beyond 625, the paper's limit. */
export const reach = (binWidth: number): number => Math.ceil(625 / binWidth) * binWidth;

/** The bins of a figure, from left to right. */
export function bins(binWidth: number): Bin[] {
  checkWhole("binWidth", binWidth, 1, HIGHEST_RATING);
  return range((2 * reach(binWidth)) / binWidth).map((index) => {
    const diffLow = index * binWidth - reach(binWidth);
    return { diffLow, diffHigh: diffLow + binWidth, middle: diffLow + binWidth / 2 };
  });
}

/** The upper edge of the bin that holds a difference. Adding 0 turns -0 into 0. */
export const upperEdge = (diff: number, binWidth: number): number =>
  Math.ceil(diff / binWidth) * binWidth + 0;
