// From counts in narrow bands to counts in wider ones.
import { bandOf, boundsOf, SPLIT_NAMES, SPLITS } from "./bands";
import { upperEdge } from "./bins";
import { BANDS, EDGES } from "./count-checks";
import { type CountRow, PAIRS } from "./games";
import { quantileBands } from "./levels";
import type { Banding } from "./tally";

/**
 * Gives a function that moves each row into the wider bands that hold it, and adds up the rows that
 * then share a pair and bands. They come out sorted by pair, and then by band. Quantiles of level
 * are those of `all` the rows, so that any part of them is widened alike.
 */
export function widener(all: CountRow[], banding: Banding): (rows: CountRow[]) => CountRow[] {
  const { binWidth, levels } = banding;
  const quantiles = levels > 1 && quantileBands(all, levels);
  const splits = SPLIT_NAMES.filter((split) => banding[split]).flatMap((split) =>
    SPLITS[split].columns.map((column) => ({ columns: EDGES[column], edges: banding[split]! })),
  );
  const highs = BANDS.map((band) => EDGES[band][1]);
  const sortKeys = (row: CountRow): number[] =>
    [PAIRS.indexOf(row.pair), ...highs.map((high) => row[high])].map((edge) =>
      Number.isFinite(edge) ? edge! : Number.MAX_VALUE,
    );
  return (rows) => {
    const merged = new Map<string, CountRow>();
    for (const from of rows) {
      const diffHigh = upperEdge(from.diffHigh, binWidth);
      const row = { pair: from.pair, diffLow: diffHigh - binWidth, diffHigh } as CountRow;
      if (quantiles) [row.levelLow, row.levelHigh] = quantiles.get(from.levelHigh!)!;
      for (const { columns, edges } of splits) {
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
      .map((row) => ({ row, keys: sortKeys(row) }))
      .sort((a, b) => {
        const at = a.keys.findIndex((key, index) => key !== b.keys[index]);
        return a.keys[at] - b.keys[at];
      })
      .map(({ row }) => row);
  };
}

/** Gives a key that two rows share if they have the same bands, whatever their pairs. */
export const bandKey = (row: CountRow): string =>
  `${row.diffHigh} ${row.levelHigh} ${row.wAgeHigh} ${row.bAgeHigh} ${row.yearHigh} ${row.shareHigh}`;
