// The only code that touches every game.
import { range } from "../basics/lists";
import { AGE_EDGES, type CountRow, type Games, HIGHEST_RATING, PAIRS } from "./games";

export interface Banding {
  binWidth: number;
  /** Equal-count bands of level; 1 for none. */
  levels: number;
  ages: boolean;
}

interface Tally {
  rows: CountRow[];
  /** The row that holds a game. */
  rowOf: (game: number) => number;
}

const OUTCOMES = 3 * PAIRS.length;
/** Ages' bands; the last stands for unknown. */
const AGE_BANDS = AGE_EDGES.length;
const bandOfAge = Uint8Array.from(range(256), (age) => {
  const band = AGE_EDGES.findIndex((edge) => age <= edge) - 1;
  return band < 0 ? AGE_BANDS - 1 : band;
});

/** How many games there are at each sum of ratings, and the largest difference. */
function survey({ size, whiteRating, blackRating }: Games): { sums: Uint32Array; widest: number } {
  const sums = new Uint32Array(2 * HIGHEST_RATING + 1);
  let widest = 0;
  for (let game = 0; game < size; game++) {
    sums[whiteRating[game] + blackRating[game]]++;
    const gap = Math.abs(whiteRating[game] - blackRating[game]);
    if (gap > widest) widest = gap;
  }
  return { sums, widest };
}

/** The edges of pandas' qcut: quantiles by linear interpolation, read off a histogram. */
function levelEdges(sums: Uint32Array, size: number, levels: number): number[] {
  const levelAt = (rank: number): number => sums.findIndex((count) => (rank -= count) < 0) / 2;
  return range(levels + 1).map((step) => {
    if (step === 0) return levelAt(0) - 0.5;
    const rank = Math.floor(((size - 1) * step) / levels);
    const part = (((size - 1) * step) % levels) / levels;
    const edge = levelAt(rank) + (part && part * (levelAt(rank + 1) - levelAt(rank)));
    return Number(edge.toFixed(6));
  });
}

export function tally(games: Games, { binWidth, levels, ages }: Banding): Tally {
  const { size, whiteRating, blackRating, outcome } = games;
  const { sums, widest } = survey(games);
  const edges = levelEdges(sums, size, levels);
  const levelOf = Uint8Array.from(sums, (_, sum) => edges.findIndex((edge) => sum / 2 <= edge) - 1);
  const firstBand = Math.ceil(-widest / binWidth);
  const diffOf = Int32Array.from(
    range(2 * widest + 1),
    (index) => Math.ceil((index - widest) / binWidth) - firstBand,
  );
  const age = ages ? games.ages : undefined;
  const agePairs = age ? AGE_BANDS ** 2 : 1;
  const cells = (diffOf[2 * widest] + 1) * levels * agePairs;
  const cellOf = (game: number): number => {
    const white = whiteRating[game];
    const black = blackRating[game];
    const cell = diffOf[white - black + widest] * levels + levelOf[white + black];
    if (!age) return cell;
    return (cell * AGE_BANDS + bandOfAge[age.white[game]]) * AGE_BANDS + bandOfAge[age.black[game]];
  };
  const table = new Uint32Array(cells * OUTCOMES);
  for (let game = 0; game < size; game++) table[cellOf(game) * OUTCOMES + outcome[game]]++;

  const ageBand = (band: number): number[] =>
    band < AGE_BANDS - 1 ? AGE_EDGES.slice(band, band + 2) : [NaN, NaN];
  const rows: CountRow[] = [];
  const rowAt = new Int32Array(cells * PAIRS.length);
  PAIRS.forEach((pair, pairIndex) => {
    for (let cell = 0; cell < cells; cell++) {
      const at = cell * OUTCOMES + 3 * pairIndex;
      if (table[at] + table[at + 1] + table[at + 2] === 0) continue;
      const diffHigh = (Math.floor(cell / agePairs / levels) + firstBand) * binWidth;
      const row = { pair, diffLow: diffHigh - binWidth, diffHigh } as CountRow;
      const level = Math.floor(cell / agePairs) % levels;
      if (levels > 1) [row.levelLow, row.levelHigh] = [edges[level], edges[level + 1]];
      if (age) {
        [row.wAgeLow, row.wAgeHigh] = ageBand(Math.floor(cell / AGE_BANDS) % AGE_BANDS);
        [row.bAgeLow, row.bAgeHigh] = ageBand(cell % AGE_BANDS);
      }
      [row.wins, row.draws, row.losses] = [table[at + 2], table[at + 1], table[at]];
      rowAt[cell * PAIRS.length + pairIndex] = rows.push(row) - 1;
    }
  });
  return { rows, rowOf: (game) => rowAt[cellOf(game) * PAIRS.length + ((outcome[game] / 3) | 0)] };
}
