// Gives each lettered panel its place on the page, with room for its own labels.
import type { Annotation, ColorBar, LayoutAxis } from "plotly.js-dist-min";
import { InputError } from "../../lib/basics/errors";
import { range, total } from "../../lib/basics/lists";
import { escapeText } from "./figure";
import {
  axesOf,
  fitBelow,
  fitLegend,
  fitTitle,
  headingsOf,
  LINE_HEIGHT,
  most,
  type Plot,
  roomForLegend,
  sizeOfSeats,
  wrapLabels,
} from "./fit";
import { isPlaced, type Legend, LEGEND_BACKGROUND, placeOf } from "./legend";
import type { Panel } from "./meta";
import { mostColumns, placeUnder } from "./panel-legends";
import { lineCount, widthOf, wrap } from "./wrap";

/** In font sizes. */
const NARROWEST = 18;
const SHORTEST = 4;
const COLOUR_BAR = 6;

type Axis = ReturnType<typeof axesOf>[number];

/** Plotly chooses the ticks later, so this allows for about ten of them. */
function tickWidth({ axis, values }: Axis, text: number): number {
  if (axis.visible === false) return 0;
  const known = [...values, ...[axis.autorangeoptions?.include ?? []].flat(), ...(axis.range ?? [])]
    .map(Number)
    .filter(Number.isFinite);
  if (axis.type === "date" || known.length === 0) return 6 * text;
  const low = -most(
    known.map((value) => -value),
    -Infinity,
  );
  const high = most(known, -Infinity);
  const step = axis.type === "log" ? low : (high - low || 1) / 10;
  const decimals = Math.min(12, Math.max(0, -Math.floor(Math.log10(step)) || 0));
  return widthOf(
    `−${(1.2 * Math.max(-low, high)).toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals })}`,
    text,
  );
}

/** The colour bars that a panel's traces show. */
function colourBarsOf({ data, layout }: Plot, { axes }: Panel): Partial<ColorBar>[] {
  const scales = data
    .filter(({ xaxis = "x" }) => axes.includes(xaxis.replace("x", "xaxis")))
    .flatMap(({ marker = {} }) => {
      const scale = marker.coloraxis
        ? (layout[marker.coloraxis as never] as typeof marker)
        : marker;
      return (scale?.showscale ?? (marker.coloraxis || marker.colorbar)) ? scale : [];
    });
  return [...new Set(scales)].map((scale) => (scale.colorbar ??= {}));
}

/** Plotly would let a row of entries run on into the next panel, so a long one that is placed becomes a column. */
function fitOwnLegend(plot: Plot, key: string, cell: number, text: number) {
  const legend = (plot.layout[key as "legend"] ??= {});
  if (!isPlaced(legend))
    return roomForLegend(plot, text, { room: cell, key, columns: mostColumns(legend) });
  const isRow = legend.orientation === "h";
  const fits = isRow && fitLegend(plot, text, { key }).width <= 0.8 * cell;
  if (isRow && !fits) {
    const { x, y, xanchor, yanchor } = placeOf(legend);
    Object.assign(legend, { x, y, xanchor, yanchor, orientation: "v" });
  }
  return roomForLegend(plot, text, { room: cell, key, columns: fits ? Infinity : 1 });
}

