// Tables to Plotly figures.
import merge from "deepmerge";
import type { Layout } from "plotly.js-dist-min";
import { groupBy, range, refuse } from "../common";
import { escapeText, type Figure, type Loose, type Row } from "./figure";
import { COLOURS, DASHES, GREY, SYMBOLS } from "./theme";

/** A line has markers and a curve has none. Hollow is for published values, a guide for a law. */
type Mark = "line" | "curve" | "point" | "bar" | "hollow" | "guide";

/** Which columns go where, and how they look. */
export interface Encoding {
  x: string;
  /** A column of text gives a row to each value, and turns intervals sideways. */
  y: string;
  /** A colour and a shape for each value. */
  series?: string;
  /** A panel for each value, one above the other. */
  panel?: string;
  /** The columns of the two ends. */
  interval?: [string, string];
  mark?: Mark;
}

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
  /** Values that a linear axis must reach. It still grows to hold every point. */
  yIncludes?: number[];
  log?: "x" | "y" | "both";
  /** Ordinary Plotly options, which have the last word. */
  layout?: Partial<Layout>;
}

const cycle = (list: string[], index: number): string => list[index % list.length];
const isText = (rows: Row[], column: string): boolean =>
  rows.some((row) => typeof row[column] === "string");

/** JSON has no NaN; to Plotly, null is a gap. */
const plottable = (value: unknown): unknown =>
  typeof value === "string" ? escapeText(value) : Number.isFinite(value) ? value : null;

const values = (rows: Row[], column: string): unknown[] =>
  rows.map((row) => plottable(row[column]));

function look(mark: Mark, style: number): Loose {
  const [color, symbol] = [cycle(COLOURS, style), cycle(SYMBOLS, style)];
  const marker = { color, symbol, line: { color } };
  const looks = {
    line: { mode: "lines+markers", marker, line: { color } },
    curve: { mode: "lines", line: { color, dash: cycle(DASHES, style) } },
    point: { mode: "markers", marker },
    bar: { type: "bar", marker: { color } },
    hollow: {
      mode: "lines+markers",
      marker: { ...marker, symbol: `${symbol}-open` },
      line: { color, dash: "dot" },
    },
    guide: { mode: "lines", line: { color: GREY, width: 1, dash: cycle(DASHES, style + 1) } },
  };
  return {
    type: "scatter",
    ...(looks[mark] ?? refuse("mark", mark, Object.keys(looks).join(", "))),
  };
}

function traces(rows: Row[], { x, y, interval, mark = "line" }: Encoding, style: number): Loose[] {
  const trace: Loose = { ...look(mark, style), x: values(rows, x), y: values(rows, y) };
  const sideways = isText(rows, y);
  if (sideways) trace.orientation = "h";
  if (!interval) return [trace];
  const [low, high] = interval;
  const color = cycle(COLOURS, style);
  if (mark === "curve") {
    const known = rows.filter((row) => Number.isFinite(row[low]));
    const back = [...known].reverse();
    const outline = {
      x: values([...known, ...back], x),
      y: [...values(known, low), ...values(back, high)],
    };
    const band = { type: "scatter", mode: "none", fill: "toself", fillcolor: color, opacity: 0.2 };
    return [{ ...band, ...outline, showlegend: false, hoverinfo: "skip" }, trace];
  }
  const centre = sideways ? x : y;
  const gaps = (from: string, to: string): unknown[] =>
    rows.map((row) => plottable(Number(row[to]) - Number(row[from])));
  const bars = { type: "data", array: gaps(centre, high), arrayminus: gaps(low, centre), color };
  return [{ ...trace, [sideways ? "error_x" : "error_y"]: bars }];
}

function axis(rows: Row[], column: string, title = column, include?: number[], log = false): Loose {
  if (isText(rows, column))
    return { type: "category", categoryarray: [...new Set(values(rows, column))], ticks: "" };
  const settings = { title: { text: escapeText(title) }, autorangeoptions: { include } };
  if (!log) return settings;
  const decades = rows.map((row) => Math.log10(Number(row[column]))).filter(Number.isFinite);
  // Plotly's own labels between the decades are smaller than journals allow.
  const steps = Math.max(...decades) - Math.min(...decades) > 3.5 ? [1] : [1, 3];
  const tickvals = range(19).flatMap((power) =>
    steps.map((step) => Number(`${step}e${power - 9}`)),
  );
  return { title: settings.title, type: "log", tickvals };
}

