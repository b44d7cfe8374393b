import { checkAwaited, refuse } from "../../lib/basics/errors";
import { losesOrder } from "../../lib/basics/lists";
import { type ModelOptions, ModelTable } from "../manuscript/models";
import { entriesIn } from "../manuscript/table";
import { isTable, rowsOf } from "./frame";
import { recall, withOrigins } from "./origins/memory";
import { isKnown, type Origin, UNKNOWN } from "./origins/origin";
import { inAll } from "./origins/shared";
import { plain } from "./plain";

/** Gives the words for each model's sample, or nothing if all have the same. */
function samplesOf(origins: Origin[]): string[] | undefined {
  const known = origins.filter(isKnown);
  const common = inAll(known.map(({ steps }) => steps));
  const isOneSource = origins.every(({ source }) => source === origins[0].source);
  const full = origins.map((origin) => {
    if (!isKnown(origin)) return "not recorded";
    const steps = origin.steps
      .filter((step) => step.startsWith("selected: ") || !common.includes(step))
      .map((step) => step.replace(/^selected: /, ""));
    const source = isOneSource ? [] : [origin.source || "not recorded"];
    return [...source, ...steps].join("; ") || "all games";
  });
  // Counts are needed only to tell apart selections that have the same words.
  const short = full.map((words) => words.replace(/ \([\d,]+ of [\d,]+ games?\)/g, ""));
  const { size } = new Set(full);
  if (size === 1) return undefined;
  return new Set(short).size === size ? short : full;
}

/**
 * Puts models side by side as a journal does, for `show`, `save` and `methods`. Each is a result of
 * `chess.regress` or `chess.womansView`, its stored rows, or your own `{ estimate, se }`, under the
 * header of its column. An object lists headers such as 2019 first, and a Map keeps your order.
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
  const named = entriesIn<object>(models ?? {});
  if (named.length === 0) refuse("The models", models, example);
  const results = named.map(([name, result]) => {
    checkAwaited(`The model "${name}"`, result);
    if (!result || typeof result !== "object") refuse("The models", { [name]: result }, example);
    return { model: name, rows: rowsOf(isTable(result) ? result : [result]) };
  });
  const names = results.map(({ model }) => model);
  if (new Set(names).size < names.length) refuse("The models' names", names, "all different");
  const origins = results.map(({ model, rows }) => ({
    ...(recall(rows) ?? UNKNOWN),
    name: `"${model}"`,
  }));
  const isInOrder = models instanceof Map || !losesOrder(names);
  const table = new ModelTable({ results, isInOrder, samples: samplesOf(origins) }, plain(options));
  withOrigins(
    table.rows,
    table.rows.map(({ model }) => origins[names.indexOf(model as string)]),
  );
  return table;
}
