// The one door for counts, whether they come as a file or as a list.
import { InputError } from "../basics/errors";
import { type CountRow, PAIRS } from "./games";

export const BANDS = ["diff", "level", "wAge", "bAge", "year", "share"] as const;
export const RESULTS = ["wins", "draws", "losses"] as const;
type Band = (typeof BANDS)[number];

/** Each band's two columns. */
export const EDGES = Object.fromEntries(
  BANDS.map((band) => [band, [`${band}Low`, `${band}High`]]),
) as Record<Band, [`${Band}Low`, `${Band}High`]>;

export const mayBeUnknown = (band: Band): boolean => band !== "diff" && band !== "level";

export const OTHER_EDGES =
  "Counts add only if their bands have the same edges: count all the games in one go.";

/** Checks rows one by one, each against all before it. */
export class CountChecker {
  private bands?: Band[];
  /** For each kind of band, the upper edge that goes with each lower one. */
  private readonly edges = new Map(BANDS.map((band) => [band, new Map<number, number>()]));

  /** What is wrong with a row, if anything. */
  faultOf(row: CountRow): string | undefined {
    if (!PAIRS.includes(row?.pair))
      return `its pair is ${JSON.stringify(row?.pair)}. A pair is MM, FM, MF, FF or ?.`;
    const result = RESULTS.find((name) => !Number.isInteger(row[name]) || row[name] < 0);
    if (result)
      return `${result} is ${JSON.stringify(row[result])}. A count is a whole number, 0 or more.`;
    const bands: Band[] = row.levelHigh === undefined ? ["diff"] : ["diff", "level"];
    if (row.wAgeHigh !== undefined || row.bAgeHigh !== undefined) bands.push("wAge", "bAge");
    if (row.yearHigh !== undefined) bands.push("year");
    if (row.shareHigh !== undefined) bands.push("share");
    const earlier = (this.bands ??= bands);
    if (bands.length !== earlier.length || bands.some((band, at) => band !== earlier[at])) {
      return `it has bands of ${bands.join(", ")}, but earlier rows have ${earlier.join(", ")}. ${OTHER_EDGES}`;
    }
    for (const band of bands) {
      const [low, high] = EDGES[band];
      const fault = this.bandFault(band, row[low]!, row[high]!);
      if (fault) return fault;
    }
  }

  private bandFault(band: Band, low: number, high: number): string | undefined {
    const known = this.edges.get(band)!;
    if (high !== undefined && known.get(low) === high) return;
    if (mayBeUnknown(band) && Number.isNaN(low) && Number.isNaN(high)) return;
    const subject = `the ${band} band (${low}, ${high}]`;
    if (![low, high].every(band === "diff" ? Number.isInteger : (edge) => typeof edge === "number"))
      return `${subject} needs numbers as edges: whole ones for diff, and NaN for an unknown age, year or share.`;
    if (band === "share" && high > 1) return `${subject} goes beyond 1. Write 5% as 0.05.`;
    if (!(low < high)) return `${subject} is empty. ${band}Low must be below ${band}High.`;
    for (const [from, to] of known) {
      if ((from < high && low < to) || (band === "diff" && to - from !== high - low))
        return `${subject} does not go with the earlier (${from}, ${to}]. ${OTHER_EDGES}`;
    }
    if (band === "diff" && low % (high - low))
      return `${subject} is off the grid. Its edges must be multiples of its width.`;
    known.set(low, high);
  }
}

export function checkCounts(rows: CountRow[]): void {
  const checker = new CountChecker();
  for (let index = 0; index < rows.length; index++) {
    const fault = checker.faultOf(rows[index]);
    if (fault) throw new InputError(`The counts, row ${index + 1}: ${fault}`);
  }
}
