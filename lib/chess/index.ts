export { contents, count } from "./counts";
export { contrasts, gamesByPair, scoreCurves } from "./curves";
export { type CountRow, firstRows, type Sample } from "./games";
export { multiverse } from "./multiverse";
export { gamesNeeded, power } from "./power";
export { simulateGames } from "./simulator";
export { womansCurve, womansView } from "./womans-view";
