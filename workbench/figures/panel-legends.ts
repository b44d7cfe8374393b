// A panel's own legend, under its plot. Plotly wraps a row of entries only at the figure's edge, so
// one that must wrap within its panel is drawn as several legends, a column each.
import type { Template } from "plotly.js-dist-min";
import { range } from "../../lib/basics/lists";
import type { Trace } from "./figure";
import { entriesOf, fitLegend, type Plot } from "./fit";
import type { Legend } from "./legend";

/** A title, or an order of the author's own, is for the legend as a whole. */
export const mostColumns = ({ title, traceorder = "normal" }: Legend): number =>
  title?.text || traceorder !== "normal" ? 1 : Infinity;

/** Puts a legend at a place, in as few rows as the `room` to its right allows. */
export function placeUnder(
  plot: Plot,
  key: string,
  place: Legend & { x: number },
  { room, text }: { room: number; text: number },
): void {
  const { data, layout } = plot;
  const legends = layout as unknown as Record<string, Legend>;
  const own: Legend = { traceorder: "normal", ...legends[key], ...place };
  const entries = entriesOf(plot, key);
  const { width, beside } = fitLegend(plot, text, { room, key, columns: mostColumns(own) });
  if (beside <= 1 || beside === entries.length || room === layout.width) {
    legends[key] = { ...own, orientation: beside > 1 ? "h" : "v" };
    return;
  }
  // The panels' own keys have two digits at most.
  const keys = range(beside).map((column) =>
    key.replace(/\d+/, (number) => String(Number(number) + 100 * column)),
  );
  keys.forEach((part, column) => {
    const x = place.x + (column * width) / beside / layout.width;
    legends[part] = { ...own, x, orientation: "v" };
  });
  // A band has no entry, and goes with the entry of its group.
  for (const item of [...data, ...(layout.shapes ?? [])].filter(({ legend }) => legend === key)) {
    const at = entries.findIndex(
      (entry) => entry === item || (item.legendgroup && entry.legendgroup === item.legendgroup),
    );
    Object.assign(item, { legend: keys[Math.max(0, at) % beside] });
  }
}

/**
 * A page swaps a figure's layout on a phone, and keeps its traces. So each trace's legend, which
 * depends on the width, moves to the layout's template, whose entries Plotly deals out by type.
 */
export function keepLegendsIn(template: Template, traces: Trace[]): void {
  const usual = (template.data ?? {}) as Record<string, Trace[] | undefined>;
  const dealt: Record<string, Trace[]> = {};
  for (const trace of traces) {
    const { type = "scatter", legend } = trace;
    const list = (dealt[type] ??= []);
    list.push({ ...usual[type]?.[list.length % usual[type].length], legend });
    delete trace.legend;
  }
  template.data = dealt as Template["data"];
}
