// What a figure keeps in its layout's `meta`, so that it can be laid out for any page.
import type { Layout } from "plotly.js-dist-min";

/**
 * In the layout's `meta`, with the letters in the longest name of a team. A mark's size is its
 * area, as a share of the largest that fits a cell.
 */
export interface Seating {
  seats?: { columns: number; rows: number; letters: number };
}

/** In a trace's `meta`: how many of its points lack a value or an interval, if nulls do not tell. */
export interface Gapped {
  gaps?: number;
}

export interface Panel extends Seating {
  letter: string;
  title: string;
  /** Its axes' keys in the layout. */
  axes: string[];
  grid?: Layout["grid"];
  /** The key of its own legend, if it cannot share one. */
  legend?: string;
  /** The places in the layout's lists of what is measured up all its stacked plots together. */
  spanning?: { annotations: number[]; shapes: number[] };
}

export interface Gridded {
  panels?: Panel[];
  columns?: number;
}
