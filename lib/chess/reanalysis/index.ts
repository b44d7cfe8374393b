export type { Game } from "./game";
export { multiverse } from "./multiverse";
export { gamesNeeded, power } from "./power";
export { regress } from "./regression";
export { gameRows, recast, select } from "./select";
export { simulateGames } from "./simulator";
export { subgroups } from "./subgroups";
export { ageSplines } from "./terms";
export { womansCurve, womansView } from "./womans-view";
