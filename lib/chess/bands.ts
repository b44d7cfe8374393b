// Bands of age, year and share. Each is (low, high], and the first also holds its lower edge.
import { refuse } from "../basics/errors";
import { AGE_EDGES, type CountRow } from "./games";

/** A list of edges, or true for the usual ones: on counts, those that they have. */
export type Edges = boolean | readonly number[];

export const SHARE_EDGES = [0, 0.05, 0.1, 0.2, 1];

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

export const lacking = (split: Split): string =>
  `${split} were asked for, but this sample has none. Games need ${SPLITS[split].needs}; ` +
  `counts must be made with "outnumbered tally --${split}".`;

/** Rising edges, completed at both ends so that no game falls outside them. */
export function checkEdges(
  name: string,
  edges: readonly number[],
  [least, most]: readonly number[],
  whole: boolean,
): number[] {
  const fits = (edge: number, at: number): boolean =>
    (whole ? Number.isInteger(edge) : typeof edge === "number") &&
    edge <= most &&
    (at ? edge > edges[at - 1] : edge >= least);
  if (!edges.length || !edges.every(fits))
    refuse(
      name,
      edges,
      `a rising list of ${whole ? "whole " : ""}numbers from ${least} to ${most}`,
    );
  return [...new Set([least, ...edges, most])];
}

/** The place of the band that holds a value; the one after the last for an unknown value. */
export const bandOf = (edges: readonly number[], value: number): number =>
  Number.isNaN(value)
    ? edges.length - 1
    : Math.max(0, edges.findIndex((edge) => value <= edge) - 1);

export const boundsOf = (edges: readonly number[], band: number): number[] =>
  band < edges.length - 1 ? edges.slice(band, band + 2) : [NaN, NaN];

type Column = (typeof SPLITS)[Split]["columns"][number] | "level";

/** The edges of the bands that rows have in these columns. */
export function edgesIn(rows: CountRow[], columns: readonly Column[]): number[] {
  const edges = new Set<number>();
  for (const column of columns) {
    const [low, high] = [`${column}Low`, `${column}High`] as const;
    for (const row of rows) edges.add(row[low]!).add(row[high]!);
  }
  return [...edges].filter((edge) => edge >= -Infinity).sort((a, b) => a - b);
}

/** An edge that would cut one of the rows' bands in two, if there is one. */
export function cutIn(
  rows: CountRow[],
  columns: readonly Column[],
  edges: readonly number[],
): number | undefined {
  const own = edgesIn(rows, columns);
  const cuts = (edge: number): boolean =>
    columns.some((name) =>
      rows.some((row) => row[`${name}Low`]! < edge && edge < row[`${name}High`]!),
    );
  return edges.slice(1, -1).find((edge) => !own.includes(edge) && cuts(edge));
}
