import type { Layout } from "plotly.js-dist-min";
import type { Choice, Kinds } from "../../lib/basics/options";
import type { Figure, Loose } from "./figure";
import type { Encoding } from "./marks";

/** A table drawn with others. Its `source` goes into the legend, and becomes a column. */
export interface Layer<Table> extends Partial<Encoding> {
  table: Table;
  source: string;
}

export interface ChartOptions extends Encoding, Pick<Figure, "sample" | "simulated"> {
  name: string;
  title: string;
  /** Under the title: where the numbers come from, and what the intervals are. */
  note?: string;
  xTitle?: string;
  yTitle?: string;
  /** Values that an axis must reach. It still grows to hold every point. */
  xIncludes?: readonly number[];
  yIncludes?: readonly number[];
  /** Reference lines, as { "the legend's words": value }. */
  xLines?: Record<string, number>;
  yLines?: Record<string, number>;
  /** Shifts points that share a position, so that their intervals do not hide each other. */
  sideBySide?: boolean;
  log?: Choice<"x" | "y" | "both">;
  /** Ordinary Plotly options, which have the last word. */
  layout?: Loose<Partial<Layout>>;
}

export const ENCODING: Kinds<Encoding> = {
  x: "text",
  y: "text",
  series: "text",
  panel: "text",
  interval: "any",
  label: "text",
  mark: "text",
};
export const OPTIONS: Kinds<ChartOptions> = {
  name: "text",
  title: "any",
  note: "any",
  sample: "text",
  simulated: "any",
  ...ENCODING,
  xTitle: "any",
  yTitle: "any",
  xIncludes: "a list",
  yIncludes: "a list",
  xLines: "an object",
  yLines: "an object",
  sideBySide: "true or false",
  log: "text",
  layout: "an object",
};
