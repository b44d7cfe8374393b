// A table as a Word document.
/* eslint-disable @typescript-eslint/no-require-imports -- loaded on first use, without awaiting */
import type * as Docx from "docx";
import { DIGIT_SPACE, type Printed, SIGN_SPACE } from "./table";

interface Packing {
  compiler: { compile(document: Docx.Document): Map<string, string> };
}

const RULE = { style: "single", size: 6, color: "000000" } as const;
/** In twentieths of a point: a character of 9-point text, a cell's padding, and the text of an A4 page. */
const CHARACTER = 100;
const PADDING = 240;
const PORTRAIT = 9026;

/** In Arial a minus sign is about as wide as a digit. XML cannot hold control characters. */
const clean = (text: string): string =>
  text.replaceAll(SIGN_SPACE, DIGIT_SPACE).replace(/\p{Cc}+/gu, " ");

export function wordTable({ title, note, columns }: Printed): Uint8Array {
  const {
    Document,
    Packer,
    Paragraph,
    Table,
    TableBorders,
    TableCell,
    TableRow,
    TextRun,
  }: typeof Docx = require("docx");
  const { strToU8, zipSync }: typeof import("fflate") = require("fflate");
  const run = (text: string, bold = false): Docx.TextRun =>
    new TextRun({ text: clean(text), bold });
  const lines = columns.map(({ header, cells }) => [header, ...cells]);
  const columnWidths = columns.map(
    ({ header, cells }) =>
      PADDING +
      CHARACTER *
        Math.min(40, Math.max(...[...header.split(" "), ...cells].map(({ length }) => length))),
  );
  const rows = (lines[0] ?? []).map(
    (_, line, { length }) =>
      new TableRow({
        tableHeader: line === 0 || undefined,
        children: columns.map(
          ({ isText }, column) =>
            new TableCell({
              margins: { top: 40, bottom: 40, left: 100, right: 100 },
              borders: {
                ...(line === 0 && { top: RULE }),
                ...((line === 0 || line === length - 1) && { bottom: RULE }),
              },
              children: [
                new Paragraph({
                  alignment: isText ? "left" : "right",
                  children: [run(lines[column][line], line === 0)],
                }),
              ],
            }),
        ),
      }),
  );
  const size = columnWidths.reduce((sum, width) => sum + width, 0);
  const children = [
    new Paragraph({ keepNext: true, spacing: { after: 120 }, children: [run(title, true)] }),
    ...(rows.length
      ? [
          new Table({
            rows,
            columnWidths,
            width: { size, type: "dxa" },
            borders: TableBorders.NONE,
          }),
        ]
      : []),
    new Paragraph({ spacing: { before: 120 }, children: [run(note)] }),
  ];
  const properties = {
    page: {
      size: { orientation: size > PORTRAIT ? ("landscape" as const) : ("portrait" as const) },
    },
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
