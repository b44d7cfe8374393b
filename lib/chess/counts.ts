// Counts in the bands asked for, from games or from finer counts. Exact, or an error.
import { checkWhole, InputError } from "../basics/errors";
import { checkOptions } from "../basics/options";
import { upperEdge } from "./bins";
import { checkCounts } from "./count-checks";
import { type CountRow, gamesIn, type Pair, PAIRS, type Sample } from "./games";
import { possibleLevels, quantileBands } from "./levels";
import { type Banding, tally } from "./tally";

const MOST_LEVELS = 100;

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
    const diffHigh = upperEdge(from.diffHigh, binWidth);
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

/** Games by pair, inside the bins' range or not. */
export function gamesByPair(sample: Sample): Record<Pair, number> {
  checkSample(sample);
  const totals = { MM: 0, FM: 0, MF: 0, FF: 0, "?": 0 };
  if (Array.isArray(sample)) for (const row of sample) totals[row.pair] += gamesIn(row);
  else {
    const [{ outcome, size }, counts] = [sample, new Uint32Array(3 * PAIRS.length)];
    for (let game = 0; game < size; game++) counts[outcome[game]]++;
    counts.forEach((games, index) => (totals[PAIRS[Math.floor(index / 3)]] += games));
  }
  return totals;
}
