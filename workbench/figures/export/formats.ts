// From SVG to PDF, PNG and TIFF.
import { buffer } from "node:stream/consumers";
import { renderAsync } from "@resvg/resvg-js";
import PDFDocument from "pdfkit";
import sharp from "sharp";
import svgToPdf from "svg-to-pdfkit";
import { fontFile } from "../fonts";
import type { Drawing } from "./svg";

const MM_PER_INCH = 25.4;

/** Vectors, with the font embedded. The date is fixed so that equal figures are equal files. */
export function toPdf({ svg, width, height, family }: Drawing): Promise<Buffer> {
  const size = [width, height].map((length) => (length * 72) / MM_PER_INCH);
  const pdf = new PDFDocument({
    size,
    margin: 0,
    font: fontFile(family, {}),
    info: { CreationDate: new Date(0) },
  });
  svgToPdf(pdf, svg, 0, 0, {
    width: size[0],
    height: size[1],
    fontCallback: (_, bold, italic) => fontFile(family, { bold, italic }),
  });
  pdf.end();
  return buffer(pdf);
}

export async function toPixels(
  { svg, width, family }: Drawing,
  dpi: number,
  format: "png" | "tiff",
): Promise<Buffer> {
  const drawn = await renderAsync(svg, {
    dpi: 96,
    background: "white",
    fitTo: { mode: "width", value: Math.round((width * dpi) / MM_PER_INCH) },
    font: {
      fontFiles: [...new Set(family.files)],
      loadSystemFonts: false,
      defaultFontFamily: family.name,
      sansSerifFamily: family.name,
    },
  });
  const image = sharp(drawn.pixels, {
    raw: { width: drawn.width, height: drawn.height, channels: 4 },
  }).removeAlpha();
  const perMm = dpi / MM_PER_INCH;
  if (format === "tiff")
    return image.tiff({ compression: "lzw", xres: perMm, yres: perMm }).toBuffer();
  return image.withDensity(dpi).png().toBuffer();
}
