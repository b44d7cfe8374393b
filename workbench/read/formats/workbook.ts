// The sheets of an xlsx workbook, as CSV.
import { Readable } from "node:stream";
import { type CellObject, read, type WorkSheet } from "@e965/xlsx";
import type { Holds, Part } from "./chunks";

function cellText(cell: CellObject | undefined, holds: Holds): string {
  if (cell?.t === "e") return cell.w ?? "#ERROR";
  // In a label, the time of day may be all that tells two meetings apart.
  const length = holds === "text" ? 19 : 10;
  if (cell?.v instanceof Date)
    return cell.v.toJSON()?.slice(0, length).replace("T", " ").replace(" 00:00:00", "") ?? "";
  // Under a header that says "%", a bare 0.3 would be 0.3%.
  if (holds === "text" && typeof cell?.v === "number" && cell.w?.endsWith("%"))
    return `${Number((100 * cell.v).toPrecision(15))}%`;
  return String(cell?.v ?? "");
}

/** A cell merged downwards holds for each row that has values of its own. Others are no new record. */
function fillMerged(sheet: WorkSheet, holds: Holds): void {
  const rows = sheet["!data"] ?? [];
  const value = holds === "numbers" ? /^[\d½]/ : /\S/;
  const isRecord = rows.map((row) => row.some((cell) => value.test(cellText(cell, holds))));
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    for (let row = start.r + 1; row <= end.r && row < rows.length; row++) {
      if (isRecord[row] && !cellText(rows[row][start.c], holds))
        rows[row][start.c] = rows[start.r]?.[start.c];
    }
  }
}

/** One line per row, so that line numbers in messages are the sheet's row numbers. */
function* asCsv(sheet: WorkSheet, holds: Holds): Iterable<Buffer> {
  const rows = sheet["!data"] ?? [];
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  for (const row of rows) {
    const texts = Array.from({ length: width }, (_, column) => cellText(row?.[column], holds));
    const quoted = texts.map((text) => `"${text.replaceAll('"', '""').replace(/[\r\n]/g, " ")}"`);
    yield Buffer.from(`${quoted.join(",")}\n`);
  }
}

export function* sheets(source: Part, bytes: Buffer, holds: Holds): Iterable<Part> {
  const book = read(bytes, { dense: true, cellDates: true, UTC: true });
  for (const name of book.SheetNames) {
    fillMerged(book.Sheets[name], holds);
    yield {
      name: `${source.name}, sheet ${name}`,
      chunks: Readable.from(asCsv(book.Sheets[name], holds)),
      encoding: "utf-8",
    };
  }
}
