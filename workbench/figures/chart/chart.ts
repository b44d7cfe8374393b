// Tables to Plotly figures.
import type { Annotation, Data, Layout } from "plotly.js-dist-min";
import { checkChoice, InputError, refuse, unknownName } from "../../../lib/basics/errors";
import { groupBy } from "../../../lib/basics/lists";
import { checkOptions, warn } from "../../../lib/basics/options";
import {
  escapeText,
  type Figure,
  oneLine,
  type Row,
  textOf,
  titleWith,
  type Trace,
  suffixOf,
} from "../figure";
import { type ChartOptions, ENCODING, type Layer, LEGENDS, OPTIONS } from "./chart-options";
import { histogram } from "./histogram";
import { hover } from "./hover";
import { linesOf } from "./lines";
import {
  type Drawn,
  type Encoding,
  endsOf,
  gapsAmong,
  inDrawingOrder,
  isBar,
  isThinPoint,
  MARKS,
  marksIn,
  mostLooks,
  type Palette,
  traces,
} from "./marks";
import type { Gapped } from "../meta";
import { readableNameAmong } from "../names";
import { arrowsFor } from "./notes";
import { axesFor, overlaid, scalesOf } from "./scales";
import { COLOURS, GREYS } from "../theme";
import { unseenIn } from "./unseen";

/** The rows of one layer that fall in one panel. */
interface Piece extends Drawn {
  source: string;
  heading: string;
}

const nameOf = (column: string | undefined, [row]: Row[] = []): string =>
  column ? readableNameAmong(column, Object.keys(row ?? {})) : "";

const keyIn =
  (column?: string) =>
  (row: Row): string =>
    column ? textOf(row[column]) : "";

/** A band implies an interval. Without low and high, `eloLow` and `eloHigh` are those of `elo`. */
function intervalIn(rows: Row[], { x, y, interval, band }: Encoding): Encoding["interval"] {
  const isImplied = band && interval === undefined;
  if (interval !== true && !isImplied) return interval;
  const pairs = [["low", "high"], ...[y, x].map((name) => [`${name}Low`, `${name}High`])];
  const isThere = (column: string): boolean => rows.some((row) => column in row);
  return pairs.find((ends) => ends.every(isThere)) ?? interval;
}

