/** White's sex, then Black's; "?" where either is unknown. */
export const PAIRS = ["MM", "FM", "MF", "FF", "?"] as const;
export type Pair = (typeof PAIRS)[number];

export const LOWEST_RATING = 100;
export const HIGHEST_RATING = 4000;
export const AGE_EDGES = [0, 15, 20, 30, 50, 120];
export const FINE_AGE_EDGES = [0, 12, 15, 18, 21, 25, 30, 40, 50, 60, 120];

/** Games in typed columns: five bytes each, without the optional ones. Never change them in place. */
export interface Games {
  size: number;
  whiteRating: Uint16Array;
  blackRating: Uint16Array;
  /** 3 x the pair's place in PAIRS + White's half points. */
  outcome: Uint8Array;
  /** In years; 0 where unknown. */
  ages?: { white: Uint8Array; black: Uint8Array };
  /** Players numbered from 1; 0 where unknown. */
  ids?: { white: Uint32Array; black: Uint32Array };
  /** By number, each player's id as the file has it. */
  players?: string[];
  /** 0 where unknown. */
  years?: Uint16Array;
  /** Each game's event, numbered from 1; and by number its name, and its share of women if any has one. */
  events?: { of: Uint32Array; names: string[]; shares: Float64Array };
}

/** White's results in one band. Every band is (low, high]; an unknown one has NaN for both. */
export interface CountRow {
  pair: Pair;
  /** White's rating minus Black's. */
  diffLow: number;
  diffHigh: number;
  /** The mean of the two ratings. */
  levelLow?: number;
  levelHigh?: number;
  wAgeLow?: number;
  wAgeHigh?: number;
  bAgeLow?: number;
  bAgeHigh?: number;
  yearLow?: number;
  yearHigh?: number;
  /** Women's share of the event's players. A band from 0 also holds 0. */
  shareLow?: number;
  shareHigh?: number;
  wins: number;
  draws: number;
  losses: number;
}

/** What every analysis takes: games, or counts of games. */
export type Sample = Games | CountRow[];

export const gamesIn = (row: CountRow): number => row.wins + row.draws + row.losses;

/** False where a table has ages, and one of these is unknown. */
export const hasAges = (row: CountRow): boolean =>
  !Number.isNaN(row.wAgeHigh) && !Number.isNaN(row.bAgeHigh);

/** The first rows of a sample, to look at. */
export function firstRows(sample: Sample, count = 10): object[] {
  if (Array.isArray(sample)) return sample.slice(0, count);
  return Array.from(sample.outcome.subarray(0, count), (outcome, game) => ({
    WhiteScore: (outcome % 3) / 2,
    pair: PAIRS[Math.floor(outcome / 3)],
    wElo: sample.whiteRating[game],
    bElo: sample.blackRating[game],
  }));
}
