import { buildChart, type ChartOptions, type Layer } from "../figures/chart";
import type { Figure } from "../figures/figure";
import { isTable, rowsOf, type Table } from "./frame";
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

/** Makes a `chart`, shows it and saves it. */
export async function plot(data: Table | Layer<Table>[], options: ChartOptions): Promise<void> {
  const figure = chart(data, options);
  await show(figure);
  await save(figure);
}
