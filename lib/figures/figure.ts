import type { Data, Layout } from "plotly.js-dist-min";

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

/** Plotly's own types are unions too wide to build on piece by piece. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = Record<string, any>;

/** Keeps text from being read as markup, by Plotly or by a browser. */
export const escapeText = (text: unknown): string =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
