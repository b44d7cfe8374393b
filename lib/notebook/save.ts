import { refuse } from "../common";
import type { Figure, Row, Trace } from "../figures/figure";
import { pageFor, type SizeOptions } from "../figures/sizes";
import { checkOptions } from "../options";
import { isTable, rowsOf, type Table } from "./frame";
import { type Entry, writeFiles } from "./records";
import { checkFigure } from "./show";
import { toCsv } from "./tables";

type Files = Record<string, string | Buffer>;

function write(
  name: string | undefined,
  contents: (stem: string) => Files,
  size?: Entry["size"],
): void {
  if (typeof name !== "string" || !/^[\p{L}\p{N}_][\p{L}\p{N}_ .+-]*$/u.test(name)) {
    refuse("name", name, 'a file name without a folder, such as "my-figure"');
  }
  writeFiles((prefix) => contents(prefix + name), size);
}

/** The numbers of a figure that came with no table. */
function numbersOf({ data }: Figure): Row[] {
  return (data as Trace[]).flatMap(({ name, x, y }, index) =>
    Array.from({ length: (y ?? x)?.length ?? 0 }, (_, at) => ({
      series: name ?? `trace ${index}`,
      x: x?.[at],
      y: y?.[at],
    })),
  );
}

async function saveFigure(figure: Figure, name: string, size: SizeOptions): Promise<void> {
  const page = pageFor({
    preset: process.env.OUTNUMBERED_PRESET as SizeOptions["preset"],
    ...size,
  });
  const { drawSvg } = await import("../figures/export/svg");
  const { toPdf, toPixels } = await import("../figures/export/formats");
  const drawing = await drawSvg(figure, page);
  const [png, pdf, tiff] = await Promise.all([
    toPixels(drawing, page.dpi, "png"),
    toPdf(drawing),
    page.tiff && toPixels(drawing, page.dpi, "tiff"),
  ]);
  const files = (stem: string): Files => ({
    [`figures/${stem}.svg`]: drawing.svg,
    [`figures/${stem}.pdf`]: pdf,
    [`figures/${stem}.png`]: png,
    ...(tiff && { [`figures/${stem}.tiff`]: tiff }),
    [`tables/${stem}.csv`]: toCsv(figure.table ?? numbersOf(figure)),
  });
  write(name, files, {
    width: page.width,
    height: drawing.height,
    fontSize: page.fontSize,
    dpi: page.dpi,
  });
}

/** Saves a table as CSV, at full precision, under out/tables. */
export function save(table: Table, options: { name: string }): void;
/**
 * Saves a figure as SVG, PDF and PNG under out/figures, and its numbers under out/tables.
 * @example await save(figure, { preset: "nature" })
 */
export function save(figure: Figure, options?: SizeOptions & { name?: string }): Promise<void>;
export function save(
  what: Table | Figure,
  { name, ...size }: SizeOptions & { name?: string } = {},
): void | Promise<void> {
  if (isTable(what)) {
    const csv = toCsv(rowsOf(what));
    checkOptions("save of a table", { name, ...size }, { name: "any" } as never);
    return write(name, (stem) => ({ [`tables/${stem}.csv`]: csv }));
  }
  checkFigure(what);
  return saveFigure(what, name ?? what.name, size);
}
