// One series as Plotly traces.
import type { Datum } from "plotly.js-dist-min";
import type { Choice } from "../../../lib/basics/options";
import { type Letter, LETTERS, plottable, positionOn, type Scales } from "./axes";
import { escapeText, isGap, type Row, textOf, type Trace } from "../figure";
import { DASHES, GREY, PATTERNS, SYMBOLS } from "../theme";

/** A line has markers and a curve has none. Hollow is for published values, a guide for a law. A histogram counts the rows at each x, and calls that count `y`. */
export type Mark = (typeof MARKS)[number];
export const MARKS = ["line", "curve", "point", "bar", "hollow", "guide", "histogram"] as const;

/** Which columns go where, and how they look. */
export interface Encoding {
  /** The column along the horizontal axis. Columns hold numbers, text, dates or booleans. */
  x: string;
  /**
   * The column along the vertical axis. Text gives a row to each value, and turns intervals
   * sideways.
   */
  y: string;
  /**
   * A column, with a colour and a shape for each value.
   * @defaultValue none
   */
  series?: string;
  /**
   * A column, with a panel for each value, one above the other.
   * @defaultValue none
   */
  panel?: string;
  /**
   * The columns of the two ends; `true` for `low` and `high`.
   * @defaultValue `true` with `band: true`, or else none
   */
  interval?: readonly string[] | boolean;
  /**
   * Draws the interval as a band behind the marks. A curve or a band joins its points from left to
   * right.
   * @defaultValue true for a curve
   */
  band?: boolean;
  /**
   * Draws a point that has no interval pale, and says in the note that it is thin.
   * @defaultValue false
   */
  thin?: boolean;
  /**
   * A column to print beside each point.
   * @defaultValue none
   */
  label?: string;
  /**
   * "line", "curve" (no markers), "point", "bar", "hollow" (for published values), "guide" (for a
   * law), or "histogram", which counts the rows along `x` and calls the count `y`.
   * @defaultValue "line"
   */
  mark?: Choice<Mark>;
}

/** Rows, and how they are drawn. */
export interface Drawn {
  rows: Row[];
  encoding: Encoding;
}

/** The values at which a mark is drawn. */
export type Values = Record<Letter, unknown>;

export const marksIn = (drawn: Drawn[]): Values[] =>
  drawn.flatMap(({ rows, encoding: { x, y } }) => rows.map((row) => ({ x: row[x], y: row[y] })));

/** The colours that series take in turn. In grey, neighbours differ in texture too. */
export interface Palette {
  colours: readonly string[];
  grey: boolean;
}

/** Beyond this many series, some marks repeat an earlier look. */
export const mostLooks = ({ colours }: Palette): number => colours.length * PATTERNS.length;

export const isBar = (mark?: string): boolean => mark === "bar" || mark === "histogram";

/** Intervals and bars lie along the measured axis, which is x if y holds text. */
export const directionOf = ({ y }: Scales): { fixed: Letter; measured: Letter } =>
  y.kind === "text" ? { fixed: "y", measured: "x" } : { fixed: "x", measured: "y" };

export const endsOf = ({ interval }: Encoding): readonly string[] =>
  interval === true ? ["low", "high"] : interval || [];

/** Says whether a row is to be marked as thin: it has a value, but no interval. */
export const isThinPoint = (row: Row, encoding: Encoding): boolean =>
  Boolean(encoding.thin) &&
  ![encoding.x, encoding.y].some((column) => isGap(row[column])) &&
  endsOf(encoding).some((column) => isGap(row[column]));

/** Counts the rows that lack a place on an axis, or an end of their interval. */
export const gapsAmong = (rows: Row[], encoding: Encoding, scales: Scales): number =>
  rows.filter(
    (row) =>
      LETTERS.some((letter) => Number.isNaN(positionOn(scales[letter], row[encoding[letter]]))) ||
      endsOf(encoding).some((end) => plottable(row[end], "number") === null),
  ).length;

const cycle = <Item>(list: readonly Item[], index: number): Item => list[index % list.length];

