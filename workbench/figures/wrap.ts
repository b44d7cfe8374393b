// Plotly wraps no text, so we do.
import { textWidth } from "./fonts";

export const lineCount = (text = ""): number => (text ? text.split("<br>").length : 0);

/** The width of the widest line. */
export function widthOf(markup: string, size: number, bold = markup.includes("<b>")): number {
  const lines = markup
    .split("<br>")
    .map((line) => line.replace(/<[^>]*>/g, "").replace(/&\w+;/g, "&"));
  return Math.max(...lines.map((line) => textWidth(line, size, { bold })));
}

function fill(paragraph: string, room: number, size: number, longest = room): string[] {
  const width = (text: string): number => widthOf(text, size, /<b>(?!.<\/b>)/.test(paragraph));
  const lines = [""];
  let used = 0;
  // Words keep the space before them; one too long for a line, such as a file name, is cut up.
  for (const word of paragraph.match(/ *(<[^>]*>|[^ ])+/g) ?? []) {
    for (const piece of width(word.trim()) <= longest ? [word] : word.match(/<[^>]*>|&\w+;|./gu)!) {
      if (!lines.at(-1) || used + width(piece) <= room) {
        lines[lines.length - 1] += piece;
        used += width(piece);
      } else used = width(lines[lines.push(piece.trimStart()) - 1]);
    }
  }
  return lines;
}

/** In as few lines as fit, and as even as they can be, so that no word is left alone on the last. */
export function wrap(markup: string, room: number, size: number): string {
  const evenly = (paragraph: string): string[] => {
    let best = fill(paragraph, room, size);
    for (let share = 0.96; best.length > 1 && share > 0.4; share -= 0.04) {
      const narrower = fill(paragraph, share * room, size, room);
      if (narrower.length > best.length) break;
      best = narrower;
    }
    return best;
  };
  return markup.split("<br>").flatMap(evenly).join("<br>");
}
