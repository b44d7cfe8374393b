import { errorFunction } from "simple-statistics";
import { checkBetween } from "../../basics/errors";
import { solve, Z95 } from "../../basics/statistics";
import { checkOptions } from "../../basics/options";

export interface Study {
  /** The true effect, in points a game. */
  effect: number;
  /** The standard error that one mixed game would give: se x the square root of the games. */
  spread: number;
}

const STUDY = { effect: "a number", spread: "a number" } as const;

const normal = (z: number): number => (1 + errorFunction(z / Math.SQRT2)) / 2;
const powerAt = (errors: number): number => normal(errors - Z95) + normal(-errors - Z95);

/** The chance that a 95% interval from this many mixed games excludes zero. */
export function power(study: Study & { games: number }): number {
  checkOptions("chess.power", study, { ...STUDY, games: "a number" });
  const { effect, spread, games } = study;
  checkBetween("effect", effect, -1, 1);
  return powerAt((effect * Math.sqrt(games)) / spread);
}

/** The mixed games needed to detect an effect with the given chance, 80% by default. */
export function gamesNeeded(study: Study & { power?: number }): number {
  checkOptions("chess.gamesNeeded", study, { ...STUDY, power: "a number" });
  const { effect, spread, power = 0.8 } = study;
  checkBetween("effect", effect, -1, 1);
  checkBetween("power", power, 0.1, 0.999);
  const errors = solve((shift) => powerAt(shift) - power, 0, 10);
  return Math.ceil(((errors * spread) / effect) ** 2);
}
