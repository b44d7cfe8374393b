// From counts in narrow bands to counts in wider ones.
import { bandOf, boundsOf, SPLIT_NAMES, SPLITS } from "./bands";
import { upperEdge } from "./bins";
import { type Band, BANDS, EDGES, highOf, lowOf } from "./count-checks";
import { type CountRow, PAIRS } from "./games";
import { quantileBands } from "./levels";
import type { Banding } from "./tally";

/** A widening says what becomes of one kind of band. */
interface Widening {
  band: Band;
  /** Gives the edges of the wider band, from a band's upper edge. Left out, bands are kept. */
  wider?: (high: number) => number[];
}

/** Gives the upper edges that the rows have for one kind of band, and each row's place in that list. */
function distinctHighs(rows: CountRow[], band: Band): { highs: number[]; places: Uint32Array } {
  const known = new Map<number, number>();
  const places = new Uint32Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const high = highOf(rows[at], band);
    // Counts are mostly sorted, so the row before usually has the answer.
    let place = at && high === highOf(rows[at - 1], band) ? places[at - 1] : known.get(high);
    if (place === undefined) {
      place = known.size;
      known.set(high, place);
    }
    places[at] = place;
  }
  return { highs: [...known.keys()], places };
}

/**
 * Gives each row a number whose digits are its widened bands. Rows that fall in the same bands get
 * the same number, and the numbers rise as the bands do, with an unknown band last.
 */
function cellsOf(rows: CountRow[], widenings: Widening[]): Float64Array {
  const cells = new Float64Array(rows.length);
  for (const { band, wider } of widenings) {
    const { highs, places } = distinctHighs(rows, band);
    const widened = wider ? highs.map((high) => wider(high)[1]) : highs;
    const rising = [...Float64Array.from(new Set(widened)).sort()];
    const ranks = new Map(rising.map((high, rank) => [high, rank]));
    const digits = widened.map((high) => ranks.get(high)!);
    for (let at = 0; at < rows.length; at++)
      cells[at] = cells[at] * rising.length + digits[places[at]];
  }
  return cells;
}

/** Gives each row a number that it shares with the rows in the same bands, whatever their pairs. */
export function strataOf(rows: CountRow[]): Float64Array {
  const bands = BANDS.filter((band) => rows.length && highOf(rows[0], band) !== undefined);
  return cellsOf(
    rows,
    bands.map((band) => ({ band })),
  );
}

/** Gives a widening for each kind of band that the banding keeps. */
function wideningsFor(all: CountRow[], banding: Banding): Widening[] {
  const { binWidth, levels } = banding;
  const binOf = (diff: number): number[] => {
    const high = upperEdge(diff, binWidth);
    return [high - binWidth, high];
  };
  const widenings: Widening[] = [{ band: "diff", wider: binOf }];
  if (levels > 1) {
    const quantiles = quantileBands(all, levels);
    widenings.push({ band: "level", wider: (high) => quantiles.get(high)! });
  }
  for (const split of SPLIT_NAMES) {
    const edges = banding[split];
    if (!edges) continue;
    const wider =
      edges === true
        ? undefined
        : (high: number) => boundsOf(edges, bandOf(edges, Math.min(high, edges.at(-1)!)));
    for (const band of SPLITS[split].columns) widenings.push({ band, wider });
  }
  return widenings;
}

/** Gives each of the rows a number that it shares with those in the same wider bands. */
export const widerCells = (all: CountRow[], banding: Banding, rows: CountRow[]): Float64Array =>
  cellsOf(rows, wideningsFor(all, banding));

/** Gives a row with no games yet, in the wider bands that hold this one. */
function emptyRow(from: CountRow, widenings: Widening[]): CountRow {
  const row = { pair: from.pair } as CountRow;
  for (const { band, wider } of widenings) {
    const [low, high] = EDGES[band];
    const bounds = wider ? wider(highOf(from, band)) : [lowOf(from, band), highOf(from, band)];
    row[low] = bounds[0];
    row[high] = bounds[1];
  }
  row.wins = 0;
  row.draws = 0;
  row.losses = 0;
  return row;
}

/**
 * Gives a function that moves each row into the wider bands that hold it, and adds up the rows that
 * then share a pair and bands. They come out sorted by pair, and then by band. Quantiles of level
 * are those of `all` the rows, so that any part of them is widened alike.
 */
export function widener(all: CountRow[], banding: Banding): (rows: CountRow[]) => CountRow[] {
  const widenings = wideningsFor(all, banding);
  return (rows) => {
    const cells = cellsOf(rows, widenings);
    const byPair = PAIRS.map(() => new Map<number, CountRow>());
    rows.forEach((from, at) => {
      const sums = byPair[PAIRS.indexOf(from.pair)];
      let sum = sums.get(cells[at]);
      if (!sum) {
        sum = emptyRow(from, widenings);
        sums.set(cells[at], sum);
      }
      sum.wins += from.wins;
      sum.draws += from.draws;
      sum.losses += from.losses;
    });
    return byPair.flatMap((sums) =>
      [...Float64Array.from(sums.keys()).sort()].map((cell) => sums.get(cell)!),
    );
  };
}
