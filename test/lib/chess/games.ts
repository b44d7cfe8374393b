import fc from "fast-check";
import { packOutcome, PAIRS } from "../../../lib/chess/games";

/** Makes games from rows of [pair, White's rating, Black's, White's score, White's id, Black's id]. */
export const gamesOf = (rows) => ({
  size: rows.length,
  whiteRating: Uint16Array.from(rows, (row) => row[1]),
  blackRating: Uint16Array.from(rows, (row) => row[2]),
  outcome: Uint8Array.from(rows, (row) => packOutcome(PAIRS.indexOf(row[0]), 2 * row[3])),
  ids: rows[0]?.[4]
    ? {
        white: Uint32Array.from(rows, (row) => row[4]),
        black: Uint32Array.from(rows, (row) => row[5]),
      }
    : undefined,
});

/** Generates random rows for `gamesOf`, with ratings at most `spread` apart. */
export const someGames = (spread = 800, minLength = 1) => {
  const rating = fc.integer({ min: 1500, max: 1500 + spread });
  return fc.array(fc.tuple(fc.constantFrom(...PAIRS), rating, rating, fc.constantFrom(0, 0.5, 1)), {
    minLength,
    maxLength: 200,
    size: "max",
  });
};
