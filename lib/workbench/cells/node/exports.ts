// Figures and tables as files. The packages that draw them load on first use.
import { extname, relative } from "node:path";
import { escapeText, type Figure } from "../../figures/figure";
import { pageFor, type SizeOptions } from "../../figures/sizes";
import { addressOf, type Entry, outFolder, writeFiles } from "./records";
import { session } from "./session";

const PREVIEW_DPI = 110;

export async function preview(figure: Figure): Promise<string | undefined> {
  const { CannotDraw, drawSvg } = await import("../../figures/export/svg");
  const { toPixels } = await import("../../figures/export/formats");
  try {
    return (await toPixels(await drawSvg(figure, pageFor({})), PREVIEW_DPI, "png")).toString(
      "base64",
    );
  } catch (error) {
    if (!(error instanceof CannotDraw)) throw error;
    console.warn(`Warning: ${error.message} It shows only where Plotly runs.`);
  }
}

const inWords = ({ width, height, fontSize, dpi }: NonNullable<Entry["size"]>): string =>
  `${width} × ${Math.round(height)} mm, ${fontSize} pt, ${dpi} dpi`;

/** Says what was saved. In the lab the names are links; a run's files are not in place yet. */
function announce(paths: string[], remarks: string[]): void {
  const folder = !process.env.OUTNUMBERED_STAGE && relative(".", outFolder()).replaceAll("\\", "/");
  const names = paths.map((path, at) =>
    path.startsWith("figures/") && at ? extname(path) : `${folder ? "out/" : ""}${path}`,
  );
  const links = paths.map((path, at) =>
    folder
      ? `<a href="${addressOf(`${folder}/${path}`)}">${escapeText(names[at])}</a>`
      : escapeText(names[at]),
  );
  const sentence = (list: string[]): string => [`Saved ${list.join(", ")}.`, ...remarks].join(" ");
  const data = { "text/plain": sentence(names), "text/html": `<small>${sentence(links)}</small>` };
  session.display?.({ data, metadata: { outnumbered: { saved: paths } }, transient: {} }, false);
}

function write(contents: Parameters<typeof writeFiles>[0], size?: Entry["size"]): void {
  const { paths, replaced } = writeFiles(contents, size);
  const resized =
    size &&
    replaced?.size &&
    (["width", "fontSize", "dpi"] as const).some((key) => size[key] !== replaced.size![key]);
  announce(paths, [
    ...(resized
      ? [
          `At ${inWords(size)}, it replaces one of ${inWords(replaced.size!)}. To keep both, give each a name.`,
        ]
      : []),
    ...(/\/Untitled\d*-/.test(paths[0])
      ? ["Name this notebook, or the next untitled one may replace these files."]
      : []),
  ]);
}

export const saveTable = (name: string, csv: string): void =>
  write((prefix) => ({ [`tables/${prefix}${name}.csv`]: csv }));

export async function saveFigure(
  name: string,
  csv: string,
  figure: Figure,
  size: SizeOptions,
): Promise<void> {
  const page = pageFor({
    preset: process.env.OUTNUMBERED_PRESET as SizeOptions["preset"],
    ...size,
  });
  const { drawSvg } = await import("../../figures/export/svg");
  const { toPdf, toPixels } = await import("../../figures/export/formats");
  const drawing = await drawSvg(figure, page);
  // The pixels are drawn on other threads while this one makes the PDF.
  const [png, tiff, pdf] = await Promise.all([
    toPixels(drawing, page.dpi, "png"),
    page.tiff && toPixels(drawing, page.dpi, "tiff"),
    toPdf(drawing),
  ]);
  write(
    (prefix) => ({
      [`figures/${prefix}${name}.svg`]: drawing.svg,
      [`figures/${prefix}${name}.pdf`]: pdf,
      [`figures/${prefix}${name}.png`]: png,
      ...(tiff && { [`figures/${prefix}${name}.tiff`]: tiff }),
      [`tables/${prefix}${name}.csv`]: csv,
    }),
    { width: page.width, height: drawing.height, fontSize: page.fontSize, dpi: page.dpi },
  );
}
