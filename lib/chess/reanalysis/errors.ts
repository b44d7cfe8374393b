// The standard errors of the matched estimate, from each game's influence on it.
import { interval } from "../../basics/statistics";
import { type Games, gamesIn } from "../games";
import { clusteredError, playersIn } from "./clusters";
import type { StratumRow } from "./strata";
import { NO_ERRORS, Support } from "./support";

/** These say how uncertain an estimate is. */
export interface Uncertainty {
  /** The plain standard error, and the one clustered by player (NaN without ids). */
  se: number;
  seClustered: number;
  /** Which of the two the 95% interval uses: "none" if too few players or games inform it. */
  errors: "plain" | "clustered by player" | "none";
  low: number;
  high: number;
}

/** Gathers every game's influence on an estimate, which depends on its row and its result alone. */
export class Errors {
  /** These have an entry for each slot, which is 3 times a row's place plus White's half points. */
  private readonly influence: Float64Array;
  private variance = 0;
  /** The men's games must not make up for too few mixed ones, so those are also judged alone. */
  private readonly judged: { support: Support; parts: Float64Array; withMen: boolean }[];

  /** With `players`, which has games with ids and their slots, errors are clustered too. */
  constructor(
    rows: number,
    private readonly players?: { games: Games; slots: Uint32Array },
  ) {
    this.influence = new Float64Array(3 * (rows + 1));
    this.judged = [true, false].map((withMen) => ({
      support: new Support(players ? playersIn(players.games) : 0),
      parts: new Float64Array(this.influence.length),
      withMen,
    }));
  }

  /**
   * Adds a row's games, with the influence of a loss, a draw and a win by White. Each result has
   * this `weight` in the estimate, and `doubt` is as in `Support`.
   */
  add(row: StratumRow, influence: number[], weight: number, doubt: number): void {
    const slot = 3 * row.place;
    const counts = [row.losses, row.draws, row.wins];
    const part = doubt * (weight * weight);
    for (let halves = 0; halves < 3; halves++) {
      this.influence[slot + halves] = influence[halves];
      this.variance += counts[halves] * (influence[halves] * influence[halves]);
    }
    for (const { support, parts, withMen } of this.judged) {
      if (row.pair === "MM" && !withMen) continue;
      support.addGames(part, doubt, gamesIn(row));
      for (let halves = 0; halves < 3; halves++) parts[slot + halves] = part;
    }
  }

  /** Gives the errors and the interval around the estimate, once all its rows have been added. */
  around(estimate: number): Uncertainty {
    const { players } = this;
    for (const { support, parts } of this.judged) {
      if (players) linkPlayers(support, players.games, players.slots, parts);
      if (!support.isEnough) return NO_ERRORS;
    }
    const se = Math.sqrt(this.variance);
    const seClustered = players
      ? clusteredError(players.games, players.slots, this.influence)
      : NaN;
    const errors = seClustered > 0 ? "clustered by player" : "plain";
    return { se, seClustered, errors, ...interval(estimate, seClustered || se) };
  }
}

/** Tells the support which players each game's part belongs to. */
function linkPlayers(
  support: Support,
  games: Games,
  slots: Uint32Array,
  parts: Float64Array,
): void {
  const ids = games.ids!;
  for (let game = 0; game < slots.length; game++) {
    const part = parts[slots[game]];
    if (part) support.addPlayers(ids, game, part);
  }
}
