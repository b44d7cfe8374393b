// Figures and tables as files. The packages that draw them load on first use.
import { relative } from "node:path";
import { escapeText, type Figure } from "../../figures/figure";
import { countMarks } from "../../figures/limits";
import { pageFor, type SizeOptions } from "../../figures/sizes";
import type { Printed } from "../../manuscript/printed";
import { wordTable } from "../../manuscript/word";
import type { Texts } from "../host";
import { inTurn } from "../tasks";
import {
  addressOf,
  type Entry,
  type Files,
  type Origin,
  originNow,
  outFolder,
  writeFiles,
  writeSources,
} from "./records";
import { changeOut } from "./change";
import { checkStop, showProgress } from "./progress";
import { session } from "./session";

const PREVIEW_DPI = 110;

/** A figure with fewer marks is drawn before a bar could be read. */
const MARKS_FOR_A_BAR = 2000;

/** Does work on a figure that tells how far it has come, and can be stopped there. */
async function withBar<Result>(
  figure: Figure,
  work: (reach: (share: number) => void) => Promise<Result>,
): Promise<Result> {
  if (countMarks(figure) < MARKS_FOR_A_BAR) return work(checkStop);
  const label = `Drawing "${figure.name}"`;
  const reach = (share: number): void => {
    checkStop();
    // The steps are few and long, so each is shown without the usual wait.
    session.work = { since: 0, shown: true };
    showProgress(label, share);
  };
  try {
    reach(0);
    return await work(reach);
  } finally {
    showProgress(label);
  }
}

export async function preview(figure: Figure, size: SizeOptions): Promise<string | undefined> {
  const { CannotDraw, drawSvg } = await import("../../figures/export/svg");
  const { toPixels } = await import("../../figures/export/formats");
  try {
    return await withBar(figure, async (reach) => {
      const drawing = await drawSvg(figure, pageFor(size));
      reach(0.8);
      return (await toPixels(drawing, PREVIEW_DPI, "png")).toString("base64");
    });
  } catch (error) {
    if (!(error instanceof CannotDraw)) throw error;
    console.warn(`Warning: ${error.message} It shows only where Plotly runs.`);
  }
}

const inWords = ({ width, height, fontSize, dpi }: NonNullable<Entry["size"]>): string =>
  `${width} × ${Math.round(height)} mm, ${fontSize} pt, ${dpi} dpi`;

/** The lab has no viewer for these, so their links download them. */
const NOT_SHOWN = /\.(docx|tiff)$/;

/** Says what was saved. In the lab the names are links; a run's files are not in place yet. */
function announce(paths: string[], remarks: string[]): void {
  const folder = !process.env.OUTNUMBERED_STAGE && relative(".", outFolder()).replaceAll("\\", "/");
  // A file beside the first is known by its ending.
  const stem = paths[0].replace(/\.\w+$/, "");
  const names = paths.map((path, at) =>
    at && path.startsWith(stem) ? path.slice(stem.length) : `${folder ? "out/" : ""}${path}`,
  );
  const links = paths.map((path, at) =>
    folder
      ? `<a href="${addressOf(`${folder}/${path}`)}"${NOT_SHOWN.test(path) ? " download" : ""}>${escapeText(names[at])}</a>`
      : escapeText(names[at]),
  );
  const sentence = (list: string[], after: string[]): string =>
    [`Saved ${list.join(", ")}.`, ...after].join(" ");
  const data = {
    "text/plain": sentence(names, remarks),
    "text/html": `<small>${sentence(links, remarks.map(escapeText))}</small>`,
  };
  session.display?.({ data, metadata: { outnumbered: { saved: paths } }, transient: {} }, false);
}

function write(origin: Origin, name: string, files: Files, size?: Entry["size"]): void {
  const { paths, replaced, removed = [], kept } = writeFiles(origin, name, files, size);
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
    ...(removed.length ? [`Removed, from the last save of this name: ${removed.join(", ")}.`] : []),
    ...(kept
      ? [
          `Earlier files of this name, which were edited or may be another notebook's, are now in out/${kept}.`,
        ]
      : []),
  ]);
}

export function saveTexts(name: string, texts: Texts, table?: Printed, origin?: string[]): void {
  write(originNow(origin), name, { ...texts, ...(table && { "tables/*.docx": wordTable(table) }) });
  if ("methods/*.txt" in texts && !process.env.OUTNUMBERED_STAGE)
    changeOut(outFolder(), writeSources);
}

export function saveFigure(
  name: string,
  texts: Texts,
  figure: Figure,
  size: SizeOptions,
): Promise<void> {
  const origin = originNow(figure.origin);
  return inTurn(async () => {
    const { LacksLetter } = await import("../../figures/export/svg");
    try {
      await exportFigure(origin, name, texts, figure, size);
    } catch (error) {
      if (!(error instanceof LacksLetter)) throw error;
      console.warn(
        `Warning: ${name}.svg, ${name}.pdf and ${name}.png were not saved. ${error.message}`,
      );
      write(origin, name, texts);
    }
  });
}

async function exportFigure(
  origin: Origin,
  name: string,
  texts: Texts,
  figure: Figure,
  size: SizeOptions,
): Promise<void> {
  // What `run` asks for, unless the cell says otherwise.
  const page = pageFor({ ...JSON.parse(process.env.OUTNUMBERED_EXPORT ?? "{}"), ...size });
  const { drawSvg } = await import("../../figures/export/svg");
  const { toPdf, toPixels } = await import("../../figures/export/formats");
  const { drawing, png, tiff, pdf } = await withBar(figure, async (reach) => {
    const drawing = await drawSvg(figure, page);
    reach(0.6);
    // The pixels are drawn on other threads while this one makes the PDF.
    const [png, tiff, pdf] = await Promise.all([
      toPixels(drawing, page.dpi, "png"),
      page.tiff && toPixels(drawing, page.dpi, "tiff"),
      toPdf(drawing),
    ]);
    return { drawing, png, tiff, pdf };
  });
  const files = {
    "figures/*.svg": drawing.svg,
    "figures/*.pdf": pdf,
    "figures/*.png": png,
    ...(tiff && { "figures/*.tiff": tiff }),
    ...texts,
  };
  const { width, fontSize, dpi, submission } = page;
  checkStop();
  write(origin, name, files, {
    width,
    height: drawing.height,
    fontSize,
    dpi,
    submission,
    font: page.font && drawing.family.name,
  });
}
