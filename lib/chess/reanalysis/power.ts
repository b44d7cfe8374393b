// Statistical power: how many mixed games it takes to detect an effect.
import { checkBetween } from "../../basics/errors";
import { normalCdf, solve, Z95 } from "../../basics/statistics";
import { checkOptions } from "../../basics/options";

/** A study is described by the effect that it looks for, and by the noise in one game. */
export interface Study {
  /** The true effect, in points a game. */
  effect: number;
  /**
   * The standard error that one mixed game would give: a result's `se` times the square root of its
   * `games`.
   */
  spread: number;
}

const STUDY = { effect: "a number", spread: "a number" } as const;

/** Gives the power when the true effect lies z standard errors from zero. */
const powerAt = (z: number): number => normalCdf(z - Z95) + normalCdf(-z - Z95);

/**
 * Gives the chance that a 95% interval from this many mixed games excludes zero.
 * @example chess.power({ effect: 0.02, spread: 0.4, games: 3140 }); // about 0.8
 */
export function power(
  study: Study & {
    /** The number of mixed games. */
    games: number;
  },
): number {
  checkOptions("chess.power", study, { ...STUDY, games: "a number" });
  const { effect, spread, games } = study;
  checkBetween("effect", effect, -1, 1);
  return powerAt((effect * Math.sqrt(games)) / spread);
}

/**
 * Gives the number of mixed games needed to detect an effect.
 * @example chess.gamesNeeded({ effect: 0.02, spread: 0.4 }); // 3140
 */
export function gamesNeeded(
  study: Study & {
    /**
     * The chance that a 95% interval excludes zero.
     * @defaultValue 0.8
     */
    power?: number;
  },
): number {
  checkOptions("chess.gamesNeeded", study, { ...STUDY, power: "a number" });
  const { effect, spread, power = 0.8 } = study;
  checkBetween("effect", effect, -1, 1);
  checkBetween("power", power, 0.1, 0.999);
  const z = solve((shift) => powerAt(shift) - power, 0, 10);
  return Math.ceil(((z * spread) / effect) ** 2);
}
