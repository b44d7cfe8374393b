// How many independent players or games an estimate really rests on.
import { warn } from "../../basics/options";
import type { Games } from "../games";

/** With a smaller effective number than this, a standard error cannot be trusted. */
const FEWEST_EFFECTIVE = 30;

/** An estimate with too little support has these in place of its errors and its interval. */
export const NO_ERRORS = {
  se: NaN,
  seClustered: NaN,
  errors: "none",
  low: NaN,
  high: NaN,
} as const;

/**
 * Adds up each game's part in the variance of an estimate. The parts are those that the model
 * expects, and not the squared residuals, which a few games can leave near 0. In plain steps:
 *
 * 1. Draw two games, each with a chance in proportion to its part.
 * 2. Find the chance that they are the same game, or have a player in common.
 * 3. One over that chance is the effective number: 1 if all rests on one player, and n for n even
 *    games between different players.
 */
export class Support {
  /** The sum of the parts. */
  whole = 0;
  /** The chance in step 2, times the square of `whole`. */
  private overlap = 0;
  private readonly ofPlayers: Float64Array;

  /** Players are numbered below `players`. */
  constructor(players: number) {
    this.ofPlayers = new Float64Array(players);
  }

  /**
   * Adds `count` games with this part each. `doubt` is m(1 - m) for an expected result m. It is 1/4
   * for an even game, and a game whose result is nearly certain counts for less.
   */
  addGames(part: number, doubt: number, count = 1): void {
    if (!(part > 0)) return;
    this.whole += count * part;
    this.overlap += (count * part * part) / Math.min(1, 4 * doubt);
  }

  /** Links a game to the earlier games of both its players. A player with no id has no others. */
  addPlayers({ white, black }: NonNullable<Games["ids"]>, game: number, part: number): void {
    const { ofPlayers } = this;
    this.overlap += 2 * part * (ofPlayers[white[game]] + ofPlayers[black[game]]);
    ofPlayers[white[game]] += part;
    ofPlayers[black[game]] += part;
    ofPlayers[0] = 0;
  }

  get effective(): number {
    return this.whole ** 2 / this.overlap || 0;
  }

  /** Says whether the effective number is large enough, rounding aside. */
  get isEnough(): boolean {
    return this.effective > FEWEST_EFFECTIVE - 1e-6;
  }
}

/** Says whether an estimate has games, but too few players or games for an interval. */
export const isThin = ({ games, errors }: { games: number; errors: string }): boolean =>
  games > 0 && errors === "none";

/** Warns that the estimates with these names have no interval, if there are any. */
export function warnOfTooFew(names: string[], advice: string, lost = "interval"): void {
  if (names.length === 0) return;
  const more = names.length > 8 ? ` and ${names.length - 8} more` : "";
  warn(
    `There is no ${lost} for ${names.slice(0, 8).join(", ")}${more}: that takes, in effect, ` +
      `${FEWEST_EFFECTIVE} independent players or games, and there are too few. ${advice}`,
  );
}
