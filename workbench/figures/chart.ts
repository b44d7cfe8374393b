// Tables to Plotly figures.
import merge from "deepmerge";
import type { Annotation, Data, Layout, LayoutAxis } from "plotly.js-dist-min";
import { checkChoice, refuse, unknownName } from "../../lib/basics/errors";
import { groupBy } from "../../lib/basics/lists";
import { checkOptions, warn } from "../../lib/basics/options";
import { axis, type Kind, kindOf } from "./axes";
import {
  escapeText,
  type Figure,
  oneLine,
  type Row,
  textOf,
  titleWith,
  type Trace,
  suffixOf,
} from "./figure";
import { type ChartOptions, ENCODING, type Layer, OPTIONS } from "./chart-options";
import { histogram } from "./histogram";
import { hover } from "./hover";
import { linesOf } from "./lines";
import { type Encoding, endsOf, MARKS, MOST_LOOKS, traces } from "./marks";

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
  const { x, y, series, panel, label, mark, interval } = encoding;
  checkChoice("mark", mark ?? "line", MARKS);
  if (interval && interval !== true && !(Array.isArray(interval) && interval.length === 2))
    refuse("interval", interval, 'true, or the columns of its two ends, as in ["low", "high"]');
  for (const column of [
    x,
    mark === "histogram" ? x : y,
    series,
    panel,
    label,
    ...endsOf(encoding),
  ]) {
    if (column !== undefined && rows.length && !rows.some((row) => column in row)) {
      unknownName("column", column, Object.keys(rows[0]), "the table to draw");
    }
  }
  return { rows: mark === "histogram" ? histogram(rows, encoding) : rows, source, encoding };
}

function along(
  letter: "x" | "y",
  pieces: Piece[],
): { values: unknown[]; kind: Kind; column: string } {
  const values = pieces.flatMap(({ rows, encoding }) => rows.map((row) => row[encoding[letter]]));
  const column = pieces[0]?.encoding[letter];
  return { values, kind: kindOf(values, column), column };
}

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
  if (log) checkChoice("log", log, ["x", "y", "both"]);
  const parts = layers.map((layer) => rowsToDraw(layer, options));
  const pieces = parts.flatMap((part) =>
    [...groupBy(part.rows, keyIn(part.encoding.panel))].map(([heading, rows]) => ({
      ...part,
      rows,
      heading,
    })),
  );
  const panels = groupBy(pieces, ({ heading }) => heading);
  const headings = [...panels.keys()];
  const axes = axesOf([...panels.values()], options);
  const apart = "xaxis2" in axes;
  const { shapes, rows: lines } = linesOf(options, panels.size, apart);
  const sideways = axes.yaxis?.type === "category";
  const shifted = sideBySide && !sideways && "Points at one position are set side by side.";
  const title = oneLine(options.title);
  const note = oneLine(options.note, shifted);

  const styles: string[] = [];
  const guides: string[] = [];
  const legend: string[] = [];
  const place = (list: string[], key: string): number =>
    list.includes(key) ? list.indexOf(key) : list.push(key) - 1;
  const data = pieces.flatMap(({ rows, source, encoding, heading }) => {
    const suffix = suffixOf(headings.indexOf(heading));
    const kinds = {
      x: along("x", panels.get(heading)!).kind,
      y: along("y", panels.get(heading)!).kind,
    };
    return [...groupBy(rows, keyIn(encoding.series))].flatMap(([key, members]): Trace[] => {
      const words = [key, encoding.panel === "source" ? "" : source].filter(Boolean).join(", ");
      const label = escapeText(words);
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
      const titles = {
        x: String(xTitle ?? encoding.x),
        y: String((kinds.y !== "text" && yTitle) || encoding.y),
      };
      const told = hover(members, encoding, { series: words, titles, kinds });
      return traces(members, encoding, { style, kinds }).map((trace) => ({
        ...shared,
        ...trace,
        ...(!trace.hoverinfo && told),
      }));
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
    ...(shapes.length && { shapes }),
    ...(sideBySide && { scattermode: "group", scattergap: sideways ? 0.4 : 0.7 }),
    title: titleWith(title, note),
  };
  if (panels.size > 1)
    layout.grid = { rows: panels.size, columns: 1, pattern: apart ? "independent" : "coupled" };
  const drawn = `${yTitle ?? options.y} against ${xTitle ?? options.x}.`;
  const series = styles.some(Boolean) ? `Series: ${styles.filter(Boolean).join("; ")}.` : "";
  return {
    name,
    description: [`${title}.`, note, drawn, series].filter(Boolean).join(" "),
    sample: options.sample && oneLine(options.sample),
    simulated: options.simulated,
    data: data as Data[],
    layout: merge(layout, (options.layout ?? {}) as Partial<Layout>, {
      arrayMerge: (_, own) => own,
    }),
    table: [...parts.flatMap(({ rows }) => rows), ...lines],
  };
}
