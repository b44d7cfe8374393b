// Several figures as one, each with its own axes. Their places depend on the page: see place-panels.ts.
import type { Data, Layout, LayoutAxis } from "plotly.js-dist-min";
import { checkWhole, InputError, refuse } from "../../lib/basics/errors";
import { groupBy } from "../../lib/basics/lists";
import { checkOptions } from "../../lib/basics/options";
import { markOf, sampleOf, sentence, titleAndNote } from "./caption";
import { DRAWABLE, type Figure, numbersOf, oneLine, titleWith, type Trace } from "./figure";
import { isPlaced, placeOf } from "./legend";
import type { Gridded, Panel, Seating } from "./meta";
import { sharedOptions, spelling } from "./panel-options";
import { COLOURS } from "./theme";

export interface PanelsOptions {
  /** Names its files. */
  name: string;
  /** Plain text, above the figure. */
  title: string;
  /**
   * Under the title. The figures' own notes follow it.
   * @defaultValue none
   */
  note?: string;
  /**
   * Panels side by side. A page that is too narrow gets fewer.
   * @defaultValue 2
   */
  columns?: number;
}

const LETTERS = "abcdefghijkl";

type Placed = Partial<Record<"xref" | "yref" | "axref" | "ayref", unknown>>;

/** Gives a figure's axes the numbers after those that are taken. */
function renumbered(
  figure: Figure,
  taken: number,
): { traces: Trace[]; layout: Partial<Layout>; axes: string[]; count: number } {
  const { annotations = [], shapes = [], ...layout } = structuredClone(figure.layout ?? {});
  const move = (reference = ""): string =>
    reference.replace(
      /^([xy]|coloraxis)(\d*)/,
      (_, letter, number) =>
        letter + (taken + Number(number || 1) > 1 ? taken + Number(number || 1) : ""),
    );
  const traces = structuredClone(figure.data) as Trace[];
  const used = traces.flatMap(({ xaxis = "x", yaxis = "y" }) => [xaxis, yaxis]);
  const ids = [...new Set(["x", "y", ...used])].sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  const keyOf = (id: string): "xaxis" => id.replace(/^./, "$&axis") as "xaxis";
  const axes = ids.map((id) => {
    const axis: LayoutAxis = { ...layout[keyOf(id)] };
    for (const key of ["anchor", "matches", "overlaying", "scaleanchor"] as const)
      if (typeof axis[key] === "string") axis[key] = move(axis[key]) as never;
    return [keyOf(move(id)), axis] as const;
  });
  // What was placed on the whole figure is now placed on its panel.
  const moved = <Item extends Placed>(item: Item): Item => ({
    ...item,
    xref: move(item.xref === "paper" ? "x domain" : String(item.xref ?? "x")),
    yref: move(item.yref === "paper" ? "y domain" : String(item.yref ?? "y")),
    ...(item.axref !== undefined && { axref: move(String(item.axref)) }),
    ...(item.ayref !== undefined && { ayref: move(String(item.ayref)) }),
  });
  const colourAxes = new Set<string>();
  for (const { marker } of traces) {
    if (!marker?.coloraxis) continue;
    colourAxes.add(marker.coloraxis);
    marker.coloraxis = move(marker.coloraxis) as never;
  }
  return {
    traces: traces.map((trace) => ({
      ...trace,
      xaxis: move(trace.xaxis ?? "x"),
      yaxis: move(trace.yaxis ?? "y"),
    })),
    layout: {
      ...Object.fromEntries(axes),
      ...Object.fromEntries(
        [...colourAxes].map((key) => [move(key), layout[key as "xaxis"] ?? {}]),
      ),
      annotations: annotations.map(moved),
      shapes: shapes
        .map(moved)
        .map((shape) => (layout.showlegend === false ? { ...shape, showlegend: false } : shape)),
    },
    axes: axes.map(([key]) => key),
    count: Math.max(...[...ids, ...colourAxes].map((id) => Number(id.replace(/\D+/, "") || 1))),
  };
}

/** Plotly would choose these by a trace's place among all the panels' traces. */
function keepLook(trace: Trace, index: number, { layout, data }: Figure): void {
  const colours = layout?.colorway ?? COLOURS;
  if (!trace.marker?.color && !trace.line?.color && !trace.fillcolor)
    trace.marker = { ...trace.marker, color: colours[index % colours.length] };
  trace.showlegend = (layout?.showlegend ?? data.length > 1) && (trace.showlegend ?? true);
  if (trace.showlegend) trace.name ??= `trace ${index}`;
  if ((trace.type ?? "scatter") === "scatter" && layout?.scattermode !== "group")
    trace.offsetgroup = "0";
  if (trace.type === "box" && layout?.boxmode === "group") trace.offsetgroup ??= String(index);
}

function checkLegend({ name, layout: { legend = {} } = {} }: Figure): void {
  if ([legend.xref, legend.yref].includes("container") || placeOf(legend).side === "left")
    throw new InputError(
      `The legend of "${name}" is placed by its container, or to the left of its plot, which a panel cannot keep. Give legend.x and legend.y as shares of the plot, with x at least 0.`,
    );
}