function look(mark: Mark, style: number, { colours, grey }: Palette): Trace {
  // Each time the colours start again, lines and bars get a new texture.
  const round = Math.floor(style / colours.length);
  const texture = grey ? style : round;
  const color = cycle(colours, style);
  const symbol = cycle(SYMBOLS, style + Math.floor(style / SYMBOLS.length));
  const marker = { color, symbol, line: { color } };
  const pattern = {
    shape: cycle(PATTERNS, grey ? style + round : round),
    fgcolor: color,
    bgcolor: "white",
    solidity: grey ? 0.3 : 0.5,
  };
  const bar: Trace = {
    type: "bar",
    marker: {
      color,
      ...(texture && { pattern, line: { color, width: 1 } }),
      // A black bar would hide half of its interval.
      ...(grey && style === 0 && { color: "#c0c0c0", line: { color, width: 1 } }),
    },
  };
  const looks: Record<Mark, Trace> = {
    line: {
      mode: "lines+markers",
      marker,
      line: { color, ...(texture && { dash: cycle(DASHES, texture) }) },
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

/** Whole numbers are exact. Others keep three digits, or all those before the point. */
function labelOf(value: unknown): string {
  if (isGap(value)) return "";
  if (typeof value !== "number") return escapeText(textOf(value));
  return String(Math.abs(value) >= 100 ? Math.round(value) : +value.toPrecision(3));
}

function labelled({ mode }: Trace, text: string[], sideways: boolean): Trace {
  const place = mode
    ? { mode: `${mode}+text`, textposition: sideways ? "middle right" : "top center" }
    : { textposition: "outside" };
  return { text, cliponaxis: false, ...place } as Trace;
}

const isBanded = ({ band, mark }: Encoding, scales: Scales): boolean =>
  band ?? (mark === "curve" && scales.y.kind !== "text");

/** A series' rows as they are joined: along the axis for a curve or a band, or else as given. */
export function inDrawingOrder(rows: Row[], encoding: Encoding, scales: Scales): Row[] {
  const hasBand = isBanded(encoding, scales) && endsOf(encoding).length > 0;
  if (encoding.mark !== "curve" && !hasBand) return rows;
  const { fixed } = directionOf(scales);
  const placeOf = (row: Row): number => {
    const position = positionOn(scales[fixed], row[encoding[fixed]]);
    return Number.isNaN(position) ? Number.MAX_VALUE : position;
  };
  return [...rows].sort((a, b) => placeOf(a) - placeOf(b));
}

/** The stretches of neighbouring rows that pass a test. */
function stretchesOf(rows: Row[], passes: (row: Row) => boolean): Row[][] {
  const stretches: Row[][] = [[]];
  for (const row of rows) {
    if (passes(row)) stretches.at(-1)!.push(row);
    else stretches.push([]);
  }
  return stretches.filter(({ length }) => length > 0);
}

/** One closed shape for each stretch: out along its low ends, and back along its high ends. */
function outlineOf(stretches: Row[][], encoding: Encoding, scales: Scales): Trace {
  const { fixed, measured } = directionOf(scales);
  const [low, high] = endsOf(encoding);
  const around = (letter: Letter, out: string, back: string): Datum[] =>
    stretches
      .flatMap((rows) => [
        null,
        ...rows.map((row) => row[out]),
        ...rows.map((row) => row[back]).reverse(),
      ])
      .slice(1)
      .map((value) => plottable(value, scales[letter].kind));
  return {
    [fixed]: around(fixed, encoding[fixed], encoding[fixed]),
    [measured]: around(measured, low, high),
  };
}

function bandLook(style: number, { colours, grey }: Palette): Trace {
  const color = cycle(colours, style);
  const band: Trace = { type: "scatter", fill: "toself", showlegend: false, hoverinfo: "skip" };
  if (!grey) return { ...band, mode: "none", fillcolor: color, opacity: 0.2 };
  // Pale greys are hard to tell apart, so each band has an edge with its series' dash.
  const line = { color, width: 0.5, dash: cycle(DASHES, style) };
  return { ...band, mode: "lines", line, fillcolor: "rgba(0, 0, 0, 0.1)" };
}

export function traces(
  rows: Row[],
  encoding: Encoding,
  { style, palette, scales }: { style: number; palette: Palette; scales: Scales },
): Trace[] {
  const { label, mark = "line" } = encoding;
  const { fixed, measured } = directionOf(scales);
  const sideways = measured === "x";
  const fits = (row: Row, letter: Letter): boolean =>
    !Number.isNaN(positionOn(scales[letter], row[encoding[letter]]));
  const along = (letter: Letter): Datum[] =>
    rows.map((row) =>
      fits(row, letter) ? plottable(row[encoding[letter]], scales[letter].kind) : null,
    );
  const trace: Trace = { ...look(mark as Mark, style, palette), x: along("x"), y: along("y") };
  if (sideways) trace.orientation = "h";
  if (label) {
    const text = rows.map((row) => labelOf(row[label]));
    Object.assign(trace, labelled(trace, text, sideways));
  }
  const [low, high] = endsOf(encoding);
  if (!low) return [trace];

  const isThin = (row: Row): boolean => isThinPoint(row, encoding);
  const hasThin = rows.some(isThin);
  if (hasThin) {
    const opacity = rows.map((row) => (isThin(row) ? 0.3 : 1));
    Object.assign(trace, { marker: { ...trace.marker, opacity } });
  }
  if (hasThin && !isBanded(encoding, scales)) {
    // The bars get a trace of their own, which holds only the points that have one.
    const barred = rows.filter((row) => !isGap(row[low]) && !isGap(row[high]));
    const [bars] = traces(barred, { ...encoding, label: undefined }, { style, palette, scales });
    const alone: Trace = { ...bars, mode: "markers", showlegend: false, hoverinfo: "skip" };
    return barred.length ? [trace, alone] : [trace];
  }

  const withBars = (barred: Set<Row>): Trace => {
    const gaps = (from: string, to: string): Datum[] =>
      rows.map((row) =>
        barred.has(row)
          ? plottable(Number(row[to] ?? NaN) - Number(row[from] ?? NaN), "number")
          : null,
      );
    const bars = {
      type: "data",
      array: gaps(encoding[measured], high),
      arrayminus: gaps(low, encoding[measured]),
      color: cycle(palette.colours, style),
    };
    return barred.size ? { ...trace, [`error_${measured}`]: bars } : trace;
  };
  if (!isBanded(encoding, scales)) return [withBars(new Set(rows))];
  const stretches = stretchesOf(
    rows,
    (row) =>
      fits(row, fixed) && fits(row, measured) && [row[low], row[high]].every(Number.isFinite),
  );
  // A band at a lone point would have no width, so that point gets an error bar.
  const lone = stretches.filter(({ length }) => length === 1).flat();
  const wide = stretches.filter(({ length }) => length > 1);
  const band = { ...bandLook(style, palette), ...outlineOf(wide, encoding, scales) };
  if (sideways) band.orientation = "h";
  return [band, withBars(new Set(lone))];
}
