export { bins } from "./bins";
export { contrasts } from "./contrasts";
export { contents, count, gamesByPair } from "./counts";
export { scoreCurves } from "./curves";
export { type CountRow, firstRows, type Sample } from "./games";
export { multiverse } from "./multiverse";
export { gamesNeeded, power } from "./power";
export { simulateGames } from "./simulator";
export { womansCurve, womansView } from "./womans-view";
