// Fits a figure to a page. Plotly wraps no text, so we do, and leave room for the lines.
import merge from "deepmerge";
import { total } from "../common";
import type { Figure, Loose } from "./figure";
import { textWidth } from "./fonts";
import { type Page, PIXELS_PER_MM } from "./sizes";
import { theme } from "./theme";

export interface Plot {
  data: Loose[];
  layout: Loose;
  config: Loose;
}

const LINE_HEIGHT = 1.3;
// Parts of Plotly's legend that do not scale with the text, in pixels.
const [LEGEND_KEY, LEGEND_ROW, LEGEND_PADDING] = [50, 16, 16];
const lineCount = (text: string): number => (text ? text.split("<br>").length : 0);

function widthOf(markup: string, size: number): number {
  return textWidth(markup.replace(/<[^>]*>/g, "").replace(/&\w+;/g, "&"), size, {
    bold: markup.includes("<b>"),
  });
}

function wrap(markup: string, room: number, size: number): string {
  const wrapParagraph = (paragraph: string): string[] => {
    const fits = (line: string): boolean =>
      widthOf((paragraph.includes("<b>") ? "<b>" : "") + line, size) <= room;
    const lines = [""];
    // Words keep the space before them; one too long for a line, such as a file name, is cut up.
    for (const word of paragraph.match(/ *(<[^>]*>|[^ ])+/g) ?? []) {
      for (const piece of fits(word) ? [word] : word.match(/<[^>]*>|&\w+;|./gu)!) {
        if (!lines.at(-1) || fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
        else lines.push(piece.trimStart());
      }
    }
    return lines;
  };
  return markup.split("<br>").flatMap(wrapParagraph).join("<br>");
}

export function layOut(figure: Figure, page: Page): Plot {
  const text = (page.fontSize * 96) / 72;
  const line = LINE_HEIGHT * text;
  const width = Math.floor(page.width * PIXELS_PER_MM + 1e-6);
  const data = structuredClone(figure.data) as Loose[];
  const layout = structuredClone(figure.layout ?? {}) as Loose;
  const fit = (holder: Loose | undefined, room: number): string => {
    if (typeof holder?.title === "string") holder.title = { text: holder.title };
    if (!holder?.title?.text) return "";
    return (holder.title.text = wrap(holder.title.text, room, holder.title.font?.size ?? text));
  };
  const axes = (letter: string): [string, Loose][] =>
    Object.entries(layout).filter(([key]) => key.startsWith(`${letter}axis`));

  let [labels, categoryLines] = [4 * text, 0];
  for (const [key, axis] of axes("y").filter(([, axis]) => axis.type === "category")) {
    const own = data.filter((trace) => (trace.yaxis ?? "y") === key.replace("axis", ""));
    const names = [...new Set<string>(own.flatMap((trace) => trace.y).map(String))];
    const wrapped = names.map((name) => wrap(name, 0.36 * width, text));
    axis.labelalias ??= Object.fromEntries(names.map((name, index) => [name, wrapped[index]]));
    labels = Math.max(
      labels,
      ...wrapped.flatMap((name) => name.split("<br>")).map((part) => widthOf(part, text) + text),
    );
    categoryLines = Math.max(
      categoryLines,
      (names.length + 1) * (Math.max(...wrapped.map(lineCount)) + 0.3),
    );
  }
  const across = width - labels - 2 * text;
  const headings = (layout.annotations ?? []).filter(
    (note: Loose) => note.yanchor === "bottom" && /domain/.test(note.yref),
  );
  for (const heading of headings) heading.text = wrap(heading.text, across, text);
  const headingLines = Math.max(0, ...headings.map((heading: Loose) => lineCount(heading.text)));
  const titleSize = (layout.title?.font?.size ?? text) * LINE_HEIGHT;
  const top = lineCount(fit(layout, width - text)) * titleSize + headingLines * line + 1.2 * text;

  const entries =
    layout.showlegend === false
      ? []
      : data.filter((trace) => trace.name && trace.showlegend !== false);
  for (const trace of entries) trace.name = wrap(trace.name, width - LEGEND_KEY - text, text);
  const column = Math.max(...entries.map((trace) => widthOf(trace.name, text) + LEGEND_KEY));
  const legend =
    Math.ceil(entries.length / Math.max(1, Math.floor(width / column))) *
    (Math.max(line, LEGEND_ROW) + 3);
  const below =
    total(
      axes("x")
        .slice(0, 1)
        .map(([, axis]) => lineCount(fit(axis, across))),
    ) *
      line +
    2.5 * text +
    legend +
    (legend && LEGEND_PADDING);

  const panels = layout.grid?.rows ?? 1;
  const panel = Math.max(
    panels > 1 ? Math.max(0.26 * width, 11 * text) : Math.max(0.46 * width, 17 * text),
    categoryLines * line,
  );
  const natural = top + below + panel * (1.2 * panels - 0.2);
  const height = Math.floor(
    page.height ? page.height * PIXELS_PER_MM : Math.min(natural, page.tallest * PIXELS_PER_MM - 1),
  );
  for (const [, axis] of axes("y")) fit(axis, (height - top - below) / (1.2 * panels - 0.2));

  const template = theme(text);
  // By the baseline of its first line: Plotly misplaces the top of a title of several lines.
  Object.assign(template.layout.title, { y: 1 - titleSize / height, pad: { l: text / 3 } });
  template.layout.margin = { t: top, r: 1.5 * text, b: 2 * text, l: 2 * text };
  return {
    data,
    layout: {
      ...layout,
      width,
      height,
      template: merge(template, layout.template ?? {}, { arrayMerge: (_, own) => own }),
    },
    config: { displaylogo: false, showSendToCloud: false },
  };
}
