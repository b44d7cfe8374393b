// Several figures as one, each with its own axes. Their places depend on the page: see place-panels.ts.
import type { Data, Layout, LayoutAxis } from "plotly.js-dist-min";
import { checkWhole, InputError, refuse } from "../../lib/basics/errors";
import { groupBy } from "../../lib/basics/lists";
import { checkOptions } from "../../lib/basics/options";
import { markOf, sampleOf, sentence, titleAndNote } from "./caption";
import { DRAWABLE, type Figure, numbersOf, oneLine, titleWith, type Trace } from "./figure";
import type { Gridded, Panel, Seating } from "./meta";
import { COLOURS } from "./theme";

export interface PanelsOptions {
  name: string;
  title: string;
  /** The figures' own notes follow it. */
  note?: string;
  /** Two by default. A page that is too narrow gets fewer. */
  columns?: number;
}

const LETTERS = "abcdefghijkl";

/** Gives a figure's axes the numbers after those that are taken. */
function renumbered(
  figure: Figure,
  taken: number,
): { traces: Trace[]; layout: Partial<Layout>; axes: string[]; count: number } {
  const { annotations = [], shapes = [], ...layout } = structuredClone(figure.layout ?? {});
  const move = (reference = ""): string =>
    reference.replace(
      /^([xy])(\d*)/,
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
  const moved = <Item extends { xref?: unknown; yref?: unknown }>(item: Item): Item => ({
    ...item,
    xref: move(item.xref === "paper" ? "x domain" : String(item.xref ?? "x")),
    yref: move(item.yref === "paper" ? "y domain" : String(item.yref ?? "y")),
  });
  return {
    traces: traces.map((trace) => ({
      ...trace,
      xaxis: move(trace.xaxis ?? "x"),
      yaxis: move(trace.yaxis ?? "y"),
    })),
    layout: {
      ...Object.fromEntries(axes),
      annotations: annotations.map(moved),
      shapes: shapes.map(moved),
    },
    axes: axes.map(([key]) => key),
    count: Math.max(...ids.map((id) => Number(id.slice(1) || 1))),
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
  const barModes = new Set(
    figures
      .filter(({ data }) => data.some(({ type }) => type === "bar" || type === "histogram"))
      .map(({ layout }) => layout?.barmode ?? "group"),
  );
  if (barModes.size > 1) refuse("barmode", [...barModes], "the same in every panel with bars");

  // One legend serves if one panel has every series, and each looks the same everywhere.
  const fullest = parts.find(({ looks }) =>
    parts.every((other) => other.looks.every((look) => looks.includes(look))),
  );
  const named = new Set<unknown>();
  const panels = parts.map((part, index): Panel => {
    const legend = fullest ? undefined : `legend${index + 2}`;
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
      barmode: [...barModes][0],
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
