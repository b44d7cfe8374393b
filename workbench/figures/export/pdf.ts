// From SVG to PDF, in Node and in the pages.
import type { Font } from "fontkit";
import PDFDocument from "pdfkit";
import svgToPdf from "svg-to-pdfkit";
import { readFont } from "../font-files";
import { fontAt, fontFile } from "../fonts";
import { MM_PER_INCH } from "../sizes";
import type { Drawing } from "./svg";

/**
 * Turns each group that a rectangle clips into an inner SVG of that size, which clips alike. For a
 * clip path, svg-to-pdfkit outlines every mark inside, which took most of its time and memory.
 */
function withPlainClips(svg: string): string {
  const frames = new Map<string, string>();
  for (const [, id, rectangle] of svg.matchAll(
    /<clipPath[^>]* id="([^"]*)"[^>]*><rect([^>]*)\/><\//g,
  )) {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) =>
      Number(new RegExp(` ${name}="([^"]*)"`).exec(rectangle)?.[1] ?? 0),
    );
    if (width && height && !rectangle.includes("transform"))
      frames.set(
        id,
        `<svg x="${x}" y="${y}" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}">`,
      );
  }
  const endings: string[] = [];
  return svg.replace(/<g\b[^>]*>|<\/g>/g, (tag) => {
    if (tag === "</g>") return endings.pop()!;
    if (tag.endsWith("/>")) return tag;
    const [clip = "", id = ""] = / clip-path="url\('?#([^')]*)'?\)"/.exec(tag) ?? [];
    const frame = frames.get(id);
    endings.push(frame ? "</svg></g>" : "</g>");
    return frame ? tag.replace(clip, "") + frame : tag;
  });
}

/** Plotly shortens an arrow's shaft with dashes of no length, which are an error to pdfkit. */
const withoutEmptyDashes = (svg: string): string =>
  svg.replace(/stroke-dasharray:[\d.px, ]*(?=[;"])/g, (dashes) =>
    dashes.replace(/(?<=[:, ])0(px)?(?=,|$)/g, "0.001px"),
  );

/** Vectors, with the font embedded. The date is fixed so that equal figures are equal files. */
export function toPdf({ svg, width, height, family }: Drawing): Promise<Buffer> {
  const size = [width, height].map((length) => (length * 72) / MM_PER_INCH);
  const pdf = new PDFDocument({ size, margin: 0, font: "", info: { CreationDate: new Date(0) } });
  for (const file of new Set(family.files)) pdf.registerFont(file, readFont(file));
  pdf.font(fontFile(family, {}));
  svgToPdf(pdf, withoutEmptyDashes(withPlainClips(svg)), 0, 0, {
    width: size[0],
    height: size[1],
    fontCallback(_, bold, italic) {
      const file = fontFile(family, { bold, italic });
      // pdfkit would decode the font's kerning again for each PDF, which took a third of its time.
      const embedded = (pdf.font(file) as unknown as { _font: { font: Font } })._font;
      embedded.font.layout = (...text) => fontAt(file).layout(...text);
      return file;
    },
  });
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    pdf.on("data", (chunk) => chunks.push(chunk));
    pdf.on("end", () => resolve(Buffer.concat(chunks)));
    pdf.on("error", reject);
    pdf.end();
  });
}