/** What a panel needs around its plots, in pixels. */
function measure(
  plot: Plot,
  panel: Panel,
  { cell, text, bare }: { cell: number; text: number; bare: boolean },
) {
  const line = LINE_HEIGHT * text;
  const [xs, ys] = (["x", "y"] as const).map((letter) =>
    axesOf(plot, letter).filter(({ key }) => panel.axes.includes(key)),
  );
  const labels = ys.map((y) => wrapLabels(y.axis, y.names, 0.36 * cell, text));
  const ticks = most(
    ys.map((y, at) =>
      y.names.length ? most(labels[at].map((name) => widthOf(name, text))) : tickWidth(y, text),
    ),
  );
  const legend = panel.legend
    ? fitOwnLegend(plot, panel.legend, cell, text)
    : { above: 0, below: 0, beside: 0, tall: 0 };
  const bars = colourBarsOf(plot, panel);
  const wanted = Math.max(
    legend.tall,
    0.6 * cell,
    12 * text,
    ...labels.map((names) => (names.length + 1) * (most(names.map(lineCount)) + 0.3) * line),
  );
  const right =
    (1.5 + COLOUR_BAR * bars.length) * text +
    legend.beside +
    (ys.some(({ axis }) => axis.side === "right") ? ticks + 2 * line : 0);
  const leftFor = (height: number): number =>
    ticks + 1.3 * text + line * most(ys.map(({ axis }) => fitTitle(axis, height, text)));
  // A short page may later wrap the axis title once more.
  const across = cell - right - leftFor(wanted) - line;
  const under =
    most(
      xs.map(({ axis, names }) =>
        axis.visible === false
          ? 0
          : fitBelow(axis, names, across, text) + fitTitle(axis, across, text) * line,
      ),
    ) +
    1.2 * text;
  const heading = wrap(
    `<b>${panel.letter}</b>${bare ? "" : ` ${escapeText(panel.title)}`}`,
    cell - text,
    text,
  );
  const inner = headingsOf(plot).filter(({ yref }) =>
    panel.axes.includes(yref!.replace(/^y(\d*).*/, "yaxis$1")),
  );
  for (const note of inner) note.text = wrap(note.text ?? "", across, text);
  const above = line * most(inner.map((note) => lineCount(note.text)));
  const stacked = panel.grid?.rows ?? 1;
  const gap = above + text + (panel.grid?.pattern === "independent" ? under : 0);
  const head = line * lineCount(heading) + legend.above + above + 0.7 * text;
  return {
    panel,
    xs,
    ys,
    right,
    leftFor,
    under,
    heading,
    head,
    gap,
    stacked,
    legend: legend.below,
    legendHeight: legend.tall,
    bars,
    wanted: stacked > 1 ? 0.7 * wanted * stacked : wanted,
  };
}

/** The part of a stretch that an axis has: its own domain, or its share of a grid. */
function within(
  [from, to]: number[],
  axis: LayoutAxis,
  { index, count, gap }: { index: number; count: number; gap: number },
): number[] {
  const size = (to - from - gap * (count - 1)) / count;
  return (
    axis.domain?.map((share) => from + share * (to - from)) ?? [
      from + index * (size + gap),
      from + index * (size + gap) + size,
    ]
  );
}

/** A panel's plots together, as shares of the page: from left to right, and from the bottom up. */
interface Frame {
  x: number[];
  y: number[];
}

const along = ([from, to]: number[], share: number): number => from + share * (to - from);

/** From shares of its panel's plots to shares of the page. */
function legendIn(frame: Frame, legend: Legend): Legend {
  const { x, y, xanchor, yanchor } = placeOf(legend);
  const place = { x: along(frame.x, x), y: along(frame.y, y), xanchor, yanchor };
  return { orientation: "v", bgcolor: LEGEND_BACKGROUND, ...legend, ...place };
}

/** What spanned a figure of stacked plots refers to the first of them, so it is stretched. */
function stretch({ layout }: Plot, { spanning }: Panel, frame: Frame, [from, to]: number[]): void {
  const headings = headingsOf({ layout } as Plot);
  const items = [
    ...(spanning?.annotations ?? []).map((at) => layout.annotations?.[at]),
    ...(spanning?.shapes ?? []).map((at) => layout.shapes?.[at]),
  ].filter((item) => item && !headings.includes(item as Annotation)) as Record<string, unknown>[];
  for (const item of items)
    for (const key of ["y", "y0", "y1"])
      if (typeof item[key] === "number")
        item[key] = (along(frame.y, item[key]) - from) / (to - from);
}

