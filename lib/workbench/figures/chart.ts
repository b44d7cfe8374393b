// Tables to Plotly figures.
import merge from "deepmerge";
import type { Annotation, Data, Layout, LayoutAxis, Shape } from "plotly.js-dist-min";
import { refuse } from "../../basics/errors";
import { groupBy } from "../../basics/lists";
import { checkOptions, type Kinds, warn } from "../../basics/options";
import { axis, type Kind, kindOf } from "./axes";
import { escapeText, type Figure, type Row, textOf, type Trace } from "./figure";
import { histogram } from "./histogram";
import { type Encoding, endsOf, MOST_LOOKS, traces } from "./marks";
import { COLOURS, DASHES } from "./theme";

/** A table drawn with others. Its `source` goes into the legend, and becomes a column. */
export interface Layer<Table> extends Partial<Encoding> {
  table: Table;
  source: string;
}

export interface ChartOptions extends Encoding {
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
  log?: "x" | "y" | "both";
  /** Ordinary Plotly options, which have the last word. */
  layout?: Partial<Layout>;
}

const ENCODING: Kinds<Encoding> = {
  x: "text",
  y: "text",
  series: "text",
  panel: "text",
  interval: "any",
  label: "text",
  mark: "text",
};
const OPTIONS: Kinds<ChartOptions> = {
  name: "text",
  title: "any",
  note: "any",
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

/** The rows of one layer that fall in one panel. */
interface Piece {
  rows: Row[];
  source: string;
  encoding: Encoding;
  heading: string;
}

const keyIn =
  (column?: string) =>
  (row: Row): string =>
    column ? textOf(row[column]) : "";

function rowsToDraw(layer: Layer<Row[]>, options: ChartOptions): Omit<Piece, "heading"> {
  checkOptions("A layer of chart", layer, { table: "any", source: "any", ...ENCODING });
  const { table, source, ...own } = layer;
  const encoding: Encoding = { ...options, ...own };
  const rows = table.map((row): Row => (source ? { source, ...row } : row));
  const { x, y, series, panel, label, mark } = encoding;
  for (const column of [
    x,
    mark === "histogram" ? x : y,
    series,
    panel,
    label,
    ...endsOf(encoding),
  ]) {
    if (column !== undefined && rows.length && !rows.some((row) => column in row)) {
      refuse("A column to draw", column, `one of ${Object.keys(rows[0]).join(", ")}`);
    }
  }
  return { rows: mark === "histogram" ? histogram(rows, encoding) : rows, source, encoding };
}

/** Each reference line as a shape across the figure, and as a row of its table. */
function linesOf(options: ChartOptions): { shape: Partial<Shape>; row: Row }[] {
  const lines = (["x", "y"] as const).flatMap((letter) =>
    Object.entries(options[`${letter}Lines`] ?? {}).map(([source, value]) => ({
      letter,
      source,
      value,
    })),
  );
  return lines.map(({ letter, source, value }, index) => {
    if (!Number.isFinite(value)) refuse(`The line "${source}"`, value, "at a number");
    const across = letter === "x" ? "y" : "x";
    const ends = {
      [`${letter}0`]: value,
      [`${letter}1`]: value,
      [`${across}0`]: 0,
      [`${across}1`]: 1,
      [`${across}ref`]: "paper",
    };
    const line = {
      color: index ? "black" : COLOURS.at(-1),
      width: 1.5,
      dash: DASHES[1 + (index % (DASHES.length - 1))],
    };
    return {
      shape: {
        type: "line",
        ...ends,
        line,
        opacity: 1,
        name: escapeText(source),
        showlegend: true,
      },
      row: { source, [options[letter]]: value },
    };
  });
}

function along(
  letter: "x" | "y",
  pieces: Piece[],
): { values: unknown[]; kind: Kind; column: string } {
  const values = pieces.flatMap(({ rows, encoding }) => rows.map((row) => row[encoding[letter]]));
  const column = pieces[0]?.encoding[letter];
  return { values, kind: kindOf(values, column), column };
}

const suffixOf = (panel: number): string => (panel ? String(panel + 1) : "");

/** Panels share their x axis, and the scale of y, with those that hold the same kind of value. */
function axesOf(panels: Piece[][], options: ChartOptions): Record<string, LayoutAxis> {
  const { xTitle, yTitle, xIncludes, yIncludes, log } = options;
  const apart = new Set(panels.map((pieces) => along("x", pieces).kind)).size > 1;
  const xs = (apart ? panels : [panels.flat()]).map((pieces, panel) => {
    const { values, kind, column } = along("x", pieces);
    const own = apart && column !== options.x;
    const title =
      (own ? undefined : xTitle) ?? (kind === "text" ? undefined : own ? column : options.x);
    const zeroline = kind === "number" && values.some((value) => Number(value) < 0);
    return [
      `xaxis${suffixOf(panel)}`,
      {
        ...axis(values, kind, { title, include: xIncludes, log: log === "x" || log === "both" }),
        zeroline,
      },
    ];
  });
  const kinds = panels.map((pieces) => along("y", pieces).kind);
  const ys = panels.map((pieces, panel) => {
    const { values, kind, column } = along("y", pieces);
    // Beside a panel of numbers, yTitle is about those.
    const title =
      kind !== "text"
        ? (yTitle ?? column)
        : kinds.every((other) => other === kind)
          ? yTitle
          : undefined;
    const settings = axis(values, kind, {
      title,
      include: yIncludes,
      log: log === "y" || log === "both",
    });
    const first = kinds.indexOf(kind);
    const scale =
      kind === "text"
        ? { autorange: "reversed" }
        : first < panel && { matches: `y${suffixOf(first)}` };
    return [`yaxis${suffixOf(panel)}`, { ...settings, ...scale }];
  });
  return Object.fromEntries([...xs, ...ys]);
}

const headingOver = (text: string, panel: number): Annotation => ({
  xref: "paper",
  x: 0,
  xanchor: "left",
  yref: `y${suffixOf(panel)} domain` as Annotation["yref"],
  y: 1,
  yanchor: "bottom",
  text: escapeText(text),
  showarrow: false,
  align: "left",
});

export function buildChart(layers: Layer<Row[]>[], options: ChartOptions): Figure {
  checkOptions("chart", options, OPTIONS);
  const { name, xTitle, yTitle, log, sideBySide } = options;
  if (log && !["x", "y", "both"].includes(log)) refuse("log", log, '"x", "y" or "both"');
  const parts = layers.map((layer) => rowsToDraw(layer, options));
  const pieces = parts.flatMap((part) =>
    [...groupBy(part.rows, keyIn(part.encoding.panel))].map(([heading, rows]) => ({
      ...part,
      rows,
      heading,
    })),
  );
  const lines = linesOf(options);
  const panels = groupBy(pieces, ({ heading }) => heading);
  const headings = [...panels.keys()];
  const axes = axesOf([...panels.values()], options);
  const apart = "xaxis2" in axes;
  const sideways = axes.yaxis?.type === "category";
  const shifted = sideBySide && !sideways && "Points at one position are set side by side.";
  // Long text is written over several lines of a cell.
  const [title, note] = [[options.title], [options.note, shifted]].map((texts) =>
    texts
      .filter(Boolean)
      .join(" ")
      .replace(/\s*\n\s*/g, " "),
  );

  const [styles, guides, legend]: string[][] = [[], [], []];
  const place = (list: string[], key: string): number =>
    list.includes(key) ? list.indexOf(key) : list.push(key) - 1;
  const data = pieces.flatMap(({ rows, source, encoding, heading }) => {
    const suffix = suffixOf(headings.indexOf(heading));
    const kinds = {
      x: along("x", panels.get(heading)!).kind,
      y: along("y", panels.get(heading)!).kind,
    };
    return [...groupBy(rows, keyIn(encoding.series))].flatMap(([key, members]): Trace[] => {
      const label = escapeText(
        [key, encoding.panel === "source" ? "" : source].filter(Boolean).join(", "),
      );
      const style = place(encoding.mark === "guide" ? guides : styles, key || source);
      const shared = {
        name: label,
        legendgroup: label,
        yaxis: `y${suffix}`,
        ...(apart && { xaxis: `x${suffix}` }),
        offsetgroup: String(style),
        showlegend: label !== "" && !legend.includes(label),
      };
      place(legend, label);
      return traces(members, encoding, { style, kinds }).map((trace) => ({ ...shared, ...trace }));
    });
  });
  if (styles.length > MOST_LOOKS)
    warn(
      `"${name}" has ${styles.length} series, and beyond ${MOST_LOOKS} some look alike. Draw fewer, or use panels.`,
    );

  const layout: Partial<Layout> = {
    ...axes,
    annotations: headings.flatMap((heading, panel) => (heading ? headingOver(heading, panel) : [])),
    showlegend: legend.some(Boolean) || lines.length > 0,
    ...(lines.length && { shapes: lines.map(({ shape }) => shape) }),
    ...(sideBySide && { scattermode: "group", scattergap: sideways ? 0.4 : 0.7 }),
    title: {
      text: [`<b>${escapeText(title)}</b>`, note && escapeText(note)].filter(Boolean).join("<br>"),
    },
  };
  if (panels.size > 1)
    layout.grid = { rows: panels.size, columns: 1, pattern: apart ? "independent" : "coupled" };
  const drawn = `${yTitle ?? options.y} against ${xTitle ?? options.x}.`;
  const series = styles.some(Boolean) ? `Series: ${styles.filter(Boolean).join("; ")}.` : "";
  return {
    name,
    description: [`${title}.`, note, drawn, series].filter(Boolean).join(" "),
    data: data as Data[],
    layout: merge(layout, options.layout ?? {}, { arrayMerge: (_, own) => own }),
    table: [...parts.flatMap(({ rows }) => rows), ...lines.map(({ row }) => row)],
  };
}
