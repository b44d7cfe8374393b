import { checkAwaited, refuse } from "../../lib/basics/errors";
import type { Row } from "../figures/figure";
import { type ModelOptions, ModelTable } from "../manuscript/models";
import { isTable, rowsOf } from "./frame";
import { recall, remember, shared } from "./origins/memory";
import { plain } from "./plain";

/**
 * Puts models side by side as a journal does, for `show` and `save`. Each is a result of
 * `chess.regress` or `chess.womansView`, or its stored rows, under the header of its column.
 * @example
 * modelTable({ "(1)": chess.womansView(sample), "(2)": chess.womansView(sample, { ages: true }) });
 */
export function modelTable(
  models: Record<string, object> | Map<string, object>,
  options: ModelOptions = {},
): ModelTable {
  checkAwaited("The models", models);
  const example = 'results by name, as in { "(1)": first, "(2)": second }';
  if (isTable(models)) refuse("The models", "a list or a table", example);
  const named = models instanceof Map ? [...models] : Object.entries(models ?? {});
  if (named.length === 0) refuse("The models", models, example);
  const results = named.map(([name, result]): [string, Row[]] => {
    checkAwaited(`The model "${name}"`, result);
    if (!result || typeof result !== "object") refuse("The models", { [name]: result }, example);
    return [String(name), rowsOf(isTable(result) ? result : [result])];
  });
  const table = new ModelTable(results, plain(options));
  remember(table.rows, shared(results.map(([, rows]) => recall(rows))));
  return table;
}
