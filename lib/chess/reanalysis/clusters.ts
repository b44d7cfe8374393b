// Standard errors clustered by player, since games that share a player are not independent.
import { orderBy } from "../../basics/lists";
import { checkpoint } from "../../basics/progress";
import type { Games } from "../games";

interface Opponents {
  /** In this order, the games between the same two players come together. */
  order: Uint32Array;
  /** For each game, this has the first game between the same two players. */
  first: Uint32Array;
  /** Every player's number is below this. */
  players: number;
}

const known = new WeakMap<Games, Opponents>();

function findOpponents({ white, black }: NonNullable<Games["ids"]>): Opponents {
  const lower = new Uint32Array(white.length);
  const higher = new Uint32Array(white.length);
  let players = 1;
  for (let game = 0; game < white.length; game++) {
    lower[game] = Math.min(white[game], black[game]);
    higher[game] = Math.max(white[game], black[game]);
    players = Math.max(players, higher[game] + 1);
  }
  const order = orderBy(lower, players, orderBy(higher, players));
  const first = new Uint32Array(order.length);
  let start = order[0];
  for (let step = 0; step < order.length; step++) {
    const game = order[step];
    if (lower[game] !== lower[start] || higher[game] !== higher[start]) start = game;
    first[game] = start;
  }
  return { order, first, players };
}

function byOpponents(games: Games): Opponents {
  if (!known.has(games)) known.set(games, findOpponents(games.ids!));
  return known.get(games)!;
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
    checkpoint(step);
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

function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum;
}

/**
 * Gives the clustered standard error of one estimate, by the same two steps. Each game's influence
 * on the estimate is the entry of `influence` at the game's slot.
 */
export function clusteredError(games: Games, slots: Uint32Array, influence: Float64Array): number {
  const { white, black } = games.ids!;
  const { first, players } = byOpponents(games);
  const ofPlayers = new Float64Array(players);
  const ofOpponents = new Float64Array(games.size);
  let ofUnknown = 0;
  for (let game = 0; game < slots.length; game++) {
    const term = influence[slots[game]];
    if (term === 0) continue;
    ofPlayers[white[game]] += term;
    ofPlayers[black[game]] += term;
    // With one id, a game is counted once already. With none, it is counted here.
    if (white[game] && black[game]) ofOpponents[first[game]] += term;
    else if (!white[game] && !black[game]) ofUnknown += term * term;
  }
  return Math.sqrt(sumOfSquares(ofPlayers.subarray(1)) - sumOfSquares(ofOpponents) + ofUnknown);
}
