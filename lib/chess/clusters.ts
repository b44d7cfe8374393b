import type { Games } from "./games";

/** With fewer women than this, a clustered error is too unreliable (and too small) to show. */
const FEWEST_WOMEN = 30;

const pairNumbers = new WeakMap<Games, Int32Array>();

/** Numbers each pair of players by the first game between them. */
function pairsOf(games: Games): Int32Array {
  if (!pairNumbers.has(games)) {
    const { white, black } = games.ids!;
    const opponents: Map<number, number>[] = [];
    const numbers = Int32Array.from(white, (_, game) => {
      const [first, second] = [
        Math.min(white[game], black[game]),
        Math.max(white[game], black[game]),
      ];
      if (first === 0) return game;
      const met = (opponents[first] ??= new Map());
      if (!met.has(second)) met.set(second, game);
      return met.get(second)!;
    });
    pairNumbers.set(games, numbers);
  }
  return pairNumbers.get(games)!;
}

/**
 * The standard error when games that share a player are not independent. `influence` is each
 * game's term in the estimate's error. A player with no id counts as someone seen only once.
 */
export function clusteredError(games: Games, influence: (game: number) => number): number {
  const { white, black } = games.ids!;
  const pairs = pairsOf(games);
  let highest = 0;
  for (let game = 0; game < games.size; game++)
    highest = Math.max(highest, white[game], black[game]);
  const byPlayer = new Float64Array(highest + 1);
  const byPair = new Float64Array(games.size);
  const women = new Set<number>();
  let variance = 0;
  for (let game = 0; game < games.size; game++) {
    const term = influence(game);
    if (term === 0) continue;
    if (white[game]) byPlayer[white[game]] += term;
    else variance += term ** 2;
    if (black[game]) byPlayer[black[game]] += term;
    else variance += term ** 2;
    byPair[pairs[game]] += term;
    if (games.outcome[game] >= 3 && women.size < FEWEST_WOMEN) {
      women.add((games.outcome[game] < 6 ? white : black)[game] || -game);
    }
  }
  for (let player = 0; player < byPlayer.length; player++) variance += byPlayer[player] ** 2;
  for (let pair = 0; pair < byPair.length; pair++) variance -= byPair[pair] ** 2;
  return women.size < FEWEST_WOMEN ? NaN : Math.sqrt(variance);
}
