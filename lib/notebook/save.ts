import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { refuse } from "../common";
import type { Figure, Loose, Row } from "../figures/figure";
import { pageFor, type SizeOptions } from "../figures/sizes";
import { projectRoot, VERSION, writeWhole } from "./files";
import { isTable, rowsOf, type Table } from "./frame";
import { session } from "./session";
import { checkFigure } from "./show";
import { toCsv } from "./tables";

type Files = Record<string, string | Buffer>;

function readRecord(path: string): Loose {
  try {
    return { ...JSON.parse(readFileSync(path, "utf8")) };
  } catch {
    return {}; // none yet, or none that can be saved
  }
}

/** Writes the files, and beside them what they were made from. */
function write(name: string | undefined, contents: (stem: string) => Files, details = {}): void {
  if (typeof name !== "string" || !/^[\p{L}\p{N}_][\p{L}\p{N}_ .+-]*$/u.test(name)) {
    refuse("name", name, 'a file name without a folder, such as "my-figure"');
  }
  const { OUTNUMBERED_OUT, JPY_SESSION_NAME = "" } = process.env;
  const out = OUTNUMBERED_OUT ?? join(projectRoot(), "out");
  const notebook = basename(JPY_SESSION_NAME, ".ipynb");
  const recordPath = join(out, "records", `${notebook || "unnamed"}.json`);
  const record = readRecord(recordPath);
  const data = [...session.checksums].map(([path, sha256]) => ({ file: basename(path), sha256 }));
  const { parameters } = session;
  for (const [path, content] of Object.entries(contents(notebook ? `${notebook}-${name}` : name))) {
    writeWhole(join(out, path), content);
    record[path] = {
      version: VERSION,
      seed: parameters.seed ?? null,
      parameters,
      data,
      ...details,
    };
  }
  writeWhole(recordPath, `${JSON.stringify(record, null, 2)}\n`);
}

/** The numbers of a figure that came with no table. */
function numbersOf({ data }: Figure): Row[] {
  return (data as Loose[]).flatMap(({ name, x, y }, index) =>
    Array.from(y ?? x ?? [], (_, at) => ({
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
    size: { width: page.width, height: drawing.height, fontSize: page.fontSize, dpi: page.dpi },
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
  if (isTable(what))
    return write(name, (stem) => ({ [`tables/${stem}.csv`]: toCsv(rowsOf(what)) }));
  checkFigure(what);
  return saveFigure(what, name ?? what.name, size);
}
