// The files that a cell saved in the page, as downloads.
import type { Saved } from "../protocol";
import { download } from "./dom";
import { plotly } from "./figures";

const PNG_SCALE = 300 / 96;

/** Downloads one of the files that a `save` made. */
export async function offer(path: string, { texts, plot }: Saved): Promise<void> {
  const name = path.split("/").at(-1)!;
  const format = path.split(".").at(-1) as "svg" | "png";
  if (path in texts) return download(name, new Blob([texts[path]]));
  const { width, height } = plot!.layout;
  const { toImage } = await plotly();
  download(
    name,
    await toImage(structuredClone(plot) as never, {
      format,
      width,
      height,
      scale: format === "png" ? PNG_SCALE : 1,
    }),
  );
}
