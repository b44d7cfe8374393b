// From games to counts. The bins are those of `upperEdge`, looked up in a table for speed.
import { range } from "../basics/lists";
import { bandOf, boundsOf, type Edges, SHARE_EDGES } from "./bands";
import { upperEdge } from "./bins";
import { type Band, EDGES } from "./count-checks";
import {
  AGE_EDGES,
  type CountRow,
  type Games,
  HIGHEST_RATING,
  OUTCOMES,
  packOutcome,
  PAIRS,
} from "./games";
import { levelEdges } from "./levels";

/** A banding says which bands the games are counted in. */
export interface Banding {
  /**
   * The width of the bins of rating difference.
   * @defaultValue 25
   */
  binWidth: number;
  /**
   * The number of quantiles of level, the players' mean rating; 1 for no split.
   * @defaultValue 1
   */
  levels: number;
  /**
   * Splits by both players' ages: a list of edges, or true for 15, 20, 30 and 50. On counts, true
   * means the edges that they have.
   * @defaultValue false
   */
  ages: Edges;
  /**
   * Splits by year: a list of edges, or true for a band a year.
   * @defaultValue false
   */
  years?: Edges;
  /**
   * Splits by women's share of the event's players: a list of edges, or true for 0.05, 0.1 and 0.2.
   * @defaultValue false
   */
  shares?: Edges;
}

/** An axis is a further way to split games, such as by White's age. */
interface Axis {
  /** Each game's value as a whole number, such as an age or the number of an event. */
  codes: Uint8Array | Uint16Array | Uint32Array;
  /** The band that each code belongs to. */
  bandOfCode: Uint16Array;
  bands: number;
  /** Gives a row the columns of this band, such as wAgeLow and wAgeHigh. */
  label(row: CountRow, band: number): void;
}

/** With more possible cells than this, the table has only those that hold a game. */
const MOST_DENSE = 1 << 18;

/** Counts the games at each sum of the two ratings, and finds the widest rating difference. */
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

/** Gives an axis for each split that the banding asks for. A code of 0 means unknown. */
function axesOf({ ages, years, events }: Games, banding: Banding): Axis[] {
  const axis = (name: Band, codes: Axis["codes"], values: number[], given: Edges): Axis => {
    const edges = given as number[];
    const [low, high] = EDGES[name];
    const bounds = edges.map((_, band) => boundsOf(edges, band));
    return {
      codes,
      bandOfCode: Uint16Array.from(values, (value, code) => bandOf(edges, code ? value : NaN)),
      bands: edges.length,
      label(row, band) {
        row[low] = bounds[band][0];
        row[high] = bounds[band][1];
      },
    };
  };
  const orUsual = (edges: Edges, usual: number[]): Edges => (edges === true ? usual : edges);
  const axes: Axis[] = [];
  if (banding.ages) {
    const edges = orUsual(banding.ages, AGE_EDGES);
    axes.push(axis("wAge", ages!.white, range(256), edges));
    axes.push(axis("bAge", ages!.black, range(256), edges));
  }
  if (banding.years) {
    const all = range(years!.reduce((last, year) => Math.max(last, year), 0) + 1);
    axes.push(axis("year", years!, all, orUsual(banding.years, all)));
  }
  if (banding.shares)
    axes.push(axis("share", events!.of, [...events!.shares], orUsual(banding.shares, SHARE_EDGES)));
  return axes;
}

