// Fits a figure to a page: wraps its text, and leaves room for the lines.
import merge from "deepmerge";
import type { Config, Layout, LayoutAxis } from "plotly.js-dist-min";
import type { Figure, Trace } from "./figure";
import type { Seating } from "./room";
import { type Page, PIXELS_PER_MM } from "./sizes";
import { theme } from "./theme";
import { lineCount, widthOf, wrap } from "./wrap";

export interface Plot {
  data: Trace[];
  layout: Partial<Layout> & { width: number; height: number };
  config: Partial<Config>;
}

const LINE_HEIGHT = 1.3;
// Parts of Plotly's legend that do not scale with the text, in pixels.
const [LEGEND_KEY, LEGEND_ROW, LEGEND_PADDING] = [50, 16, 16];

const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

/** Wraps a title in place, and counts its lines. */
function fitTitle(
  holder: { title?: LayoutAxis["title"] | string },
  room: number,
  text: number,
): number {
  const title = typeof holder.title === "string" ? { text: holder.title } : holder.title;
  if (!title?.text) return 0;
  holder.title = { ...title, text: wrap(title.text, room, title.font?.size ?? text) };
  return lineCount(holder.title.text);
}

/** Each axis along x or y, with the labels that it has if it is an axis of text. */
function axesOf(
  { data, layout }: Plot,
  letter: "x" | "y",
): { axis: LayoutAxis; names: string[] }[] {
  return (Object.entries(layout) as [string, LayoutAxis][])
    .filter(([key]) => key.startsWith(`${letter}axis`))
    .map(([key, axis]) => {
      const own = data.filter(
        (trace) => (trace[`${letter}axis`] ?? letter) === key.replace("axis", ""),
      );
      const values =
        axis.type === "category" ? own.flatMap((trace) => [...(trace[letter] ?? [])]) : [];
      return { axis, names: [...new Set(values.map(String))] };
    });
}

function wrapLabels(axis: LayoutAxis, names: string[], room: number, text: number): string[] {
  const wrapped = names.map((name) => wrap(name, room, text));
  if (names.length)
    axis.labelalias ??= Object.fromEntries(names.map((name, index) => [name, wrapped[index]]));
  return wrapped;
}

/** Labels lie flat if their words fit side by side, and otherwise stand up. Returns their height. */
function fitBelow(axis: LayoutAxis, names: string[], across: number, text: number): number {
  const [slot, line] = [across / names.length - text / 2, LINE_HEIGHT * text];
  if (names.length === 0) return line;
  const flat =
    most(names.flatMap((name) => name.split(" ")).map((word) => widthOf(word, text))) <= slot;
  axis.tickangle ??= flat ? 0 : -90;
  if (axis.tickangle === 0) return line * most(wrapLabels(axis, names, slot, text).map(lineCount));
  const longest = most(names.map((name) => widthOf(name, text)));
  const room = Math.max(0.36 * across, (1.5 * longest) / Math.max(1, Math.floor(slot / line)));
  return most(wrapLabels(axis, names, room, text).map((name) => widthOf(name, text)));
}

function fitLegend({ data, layout }: Plot, text: number): number {
  const lines = (layout.shapes ?? []).filter((shape) => shape.showlegend);
  const entries = [...data, ...lines].filter((entry) => entry.name && entry.showlegend !== false);
  if (layout.showlegend === false || entries.length === 0) return 0;
  for (const trace of entries)
    trace.name = wrap(trace.name!, layout.width - LEGEND_KEY - text, text);
  const column = most(entries.map(({ name }) => widthOf(name!, text))) + LEGEND_KEY;
  const rows = Math.ceil(entries.length / Math.max(1, Math.floor(layout.width / column)));
  const tallest = most(entries.map(({ name }) => lineCount(name)));
  return rows * (Math.max(tallest * LINE_HEIGHT * text, LEGEND_ROW) + 3) + LEGEND_PADDING;
}

export function layOut(figure: Figure, page: Page): Plot {
  const text = (page.fontSize * 96) / 72;
  const line = LINE_HEIGHT * text;
  const width = Math.floor(page.width * PIXELS_PER_MM + 1e-6);
  const plot: Plot = {
    data: structuredClone(figure.data) as Trace[],
    layout: { ...structuredClone(figure.layout), width, height: 0 },
    config: { displaylogo: false, showSendToCloud: false },
  };
  const { layout } = plot;

  const rows = axesOf(plot, "y").map(({ axis, names }) =>
    wrapLabels(axis, names, 0.36 * width, text),
  );
  const across =
    width -
    Math.max(4 * text, most(rows.flat().map((name) => widthOf(name, text) + text))) -
    2 * text;
  const rowLines = most(
    rows.map((names) => (names.length + 1) * (most(names.map(lineCount)) + 0.3)),
  );
  const headings = (layout.annotations ?? []).filter(
    (note) => note.yanchor === "bottom" && /domain/.test(note.yref!),
  );
  for (const heading of headings) heading.text = wrap(heading.text ?? "", across, text);
  const heading = line * most(headings.map(({ text }) => lineCount(text)));
  const titleLine = (layout.title?.font?.size ?? text) * LINE_HEIGHT;
  const top = fitTitle(layout, width - text, text) * titleLine + heading + 1.2 * text;
  const unders = axesOf(plot, "x").map(
    ({ axis, names }) => fitBelow(axis, names, across, text) + fitTitle(axis, across, text) * line,
  );
  const under = Math.max(line, most(unders)) + 1.2 * text;
  const below = under + fitLegend(plot, text);

  const panels = layout.grid?.rows ?? 1;
  const gap = heading + 1.5 * text + (layout.grid?.pattern === "independent" ? under : 0);
  const wanted = Math.max(
    rowLines * line,
    ...(panels > 1 ? [0.27 * width, 11 * text] : [0.46 * width, 17 * text]),
  );
  const natural = top + below + wanted * panels + gap * (panels - 1);
  layout.height = Math.floor(
    page.height ? page.height * PIXELS_PER_MM : Math.min(natural, page.tallest * PIXELS_PER_MM - 1),
  );
  const panel = Math.max(line, (layout.height - top - below - gap * (panels - 1)) / panels);
  if (layout.grid) layout.grid.ygap ??= gap / (panel + gap);
  for (const { axis } of axesOf(plot, "y")) fitTitle(axis, panel, text);

  const template = theme(text);
  const { seats } = (layout.meta ?? {}) as Seating;
  if (seats) {
    const cell = Math.min((width - 3.5 * text) / seats.columns, panel / seats.rows);
    // Plotly gives a mark of size 1 the diameter sqrt(2 / sizeref).
    (template.data!.scatter![0] as Trace).marker!.sizeref = 2 / cell ** 2;
  }
  // By the baseline of its first line: Plotly misplaces the top of a title of several lines.
  Object.assign(template.layout!.title!, {
    y: 1 - titleLine / layout.height,
    pad: { l: text / 3 },
  });
  template.layout!.margin = { t: top, r: 1.5 * text, b: 2 * text, l: 2 * text };
  layout.template = merge(template, layout.template ?? {}, { arrayMerge: (_, own) => own });
  return plot;
}
