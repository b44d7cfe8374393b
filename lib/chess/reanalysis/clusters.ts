// Errors when games that share a player are not independent.
import { orderBy } from "../../basics/lists";
import type { Games } from "../games";

/** With fewer women (or among men alone, players) a clustered error is unreliable, and too small. */
const FEWEST = 30;

const orders = new WeakMap<Games, { order: Uint32Array; players: number }>();

/** The games, with those between the same two players together. */
function byPair(games: Games): { order: Uint32Array; players: number } {
  if (!orders.has(games)) {
    const { white, black } = games.ids!;
    const lower = white.map((player, game) => Math.min(player, black[game]));
    const higher = white.map((player, game) => Math.max(player, black[game]));
    const players = higher.reduce((most, player) => Math.max(most, player), 0) + 1;
    orders.set(games, { order: orderBy(lower, players, orderBy(higher, players)), players });
  }
  return orders.get(games)!;
}

/** Adds `weight` times the products of a row of values with itself to a matrix's lower half. */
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
 * The lower half of the covariance of `width` sums over games. `termsOf` fills in a game's terms,
 * and says whether it has any. A player with no id counts as someone seen only once.
 */
export function clusteredCovariance(
  games: Games,
  width: number,
  termsOf: (game: number, terms: Float64Array) => boolean,
): Float64Array {
  const { white, black } = games.ids!;
  const { order, players } = byPair(games);
  const terms = new Float64Array(width);
  const ofPair = new Float64Array(width);
  const ofPlayers = new Float64Array(players * width);
  const covariance = new Float64Array(width * width);
  const women = new Set<number>();
  const everyone = new Set<number>();
  let lower = 0;
  let higher = 0;
  const endPair = (): void => {
    addProducts(covariance, width, ofPair, 0, -1);
    for (let at = 0; at < width; at++) {
      ofPlayers[lower * width + at] += ofPair[at];
      ofPlayers[higher * width + at] += ofPair[at];
    }
    if (!lower) addProducts(covariance, width, ofPair, 0, higher ? 1 : 2);
    for (let at = 0; at < width; at++) ofPair[at] = 0;
  };
  for (let step = 0; step < order.length; step++) {
    const game = order[step];
    if (!termsOf(game, terms)) continue;
    const first = Math.min(white[game], black[game]);
    const second = Math.max(white[game], black[game]);
    if (!first || first !== lower || second !== higher) endPair();
    lower = first;
    higher = second;
    for (let at = 0; at < width; at++) ofPair[at] += terms[at];
    if (everyone.size < FEWEST) everyone.add(white[game] || -game).add(black[game] || -game);
    const pair = (games.outcome[game] / 3) | 0;
    if (women.size < FEWEST && (pair === 1 || pair === 2))
      women.add((pair === 1 ? white : black)[game] || -game);
  }
  endPair();
  for (let player = 1; player < players; player++)
    addProducts(covariance, width, ofPlayers, player * width, 1);
  return (women.size || everyone.size) < FEWEST ? covariance.fill(NaN) : covariance;
}

/** The standard error of an estimate, given each game's term in its error. */
export function clusteredError(games: Games, influence: (game: number) => number): number {
  const termsOf = (game: number, terms: Float64Array): boolean =>
    (terms[0] = influence(game)) !== 0;
  return Math.sqrt(clusteredCovariance(games, 1, termsOf)[0]);
}
