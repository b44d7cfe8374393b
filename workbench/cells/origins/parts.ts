// What an origin says when a table has only some of the rows that it was given to.
import { formatCount } from "../../../lib/basics/words";
import { isResult, type Origin } from "./origin";

/** Gives the number of rows of each origin. */
export function countOrigins(all: (Origin | undefined)[]): Map<Origin | undefined, number> {
  const counts = new Map<Origin | undefined, number>();
  // Rows of one origin mostly stand together, and are counted at once.
  let start = 0;
  all.forEach((origin, at) => {
    if (at + 1 < all.length && all[at + 1] === origin) return;
    counts.set(origin, (counts.get(origin) ?? 0) + at + 1 - start);
    start = at + 1;
  });
  return counts;
}

/** Gives an origin in words that are true of this many of its rows. */
export function ofPart({ rows, ...origin }: Origin, count: number): Origin {
  if (rows === undefined || count === rows) return origin;
  if (isResult(origin)) {
    const isPart = count < rows && origin.size && !origin.size.includes(PART);
    return isPart ? { ...origin, size: origin.size + PART } : origin;
  }
  // These rows are the data themselves, so to pick some is to select.
  const counts = `${formatCount(count)} ${count === 1 ? "row" : "rows"} from ${formatCount(rows)}`;
  return {
    ...origin,
    size: undefined,
    steps: [...origin.steps, `selected: ${counts}`],
    data: [...origin.data, `We selected ${counts}.`],
  };
}

/** The results that are shown may well rest on the whole sample, so this says nothing of that. */
const PART = " (only some of the results are shown)";