/** These tables look up the bin of each difference, from -widest up, and the level of each sum. */
export interface Grid {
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

/** A cell is one combination of bands, as a number whose digits are those bands. */
export interface Cells {
  /** Every cell is below this. */
  possible: number;
  cellOf: (game: number) => number;
  /** Gives a row with a cell's bands, and no counts yet. */
  bandsOf: (pair: CountRow["pair"], cell: number) => CountRow;
  /** This is there if cells depend on the two ratings alone. */
  grid?: Grid;
}

/** Gives the cells of a banding, with tables made beforehand to look up each game's bands. */
export function cellsFor(games: Games, banding: Banding): Cells {
  const { binWidth, levels } = banding;
  const { size, whiteRating, blackRating } = games;
  const { sums, widest } = survey(games);
  const edges = levelEdges(sums, size, levels);
  const levelOf = new Uint8Array(sums.length);
  // Each level starts at the first sum of ratings above twice its lower edge.
  for (let level = 1; level < levels; level++)
    levelOf.fill(level, Math.floor(2 * edges[level]) + 1);
  const firstHigh = upperEdge(-widest, binWidth);
  const diffOf = new Int32Array(2 * widest + 1).map(
    (_, index) => (upperEdge(index - widest, binWidth) - firstHigh) / binWidth,
  );
  const grid = { diffOf, levelOf, widest, levels };
  const axes = axesOf(games, banding);
  const cellOf = (game: number): number => {
    let cell = ratingCell(grid, whiteRating[game], blackRating[game]);
    for (let at = 0; at < axes.length; at++)
      cell = cell * axes[at].bands + axes[at].bandOfCode[axes[at].codes[game]];
    return cell;
  };
  const binCount = diffOf[2 * widest] + 1;
  const possible = axes.reduce((product, { bands }) => product * bands, binCount * levels);

  /** Reads the bands back from a cell's number, first digit first. */
  function bandsOf(pair: CountRow["pair"], cell: number): CountRow {
    let placeValue = possible;
    const nextDigit = (base: number): number => {
      placeValue /= base;
      return Math.floor(cell / placeValue) % base;
    };
    const diffHigh = firstHigh + nextDigit(binCount) * binWidth;
    const row = { pair, diffLow: diffHigh - binWidth, diffHigh } as CountRow;
    if (levels > 1) {
      const level = nextDigit(levels);
      row.levelLow = edges[level];
      row.levelHigh = edges[level + 1];
    }
    for (const axis of axes) axis.label(row, nextDigit(axis.bands));
    return row;
  }

  return { possible, cellOf, bandsOf, grid: axes.length ? undefined : grid };
}

/**
 * Counts White's wins, draws and losses by pair and band. In plain steps, for each game:
 *
 * 1. Find its bin: White's rating minus Black's, rounded up to a multiple of the bins' width.
 * 2. Find its quantile of level, and its bands of age, year and share, if they were asked for.
 * 3. Add one to the wins, draws or losses of its pair in that cell, or combination of bands.
 *
 * At the end, each pair that has games in a cell becomes a row.
 */
export function tally(games: Games, banding: Banding): CountRow[] {
  const { size, outcome } = games;
  const { possible, cellOf, bandsOf, grid } = cellsFor(games, banding);
  const { cells, placeOf } =
    possible > MOST_DENSE ? heldCells(size, cellOf) : { cells: range(possible), placeOf: cellOf };
  // Each cell has a counter for each outcome.
  const table = new Uint32Array(cells.length * OUTCOMES);
  if (placeOf === cellOf && grid) countByRatings(games, grid, table);
  else for (let game = 0; game < size; game++) table[placeOf(game) * OUTCOMES + outcome[game]]++;

  const rows: CountRow[] = [];
  PAIRS.forEach((pair, pairIndex) => {
    for (let place = 0; place < cells.length; place++) {
      const losses = table[place * OUTCOMES + packOutcome(pairIndex, 0)];
      const draws = table[place * OUTCOMES + packOutcome(pairIndex, 1)];
      const wins = table[place * OUTCOMES + packOutcome(pairIndex, 2)];
      if (losses + draws + wins === 0) continue;
      const row = bandsOf(pair, cells[place]);
      row.wins = wins;
      row.draws = draws;
      row.losses = losses;
      rows.push(row);
    }
  });
  return rows;
}

/** Gives the cells that hold a game, in order, and a way to find a game's place among them. */
function heldCells(size: number, cellOf: (game: number) => number) {
  const places = new Map<number, number>();
  for (let game = 0; game < size; game++) places.set(cellOf(game), 0);
  const cells = [...places.keys()].sort((a, b) => a - b);
  cells.forEach((cell, place) => places.set(cell, place));
  return { cells, placeOf: (game: number): number => places.get(cellOf(game))! };
}
