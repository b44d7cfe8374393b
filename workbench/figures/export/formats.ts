// From SVG to PDF, PNG and TIFF, in Node.
import { renderAsync } from "@resvg/resvg-js";
import sharp from "sharp";
import { MM_PER_INCH } from "../sizes";
import type { Drawing } from "./svg";

export { toPdf } from "./pdf";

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
