import type { Layout, LayoutAxis } from "plotly.js-dist-min";
import type { Choice, Kinds } from "../../../lib/basics/options";
import type { Letter } from "./axes";
import type { Figure, Loose } from "../figure";
import type { Encoding } from "./marks";

/** A table drawn with others. Its `source` goes into the legend, and becomes a column. */
export interface Layer<Table> extends Partial<Encoding> {
  table: Table;
  source: string;
}

/** Words with an arrow at a point, which is given in the data's units. */
export interface Note {
  x: number | string | boolean | Date;
  y: number | string | boolean | Date;
  text: string;
  /** The heading of its panel, if the chart has several. */
  panel?: number | string | boolean | Date;
}

export const LEGENDS = ["top left", "top right", "bottom left", "bottom right", "none"] as const;

export interface ChartOptions extends Encoding, Pick<Figure, "sample" | "simulated"> {
  /** Names its files. */
  name: string;
  /** Plain text, above the figure. */
  title: string;
  /**
   * Under the title: where the numbers come from, and what the intervals are.
   * @defaultValue none
   */
  note?: string;
  /**
   * An axis's title.
   * @defaultValue its column's name
   */
  xTitle?: string;
  yTitle?: string;
  /**
   * Values that an axis must reach. It still grows to hold every point.
   * @defaultValue none
   */
  xIncludes?: readonly number[];
  yIncludes?: readonly number[];
  /**
   * The two ends of an axis, in the data's units. The note counts the values beyond them.
   * @defaultValue all the data
   */
  xRange?: readonly (number | string | Date)[];
  yRange?: readonly (number | string | Date)[];
  /**
   * Reference lines, as `{ "equal experience": 1 }`.
   * @defaultValue none
   */
  xLines?: Record<string, number>;
  yLines?: Record<string, number>;
  /**
   * Shifts points that share a position, and says so in the note. It does nothing along a log
   * scale.
   * @defaultValue false
   */
  sideBySide?: boolean;
  /**
   * Warns, when the chart is shown, of points that lack a value or an interval.
   * @defaultValue true
   */
  warn?: boolean;
  /**
   * Puts "x", "y" or "both" on a log scale.
   * @defaultValue none
   */
  log?: Choice<"x" | "y" | "both">;
  /**
   * For print: series differ in shade, shape, dash and pattern.
   * @defaultValue false
   */
  grey?: boolean;
  /**
   * "top left", "top right", "bottom left", "bottom right" or "none".
   * @defaultValue under the chart
   */
  legend?: Choice<(typeof LEGENDS)[number]>;
  /**
   * Words with an arrow at a point, as `[{ x: 0, y: 0.5, text: "equal ratings" }]`. A note may name
   * its `panel`.
   * @defaultValue none
   */
  notes?: readonly Note[];
  /**
   * Any Plotly options, which have the last word. `annotations` and `shapes` are added to the
   * chart's own; `xaxis` and `yaxis` hold in every panel.
   * @defaultValue none
   */
  layout?: Loose<Partial<Layout>>;
}

export const ENCODING: Kinds<Encoding> = {
  x: "text",
  y: "text",
  series: "text",
  panel: "text",
  interval: "any",
  band: "true or false",
  thin: "true or false",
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
  xRange: "a list",
  yRange: "a list",
  xLines: "an object",
  yLines: "an object",
  sideBySide: "true or false",
  warn: "true or false",
  log: "text",
  grey: "true or false",
  legend: "any",
  notes: "a list",
  layout: "an object",
};

/** What the author's `layout` says of an axis. */
export const ownAxis = (letter: Letter, { layout }: ChartOptions): LayoutAxis =>
  (layout?.[`${letter}axis`] ?? {}) as LayoutAxis;

export function isLog(letter: Letter, options: ChartOptions): boolean {
  const { type } = ownAxis(letter, options);
  return type ? type === "log" : options.log === letter || options.log === "both";
}
