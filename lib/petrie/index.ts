export { type Changes, evolve, histories } from "./dynamics";
export { expected, impliedChances } from "./exact";
export { evenGroup, meanChance, type MeetingModel, type Model } from "./model";
export { type Rule, rules } from "./rules";
export { minutes, ratioOfMeans, runs, simulate } from "./simulate";
