// Checks that rows of counts are valid and fit together, whether they come from a file or a list.
import { InputError } from "../basics/errors";
import { type CountRow, PAIRS } from "./games";

/** A row of counts can have these kinds of band, and has these three results. */
export const BANDS = ["diff", "level", "wAge", "bAge", "year", "share"] as const;
export const RESULTS = ["wins", "draws", "losses"] as const;
export type Band = (typeof BANDS)[number];

/** This names the two columns of each kind of band, such as "diffLow" and "diffHigh". */
export const EDGES = Object.fromEntries(
  BANDS.map((band) => [band, [`${band}Low`, `${band}High`]]),
) as Record<Band, [`${Band}Low`, `${Band}High`]>;

/** Gives a row's lower edge. Naming each column is several times faster than `row[name]`. */
export function lowOf(row: CountRow, band: Band): number {
  if (band === "diff") return row.diffLow;
  if (band === "level") return row.levelLow!;
  if (band === "wAge") return row.wAgeLow!;
  if (band === "bAge") return row.bAgeLow!;
  return band === "year" ? row.yearLow! : row.shareLow!;
}

/** Gives a row's upper edge, in the same way. */
export function highOf(row: CountRow, band: Band): number {
  if (band === "diff") return row.diffHigh;
  if (band === "level") return row.levelHigh!;
  if (band === "wAge") return row.wAgeHigh!;
  if (band === "bAge") return row.bAgeHigh!;
  return band === "year" ? row.yearHigh! : row.shareHigh!;
}

/** Says whether a kind of band can be unknown. Both ratings are always known. */
export const mayBeUnknown = (band: Band): boolean => band !== "diff" && band !== "level";

/** This advice ends each message about bands that do not fit together. */
export const OTHER_EDGES =
  "Counts add only if their bands have the same edges: count all the games in one go.";

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** Gives the kinds of band that a row has. */
function bandsOf(row: CountRow): Band[] {
  const bands: Band[] = row.levelHigh === undefined ? ["diff"] : ["diff", "level"];
  if (row.wAgeHigh !== undefined || row.bAgeHigh !== undefined) bands.push("wAge", "bAge");
  if (row.yearHigh !== undefined) bands.push("year");
  if (row.shareHigh !== undefined) bands.push("share");
  return bands;
}

/** Checks rows one by one, each against all before it. */
export class CountChecker {
  private bands?: Band[];
  /** For each kind of band, the upper edge that goes with each lower one. */
  private readonly edges = new Map(BANDS.map((band) => [band, new Map<number, number>()]));

  /** Says what is wrong with a row, or gives undefined if nothing is. */
  faultOf(row: CountRow): string | undefined {
    if (!PAIRS.includes(row?.pair))
      return `its pair is ${JSON.stringify(row?.pair)}. A pair is MM, FM, MF, FF or ?.`;
    if (!isCount(row.wins) || !isCount(row.draws) || !isCount(row.losses)) {
      const result = RESULTS.find((name) => !isCount(row[name]))!;
      return `${result} is ${JSON.stringify(row[result])}. A count is a whole number, 0 or more.`;
    }
    const bands = bandsOf(row);
    this.bands ??= bands;
    const earlier = this.bands;
    if (bands.length !== earlier.length || bands.some((band, at) => band !== earlier[at])) {
      return `it has bands of ${bands.join(", ")}, but earlier rows have ${earlier.join(", ")}. ${OTHER_EDGES}`;
    }
    for (const band of bands) {
      const fault = this.bandFault(band, lowOf(row, band), highOf(row, band));
      if (fault) return fault;
    }
  }

  private bandFault(band: Band, low: number, high: number): string | undefined {
    const known = this.edges.get(band)!;
    if (high !== undefined && known.get(low) === high) return;
    if (mayBeUnknown(band) && Number.isNaN(low) && Number.isNaN(high)) return;
    const subject = `the ${band} band (${low}, ${high}]`;
    const isEdge = (edge: number): boolean =>
      band === "diff" ? Number.isInteger(edge) : typeof edge === "number";
    if (!isEdge(low) || !isEdge(high))
      return `${subject} needs numbers as edges: whole ones for diff, and NaN for an unknown age, year or share.`;
    if (band === "share" && high > 1) return `${subject} goes beyond 1. Write 5% as 0.05.`;
    if (!(low < high)) return `${subject} is empty. ${band}Low must be below ${band}High.`;
    for (const [from, to] of known) {
      const overlaps = from < high && low < to;
      const hasOtherWidth = band === "diff" && to - from !== high - low;
      if (overlaps || hasOtherWidth)
        return `${subject} does not go with the earlier (${from}, ${to}]. ${OTHER_EDGES}`;
    }
    if (band === "diff" && low % (high - low))
      return `${subject} is off the grid. Its edges must be multiples of its width.`;
    known.set(low, high);
  }
}

/** Throws an error that names the first faulty row, if there is one. */
export function checkCounts(rows: CountRow[]): void {
  const checker = new CountChecker();
  for (let index = 0; index < rows.length; index++) {
    const fault = checker.faultOf(rows[index]);
    if (fault) throw new InputError(`The counts, row ${index + 1}: ${fault}`);
  }
}
