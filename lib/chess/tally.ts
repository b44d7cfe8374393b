// From games to counts, in one pass.
import { range } from "../basics/lists";
import { bandOf, boundsOf, type Edges, SHARE_EDGES } from "./bands";
import { AGE_EDGES, type CountRow, type Games, HIGHEST_RATING, PAIRS } from "./games";

export interface Banding {
  binWidth: number;
  /** Equal-count bands of level; 1 for none. */
  levels: number;
  /** Both players' ages: true, or the edges of their bands. */
  ages: Edges;
  /** True for a band a year. */
  years?: Edges;
  /** Women's share of the event's players. */
  shares?: Edges;
}

export interface Tally {
  rows: CountRow[];
  /** The row that holds a game. */
  rowOf: (game: number) => number;
}

/** A further way to split games: by a column of `codes`, each of which belongs to a band. */
export interface Axis {
  codes: Uint8Array | Uint16Array | Uint32Array;
  bandOfCode: Uint16Array;
  bands: number;
  describe(band: number): object;
}

const OUTCOMES = 3 * PAIRS.length;
/** Beyond this many possible cells, only those that hold a game get a place. */
const MOST_DENSE = 1 << 18;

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

function axesOf({ ages, years, events }: Games, banding: Banding): Axis[] {
  const axis = (name: string, codes: Axis["codes"], values: number[], given: Edges): Axis => {
    const edges = given as number[];
    const lowName = `${name}Low`;
    const highName = `${name}High`;
    return {
      codes,
      bandOfCode: Uint16Array.from(values, (value, code) => bandOf(edges, code ? value : NaN)),
      bands: edges.length,
      describe(band) {
        const [low, high] = boundsOf(edges, band);
        return { [lowName]: low, [highName]: high };
      },
    };
  };
  const or = (edges: Edges, usual: number[]): Edges => (edges === true ? usual : edges);
  const axes: Axis[] = [];
  if (banding.ages) {
    const edges = or(banding.ages, AGE_EDGES);
    axes.push(axis("wAge", ages!.white, range(256), edges));
    axes.push(axis("bAge", ages!.black, range(256), edges));
  }
  if (banding.years) {
    const all = range(years!.reduce((last, year) => Math.max(last, year), 0) + 1);
    axes.push(axis("year", years!, all, or(banding.years, all)));
  }
  if (banding.shares)
    axes.push(axis("share", events!.of, [...events!.shares], or(banding.shares, SHARE_EDGES)));
  return axes;
}

/** The band of each difference, from -widest up, and of each sum of two ratings. */
interface Grid {
  diffOf: Int32Array;
  levelOf: Uint8Array;
  widest: number;
  levels: number;
}

const ratingCell = (grid: Grid, white: number, black: number): number =>
  grid.diffOf[white - black + grid.widest] * grid.levels + grid.levelOf[white + black];

/** The usual case has a loop of its own, which is a quarter faster without a closure to call. */
function countByRatings(games: Games, grid: Grid, table: Uint32Array): void {
  const { size, whiteRating, blackRating, outcome } = games;
  for (let game = 0; game < size; game++)
    table[ratingCell(grid, whiteRating[game], blackRating[game]) * OUTCOMES + outcome[game]]++;
}

export function tally(games: Games, banding: Banding, extra?: Axis): Tally {
  const { binWidth, levels } = banding;
  const { size, whiteRating, blackRating, outcome } = games;
  const { sums, widest } = survey(games);
  const edges = levelEdges(sums, size, levels);
  const levelOf = Uint8Array.from(sums, (_, sum) => edges.findIndex((edge) => sum / 2 <= edge) - 1);
  const firstBand = Math.ceil(-widest / binWidth);
  const diffOf = Int32Array.from(
    range(2 * widest + 1),
    (index) => Math.ceil((index - widest) / binWidth) - firstBand,
  );
  const grid = { diffOf, levelOf, widest, levels };
  const axes = [...axesOf(games, banding), ...(extra ? [extra] : [])];
  const cellOf = (game: number): number => {
    let cell = ratingCell(grid, whiteRating[game], blackRating[game]);
    for (let at = 0; at < axes.length; at++)
      cell = cell * axes[at].bands + axes[at].bandOfCode[axes[at].codes[game]];
    return cell;
  };
  const possible = axes.reduce((all, { bands }) => all * bands, (diffOf[2 * widest] + 1) * levels);
  const { cells, placeOf } =
    possible > MOST_DENSE ? heldCells(size, cellOf) : { cells: range(possible), placeOf: cellOf };
  const table = new Uint32Array(cells.length * OUTCOMES);
  if (placeOf === cellOf && !axes.length) countByRatings(games, grid, table);
  else for (let game = 0; game < size; game++) table[placeOf(game) * OUTCOMES + outcome[game]]++;

  function bandsOf(pair: CountRow["pair"], cell: number): CountRow {
    const further = axes.reduceRight<object[]>((later, { bands, describe }) => {
      const band = cell % bands;
      cell = (cell - band) / bands;
      return [describe(band), ...later];
    }, []);
    const diffHigh = (Math.floor(cell / levels) + firstBand) * binWidth;
    const row = { pair, diffLow: diffHigh - binWidth, diffHigh } as CountRow;
    if (levels > 1) [row.levelLow, row.levelHigh] = edges.slice(cell % levels);
    return Object.assign(row, ...further);
  }

  const rows: CountRow[] = [];
  const rowAt = new Int32Array(cells.length * PAIRS.length);
  PAIRS.forEach((pair, pairIndex) => {
    for (let place = 0; place < cells.length; place++) {
      const at = place * OUTCOMES + 3 * pairIndex;
      if (table[at] + table[at + 1] + table[at + 2] === 0) continue;
      const row = bandsOf(pair, cells[place]);
      [row.wins, row.draws, row.losses] = [table[at + 2], table[at + 1], table[at]];
      rowAt[place * PAIRS.length + pairIndex] = rows.push(row) - 1;
    }
  });
  return { rows, rowOf: (game) => rowAt[placeOf(game) * PAIRS.length + ((outcome[game] / 3) | 0)] };
}

/** The cells that hold a game, in order, and each game's place among them. */
function heldCells(size: number, cellOf: (game: number) => number) {
  const places = new Map<number, number>();
  for (let game = 0; game < size; game++) places.set(cellOf(game), 0);
  const cells = [...places.keys()].sort((a, b) => a - b);
  cells.forEach((cell, place) => places.set(cell, place));
  return { cells, placeOf: (game: number): number => places.get(cellOf(game))! };
}
