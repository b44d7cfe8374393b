// Counts in the bands asked for, from games or from finer counts. Exact, or an error.
import { checkWhole, InputError } from "../basics/errors";
import { checkOptions } from "../basics/options";
import {
  bandOf,
  boundsOf,
  checkEdges,
  cutIn,
  edgesIn,
  lacking,
  SPLIT_NAMES,
  SPLITS,
} from "./bands";
import { upperEdge } from "./bins";
import { BANDS, checkCounts, EDGES } from "./count-checks";
import { type CountRow, gamesIn, type Pair, PAIRS, type Sample } from "./games";
import { possibleLevels, quantileBands, QUINTILES } from "./levels";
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
  years: boolean;
  shares: boolean;
  ids: boolean;
} {
  checkSample(sample);
  if (!Array.isArray(sample)) {
    const ages = !!sample.ages;
    const years = !!sample.years;
    const ids = !!sample.ids;
    const shares = !!sample.events?.shares.length;
    return { finestWidth: 1, quintiles: true, ages, years, shares, ids };
  }
  return {
    finestWidth: sample.length ? sample[0].diffHigh - sample[0].diffLow : 1,
    quintiles: possibleLevels(sample).includes(QUINTILES),
    ages: sample[0]?.wAgeHigh !== undefined,
    years: sample[0]?.yearHigh !== undefined,
    shares: sample[0]?.shareHigh !== undefined,
    ids: false,
  };
}

export function checkBanding(
  sample: Sample,
  options: Partial<Banding>,
  widthName = "binWidth",
): Banding {
  const { binWidth = 25, levels = 1 } = options;
  checkWhole(widthName, binWidth, 1, 4000);
  checkWhole("quantiles (levels)", levels, 1, MOST_LEVELS);
  const { finestWidth: step, ...has } = contents(sample);
  if (binWidth % step) {
    throw new InputError(
      `${widthName} is ${binWidth}, but these counts come in bands of ${step}. Use a multiple ` +
        `(${step}, ${2 * step}, ${4 * step}, ${5 * step}...), or start from the games themselves.`,
    );
  }
  const [ages, years, shares] = SPLIT_NAMES.map((split) => {
    const given = options[split] ?? false;
    const { columns, span } = SPLITS[split];
    if (given && !has[split]) throw new InputError(lacking(split));
    if (typeof given === "boolean") return given;
    const edges = checkEdges(`The edges of ${split}`, given, span, split !== "shares");
    if (!Array.isArray(sample)) return edges;
    const cut = cutIn(sample, columns, edges);
    if (cut === undefined) return edges;
    throw new InputError(
      `${split} has an edge at ${cut}, but these counts have only ${edgesIn(sample, columns).join(", ")}. ` +
        "Use some of those, or start from the games themselves.",
    );
  });
  return { binWidth, levels, ages, years, shares };
}

/** Makes a function that adds up those of these rows that fall in the same wider band. */
export function widener(all: CountRow[], banding: Banding): (rows: CountRow[]) => CountRow[] {
  const { binWidth, levels } = banding;
  const quantiles = levels > 1 && quantileBands(all, levels);
  const further = SPLIT_NAMES.filter((split) => banding[split]).flatMap((split) =>
    SPLITS[split].columns.map((column) => ({ columns: EDGES[column], edges: banding[split]! })),
  );
  const highs = BANDS.map((band) => EDGES[band][1]);
  const order = (row: CountRow): number[] =>
    [PAIRS.indexOf(row.pair), ...highs.map((high) => row[high])].map((edge) =>
      Number.isFinite(edge) ? edge! : Number.MAX_VALUE,
    );
  return (rows) => {
    const merged = new Map<string, CountRow>();
    for (const from of rows) {
      const diffHigh = upperEdge(from.diffHigh, binWidth);
      const row = { pair: from.pair, diffLow: diffHigh - binWidth, diffHigh } as CountRow;
      if (quantiles) [row.levelLow, row.levelHigh] = quantiles.get(from.levelHigh!)!;
      for (const { columns, edges } of further) {
        const [low, high] = columns;
        [row[low], row[high]] =
          typeof edges === "boolean"
            ? [from[low]!, from[high]!]
            : boundsOf(edges, bandOf(edges, Math.min(from[high]!, edges.at(-1)!)));
      }
      const key = `${row.pair} ${bandKey(row)}`;
      const sum = merged.get(key) ?? Object.assign(row, { wins: 0, draws: 0, losses: 0 });
      sum.wins += from.wins;
      sum.draws += from.draws;
      sum.losses += from.losses;
      merged.set(key, sum);
    }
    return [...merged.values()]
      .map((row) => ({ row, keys: order(row) }))
      .sort((a, b) => {
        const at = a.keys.findIndex((key, index) => key !== b.keys[index]);
        return a.keys[at] - b.keys[at];
      })
      .map(({ row }) => row);
  };
}

/** The same for rows that differ in nothing but the pair. */
export const bandKey = (row: CountRow): string =>
  `${row.diffHigh} ${row.levelHigh} ${row.wAgeHigh} ${row.bAgeHigh} ${row.yearHigh} ${row.shareHigh}`;

/**
 * Wins, draws and losses by pair and band: the rows of a counts file.
 * @example count(sample, { binWidth: 25, levels: 5, ages: [20, 40], years: true })
 */
export function count(sample: Sample, options: Partial<Banding> = {}): CountRow[] {
  checkOptions("chess.count", options, {
    binWidth: "a number",
    levels: "a number",
    ages: "true or false, or a list of edges",
    years: "true or false, or a list of edges",
    shares: "true or false, or a list of edges",
  });
  return countChecked(sample, checkBanding(sample, options));
}

export function countChecked(sample: Sample, banding: Banding): CountRow[] {
  return Array.isArray(sample) ? widener(sample, banding)(sample) : tally(sample, banding).rows;
}

/** Games by pair, inside the bins' range or not. */
export function gamesByPair(sample: Sample): Record<Pair, number> {
  checkSample(sample);
  const totals = { MM: 0, FM: 0, MF: 0, FF: 0, "?": 0 };
  if (Array.isArray(sample)) for (const row of sample) totals[row.pair] += gamesIn(row);
  else {
    const { outcome, size } = sample;
    const counts = new Uint32Array(3 * PAIRS.length);
    for (let game = 0; game < size; game++) counts[outcome[game]]++;
    counts.forEach((games, index) => (totals[PAIRS[Math.floor(index / 3)]] += games));
  }
  return totals;
}