export function buildChart(layers: Layer<Row[]>[], options: ChartOptions): Figure {
  const { name, title, note, xTitle, yTitle, log } = options;
  const parts = layers.map(({ table, source, ...own }) => {
    const encoding: Encoding = { ...options, ...own };
    const rows: Row[] = table.map((row) => (source ? { source, ...row } : row));
    const { x, y, series, panel, interval = [] } = encoding;
    for (const column of [x, y, series, panel, ...interval]) {
      if (column !== undefined && rows.length && !(column in rows[0])) {
        refuse("A column to draw", column, `one of ${Object.keys(rows[0]).join(", ")}`);
      }
    }
    return { rows, source, encoding };
  });
  const table = parts.flatMap(({ rows }) => rows);
  const x = axis(table, options.x, xTitle, undefined, log === "x" || log === "both");
  const signed = table.some((row) => Number(row[options.x]) < 0);
  const layout: Loose = { xaxis: { ...x, zeroline: signed }, annotations: [] };
  const data: Loose[] = [];
  const [panels, styles, guides, legend] = [0, 1, 2, 3].map(() => [] as string[]);
  const place = (list: string[], key: string): number =>
    list.includes(key) ? list.indexOf(key) : list.push(key) - 1;

  for (const { rows, source, encoding } of parts) {
    const { y, series, panel, mark } = encoding;
    for (const [heading, inPanel] of groupBy(rows, (row) => (panel ? String(row[panel]) : ""))) {
      const isNew = !panels.includes(heading);
      const number = place(panels, heading) + 1;
      const suffix = number > 1 ? number : "";
      if (isNew) {
        const settings = axis(inPanel, y, yTitle, options.yIncludes, log === "y" || log === "both");
        const own = isText(inPanel, y)
          ? { autorange: "reversed" }
          : number > 1
            ? { matches: "y" }
            : {};
        layout[`yaxis${suffix}`] = { ...settings, ...own };
        const above = {
          xref: "paper",
          x: 0,
          xanchor: "left",
          yref: `y${suffix} domain`,
          y: 1,
          yanchor: "bottom",
        };
        if (heading)
          layout.annotations.push({
            ...above,
            text: escapeText(heading),
            showarrow: false,
            align: "left",
          });
      }
      for (const [key, members] of groupBy(inPanel, (row) => (series ? String(row[series]) : ""))) {
        const label = escapeText(
          [key, panel === "source" ? "" : source].filter(Boolean).join(", "),
        );
        const style = place(mark === "guide" ? guides : styles, key || source);
        const shared = {
          name: label,
          legendgroup: label,
          yaxis: `y${suffix}`,
          offsetgroup: String(style),
        };
        const showlegend = label !== "" && !legend.includes(label);
        place(legend, label);
        data.push(
          ...traces(members, encoding, style).map((trace) => ({ ...shared, showlegend, ...trace })),
        );
      }
    }
  }
  if (panels.length > 1)
    layout.grid = { rows: panels.length, columns: 1, pattern: "coupled", ygap: 0.2 };
  layout.showlegend = legend.some(Boolean);
  layout.title = {
    text: [`<b>${escapeText(title)}</b>`, note && escapeText(note)].filter(Boolean).join("<br>"),
  };
  const axes = `${yTitle ?? options.y} against ${xTitle ?? options.x}.`;
  const shown = styles.some(Boolean) ? `Series: ${styles.filter(Boolean).join("; ")}.` : "";
  const description = [`${title}.`, note, axes, shown].filter(Boolean).join(" ");
  const merged = merge(layout, (options.layout ?? {}) as Loose, { arrayMerge: (_, own) => own });
  return { name, description, data, layout: merged, table };
}
