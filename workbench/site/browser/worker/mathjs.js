// All that danfojs takes from mathjs. Named one by one, they leave the rest out of the bundle.
export { mean, median, mode, std, variance } from "mathjs";