export function placePanels(
  plot: Plot,
  { panels, columns: asked }: { panels: Panel[]; columns: number },
  {
    text,
    top,
    bare,
    heightFor,
  }: { text: number; top: number; bare: boolean; heightFor: (natural: number) => number },
): void {
  const { layout } = plot;
  const columns = Math.max(
    1,
    Math.min(asked, panels.length, Math.floor(layout.width / (NARROWEST * text))),
  );
  const cell = layout.width / columns;
  const sizes = panels.map((panel) => measure(plot, panel, { cell, text, bare }));
  const rows = range(Math.ceil(panels.length / columns)).map((row) => {
    const members = sizes.slice(row * columns, (row + 1) * columns);
    const [head, under, legend] = (["head", "under", "legend"] as const).map((key) =>
      most(members.map((member) => member[key])),
    );
    return {
      members,
      head,
      under,
      foot: under + legend,
      wanted: most(members.map(({ wanted, gap, stacked }) => wanted + gap * (stacked - 1))),
    };
  });
  const fixed =
    top + total(rows.map(({ head, foot }) => head + foot)) + roomForLegend(plot, text).below;
  const wanted = total(rows.map((row) => row.wanted));
  const height = (layout.height = heightFor(fixed + wanted));
  const notes: Annotation[] = (layout.annotations ??= []);
  let y = top;
  for (const { members, head, under, foot, wanted: own } of rows) {
    const tall = (own * (height - fixed)) / wanted;
    members.forEach((member, column) => {
      const { panel, xs, ys, right, leftFor, heading, gap, stacked, bars } = member;
      const each = (tall - gap * (stacked - 1)) / stacked;
      if (each < SHORTEST * text || tall + under < member.legendHeight)
        throw new InputError(
          `Panel ${panel.letter}${each < SHORTEST * text ? "" : "'s legend"} has no room on this page. Use a wider preset, the submission form, or fewer panels.`,
        );
      const left = leftFor(each);
      const beside = panel.grid?.columns ?? 1;
      const paired = panel.grid?.pattern === "independent";
      const idOf = ({ key }: Axis): never => key.replace("axis", "") as never;
      xs.forEach(({ axis }, index) => {
        const span = within([column * cell + left, (column + 1) * cell - right], axis, {
          index: index % beside,
          count: beside,
          gap: left,
        });
        Object.assign(axis, { domain: span.map((x) => x / layout.width), automargin: false });
        axis.anchor ??= idOf(paired ? (ys[index] ?? ys[0]) : ys.at(-1)!);
      });
      ys.forEach(({ axis }, index) => {
        const row = Math.min(stacked - 1, paired ? Math.floor(index / beside) : index);
        const span = within([height - y - head - tall, height - y - head], axis, {
          index: stacked - 1 - row,
          count: stacked,
          gap,
        });
        Object.assign(axis, { domain: span.map((up) => up / height), automargin: false });
        axis.anchor ??= idOf((paired && xs[index]) || xs[0]);
      });
      const corner = {
        xref: "paper",
        yref: "paper",
        xanchor: "left",
        yanchor: "top",
        x: column / columns,
      } as const;
      notes.push({
        ...corner,
        y: 1 - y / height,
        text: heading,
        showarrow: false,
        align: "left",
        xshift: text / 4,
      });
      const frame = {
        x: [column * cell + left, (column + 1) * cell - right].map((x) => x / layout.width),
        y: [y + head + tall, y + head].map((down) => 1 - down / height),
      };
      stretch(plot, panel, frame, ys[0].axis.domain as number[]);
      if (panel.legend) {
        const own = layout[panel.legend as "legend"]!;
        const below = { ...corner, y: 1 - (y + head + tall + under) / height };
        if (isPlaced(own))
          layout[panel.legend as "legend"] = { traceorder: "normal", ...legendIn(frame, own) };
        else placeUnder(plot, panel.legend, below, { room: cell, text });
      }
      bars.forEach((bar, at) => {
        const { x = 1.02, y: middle = 0.5, len = 1, thickness = text } = bar;
        Object.assign(bar, {
          x: along(frame.x, x) + (at * COLOUR_BAR * text) / layout.width,
          y: along(frame.y, middle),
          len: bar.lenmode === "pixels" ? len : (len * tall) / height,
          thickness,
        });
      });
      for (const { xaxis, marker } of panel.seats ? plot.data : [])
        if (xaxis === idOf(xs[0]))
          marker!.sizeref = sizeOfSeats(panel.seats!, cell - left - right, tall);
    });
    y += head + tall + foot;
  }
  layout.margin = { t: 0, r: 0, b: 0, l: 0, autoexpand: false };
}
