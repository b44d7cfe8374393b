// One series as Plotly traces.
import type { Datum } from "plotly.js-dist-min";
import type { Choice } from "../../lib/basics/options";
import { type Kind, plottable } from "./axes";
import { escapeText, type Row, textOf, type Trace } from "./figure";
import { COLOURS, DASHES, GREY, PATTERNS, SYMBOLS } from "./theme";

/** A line has markers and a curve has none. Hollow is for published values, a guide for a law. A histogram counts the rows at each x, and calls that count `y`. */
export type Mark = (typeof MARKS)[number];
export const MARKS = ["line", "curve", "point", "bar", "hollow", "guide", "histogram"] as const;

/** Which columns go where, and how they look. */
export interface Encoding {
  x: string;
  /** A column of text gives a row to each value, and turns intervals sideways. */
  y: string;
  /** A colour and a shape for each value. */
  series?: string;
  /** A panel for each value, one above the other. */
  panel?: string;
  /** The columns of the two ends; `true` for low and high. */
  interval?: readonly string[] | boolean;
  /** A column to print beside each point. */
  label?: string;
  mark?: Choice<Mark>;
}

/** Beyond this many series, some marks repeat an earlier look. */
export const MOST_LOOKS = COLOURS.length * PATTERNS.length;

export const endsOf = ({ interval }: Encoding): readonly string[] =>
  interval === true ? ["low", "high"] : interval || [];

const cycle = <Item>(list: readonly Item[], index: number): Item => list[index % list.length];

function look(mark: Mark, style: number): Trace {
  // Each time the colours start again, the shapes shift, and lines and bars get a texture.
  const round = Math.floor(style / COLOURS.length);
  const color = cycle(COLOURS, style);
  const symbol = cycle(SYMBOLS, style + round);
  const marker = { color, symbol, line: { color } };
  const pattern = {
    shape: cycle(PATTERNS, round),
    fgcolor: color,
    bgcolor: "white",
    solidity: 0.5,
  };
  const bar: Trace = {
    type: "bar",
    marker: { color, ...(round && { pattern, line: { color, width: 1 } }) },
  };
  const looks: Record<Mark, Trace> = {
    line: {
      mode: "lines+markers",
      marker,
      line: { color, ...(round && { dash: cycle(DASHES, round) }) },
    },
    curve: { mode: "lines", line: { color, dash: cycle(DASHES, style) } },
    point: { mode: "markers", marker },
    bar,
    histogram: bar,
    hollow: {
      mode: "lines+markers",
      marker: { ...marker, symbol: `${symbol}-open` },
      line: { color, dash: "dot" },
    },
    guide: { mode: "lines", line: { color: GREY, width: 1, dash: cycle(DASHES, style + 1) } },
  };
  return { type: "scatter", ...looks[mark] };
}

export function traces(
  rows: Row[],
  encoding: Encoding,
  { style, kinds }: { style: number; kinds: { x: Kind; y: Kind } },
): Trace[] {
  const { x, y, label, mark = "line" } = encoding;
  const values = (part: Row[], column: string, kind: Kind): Datum[] =>
    part.map((row) => plottable(row[column], kind));
  const trace: Trace = {
    ...look(mark as Mark, style),
    x: values(rows, x, kinds.x),
    y: values(rows, y, kinds.y),
  };
  const sideways = kinds.y === "text";
  if (sideways) trace.orientation = "h";
  if (label) {
    const text = rows.map((row) =>
      escapeText(typeof row[label] === "number" ? +row[label].toPrecision(3) : textOf(row[label])),
    );
    const beside = {
      mode: `${trace.mode}+text`,
      textposition: sideways ? "middle right" : "top center",
    };
    Object.assign(
      trace,
      { text, cliponaxis: false },
      trace.mode ? beside : { textposition: "outside" },
    );
  }
  const [low, high] = endsOf(encoding);
  if (!low) return [trace];
  const color = cycle(COLOURS, style);
  if (mark === "curve" && !sideways) {
    const known = rows.filter((row) => Number.isFinite(row[low]));
    const back = [...known].reverse();
    const outline = {
      x: values([...known, ...back], x, kinds.x),
      y: [...values(known, low, "number"), ...values(back, high, "number")],
    };
    const band: Trace = {
      type: "scatter",
      mode: "none",
      fill: "toself",
      fillcolor: color,
      opacity: 0.2,
    };
    return [{ ...band, ...outline, showlegend: false, hoverinfo: "skip" }, trace];
  }
  const centre = sideways ? x : y;
  const gaps = (from: string, to: string): Datum[] =>
    rows.map((row) => plottable(Number(row[to] ?? NaN) - Number(row[from] ?? NaN), "number"));
  const bars = { type: "data", array: gaps(centre, high), arrayminus: gaps(low, centre), color };
  return [{ ...trace, [sideways ? "error_x" : "error_y"]: bars }];
}
