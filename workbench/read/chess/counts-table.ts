// Counts files, formats 1 and 2. See docs/data.md.
import {
  BANDS,
  CountChecker,
  EDGES,
  mayBeUnknown,
  OTHER_EDGES,
  RESULTS,
} from "../../../lib/chess/count-checks";
import { type CountRow, PAIRS } from "../../../lib/chess/games";
import {
  type Headers,
  readRows,
  refuseHeader,
  refuseRowsAbove,
  refuseValue,
  simplify,
  type Table,
} from "../formats/table";
import { accountOf } from "../formats/account";
import { Thousands } from "../formats/thousands";
import { isMissing, parseDecimal, parseWhole } from "../formats/values";
import { parsePair } from "./game-values";

const COLUMNS = ["pair", ...BANDS.flatMap((band) => EDGES[band]), ...RESULTS] as const;
type Column = (typeof COLUMNS)[number];

export const COUNT_HEADERS = Object.fromEntries(
  COLUMNS.map((name) => [name, [simplify(name)]]),
) as Headers<Column>;

/** The rows of any number of counts files, checked against each other as they come. */
export class CountsCollector {
  readonly rows: CountRow[] = [];
  private columns?: string;
  private readonly checker = new CountChecker();

  /** Gives the account of the table's columns. */
  async read(table: Table<Column>): Promise<string> {
    const has = (pattern: RegExp): boolean =>
      Object.keys(table.at).some((name) => pattern.test(name));
    const bands = BANDS.filter(
      (band) => band === "diff" || has(RegExp(`^${band.replace(/^[wb]/, "[wb]")}(Low|High)`)),
    );
    const wanted = COLUMNS.filter(
      (name) => !/Low|High/.test(name) || bands.some((band) => name.startsWith(band)),
    );
    const missing = wanted.filter((name) => !(name in table.at));
    if (missing.length)
      refuseHeader(table, `this counts file lacks ${missing.join(", ")}`, "Add the columns.");
    if ((this.columns ??= wanted.join()) !== wanted.join()) {
      refuseHeader(
        table,
        `an earlier counts file has other columns (${this.columns})`,
        OTHER_EDGES,
      );
    }
    refuseRowsAbove(
      table,
      (cells) =>
        cells.filter((text) => parseWhole(text) !== undefined).length >= 5 &&
        cells.some((text) => /^([MF]{2}|\?)$/i.test(text)),
    );
    const numbers = new Thousands(table);
    await readRows(table, (row) => {
      const whole = (text: string): number | undefined => numbers.parse(text, row.line);
      const cell = (
        name: Column,
        parse: (text: string) => number | undefined,
        remedy: string,
      ): number =>
        parse(row.text(table.at[name]!)) ?? refuseValue(table, row, table.at[name]!, remedy);
      const counts = {
        pair: PAIRS[cell("pair", parsePair, "A pair is MM, FM, MF, FF or ?.")],
      } as CountRow;
      for (const band of bands) {
        const parse = (text: string): number | undefined => {
          if (mayBeUnknown(band) && isMissing(text)) return NaN;
          if (band === "diff" || band === "year") return whole(text);
          // No level is as low as 1.800 would be as a decimal.
          const isGrouped = band === "level" && parseDecimal(text)! < 10;
          return (isGrouped ? whole(text) : undefined) ?? parseDecimal(text);
        };
        const remedy =
          "An edge is a number: a whole one for diff and year, and empty only for an unknown age, year or share.";
        for (const edge of EDGES[band]) counts[edge] = cell(edge, parse, remedy);
      }
      for (const name of RESULTS) {
        const parse = (text: string): number | undefined =>
          whole(text)! >= 0 ? whole(text) : undefined;
        counts[name] = cell(name, parse, "A count is a whole number, 0 or more.");
      }
      const fault = this.checker.faultOf(counts);
      if (fault) row.fail(fault);
      if (RESULTS.some((name) => counts[name] > 0)) this.rows.push(counts);
    });
    numbers.check();
    const columnsOf = (names: readonly Column[]): number[] => names.map((name) => table.at[name]!);
    return accountOf(table.header, {
      pair: table.at.pair,
      edges: columnsOf(bands.flatMap((band) => EDGES[band])),
      counts: columnsOf(RESULTS),
    });
  }
}
