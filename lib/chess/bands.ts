// Bands of age, year and share. Each is (low, high], and the first also holds its lower edge.
import { refuse } from "../basics/errors";
import { highOf, lowOf } from "./count-checks";
import { AGE_EDGES, type CountRow } from "./games";

/** Bands are asked for by their edges, or by true: the usual edges, or those that counts have. */
export type Edges = boolean | readonly number[];

/** These are the usual edges for women's share of an event's players. */
export const SHARE_EDGES = [0, 0.05, 0.1, 0.2, 1];

/**
 * Counts can be split in three further ways. Each has its columns in a row of counts, the span of
 * values that it allows, and what a file of games needs for it.
 */
export const SPLITS = {
  ages: {
    columns: ["wAge", "bAge"],
    span: [0, AGE_EDGES.at(-1)!],
    needs: "dates and birth years, or ages",
  },
  years: { columns: ["year"], span: [0, 9999], needs: "dates" },
  shares: { columns: ["share"], span: [0, 1], needs: "events, ids and sexes" },
} as const;
export type Split = keyof typeof SPLITS;
export const SPLIT_NAMES = Object.keys(SPLITS) as Split[];

/** Gives the error message for a sample that cannot be split in the way asked for. */
export const lacking = (split: Split): string =>
  `${split} were asked for, but this sample has none. Games need ${SPLITS[split].needs}; ` +
  `counts must be tallied from such games with the option "${split}".`;

/**
 * Checks that edges rise, and gives them with both ends of the span added, so that every game falls
 * in a band. With `whole`, they must be whole numbers.
 * @example checkEdges("ages", [20, 40], [0, 120], true) // [0, 20, 40, 120]
 */
export function checkEdges(
  name: string,
  edges: readonly number[],
  [lowest, highest]: readonly number[],
  whole: boolean,
): number[] {
  const fits = (edge: number, at: number): boolean =>
    (whole ? Number.isInteger(edge) : typeof edge === "number") &&
    edge <= highest &&
    (at ? edge > edges[at - 1] : edge >= lowest);
  if (!edges.length || !edges.every(fits))
    refuse(
      name,
      edges,
      `a rising list of ${whole ? "whole " : ""}numbers from ${lowest} to ${highest}`,
    );
  return [...new Set([lowest, ...edges, highest])];
}

/**
 * Gives the index of the band that holds a value. NaN gets an extra band, after the last.
 * @example bandOf([0, 20, 40, 120], 40) // 1
 */
export function bandOf(edges: readonly number[], value: number): number {
  if (Number.isNaN(value)) return edges.length - 1;
  const upper = edges.findIndex((edge) => value <= edge);
  return Math.max(0, upper - 1);
}

/** Gives a band's lower and upper edge. Both are NaN for the extra band of unknown values. */
export const boundsOf = (edges: readonly number[], band: number): number[] =>
  band < edges.length - 1 ? edges.slice(band, band + 2) : [NaN, NaN];

type Column = (typeof SPLITS)[Split]["columns"][number] | "level" | "diff";

/** Gives the edges of the bands that the rows have in these columns, in rising order. */
export function edgesIn(rows: CountRow[], columns: readonly Column[]): number[] {
  const edges = new Set<number>();
  for (const column of columns)
    for (const row of rows) edges.add(lowOf(row, column)).add(highOf(row, column));
  // An unknown edge fails every comparison, so the filter drops it.
  return [...edges].filter((edge) => edge >= -Infinity).sort((a, b) => a - b);
}

/** Gives the first of the edges that would cut one of the rows' bands in two, if any would. */
export function cutIn(
  rows: CountRow[],
  columns: readonly Column[],
  edges: readonly number[],
): number | undefined {
  const own = edgesIn(rows, columns);
  const cuts = (edge: number): boolean =>
    columns.some((name) => rows.some((row) => lowOf(row, name) < edge && edge < highOf(row, name)));
  return edges.slice(1, -1).find((edge) => !own.includes(edge) && cuts(edge));
}
