import type { Data, Layout, ScatterData } from "plotly.js-dist-min";

export type Row = Record<string, unknown>;

/** A Plotly figure with a name. Any `{ name, data, layout }` will do. */
export interface Figure {
  /** Names its files. */
  name: string;
  data: Data[];
  layout?: Partial<Layout>;
  /** The text alternative. */
  description?: string;
  /** The numbers drawn, which are saved beside it. */
  table?: Row[];
}

/** What every trace that we draw or export has in common with a scatter. */
export type Trace = Omit<ScatterData, "type"> & { type?: Data["type"] };

/** Keeps text from being read as markup, by Plotly or by a browser. */
export const escapeText = (text: unknown): string =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const isGap = (value: unknown): boolean =>
  value === undefined || value === null || Number.isNaN(value instanceof Date ? +value : value);

/** A value as a label or a table's cell. A date at midnight UTC is just its day. */
export function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  const isRecord = typeof value === "object" && !Array.isArray(value) && value !== null;
  return isRecord || [value].flat().some((item) => item instanceof Object)
    ? JSON.stringify(value)
    : String(value);
}

/** Long text is written over several lines of a cell. */
export const oneLine = (...texts: unknown[]): string =>
  texts
    .filter(Boolean)
    .join(" ")
    .replace(/\s*\n\s*/g, " ");

export const titleWith = (title: string, note: string): { text: string } => ({
  text: [`<b>${escapeText(title)}</b>`, escapeText(note)].filter(Boolean).join("<br>"),
});
