export type { Figure } from "../figures/figure";
export { chart, panels, plot, room } from "./chart";
export { compare, summarise, sweep } from "./compare";
export { danfo, type DataFrame, frame, rowsOf, where } from "./frame";
export { loadGames, originOf, published, shipped } from "./load";
export { methods } from "./methods";
export { save } from "./save";
export { inWords, say } from "./say";
export { show } from "./show";
