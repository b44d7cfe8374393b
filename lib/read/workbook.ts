// The sheets of an xlsx workbook, as CSV.
import { Readable } from "node:stream";
import { type CellObject, read, type WorkSheet } from "@e965/xlsx";
import type { Part } from "./chunks";

function cellText(cell: CellObject | undefined): string {
  if (cell?.t === "e") return cell.w ?? "#ERROR";
  if (cell?.v instanceof Date) return cell.v.toJSON()?.slice(0, 10) ?? "";
  return String(cell?.v ?? "");
}

/** One line per row, so that line numbers in messages are the sheet's row numbers. */
function* asCsv(sheet: WorkSheet): Iterable<Buffer> {
  const rows = sheet["!data"] ?? [];
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  for (const row of rows) {
    const texts = Array.from({ length: width }, (_, column) => cellText(row?.[column]));
    const quoted = texts.map((text) => `"${text.replaceAll('"', '""').replace(/[\r\n]/g, " ")}"`);
    yield Buffer.from(`${quoted.join(",")}\n`);
  }
}

export function* sheets(source: Part, bytes: Buffer): Iterable<Part> {
  const book = read(bytes, { dense: true, cellDates: true, UTC: true });
  for (const name of book.SheetNames) {
    yield {
      name: `${source.name}, sheet ${name}`,
      chunks: Readable.from(asCsv(book.Sheets[name])),
    };
  }
}