function rowsToDraw(layer: Layer<Row[]>, options: ChartOptions): Omit<Piece, "heading"> {
  checkOptions("A layer of chart", layer, { table: "any", source: "any", ...ENCODING });
  const { table, source, ...own } = layer;
  const encoding: Encoding = { ...options, ...own };
  const rows = table.map((row): Row => (source ? { source, ...row } : row));
  encoding.interval = intervalIn(rows, encoding);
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

function paletteOf({ grey, layout }: ChartOptions): Palette {
  const colours = layout?.colorway ?? (grey ? GREYS : COLOURS);
  if (!Array.isArray(colours) || colours.length === 0)
    refuse("layout.colorway", colours, "a list of colours");
  return { colours, grey: Boolean(grey) };
}

function legendAt(place: string): Partial<Layout> {
  if (checkChoice("legend", place, LEGENDS) === "none") return { showlegend: false };
  const [yanchor, xanchor] = place.split(" ") as ["top" | "bottom", "left" | "right"];
  return {
    legend: {
      x: xanchor === "left" ? 0.02 : 0.98,
      y: yanchor === "bottom" ? 0.02 : 0.98,
      xanchor,
      yanchor,
      xref: "paper",
      yref: "paper",
      orientation: "v",
      bgcolor: "rgba(255, 255, 255, 0.8)",
    },
  };
}

/** The author's layout has the last word, but its annotations and shapes are added to ours. */
function withOwn(layout: Partial<Layout>, own: ChartOptions["layout"]): Partial<Layout> {
  const merged = overlaid(layout, own ?? {});
  for (const key of ["annotations", "shapes"] as const) {
    if (!own?.[key]) continue;
    if (!Array.isArray(own[key])) refuse(`layout.${key}`, own[key], "a list");
    merged[key] = [...(layout[key] ?? []), ...merged[key]!] as never;
  }
  return merged;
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
  const { name, xTitle, yTitle, log } = options;
  if (log) checkChoice("log", log, ["x", "y", "both"]);
  const parts = layers.map((layer) => rowsToDraw(layer, options));
  const banded = parts.filter(({ rows, encoding }) => encoding.band && rows.length);
  if (banded.length && !banded.some(({ encoding }) => encoding.interval))
    throw new InputError('A band needs the columns of its ends, as in interval: ["low", "high"].');
  const pieces = parts.flatMap((part) =>
    [...groupBy(part.rows, keyIn(part.encoding.panel))].map(([heading, rows]) => ({
      ...part,
      rows,
      heading,
    })),
  );
  const panels = groupBy(pieces, ({ heading }) => heading);
  const headings = [...panels.keys()];
  const scalesByPanel = scalesOf([...panels.values()], options);
  const axes = axesFor(scalesByPanel, options);
  const palette = paletteOf(options);
  const apart = "xaxis2" in axes;
  const { shapes, rows: lines } = linesOf(options, panels.size, apart);
  const sideways = axes.yaxis?.type === "category";
  // On a log scale, Plotly would shift the outermost points off the figure.
  const sideBySide = options.sideBySide && (sideways || axes.xaxis?.type !== "log");
  const shifted = sideBySide && !sideways && "Points at one position are set side by side.";
  const unseen = unseenIn([...panels.values()], scalesByPanel, options);
  const thin =
    pieces.some(({ rows, encoding }) => rows.some((row) => isThinPoint(row, encoding))) &&
    "Pale points are thin: they rest on too little data for an interval.";
  const title = oneLine(options.title);
  const note = oneLine(options.note, thin, shifted, ...unseen);

  const styles: string[] = [];
  const guides: string[] = [];
  const legend: string[] = [];
  const place = (list: string[], key: string): number =>
    list.includes(key) ? list.indexOf(key) : list.push(key) - 1;
  const data = pieces.flatMap(({ rows, source, encoding, heading }) => {
    const suffix = suffixOf(headings.indexOf(heading));
    const scales = scalesByPanel[headings.indexOf(heading)];
    // Plotly sets bars of different groups side by side, whatever its barmode.
    const sharesPlace = isBar(encoding.mark) && (options.layout?.barmode ?? "group") !== "group";
    return [...groupBy(rows, keyIn(encoding.series))].flatMap(([key, given]): Trace[] => {
      const members = inDrawingOrder(given, encoding, scales);
      const words = [key, encoding.panel === "source" ? "" : source].filter(Boolean).join(", ");
      const label = escapeText(words);
      const style = place(encoding.mark === "guide" ? guides : styles, key || source);
      const shared = {
        name: label,
        legendgroup: label,
        yaxis: `y${suffix}`,
        ...(apart && { xaxis: `x${suffix}` }),
        ...(!sharesPlace && { offsetgroup: String(style) }),
        showlegend: label !== "" && !legend.includes(label),
      };
      place(legend, label);
      const titles = {
        x: String(xTitle ?? nameOf(encoding.x, rows)),
        y: String((scales.y.kind !== "text" && yTitle) || nameOf(encoding.y, rows)),
      };
      const told = hover(members, encoding, { series: words, titles, scales });
      const gaps = gapsAmong(members, encoding, scales);
      return traces(members, encoding, { style, palette, scales }).map((trace) => ({
        ...shared,
        ...trace,
        ...(!trace.hoverinfo && told),
        // Bands and error bars may be traces of their own, and a point is to count once.
        ...(gaps > 0 && {
          meta: { gaps: trace.hoverinfo || options.warn === false ? 0 : gaps } satisfies Gapped,
        }),
      }));
    });
  });
  if (styles.length > mostLooks(palette))
    warn(
      `"${name}" has ${styles.length} series, and beyond ${mostLooks(palette)} some look alike. Draw fewer, or use panels.`,
    );

  const noted = [...panels].map(([heading, own], panel) => ({
    heading,
    scales: scalesByPanel[panel],
    marks: marksIn(own),
  }));
  const layout: Partial<Layout> = {
    ...axes,
    annotations: [
      ...headings.flatMap((heading, panel) => (heading ? headingOver(heading, panel) : [])),
      ...arrowsFor(noted.length ? (options.notes ?? []) : [], noted),
    ],
    showlegend: legend.some(Boolean) || lines.length > 0,
    ...(options.legend !== undefined && legendAt(options.legend)),
    ...(shapes.length && { shapes }),
    ...(sideBySide && { scattermode: "group", scattergap: sideways ? 0.4 : 0.7 }),
    title: titleWith(title, note),
  };
  if (panels.size > 1)
    layout.grid = { rows: panels.size, columns: 1, pattern: apart ? "independent" : "coupled" };
  const drawn = `${yTitle ?? nameOf(options.y, pieces[0]?.rows)} against ${xTitle ?? nameOf(options.x, pieces[0]?.rows)}.`;
  const series = styles.some(Boolean) ? `Series: ${styles.filter(Boolean).join("; ")}.` : "";
  return {
    name,
    description: [`${title}.`, note, drawn, series].filter(Boolean).join(" "),
    sample: options.sample && oneLine(options.sample),
    simulated: options.simulated,
    data: data as Data[],
    layout: withOwn(layout, options.layout),
    table: [...parts.flatMap(({ rows }) => rows), ...lines],
  };
}
