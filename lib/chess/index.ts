// Tom Stafford's analysis of chess games. Read its steps in this order:
//
//   games.ts      says what a game is, and what a row of counts is.
//   bins.ts       puts a game in a bin by White's rating minus Black's.
//   counts.ts     counts the wins, draws and losses in each bin.
//   curves.ts     turns the counts into White's mean score in each bin.
//   contrasts.ts  subtracts one curve from another.
//
// The other files serve counts.ts. It counts games with tally.ts and merges finer counts with
// widen.ts, in the bands of levels.ts and bands.ts. sample.ts and count-checks.ts check its input.
export { type CountRow, firstRows, type Sample } from "./games";
export { bins } from "./bins";
export { count, gamesByPair } from "./counts";
export { scoreCurves } from "./curves";
export { contrasts } from "./contrasts";
export { contents } from "./sample";

// What we add to the paper starts at reanalysis/index.ts.
export * from "./reanalysis";

// The gap at the top of a rating list needs no games, and stands alone.
export { headCount, simulateRatings } from "./head-count";
