export type { Figure } from "../figures/figure";
export { chart, plot, room } from "./chart";
export { compare, summarise, sweep } from "./compare";
export { danfo, type DataFrame, frame, rowsOf, where } from "./frame";
export { loadGames, originOf, published } from "./load";
export { save } from "./save";
export { inWords, say } from "./say";
export { show } from "./show";
