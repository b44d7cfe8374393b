// Tom Stafford's analysis, in the order of its steps.
export { type CountRow, firstRows, type Sample } from "./games";
export { bins } from "./bins";
export { contents, count, gamesByPair } from "./counts";
export { scoreCurves } from "./curves";
export { contrasts } from "./contrasts";

// What we add to it.
export * from "./reanalysis";
