import { checkAwaited, refuse } from "../../lib/basics/errors";
import { buildChart } from "../figures/chart/chart";
import type { ChartOptions, Layer } from "../figures/chart/chart-options";
import { type Figure, type Loose, oneLine } from "../figures/figure";
import { joinPanels, type PanelsOptions } from "../figures/panels";
import { buildRoom, type RoomOptions } from "../figures/room";
import { checkColumns, isTable, rowsOf, type Table } from "./frame";
import { labelsFor, type SampleOption } from "./origins";
import { plain } from "./plain";
import { save } from "./save";
import { checkFigure, show } from "./show";

type WithSample<Options> = Omit<Options, "sample"> & SampleOption;

/** Builds a figure whose note, caption, mark and record say where its tables came from. */
function labelled<Options>(
  layers: { table: Table; source?: string }[],
  options: WithSample<Options>,
  build: (options: Options) => Figure,
): Figure {
  checkAwaited("The options of a figure", options);
  if (typeof options !== "object" || !options)
    refuse("The options of a figure", options, "an object with a name and a title");
  const { sample, origin, ...labels } = labelsFor(layers, options);
  const rest = { ...options, ...labels };
  delete rest.sample;
  const figure = build(plain(rest) as Options);
  return { ...figure, sample: oneLine(sample) || figure.sample, origin };
}

/**
 * Makes a figure of one table, or of a list of layers. A layer is `{ table, source }`, with any
 * columns, mark or band of its own; `source` is its name in the legend.
 * @example
 * chart(curves, { name: "pairs", title: "White's score", x: "middle", y: "score", series: "group" });
 */
export function chart(data: Table | Layer<Table>[], options: WithSample<ChartOptions>): Figure {
  // A row from `rowsOf` refuses to be asked for a column that it lacks.
  const first = Object(Array.isArray(data) && data[0]);
  const layered = "table" in first && isTable(first.table);
  const layers = layered ? (data as Layer<Table>[]) : [{ table: data, source: "" }];
  const rows = layers.map((layer) => ({ ...layer, table: rowsOf(layer.table) }));
  return labelled<ChartOptions>(rows, options, (own) => buildChart(rows, own));
}

/**
 * Makes a figure of the people in a run, up to 5,000: a mark each, by `group`, whose area is what
 * they `heard`. Each `team` gets rows of its own.
 * @example room(petrie.simulate(model, { seed: 1 }), { name: "room", title: "Who hears what" });
 */
export function room(people: Table, options: WithSample<RoomOptions>): Figure {
  const rows = rowsOf(people);
  checkColumns(rows, ["person", "group", "heard"]);
  return labelled<RoomOptions>([{ table: rows }], options, (own) => buildRoom(rows, own));
}

/**
 * Puts up to twelve figures in a grid, lettered a, b, c..., each with its own axes. They share one
 * legend if their series agree.
 * @example panels([figure, figure], { name: "both", title: "Two views" });
 */
export function panels(figures: Loose<Figure>[], options: PanelsOptions): Figure {
  if (!Array.isArray(figures))
    refuse("The first argument of panels", typeof figures, "a list of figures");
  return joinPanels(figures.map(checkFigure), options);
}

/**
 * Shows and saves a figure. Given a table and the options of `chart`, it makes the figure first.
 * @example await plot(figure);
 */
export async function plot(
  what: Table | Layer<Table>[] | Loose<Figure>,
  options?: WithSample<ChartOptions>,
): Promise<void> {
  const figure = isTable(what) || options ? chart(what as Table, options!) : checkFigure(what);
  await Promise.all([show(figure), save(figure)]);
}
