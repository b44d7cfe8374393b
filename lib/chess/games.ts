// The two forms of our data: single games, and counts of games.

/** A pair names White's sex and then Black's. It is "?" where either is unknown. */
export const PAIRS = ["MM", "FM", "MF", "FF", "?"] as const;
export type Pair = (typeof PAIRS)[number];

/** Gives a pair's index in PAIRS, from 1 for a woman and 0 for a man on each side. */
export const pairOfSexes = (whiteWoman: number, blackWoman: number): number =>
  whiteWoman + 2 * blackWoman;
/** These give those two numbers back, for any pair but "?". */
export const whiteWomanIn = (pair: number): number => pair & 1;
export const blackWomanIn = (pair: number): number => pair >> 1;

/**
 * A game's outcome is one byte, which only these functions pack and read. It holds the pair's index
 * in PAIRS, and White's half points: 0, 1 or 2 for a loss, draw or win.
 * @example packOutcome(1, 2) // 5, an FM game that White won
 */
export const packOutcome = (pair: number, halfPoints: number): number => 3 * pair + halfPoints;
export const pairIn = (outcome: number): number => (outcome / 3) | 0;
export const halfPointsIn = (outcome: number): number => outcome % 3;
/** Every outcome is below this. */
export const OUTCOMES = packOutcome(PAIRS.length, 0);

export const LOWEST_RATING = 100;
export const HIGHEST_RATING = 4000;
/** These edges make the usual five bands of age, and the next make ten finer ones. */
export const AGE_EDGES = [0, 15, 20, 30, 50, 120];
export const FINE_AGE_EDGES = [0, 12, 15, 18, 21, 25, 30, 40, 50, 60, 120];

/**
 * Games are held in columns, so that millions fit in memory: game 7 is entry 7 of each column.
 * Results are cached for each set of games, so never change a column in place.
 */
export interface Games {
  size: number;
  whiteRating: Uint16Array;
  blackRating: Uint16Array;
  /** Each byte holds the pair and the result, as `packOutcome` gives them. */
  outcome: Uint8Array;
  /** Ages are in years, and 0 where unknown. */
  ages?: { white: Uint8Array; black: Uint8Array };
  /** Players are numbered from 1, and an unknown player is 0. */
  ids?: { white: Uint32Array; black: Uint32Array };
  /** This gives the id that the file has for each player's number. */
  players?: string[];
  /** The year of a game is 0 where unknown. */
  years?: Uint16Array;
  /** FIDE changed its ratings during 2024, so that year's games have a month. It is otherwise 0. */
  monthsIn2024?: Uint8Array;
  /**
   * `of` gives each game's event as a number from 1. That number looks up the event's name and
   * women's share of its players. `shares` is empty if no event has one.
   */
  events?: { of: Uint32Array; names: string[]; shares: Float64Array };
  /** These are the further columns that `loadGames` was asked to keep, by name. */
  kept?: Record<string, KeptColumn>;
  /** Selected games have these places in the whole sample, where the players' records are found. */
  whole?: { games: Games; places: Uint32Array };
}

/** `of` gives each game's place in `values`. Missing text is empty, and any other gap is NaN. */
export interface KeptColumn {
  of: Uint32Array;
  values: (number | boolean)[] | string[];
}

/**
 * A row counts White's wins, draws and losses for one pair in one combination of bands. A band is
 * (low, high]: it holds its upper edge but not its lower. An unknown band has NaN for both.
 * @example const games = ({ wins, draws, losses }: chess.CountRow) => wins + draws + losses;
 */
export interface CountRow {
  /** White's sex, then Black's: "MM", "FM", "MF", "FF", or "?" if either is unknown. */
  pair: Pair;
  /** White's rating minus Black's. */
  diffLow: number;
  diffHigh: number;
  /** The mean of the two ratings. */
  levelLow?: number;
  levelHigh?: number;
  /** White's age, and Black's. */
  wAgeLow?: number;
  wAgeHigh?: number;
  bAgeLow?: number;
  bAgeHigh?: number;
  /** The game's year. */
  yearLow?: number;
  yearHigh?: number;
  /** Women's share of the event's players. A band from 0 also holds 0. */
  shareLow?: number;
  shareHigh?: number;
  /** White's results. */
  wins: number;
  draws: number;
  losses: number;
}

/**
 * Every analysis takes a sample, which is either games or counts of games. Read its games with
 * `chess.gameRows`.
 * @example const mixedGames = (games: chess.Sample) => chess.select(games, (game) => game.mixed);
 */
export type Sample = Games | CountRow[];

/** Says whether a pair is a woman against a man, in either colour. */
export const isMixed = (pair: Pair): boolean => pair === "FM" || pair === "MF";

/** Gives the places of the mixed games, in order. */
export function mixedPlaces({ size, outcome }: Games): Uint32Array {
  const places = new Uint32Array(size);
  let found = 0;
  for (let game = 0; game < size; game++)
    if (isMixed(PAIRS[pairIn(outcome[game])])) places[found++] = game;
  return places.subarray(0, found);
}

/** Gives the number of games that a row counts. */
export const gamesIn = (row: CountRow): number => row.wins + row.draws + row.losses;

/** Is false if the row is split by age and either player's age is unknown, and true otherwise. */
export const hasAges = (row: CountRow): boolean =>
  !Number.isNaN(row.wAgeHigh) && !Number.isNaN(row.bAgeHigh);

/**
 * Gives the first `count` rows of a sample, 10 by default, to look at. Games get the column names
 * of Stafford's file.
 * @example chess.firstRows(sample, 5);
 */
export function firstRows(sample: Sample, count = 10): object[] {
  if (Array.isArray(sample)) return sample.slice(0, count);
  return Array.from(sample.outcome.subarray(0, count), (outcome, game) => ({
    WhiteScore: halfPointsIn(outcome) / 2,
    pair: PAIRS[pairIn(outcome)],
    wElo: sample.whiteRating[game],
    bElo: sample.blackRating[game],
  }));
}
