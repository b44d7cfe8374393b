export { type Changes, evolve, histories } from "./dynamics";
export { expected, expectedByPerson, impliedChances } from "./exact";
export { evenGroup, meanChance, type MeetingModel, type Model } from "./model";
export { type AttendanceModel, type Member, mixedAtRandom, type TeamsModel } from "./roster";
export { type Rule, rules } from "./rules";
export { minutes, ratioOfMeans, runs, simulate } from "./simulate";
