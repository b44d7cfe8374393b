// The Petrie multiplier: a minority hears more sexist remarks, even if all are equally sexist.
//
// To follow the simulation, read these in order:
//   1. model.ts     says who the people are, and how likely each is to make a remark.
//   2. rules.ts     says who may speak in a room.
//   3. meetings.ts  holds the meetings, and counts the remarks that each person hears.
//   4. simulate.ts  turns one run, or many, into rows.
//
// The rest can be read as you need it:
//   Exact answers     exact.ts, then exposure.ts
//   Change over time  dynamics.ts, then remedies.ts and attrition.ts
//   Real rooms        roster.ts, then seating.ts and mixed-at-random.ts
//   Ian Gent's model  quota.ts
//   Refusals          checks.ts and limits.ts
export { type Changes, evolve, histories } from "./dynamics";
export { expected, expectedByPerson, impliedChances } from "./exact";
export { evenGroup, meanChance, type MeetingModel, type Model } from "./model";
export { mixedAtRandom } from "./mixed-at-random";
export { type AttendanceModel, type Member, type TeamsModel } from "./roster";
export { ownRule, type Rule, rules } from "./rules";
export { minutes, ratioOfMeans, runs, simulate } from "./simulate";
