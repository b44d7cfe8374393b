import { buildChart } from "../figures/chart";
import type { ChartOptions, Layer } from "../figures/chart-options";
import type { Figure } from "../figures/figure";
import { buildRoom, type RoomOptions } from "../figures/room";
import { checkColumns, isTable, rowsOf, type Table } from "./frame";
import { save } from "./save";
import { show } from "./show";

/**
 * A figure of one table, or of several layers.
 * @example chart(curve, { name: "overall", title: "White's score", x: "middle", y: "score" })
 */
export function chart(data: Table | Layer<Table>[], options: ChartOptions): Figure {
  const layered =
    Array.isArray(data) && data.length > 0 && isTable((data[0] as Layer<Table>).table);
  const layers = layered ? (data as Layer<Table>[]) : [{ table: data, source: "" }];
  return buildChart(
    layers.map((layer) => ({ ...layer, table: rowsOf(layer.table) })),
    options,
  );
}

/**
 * A figure of the people in a run: a mark each, by `group`, sized by `heard`.
 * @example room(petrie.simulate(model, { seed }), { name: "room", title: "Who hears what" })
 */
export function room(people: Table, options: RoomOptions): Figure {
  const rows = rowsOf(people);
  checkColumns(rows, ["person", "group", "heard"]);
  return buildRoom(rows, options);
}

/** Shows and saves a `chart` of these arguments, or a figure that is ready. */
export async function plot(
  what: Table | Layer<Table>[] | Figure,
  options?: ChartOptions,
): Promise<void> {
  const figure = isTable(what) || options ? chart(what as Table, options!) : what;
  await show(figure);
  await save(figure);
}
