import { stringify } from "csv-stringify/sync";
import { isGap, type Row, textOf } from "../figures/figure";
import { columnsOf } from "../figures/numbers";

/** At full precision. Text that a spreadsheet would run as a formula gets a leading quote mark. */
export function toCsv(rows: object[]): string {
  const columns = columnsOf(rows);
  const field = (value: unknown): unknown =>
    isGap(value) ? "" : typeof value === "number" ? value : textOf(value);
  return stringify(
    [columns, ...rows.map((row) => columns.map((column) => field((row as Row)[column])))],
    {
      escape_formulas: true,
      quoted_match: /[;\t\r]/,
      cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
    },
  );
}
