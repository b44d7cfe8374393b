// The files that a cell saved in the page, as downloads.
import type { Plot } from "../../../figures/fit";
import type { Size } from "../../../figures/sizes";
import type { Saved } from "../protocol";
import { download, make } from "./dom";
import { plotly } from "./figures";

const MM_PER_INCH = 25.4;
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

/** Gives the address of the plot as an SVG. */
async function svgOf(plot: Plot): Promise<string> {
  const { width, height } = plot.layout;
  const { toImage } = await plotly();
  return toImage(structuredClone(plot) as never, { format: "svg", width, height });
}

/** Gives a PNG with the pixels and the resolution that `run` would, unless it is too large to draw. */
async function pngOf(plot: Plot, { width, height, dpi }: Size): Promise<Blob | undefined> {
  const image = make("img", { src: await svgOf(plot) });
  await image.decode();
  const across = Math.round((width * dpi) / MM_PER_INCH);
  const shape = height ? height / width : plot.layout.height / plot.layout.width;
  const canvas = make("canvas", { width: across, height: Math.round(across * shape) });
  const context = canvas.getContext("2d")!;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  return png ? withDpi(png, dpi) : undefined;
}

/** Downloads one of the files that a `save` made. */
export async function offer(path: string, { texts, plot, size }: Saved): Promise<void> {
  const name = path.split("/").at(-1)!;
  if (path in texts) return download(name, new Blob([texts[path]]));
  const image = path.endsWith(".svg") ? await svgOf(plot!) : await pngOf(plot!, size!);
  if (image) download(name, image);
  else alert(`${name} is too large for this browser to draw. Lower its dpi, or take the SVG.`);
}
