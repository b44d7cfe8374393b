// From SVG to PNG, on a canvas.
import type { Drawing } from "../../../figures/export/svg";
import { MM_PER_INCH } from "../../../figures/sizes";

/** The bytes of a PNG's signature and header, after which its resolution may stand. */
const PNG_HEADER = 33;

/** Gives the checksum that ends each chunk of a PNG. */
function crc32(bytes: Uint8Array): number {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum;
}

/** Adds the chunk that states a PNG's resolution, which a canvas leaves out. */
function withDpi(png: Blob, dpi: number): Blob {
  const perMetre = Math.round((1000 * dpi) / MM_PER_INCH);
  const chunk = new Uint8Array(21);
  const fields = new DataView(chunk.buffer);
  // In order: the data's length, the name, pixels across and down, the unit, and the checksum.
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  fields.setUint32(8, perMetre);
  fields.setUint32(12, perMetre);
  fields.setUint8(16, 1);
  fields.setInt32(17, crc32(chunk.subarray(4, 17)));
  return new Blob([png.slice(0, PNG_HEADER), chunk, png.slice(PNG_HEADER)], { type: png.type });
}

/** Gives a PNG with the size and the resolution that `run` would, in the browser's own fonts. */
export async function toPng({ svg, width, height }: Drawing, dpi: number): Promise<Blob> {
  const canvas = document.createElement("canvas");
  canvas.width = Math.round((width * dpi) / MM_PER_INCH);
  canvas.height = Math.round((canvas.width * height) / width);
  // WebKit rounds letters' widths to the SVG's own pixels, so these must be the canvas's.
  const enlarged = svg.replace(
    / width="[^"]*" height="[^"]*"/,
    ` width="${canvas.width}" height="${canvas.height}"`,
  );
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("This browser cannot draw the PNG. Take the PDF."));
    image.src = `data:image/svg+xml,${encodeURIComponent(enlarged)}`;
  });
  const context = canvas.getContext("2d")!;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (png) return withDpi(png, dpi);
  throw new Error("The PNG is too large for this browser to draw. Lower its dpi, or take the PDF.");
}
