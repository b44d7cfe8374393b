// Everything here is promised to keep working, so add little.
export * as chess from "./chess";
export * as petrie from "./petrie";
export { summarise } from "./common";
export type { Figure } from "./figures/figure";
export { chart } from "./notebook/chart";
export { danfo, frame } from "./notebook/frame";
export { loadGames, published } from "./notebook/load";
export { sweep } from "./notebook/progress";
export { save } from "./notebook/save";
export { show } from "./notebook/show";
