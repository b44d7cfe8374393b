// A frame or column that takes in numbers of another source comes from both.
import { Carrier } from "./carrier";
import { isKnown, type Origin, resultOf, sourcesOf } from "./origin";
import { countOrigins, ofPart } from "./parts";
import { shared } from "./shared";

/** Gives the origin of each row of a frame or a column, and none for anything else. */
function carriedBy(thing: unknown): (Origin | undefined)[] {
  const carried = Carrier.get(thing);
  return Array.isArray(carried) ? carried : [];
}

/** Gives a table's known origins, each with its number of rows. */
const originsIn = (thing: unknown): [Origin, number][] =>
  [...countOrigins(carriedBy(thing))].filter(([origin]) => isKnown(origin)) as [Origin, number][];

/** Adds to each row's origin the operands' sources that the table lacks, and gives it back. */
export function blend<Table extends { $data: unknown[] }>(
  table: Table,
  operands: unknown[],
): Table {
  const given = operands.flatMap(originsIn);
  if (given.length === 0 || table.$data.length === 0) return table;
  const own = originsIn(table).map(([origin]) => origin);
  const sources = new Set(own.flatMap(sourcesOf));
  const others = given
    .filter(([origin]) => sourcesOf(origin).some((source) => !sources.has(source)))
    .map(([origin, count]) => ofPart(origin, count));
  if (others.length === 0) return table;

  const blended = new Map<Origin | undefined, Origin>(
    own.map((origin) => [
      origin,
      { ...shared([origin, ...others])!, rows: origin.rows, name: origin.name },
    ]),
  );
  // Rows of the author's own have no source to add, as in `merge`.
  const ofOthers = resultOf(shared(others));
  const before = carriedBy(table);
  Carrier.set(
    table,
    table.$data.map((_, at) => blended.get(before[at]) ?? ofOthers),
  );
  return table;
}
