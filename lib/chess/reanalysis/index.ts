// What we add to the paper's analysis. Read it in this order:
//
//   womans-view.ts  compares women's scores against men with men's scores in the same position.
//                   matching.ts holds the estimator, and strata.ts and controls.ts count games for it.
//                   errors.ts, clusters.ts and support.ts give its interval, and elo.ts its units.
//                   eras.ts keeps games apart across March 2024, and account.ts notes what was done.
//   multiverse.ts   repeats that under every choice of matching, and subgroups.ts for each group.
//   game.ts         is what your own function of a game sees. select.ts picks games with one, and
//                   whole-bands.ts lets one work on counts. shares.ts finds women's share of events,
//                   and records.ts each player's record.
//   regression.ts   fits a model to the games, through terms.ts, likelihood.ts and logit.ts.
//                   indicators.ts turns its terms that are text into numbers.
//   simulator.ts    makes up games with a known effect, to test all of the above.
//   league.ts       makes up games whose ratings are earned in them, to show what ratings can hide.
//   power.ts        says how many games it takes to detect an effect.
export type { Game } from "./game";
export { simulateLeague } from "./league";
export { multiverse } from "./multiverse";
export { gamesNeeded, power } from "./power";
export { regress } from "./regression";
export { gameRows, recast, select } from "./select";
export { simulateGames } from "./simulator";
export { subgroups } from "./subgroups";
export { ageSplines } from "./terms";
export { womansCurve, womansView } from "./womans-view";
