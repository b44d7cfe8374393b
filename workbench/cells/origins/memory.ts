// Each row carries its own origin, so that it stays through whatever picks, sorts or joins rows.
import { idsOf, placesAmong } from "../danfo/rows";
import { type Grid, isGrid, rowsIn } from "../danfo/table";
import { Carrier, isObject } from "./carrier";
import { isKnown, type Origin } from "./origin";
import { countOrigins, ofPart } from "./parts";
import { shared } from "./shared";

type Maybe = Origin | undefined;

/** An empty table, a sample of games and a result of one row have none, and speak for themselves. */
const countRows = (thing: unknown): number =>
  isGrid(thing)
    ? thing.$data.length
    : Array.isArray(thing) && isObject(thing[0])
      ? thing.length
      : 0;

/** Gives the origin of each row of a table, or in a list of one that of any other thing. */
export function rowOrigins(thing: unknown): Maybe[] {
  const carried = Carrier.get(thing);
  const rows = countRows(thing);
  if (rows === 0) return [Array.isArray(carried) ? undefined : carried];
  if (isGrid(thing)) return Array.isArray(carried) ? carried : Array(rows).fill(undefined);
  return (thing as unknown[]).map((row) => {
    const own = Carrier.get(row);
    if (own && !Array.isArray(own)) return own;
    return Array.isArray(row) || isGrid(row) ? recall(row) : undefined;
  });
}

/** Gives each row the origin at its place, and gives the table back. The rows must be its own. */
export function withOrigins<Thing>(thing: Thing, origins: Maybe[]): Thing {
  if (countRows(thing) === 0) Carrier.set(thing, origins[0]);
  else if (Array.isArray(thing)) thing.forEach((row, at) => Carrier.set(row, origins[at]));
  else Carrier.set(thing, origins.some(Boolean) ? origins : undefined);
  return thing;
}

/** Notes the origin of a new thing, or of all its rows, and gives the thing back. */
export function remember<Thing>(thing: Thing, origin: Maybe): Thing {
  const rows = countRows(thing) || 1;
  return origin ? withOrigins(thing, Array(rows).fill({ ...origin, rows })) : thing;
}

/** Rows that a step of danfojs kept have their own origins, and new ones that of `ofNew`. */
export function inherit(result: unknown, source: Grid, ofNew: () => Maybe): void {
  if (!isGrid(result) || Carrier.get(result) || !Carrier.get(source)) return;
  const origins = rowOrigins(source);
  const places = result.$data.length > 0 && placesAmong(idsOf(result), idsOf(source));
  if (places)
    withOrigins(
      result,
      places.map((place) => origins[place]),
    );
  else remember(result, ofNew());
}

/** Gives a frame's rows as plain objects, each with its origin. */
export const rowsWithOrigins = (table: Grid): object[] =>
  withOrigins(rowsIn(table), rowOrigins(table));

/** Gives what is true of a thing, or of the rows that a table has now. `otherwise` fills in gaps. */
export function recall(thing: unknown, otherwise?: Origin): Maybe {
  const counts = countOrigins(rowOrigins(thing));
  const [first] = counts.keys();
  // A sample finds out what became of it from the games that it holds.
  if (counts.size === 1 && first?.held) return first;
  const origins = [...counts].map(([origin, count]) => origin && ofPart(origin, count));
  if (!otherwise || !origins.some(isKnown)) return shared(origins);
  return shared(origins.map((own) => (isKnown(own) ? own : { ...otherwise, name: own?.name })));
}
