// Counts in the bands asked for, from games or from finer counts. Exact, or an error.
import { checkWhole, groupBy, InputError, range, total } from "../common";
import { checkOptions } from "../options";
import { checkCounts } from "./count-checks";
import { type CountRow, gamesIn, PAIRS, type Sample } from "./games";
import { type Banding, tally } from "./tally";

const MOST_LEVELS = 100;

/** The bands of level in a table, lowest first, each with the games up to and including it. */
function levelBands(rows: CountRow[]): { low: number; high: number; upTo: number }[] {
  let upTo = 0;
  return [...groupBy(rows, (row) => row.levelHigh!)]
    .sort(([a], [b]) => a - b)
    .map(([high, band]) => ({
      low: band[0].levelLow!,
      high,
      upTo: (upTo += total(band.map(gamesIn))),
    }));
}

/** The games that fall in the lowest `step` of `steps` quantiles, before ties are added. */
const rankOf = (games: number, step: number, steps: number): number =>
  Math.floor(((games - 1) * step) / steps) + 1;

/** Which numbers of quantiles a table can give: the divisors of its bands, if their counts are equal. */
function possibleLevels(rows: CountRow[]): number[] {
  if (rows[0]?.levelHigh === undefined) return [1];
  const bands = levelBands(rows);
  const games = bands.at(-1)!.upTo;
  // Ties at an edge all go below it, so equal-count bands run a little over their rank, never under.
  const ties = Math.min(games / bands.length, Math.max(5, games / 50));
  const equal = bands.every(({ upTo }, index) => {
    const over = upTo - rankOf(games, index + 1, bands.length);
    return over >= 0 && over < ties;
  });
  return range(equal ? bands.length : 1)
    .map((index) => index + 1)
    .filter((levels) => bands.length % levels === 0);
}

/** Maps each band's upper edge to the quantile that holds it. */
function quantileBands(rows: CountRow[], levels: number): Map<number, number[]> {
  const possible = possibleLevels(rows);
  if (!possible.includes(levels)) {
    throw new InputError(
      `quantiles (levels) is ${levels}, but these counts can give only ${possible.join(", ")}. ` +
        `Use one of those, or count the games again with "outnumbered tally --levels ${levels}".`,
    );
  }
  const bands = levelBands(rows);
  const each = bands.length / levels;
  return new Map(
    bands.map(({ high }, index) => {
      const first = index - (index % each);
      return [high, [bands[first].low, bands[first + each - 1].high]];
    }),
  );
}

export function checkSample(sample: Sample): void {
  if (Array.isArray(sample)) checkCounts(sample);
  else if (!sample?.outcome)
    throw new InputError("Expected games or counts. Did you leave out the await before loadGames?");
}

/** What a sample can be asked for. */
export function contents(sample: Sample): {
  /** Every bin width must be a multiple of this. */
  finestWidth: number;
  quintiles: boolean;
  ages: boolean;
  ids: boolean;
} {
  checkSample(sample);
  if (!Array.isArray(sample)) {
    return { finestWidth: 1, quintiles: true, ages: !!sample.ages, ids: !!sample.ids };
  }
  return {
    finestWidth: sample.length ? sample[0].diffHigh - sample[0].diffLow : 1,
    quintiles: possibleLevels(sample).includes(5),
    ages: sample[0]?.wAgeHigh !== undefined,
    ids: false,
  };
}

export function checkBanding(
  sample: Sample,
  options: Partial<Banding>,
  widthName = "binWidth",
): Banding {
  const { binWidth = 25, levels = 1, ages = false } = options;
  checkWhole(widthName, binWidth, 1, 4000);
  checkWhole("quantiles (levels)", levels, 1, MOST_LEVELS);
  const { finestWidth: step, ages: hasAges } = contents(sample);
  if (binWidth % step) {
    throw new InputError(
      `${widthName} is ${binWidth}, but these counts come in bands of ${step}. Use a multiple ` +
        `(${step}, ${2 * step}, ${4 * step}, ${5 * step}...), or start from the games themselves.`,
    );
  }
  if (ages && !hasAges) {
    throw new InputError(
      "ages were asked for, but this sample has none. Games need dates and birth years, or ages; " +
        'counts must be made with "outnumbered tally --ages".',
    );
  }
  return { binWidth, levels, ages };
}

/** Adds up the rows that fall in the same wider band. */
export function widen(
  rows: CountRow[],
  { binWidth, ages }: Banding,
  level?: (row: CountRow) => number[],
): CountRow[] {
  const merged = new Map<string, CountRow>();
  for (const from of rows) {
    const diffHigh = Math.ceil(from.diffHigh / binWidth) * binWidth + 0; // + 0 turns -0 into 0
    const row = { pair: from.pair, diffLow: diffHigh - binWidth, diffHigh } as CountRow;
    if (level) [row.levelLow, row.levelHigh] = level(from);
    if (ages) {
      [row.wAgeLow, row.wAgeHigh] = [from.wAgeLow, from.wAgeHigh];
      [row.bAgeLow, row.bAgeHigh] = [from.bAgeLow, from.bAgeHigh];
    }
    const key = `${row.pair} ${bandKey(row)}`;
    const sum = merged.get(key) ?? Object.assign(row, { wins: 0, draws: 0, losses: 0 });
    sum.wins += from.wins;
    sum.draws += from.draws;
    sum.losses += from.losses;
    merged.set(key, sum);
  }
  const order = (row: CountRow): number[] =>
    [PAIRS.indexOf(row.pair), row.diffHigh, row.levelHigh, row.wAgeHigh, row.bAgeHigh].map(
      (edge) => (Number.isFinite(edge) ? edge! : Number.MAX_VALUE),
    );
  return [...merged.values()]
    .map((row) => ({ row, keys: order(row) }))
    .sort((a, b) => a.keys.map((key, index) => key - b.keys[index]).find(Boolean) ?? 0)
    .map(({ row }) => row);
}

/** The same for rows that differ in nothing but the pair. */
export const bandKey = (row: CountRow): string =>
  `${row.diffHigh} ${row.levelHigh} ${row.wAgeHigh} ${row.bAgeHigh}`;

/**
 * Wins, draws and losses by pair and band: the rows of a counts file.
 * @example count(sample, { binWidth: 25, levels: 5, ages: true })
 */
export function count(sample: Sample, options: Partial<Banding> = {}): CountRow[] {
  checkOptions("chess.count", options, {
    binWidth: "a number",
    levels: "a number",
    ages: "true or false",
  });
  return countChecked(sample, checkBanding(sample, options));
}

export function countChecked(sample: Sample, banding: Banding): CountRow[] {
  if (!Array.isArray(sample)) return tally(sample, banding).rows;
  const bands = banding.levels > 1 && quantileBands(sample, banding.levels);
  return widen(sample, banding, bands ? (row) => bands.get(row.levelHigh!)! : undefined);
}
