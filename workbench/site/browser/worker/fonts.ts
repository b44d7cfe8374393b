// Stands in for figures/fonts.ts: here the browser knows how wide its own letters are.
import { FONT_FAMILY } from "../../../figures/theme";

let context: OffscreenCanvasRenderingContext2D | undefined;

export function textWidth(text: string, size: number, { bold = false } = {}): number {
  context ??= new OffscreenCanvas(1, 1).getContext("2d")!;
  context.font = `${bold ? "bold " : ""}100px ${FONT_FAMILY}`;
  return (context.measureText(text).width * size) / 100;
}