/** Where the annotations or shapes of a figure that use its whole height are, among all figures'. */
function spanningIn(figures: Figure[], index: number, kind: "annotations" | "shapes"): number[] {
  const lists = figures.map(({ layout }): Placed[] => layout?.[kind] ?? []);
  const before = lists.slice(0, index).flat().length;
  return lists[index].flatMap(({ yref }, at) => (yref === "paper" ? before + at : []));
}

const lookOf = ({ name = "", type = "scatter", marker, line }: Trace): string =>
  JSON.stringify([name, type, marker?.color ?? line?.color, marker?.symbol, line?.dash]);

export function joinPanels(figures: Figure[], options: PanelsOptions): Figure {
  checkOptions("panels", options, {
    name: "text",
    title: "text",
    note: "text",
    columns: "a number",
  });
  checkWhole("The number of panels", figures.length, 1, LETTERS.length);
  const { name, columns = 2 } = options;
  checkWhole("columns", columns, 1, LETTERS.length);
  let taken = 0;
  const parts = figures.map((figure, index) => {
    if ((figure.layout?.meta as Gridded | undefined)?.panels)
      throw new InputError(
        `"${figure.name}" has panels of its own. Give the figures that it was made from.`,
      );
    for (const { type = "scatter" } of figure.data)
      if (!DRAWABLE.includes(type))
        refuse(`A trace of "${figure.name}"`, type, `one of ${DRAWABLE.join(", ")}`);
    checkLegend(figure);
    const part = renumbered(figure, taken);
    taken += part.count;
    part.traces.forEach((trace, at) => keepLook(trace, at, figure));
    return {
      ...part,
      figure,
      letter: LETTERS[index],
      looks: part.traces.filter(({ fill }) => fill !== "toself").map(lookOf),
    };
  });

  // One legend serves if one panel has every series, each looks the same everywhere, and no
  // legend has a place or options of its own.
  const fullest = parts.find(({ looks }) =>
    parts.every((other) => other.looks.every((look) => looks.includes(look))),
  );
  const legends = figures
    .filter(({ layout }) => layout?.showlegend !== false)
    .map(({ layout }) => structuredClone(layout?.legend ?? {}));
  const isShared = fullest && !legends.some(isPlaced) && new Set(legends.map(spelling)).size <= 1;
  const named = new Set<unknown>();
  const panels = parts.map((part, index): Panel => {
    const legend = isShared ? undefined : `legend${index + 2}`;
    if (legend) part.layout[legend as "legend"] = structuredClone(part.figure.layout?.legend ?? {});
    for (const entry of [...part.traces, ...part.layout.shapes!]) {
      if (legend)
        Object.assign(entry, {
          legend,
          legendgroup: entry.legendgroup && part.letter + entry.legendgroup,
        });
      else if (entry.showlegend) entry.showlegend = named.size < named.add(entry.name).size;
    }
    const { grid, meta } = part.figure.layout ?? {};
    return {
      letter: part.letter,
      title: titleAndNote(part.figure).title,
      axes: part.axes,
      grid,
      legend,
      spanning: grid && {
        annotations: spanningIn(figures, index, "annotations"),
        shapes: spanningIn(figures, index, "shapes"),
      },
      seats: (meta as Seating | undefined)?.seats,
    };
  });

  /** What the panels say, each thing once, with the letters of those that say it. */
  const byLetter = (textOf: (figure: Figure) => string): string[] =>
    [...groupBy(parts, ({ figure }) => textOf(figure))]
      .filter(([text]) => text)
      .map(([text, own]) =>
        own.length === parts.length
          ? text
          : `(${own.map(({ letter }) => letter).join(", ")}) ${text}`,
      );
  const title = oneLine(options.title);
  const note = oneLine(options.note, ...byLetter((figure) => sentence(titleAndNote(figure).note)));
  const dodged = figures.find(({ layout }) => layout?.scattermode === "group")?.layout;
  return {
    name,
    description: oneLine(
      sentence(title),
      ...parts.map(({ letter, figure }) => `(${letter}) ${figure.description ?? figure.name}`),
    ),
    data: parts.flatMap(({ traces }) => traces) as Data[],
    layout: {
      ...Object.assign({}, ...parts.map(({ layout }) => layout)),
      annotations: parts.flatMap(({ layout }) => layout.annotations!),
      shapes: parts.flatMap(({ layout }) => layout.shapes!),
      title: titleWith(title, note),
      showlegend: true,
      ...sharedOptions(figures),
      ...(isShared && { legend: legends[0] }),
      ...(dodged && { scattermode: "group", scattergap: dodged.scattergap }),
      meta: { panels, columns } satisfies Gridded,
    },
    table: parts.flatMap(({ figure, letter }) =>
      numbersOf(figure).map(({ panel, ...row }) => ({
        panel: letter,
        ...(panel !== undefined && { ownPanel: panel }),
        ...row,
      })),
    ),
    sample: byLetter(sampleOf).join("; "),
    origin: [...new Set(figures.flatMap(({ origin = [] }) => origin))],
    simulated: byLetter(markOf).join("; "),
  };
}
