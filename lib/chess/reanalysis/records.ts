// Each player's record in a sample: how much they play elsewhere, and how their rating moves.
import { orderBy } from "../../basics/lists";
import type { Games } from "../games";
import { playersIn } from "./clusters";

/** A record has a number for White and for Black in each game, which is NaN where unknown. */
interface Sides {
  white: Float64Array;
  black: Float64Array;
}

const COLOURS = ["white", "black"] as const;

const unknown = ({ size }: Games): Sides => ({
  white: new Float64Array(size).fill(NaN),
  black: new Float64Array(size).fill(NaN),
});

/** Gives the games that share each key, in rising order of the keys. */
function* gamesByKey(keys: Uint32Array): Iterable<[key: number, games: Uint32Array]> {
  const order = orderBy(keys, keys.reduce((most, key) => Math.max(most, key), 0) + 1);
  let start = 0;
  for (let end = 1; end <= order.length; end++) {
    if (end < order.length && keys[order[end]] === keys[order[start]]) continue;
    yield [keys[order[start]], order.subarray(start, end)];
    start = end;
  }
}

/** Counts each player's games at other events. Games with no event count as one event. */
function countElsewhere(games: Games): Sides {
  const { white, black } = games.ids!;
  const played = new Float64Array(playersIn(games));
  // An unknown player has no record.
  played[0] = NaN;
  const addGame = (game: number, count: number): void => {
    played[white[game]] += count;
    played[black[game]] += count;
  };
  for (let game = 0; game < games.size; game++) addGame(game, 1);
  const elsewhere = unknown(games);
  for (const [, atEvent] of gamesByKey(games.events!.of)) {
    // Take this event's games off the totals, read what is left, and put them back.
    for (const game of atEvent) addGame(game, -1);
    for (const game of atEvent) {
      elsewhere.white[game] = played[white[game]];
      elsewhere.black[game] = played[black[game]];
    }
    for (const game of atEvent) addGame(game, 1);
  }
  return elsewhere;
}

/** Gives each player's mean rating in some of the games, or NaN for one who is in none of them. */
function meanRatings(games: Games, some: Uint32Array): Float64Array {
  const sums = new Float64Array(playersIn(games));
  const counts = new Uint32Array(sums.length);
  for (const colour of COLOURS) {
    const players = games.ids![colour];
    const ratings = games[`${colour}Rating`];
    for (const game of some) {
      sums[players[game]] += ratings[game];
      counts[players[game]]++;
    }
  }
  return sums.map((sum, player) => (player ? sum / counts[player] : NaN));
}

/**
 * Gives the change between a player's rating in each game and their mean rating in the year that
 * lies `step` years on, which is -1 or 1. A rating that rises with time gives a change above 0.
 */
function changes(games: Games, step: number): Sides {
  const byYear = new Map(gamesByKey(new Uint32Array(games.years!)));
  byYear.delete(0);
  const change = unknown(games);
  for (const [year, inYear] of byYear) {
    if (!byYear.has(year + step)) continue;
    const means = meanRatings(games, byYear.get(year + step)!);
    for (const colour of COLOURS) {
      const players = games.ids![colour];
      const ratings = games[`${colour}Rating`];
      const ofColour = change[colour];
      for (const game of inYear) ofColour[game] = step * (means[players[game]] - ratings[game]) + 0;
    }
  }
  return change;
}

/**
 * Gives a function that works a record out when it is first asked for. Selected games keep the
 * records that they had in the whole sample.
 */
function recordFrom(work: (games: Games) => Sides): (games: Games) => Sides {
  const known = new WeakMap<Games, Sides>();
  function recordOf(games: Games): Sides {
    const record = known.get(games);
    if (record) return record;
    known.set(games, games.whole ? picked(games.whole) : work(games));
    return known.get(games)!;
  }
  function picked({ games, places }: NonNullable<Games["whole"]>): Sides {
    const { white, black } = recordOf(games);
    const pick = (all: Float64Array): Float64Array => new Float64Array(places).map((at) => all[at]);
    return { white: pick(white), black: pick(black) };
  }
  return recordOf;
}

/** Gives each player's games at other events. The games need ids and events. */
export const gamesElsewhere = recordFrom(countElsewhere);
/** Gives each player's rating now, minus their mean rating last year. It needs ids and years. */
export const lastChange = recordFrom((games) => changes(games, -1));
/** Gives each player's mean rating next year, minus their rating now. It needs ids and years. */
export const nextChange = recordFrom((games) => changes(games, 1));
