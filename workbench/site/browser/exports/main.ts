// Makes figures' and tables' files with the code of `run`. A page loads this when it first needs one.
import { toPdf } from "../../../figures/export/pdf";
import { drawSvg, LacksLetter } from "../../../figures/export/svg";
import type { Figure } from "../../../figures/figure";
import { pageFor, type SizeOptions } from "../../../figures/sizes";
import { wordTable } from "../../../manuscript/word";
import type { Exports, Made } from "../protocol";
import { toPng } from "./png";

const NO_FONT = "A page does not have the font that this figure names, so Arimo takes its place.";
const NO_TIFF = "A page makes no TIFF: convert the PNG, which has the same size and resolution.";
const OTHER_FONTS =
  "Our font lacks some of these letters, so the file relies on your computer's fonts. Check its labels.";
const TAKE_ANOTHER = "The SVG and the PNG can use your computer's fonts instead.";

const blobOf = (content: string | Uint8Array): Blob => new Blob([content as BlobPart]);

async function figureFile(figure: Figure, size: SizeOptions, ending: string): Promise<Made> {
  const page = pageFor({ ...size, font: undefined });
  const remarks = [size.font && NO_FONT, page.tiff && NO_TIFF];
  const drawing = await drawSvg(figure, page).catch((error) => {
    if (!(error instanceof LacksLetter)) throw error;
    if (ending === "pdf") throw new Error(`${error.message} ${TAKE_ANOTHER}`);
    remarks.push(OTHER_FONTS);
    return error.drawing;
  });
  const file =
    ending === "png"
      ? await toPng(drawing, page.dpi)
      : blobOf(ending === "pdf" ? await toPdf(drawing) : drawing.svg);
  return { file, remark: [...remarks, drawing.warning].filter(Boolean).join(" ") };
}

const outnumberedExports: Exports = {
  figureFile,
  wordFile: (table) => ({ file: blobOf(wordTable(table)) }),
};
Object.assign(window, { outnumberedExports });
