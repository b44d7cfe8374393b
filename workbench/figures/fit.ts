// Wraps the parts of a figure, and says how much room each needs, in pixels.
import type { Annotation, Config, Layout, LayoutAxis, Shape } from "plotly.js-dist-min";
import type { Trace } from "./figure";
import { isPlaced, placeOf } from "./legend";
import type { Seating } from "./meta";
import { lineCount, widthOf, wrap } from "./wrap";

export interface Plot {
  data: Trace[];
  layout: Partial<Layout> & { width: number; height: number };
  config: Partial<Config>;
}

export const LINE_HEIGHT = 1.3;
// Parts of Plotly's legend that do not scale with the text, in pixels.
const LEGEND_KEY = 50;
const LEGEND_ROW = 16;
const LEGEND_PADDING = 16;

export const most = (values: number[], least = 0): number =>
  values.reduce((a, b) => Math.max(a, b), least);

/** Wraps a title in place, and counts its lines. */
export function fitTitle(
  holder: { title?: LayoutAxis["title"] | string },
  room: number,
  text: number,
): number {
  const title = typeof holder.title === "string" ? { text: holder.title } : holder.title;
  if (!title?.text) return 0;
  holder.title = { ...title, text: wrap(title.text, room, title.font?.size ?? text) };
  return lineCount(holder.title.text);
}

/** From an axis' id, such as "x2", to its key in the layout. */
export const axisKey = (id: string): string => id.replace(/^./, "$&axis");

export const tracesOn = ({ data }: Plot, id: string): Trace[] =>
  data.filter((trace) => (trace[`${id[0] as "x" | "y"}axis`] ?? id[0]) === id);

/** A trace with no list along an axis starts at its `x0` or `y0`, and a box stands at its name. */
export function valuesAlong(trace: Trace, letter: "x" | "y"): unknown[] {
  const start = trace[`${letter}0`] ?? (trace.type === "box" ? trace.name : undefined);
  return Array.from<unknown>(trace[letter] ?? (start === undefined ? [] : [start]));
}

/** Each axis along x or y, with the values drawn on it, and its labels if it is an axis of text. */
export function axesOf(
  plot: Plot,
  letter: "x" | "y",
): { key: string; axis: LayoutAxis; values: unknown[]; names: string[] }[] {
  return (Object.entries(plot.layout) as [string, LayoutAxis][])
    .filter(([key]) => key.startsWith(`${letter}axis`))
    .map(([key, axis]) => {
      const own = tracesOn(plot, key.replace("axis", ""));
      const values = own.flatMap((trace) => valuesAlong(trace, letter));
      const isText = axis.type === "category";
      return { key, axis, values, names: isText ? [...new Set(values.map(String))] : [] };
    });
}

export function wrapLabels(
  axis: LayoutAxis,
  names: string[],
  room: number,
  text: number,
): string[] {
  // A little more room is better than a word cut in two.
  const word = most(names.flatMap((name) => name.split(" ")).map((word) => widthOf(word, text)));
  const wrapped = names.map((name) =>
    wrap(name, word < 1.6 * room ? Math.max(room, word) : room, text),
  );
  if (names.length)
    axis.labelalias ??= Object.fromEntries(names.map((name, index) => [name, wrapped[index]]));
  return wrapped;
}

/** Labels lie flat if their words fit side by side, and otherwise stand up. Returns their height. */
export function fitBelow(axis: LayoutAxis, names: string[], across: number, text: number): number {
  const slot = across / names.length - text / 2;
  const line = LINE_HEIGHT * text;
  if (names.length === 0) return line;
  const flat =
    most(names.flatMap((name) => name.split(" ")).map((word) => widthOf(word, text))) <= slot;
  axis.tickangle ??= flat ? 0 : -90;
  if (axis.tickangle === 0) {
    // With no tick marks to push it down, the first label would touch the lowest one of y.
    if (axis.ticks === "") axis.ticklabelstandoff ??= Math.round(text / 3);
    return line * most(wrapLabels(axis, names, slot, text).map(lineCount));
  }
  const longest = most(names.map((name) => widthOf(name, text)));
  const room = Math.max(0.36 * across, (1.5 * longest) / Math.max(1, Math.floor(slot / line)));
  return most(wrapLabels(axis, names, room, text).map((name) => widthOf(name, text)));
}

/** The traces and shapes that a legend lists. */
export function entriesOf({ data, layout }: Plot, key: string): (Trace | Partial<Shape>)[] {
  const lines = (layout.shapes ?? []).filter((shape) => shape.showlegend);
  return [...data, ...lines].filter(
    ({ name, showlegend, legend = "legend" }) => name && showlegend !== false && legend === key,
  );
}

/** Wraps the names in a legend, and gives its size when it has at most this many columns. */
export function fitLegend(
  plot: Plot,
  text: number,
  { room = plot.layout.width, key = "legend", columns = Infinity } = {},
): { width: number; height: number; beside: number } {
  const { layout } = plot;
  const entries = entriesOf(plot, key);
  if (layout.showlegend === false || entries.length === 0)
    return { width: 0, height: 0, beside: 0 };
  const { title, font } = layout[key as "legend"] ?? {};
  const size = font?.size ?? text;
  for (const entry of entries)
    entry.name = wrap(String(entry.name), room - LEGEND_KEY - size, size);
  const column = most(entries.map(({ name }) => widthOf(name!, size))) + LEGEND_KEY;
  const beside = Math.min(columns, entries.length, Math.max(1, Math.floor(room / column)));
  const rows = Math.ceil(entries.length / beside) + lineCount(title?.text);
  const tallest = most(entries.map(({ name }) => lineCount(name)));
  return {
    beside,
    width: Math.max(beside * column, widthOf(title?.text ?? "", 1.2 * size) + size),
    height: rows * (Math.max(tallest * LINE_HEIGHT * size, LEGEND_ROW) + 3) + LEGEND_PADDING,
  };
}

/** What a legend takes on each side of a plot, and the height that it needs of the plot itself. */
export function roomForLegend(
  plot: Plot,
  text: number,
  { room = plot.layout.width, key = "legend", columns = Infinity } = {},
): { above: number; below: number; beside: number; tall: number } {
  const legend = plot.layout[key as "legend"] ?? {};
  const none = { above: 0, below: 0, beside: 0, tall: 0 };
  if (!isPlaced(legend))
    return { ...none, below: fitLegend(plot, text, { room, key, columns }).height };
  const { side, isRow } = placeOf(legend);
  const isBeside = side === "left" || side === "right";
  const { width, height } = fitLegend(plot, text, {
    room: (isBeside ? 0.45 : 0.8) * room,
    key,
    columns: isRow ? columns : 1,
  });
  if (side === "above" || side === "below") return { ...none, [side]: height };
  return { ...none, beside: isBeside ? width : 0, tall: height };
}

/** The headings over a chart's stacked panels. */
export const headingsOf = ({ layout }: Plot): Annotation[] =>
  (layout.annotations ?? []).filter(
    ({ y, yanchor, yref }) => y === 1 && yanchor === "bottom" && /domain/.test(yref!),
  );

/** The `sizeref` at which a mark of size 1 fills a seat: Plotly's diameter is sqrt(2 / sizeref). */
export const sizeOfSeats = (
  { columns, rows }: NonNullable<Seating["seats"]>,
  width: number,
  height: number,
): number => 2 / Math.min(width / columns, height / rows) ** 2;
