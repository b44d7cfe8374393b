// A frame or column that takes in numbers of another source, selection or method comes from both.
import { Carrier } from "./carrier";
import { EDITED, isKnown, type Origin, resultOf } from "./origin";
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

/** Gives every single case that these origins speak of. */
function casesIn(origins: Origin[]): Origin[] {
  const found = new Set(origins);
  // A set's loop also reaches what is added on the way.
  for (const { cases } of found) cases?.forEach((each) => found.add(each));
  return [...found].filter(({ cases }) => !cases);
}

/** Gives a test of whether a case has a sample or a method that these origins do not speak of. */
function isNewTo(origins: Origin[]): (origin: Origin) => boolean {
  const cases = casesIn(origins);
  const samples = new Set(cases.map(({ source, data }) => [source, ...data].join(" ")));
  const methods = new Set(cases.flatMap(({ method }) => method));
  return ({ source, data, method }) => {
    const isTold = (sentences: string[]): boolean => samples.has([source, ...sentences].join(" "));
    // To filter a sample's counts and sum them by hand is a step in the analysis of that sample.
    const isByHand = method.length === 0 && data.at(-1)?.startsWith(EDITED);
    if (isByHand && isTold(data.slice(0, -1))) return false;
    return !isTold(data) || method.some((sentence) => !methods.has(sentence));
  };
}

/** Adds to each row's origin the operands' cases that the table lacks, and gives it back. */
export function blend<Table extends { $data: unknown[] }>(
  table: Table,
  operands: unknown[],
): Table {
  const given = operands.flatMap(originsIn);
  if (given.length === 0 || table.$data.length === 0) return table;
  const own = originsIn(table).map(([origin]) => origin);
  const isNew = isNewTo(own);
  const others = given
    .filter(([origin]) => casesIn([origin]).some(isNew))
    .map(([origin, count]) => ofPart(origin, count));
  if (others.length === 0) return table;

  // A sweep has an origin for each run, so these are summed up once, and not for every row.
  const other = others.length === 1 ? others[0] : shared(others);
  const blended = new Map<Origin | undefined, Origin>(
    own.map((origin) => [
      origin,
      { ...shared([origin, other])!, rows: origin.rows, name: origin.name },
    ]),
  );
  // Rows of the author's own have no source to add, as in `merge`.
  const ofOthers = resultOf(shared([other]));
  const before = carriedBy(table);
  Carrier.set(
    table,
    table.$data.map((_, at) => blended.get(before[at]) ?? ofOthers),
  );
  return table;
}
