// Fits a figure to a page.
import merge from "deepmerge";
import type { Template } from "plotly.js-dist-min";
import { settleTicks } from "./axis-ticks";
import { settleTypes } from "./axis-types";
import { markOf } from "./caption";
import { escapeText, type Figure, type Trace } from "./figure";
import {
  axesOf,
  fitBelow,
  fitTitle,
  headingsOf,
  LINE_HEIGHT,
  most,
  type Plot,
  roomForLegend,
  sizeOfSeats,
  wrapLabels,
} from "./fit";
import { isPlaced, LEGEND_BACKGROUND } from "./legend";
import type { Gridded, Seating } from "./meta";
import { keepLegendsIn } from "./panel-legends";
import { placePanels } from "./place-panels";
import { type Page, PIXELS_PER_MM } from "./sizes";
import { GREY, theme } from "./theme";
import { lineCount, widthOf, wrap } from "./wrap";

interface Sheet {
  /** The size of text, and the room that the title and the mark take, in pixels. */
  text: number;
  top: number;
  heightFor: (natural: number) => number;
}

/** Plotly finds the side margins itself. Returns how far the plot starts below `top`. */
function placeSingle(plot: Plot, template: Template, { text, top, heightFor }: Sheet): number {
  const { layout } = plot;
  const line = LINE_HEIGHT * text;
  const { width } = layout;
  const rows = axesOf(plot, "y").map(({ axis, names }) =>
    wrapLabels(axis, names, 0.36 * width, text),
  );
  const legend = roomForLegend(plot, text);
  const across =
    width -
    legend.beside -
    Math.max(4 * text, most(rows.flat().map((name) => widthOf(name, text) + text))) -
    2 * text;
  const rowLines = most(
    rows.map((names) => (names.length + 1) * (most(names.map(lineCount)) + 0.3)),
  );
  for (const heading of headingsOf(plot)) heading.text = wrap(heading.text ?? "", across, text);
  const heading = line * most(headingsOf(plot).map(({ text }) => lineCount(text)));
  const above = top + legend.above + heading + 0.6 * text;
  const unders = axesOf(plot, "x").map(
    ({ axis, names }) => fitBelow(axis, names, across, text) + fitTitle(axis, across, text) * line,
  );
  const under = Math.max(line, most(unders)) + 1.2 * text;
  const below = under + legend.below;

  const panels = layout.grid?.rows ?? 1;
  const gap = heading + 1.5 * text + (layout.grid?.pattern === "independent" ? under : 0);
  const wanted = Math.max(
    rowLines * line,
    legend.tall / panels,
    ...(panels > 1 ? [0.27 * width, 11 * text] : [0.46 * width, 17 * text]),
  );
  layout.height = heightFor(above + below + wanted * panels + gap * (panels - 1));
  const panel = Math.max(line, (layout.height - above - below - gap * (panels - 1)) / panels);
  if (layout.grid) layout.grid.ygap ??= gap / (panel + gap);
  for (const { axis } of axesOf(plot, "y")) fitTitle(axis, panel, text);

  const { seats } = (layout.meta ?? {}) as Seating;
  if (seats)
    (template.data!.scatter![0] as Trace).marker!.sizeref = sizeOfSeats(
      seats,
      width - (3.5 + 0.5 * seats.letters) * text,
      panel,
    );
  template.layout!.margin = { t: above, r: 1.5 * text, b: 2 * text, l: 2 * text };
  return above - top;
}

/** The theme's places for the legend and the title must not bend the meaning of an author's own. */
function yieldToAuthor({ layout: theme }: Template, { layout }: Plot): void {
  if (isPlaced(layout.legend)) {
    const { font, maxheight, traceorder } = theme!.legend!;
    const bgcolor = layout.paper_bgcolor ?? LEGEND_BACKGROUND;
    theme!.legend = { font, maxheight, traceorder, bgcolor };
  }
  if (layout.title?.x !== undefined) theme!.title!.xanchor = "auto";
  if (layout.title?.y !== undefined) theme!.title!.yanchor = "auto";
}

export function layOut(figure: Figure, page: Page, family?: string): Plot {
  const text = Number(figure.layout?.font?.size) || (page.fontSize * 96) / 72;
  const width = Math.floor(page.width * PIXELS_PER_MM + 1e-6);
  const plot: Plot = {
    data: structuredClone(figure.data) as Trace[],
    layout: {
      ...structuredClone(figure.layout),
      ...(page.submission && { title: { text: "" } }),
      width,
      height: 0,
    },
    config: { displaylogo: false, showSendToCloud: false },
  };
  settleTypes(plot, figure.name);
  settleTicks(plot);
  const { layout } = plot;
  const template = theme(text, { family, gridlines: page.gridlines });
  const mark = wrap(escapeText(markOf(figure)), width - 2 * text, text);
  const titleLine = (layout.title?.font?.size ?? text) * LINE_HEIGHT;
  const top =
    fitTitle(layout, width - text, text) * titleLine +
    lineCount(mark) * LINE_HEIGHT * text +
    0.6 * text;
  const heightFor = (natural: number): number =>
    Math.floor(
      page.height
        ? page.height * PIXELS_PER_MM
        : Math.min(natural, page.tallest * PIXELS_PER_MM - 1),
    );

  const { panels, columns = 2 } = (layout.meta ?? {}) as Gridded;
  let corner;
  if (panels) {
    placePanels(plot, { panels, columns }, { text, top, heightFor, bare: !!page.submission });
    corner = { xshift: -text, yshift: -top };
  } else corner = { yshift: placeSingle(plot, template, { text, top, heightFor }) - 0.3 * text };
  if (mark) {
    const place = {
      xref: "paper",
      x: 1,
      xanchor: "right",
      yref: "paper",
      y: 1,
      yanchor: "bottom",
    } as const;
    (layout.annotations ??= []).push({
      ...place,
      ...corner,
      text: mark,
      align: "right",
      font: { color: GREY },
      showarrow: false,
      borderpad: 0,
    });
  }
  // By the baseline of its first line: Plotly misplaces the top of a title of several lines.
  Object.assign(template.layout!.title!, {
    y: 1 - titleLine / layout.height,
    pad: { l: text / 3 },
  });
  yieldToAuthor(template, plot);
  layout.template = merge(template, layout.template ?? {}, { arrayMerge: (_, own) => own });
  if (panels?.some(({ legend }) => legend)) keepLegendsIn(layout.template, plot.data);
  return plot;
}
