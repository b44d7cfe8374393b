// Statistical power: how many mixed games it takes to detect an effect.
import { checkBetween } from "../../basics/errors";
import { normalCdf, solve, Z95 } from "../../basics/statistics";
import { checkOptions } from "../../basics/options";

/** A study is described by the effect that it looks for, and by the noise in one game. */
export interface Study {
  /** The true effect, in points a game. */
  effect: number;
  /** The standard error that one mixed game would give: se x the square root of the games. */
  spread: number;
}

const STUDY = { effect: "a number", spread: "a number" } as const;

/** Gives the power when the true effect lies z standard errors from zero. */
const powerAt = (z: number): number => normalCdf(z - Z95) + normalCdf(-z - Z95);

/**
 * Gives the chance that a 95% interval from this many mixed games excludes zero.
 * @example power({ effect: 0.02, spread: 0.4, games: 3140 }) // 0.80...
 */
export function power(study: Study & { games: number }): number {
  checkOptions("chess.power", study, { ...STUDY, games: "a number" });
  const { effect, spread, games } = study;
  checkBetween("effect", effect, -1, 1);
  return powerAt((effect * Math.sqrt(games)) / spread);
}

/**
 * Gives the number of mixed games needed to detect an effect with a given power, 80% by default.
 * @example gamesNeeded({ effect: 0.02, spread: 0.4 }) // 3140
 */
export function gamesNeeded(study: Study & { power?: number }): number {
  checkOptions("chess.gamesNeeded", study, { ...STUDY, power: "a number" });
  const { effect, spread, power = 0.8 } = study;
  checkBetween("effect", effect, -1, 1);
  checkBetween("power", power, 0.1, 0.999);
  const z = solve((shift) => powerAt(shift) - power, 0, 10);
  return Math.ceil(((z * spread) / effect) ** 2);
}
