// Standard errors clustered by player, since games that share a player are not independent.
import { orderBy } from "../../basics/lists";
import type { Games } from "../games";

const orders = new WeakMap<Games, { order: Uint32Array; players: number }>();

/** Gives an order of the games in which those between the same two players come together. */
function byOpponents(games: Games): { order: Uint32Array; players: number } {
  if (!orders.has(games)) {
    const { white, black } = games.ids!;
    const lower = white.map((player, game) => Math.min(player, black[game]));
    const higher = white.map((player, game) => Math.max(player, black[game]));
    const players = higher.reduce((most, player) => Math.max(most, player), 0) + 1;
    orders.set(games, { order: orderBy(lower, players, orderBy(higher, players)), players });
  }
  return orders.get(games)!;
}

/** Gives a number above that of every player, or 0 if the games have no ids. */
export const playersIn = (games: Games): number => (games.ids ? byOpponents(games).players : 0);

/**
 * Adds `weight` times the outer product of a vector with itself to a matrix's lower triangle. The
 * vector is the `width` values that start at `from`.
 */
export function addProducts(
  matrix: Float64Array,
  width: number,
  values: Float64Array,
  from: number,
  weight: number,
): void {
  for (let row = 0; row < width; row++) {
    const scaled = weight * values[from + row];
    if (scaled === 0) continue;
    for (let column = 0, at = row * width; column <= row; column++)
      matrix[at++] += scaled * values[from + column];
  }
}

/**
 * Gives the lower triangle of the covariance matrix of `width` estimates, clustered by player.
 * `influenceOf` writes a game's terms in the estimates' errors into `terms`, and says whether the
 * game is used. In plain steps:
 *
 * 1. Sum the terms over each player's games, and add up the outer products of these sums.
 * 2. Games between the same two opponents have now been counted twice, once for each player. So sum
 *    the terms over each two opponents' games, and subtract the outer products of those sums.
 *
 * For speed, one pass does both, over games sorted by opponents. A player with no id counts as
 * someone seen only once.
 */
export function clusteredCovariance(
  games: Games,
  width: number,
  influenceOf: (game: number, terms: Float64Array) => boolean,
): Float64Array {
  const { white, black } = games.ids!;
  const { order, players } = byOpponents(games);
  const terms = new Float64Array(width);
  const ofOpponents = new Float64Array(width);
  const ofPlayers = new Float64Array(players * width);
  const covariance = new Float64Array(width * width);
  let lower = 0;
  let higher = 0;
  const endOpponents = (): void => {
    addProducts(covariance, width, ofOpponents, 0, -1);
    for (let at = 0; at < width; at++) {
      ofPlayers[lower * width + at] += ofOpponents[at];
      ofPlayers[higher * width + at] += ofOpponents[at];
    }
    // Players with no id, numbered 0, have no other games, so their products are added at once.
    if (!lower) addProducts(covariance, width, ofOpponents, 0, higher ? 1 : 2);
    for (let at = 0; at < width; at++) ofOpponents[at] = 0;
  };
  for (let step = 0; step < order.length; step++) {
    const game = order[step];
    if (!influenceOf(game, terms)) continue;
    const first = Math.min(white[game], black[game]);
    const second = Math.max(white[game], black[game]);
    if (!first || first !== lower || second !== higher) endOpponents();
    lower = first;
    higher = second;
    for (let at = 0; at < width; at++) ofOpponents[at] += terms[at];
  }
  endOpponents();
  for (let player = 1; player < players; player++)
    addProducts(covariance, width, ofPlayers, player * width, 1);
  return covariance;
}

/** Gives the clustered standard error of one estimate, from each game's influence on it. */
export function clusteredError(games: Games, influence: (game: number) => number): number {
  const influenceOf = (game: number, terms: Float64Array): boolean => {
    terms[0] = influence(game);
    return terms[0] !== 0;
  };
  return Math.sqrt(clusteredCovariance(games, 1, influenceOf)[0]);
}
