// The one door for counts, whether they come as a file or as a list.
import { InputError } from "../basics/errors";
import { type CountRow, PAIRS } from "./games";

export const BANDS = ["diff", "level", "wAge", "bAge"] as const;
export const RESULTS = ["wins", "draws", "losses"] as const;
type Band = (typeof BANDS)[number];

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
    const aged = row.wAgeHigh !== undefined || row.bAgeHigh !== undefined;
    const bands: Band[] = row.levelHigh === undefined ? ["diff"] : ["diff", "level"];
    if (aged) bands.push("wAge", "bAge");
    if (bands.length !== (this.bands ??= bands).length) {
      return `it has bands of ${bands.join(", ")}, but earlier rows have ${this.bands.join(", ")}. ${OTHER_EDGES}`;
    }
    return (
      this.bandFault("diff", row.diffLow, row.diffHigh) ??
      (row.levelHigh === undefined
        ? undefined
        : this.bandFault("level", row.levelLow!, row.levelHigh)) ??
      (aged
        ? (this.bandFault("wAge", row.wAgeLow!, row.wAgeHigh!) ??
          this.bandFault("bAge", row.bAgeLow!, row.bAgeHigh!))
        : undefined)
    );
  }

  private bandFault(band: Band, low: number, high: number): string | undefined {
    const known = this.edges.get(band)!;
    if (high !== undefined && known.get(low) === high) return;
    if (band.endsWith("Age") && Number.isNaN(low) && Number.isNaN(high)) return;
    const subject = `the ${band} band (${low}, ${high}]`;
    if (![low, high].every(band === "diff" ? Number.isInteger : (edge) => typeof edge === "number"))
      return `${subject} needs numbers as edges: whole ones for diff, and NaN for an unknown age.`;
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
