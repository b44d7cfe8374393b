// A table as a Word document.
/* eslint-disable @typescript-eslint/no-require-imports -- loaded on first use, without awaiting */
import type * as Docx from "docx";
import { total } from "../../lib/basics/lists";
import { type Column, DIGIT_SPACE, type Printed, SIGN_SPACE, staysWithNext } from "./printed";
import { GAP, leastWidth, partsOf, sized } from "./widths";

interface Packing {
  compiler: { compile(document: Docx.Document): Map<string, string> };
}

const RULE = { style: "single", size: 6, color: "000000" } as const;
/** In twentieths of a point: an em of 9-point text, with room for Arial's wider letters. */
const EM = 210;
/** The ems across the text of an A4 page, upright and turned. */
const PORTRAIT = 9026 / EM;
const LANDSCAPE = 13958 / EM;

/** In Arial a minus sign is about as wide as a digit. XML cannot hold control characters. */
const clean = (text: string): string =>
  text.replaceAll(SIGN_SPACE, DIGIT_SPACE).replace(/\p{Cc}+/gu, " ");

const docx = (): typeof Docx => require("docx");

function paragraph(text: string, options: Docx.IParagraphOptions, bold = false): Docx.Paragraph {
  const { Paragraph, TextRun } = docx();
  return new Paragraph({ ...options, children: [new TextRun({ text: clean(text), bold })] });
}

/** Gives one Word table of these columns. Its headers repeat on every page. */
function gridOf(columns: Column[], table: Printed, room: number): Docx.Table {
  const { Table, TableBorders, TableCell, TableRow } = docx();
  const columnWidths = sized(columns, room).map(({ width }) => Math.floor((width + GAP) * EM));
  const rowOf = (texts: string[], row: number): Docx.TableRow => {
    const isHead = row < 0;
    const keepNext = isHead || staysWithNext(table, row);
    const borders = {
      ...((isHead || row === table.footFrom) && { top: RULE }),
      ...((isHead || row === columns[0].cells.length - 1) && { bottom: RULE }),
    };
    const children = columns.map(
      ({ align }, at) =>
        new TableCell({
          width: { size: columnWidths[at], type: "dxa" },
          margins: { top: 40, bottom: 40, left: 80, right: 80 },
          verticalAlign: isHead ? "bottom" : "top",
          borders,
          children: [paragraph(texts[at], { alignment: align, keepNext }, isHead)],
        }),
    );
    return new TableRow({ tableHeader: isHead || undefined, children });
  };
  const headers = columns.map(({ header }) => header);
  const body = columns[0].cells.map((_, row) => columns.map(({ cells }) => cells[row]));
  return new Table({
    rows: [rowOf(headers, -1), ...body.map(rowOf)],
    columnWidths,
    layout: "fixed",
    width: { size: total(columnWidths), type: "dxa" },
    borders: TableBorders.NONE,
  });
}

/** Gives a .docx file. A table too wide for the page turns it, and one wider still is split. */
export function wordTable(table: Printed): Uint8Array {
  const { Document, Packer } = docx();
  const { strToU8, zipSync }: typeof import("fflate") = require("fflate");
  const { title, note, columns } = table;
  const isTurned = leastWidth(columns) > PORTRAIT;
  const room = isTurned ? LANDSCAPE : PORTRAIT;
  const children = [
    ...partsOf(columns, room).flatMap((part, at) => [
      paragraph(
        at ? `${title} (continued)` : title,
        { keepNext: true, spacing: { before: at ? 240 : 0, after: 120 } },
        true,
      ),
      ...(part.length ? [gridOf(part, table, room)] : []),
    ]),
    paragraph(note, { spacing: { before: 120 } }),
  ];
  const properties = {
    page: { size: { orientation: isTurned ? ("landscape" as const) : ("portrait" as const) } },
  };
  const styles = { default: { document: { run: { font: "Arial", size: 18 } } } };
  // Private, but the only way that does not await: a table's files are there when `save` returns.
  const parts = (Packer as unknown as Packing).compiler.compile(
    new Document({
      creator: "Outnumbered",
      lastModifiedBy: "Outnumbered",
      styles,
      sections: [{ properties, children }],
    }),
  );
  // Without the time of day, equal tables are equal files.
  const timeless = [...parts].map(([path, xml]) => [
    path,
    strToU8(xml.replace(/<dcterms:(created|modified)\b.*?<\/dcterms:\1>/g, "")),
  ]);
  return zipSync(Object.fromEntries(timeless), { mtime: "2000-01-01T12:00:00" });
}
