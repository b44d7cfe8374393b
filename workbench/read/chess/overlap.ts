// Warns of a text that seems to repeat another, where its games could not be matched one by one.
import { halfPointsIn, type Sample } from "../../../lib/chess/games";

/** The games, or rows of counts, that one text gave. */
export interface Span {
  name: string;
  from: number;
  to: number;
  isPgn: boolean;
}

/** How many games of each text are looked for in the others. Chance matches some, but not all. */
const PROBES = 100;
/** Fewer games than this are easily part of a larger table by chance. */
const FEWEST = 3;
const FILTER = 1 << 22;

/** A number for each game or row. A game's leaves out the pair, which a copy may lack. */
function keysOf(sample: Sample): (index: number) => number {
  if (!Array.isArray(sample)) {
    const { whiteRating, blackRating, outcome } = sample;
    return (index) =>
      (whiteRating[index] << 14) | (blackRating[index] << 2) | halfPointsIn(outcome[index]);
  }
  const texts = sample.map((row) => JSON.stringify(row));
  const numbers = new Map(texts.map((text, index) => [text, index]));
  return (index) => numbers.get(texts[index])!;
}

export function overlaps(spans: Span[], sample: Sample): string[] {
  // PGN's repeats of PGN are dropped one by one.
  if (spans.length < 2 || spans.every(({ isPgn }) => isPgn)) return [];
  const keyAt = keysOf(sample);
  const size = ({ from, to }: Span): number => to - from;
  const probes = spans.map((span) => {
    const length = Math.min(PROBES, size(span));
    return Array.from({ length }, (_, probe) =>
      keyAt(span.from + Math.floor((probe * size(span)) / length)),
    );
  });
  const holders = new Map(probes.flat().map((key) => [key, new Set<Span>()]));
  // Far quicker to ask than the map, and most games are no probe.
  const filter = new Uint8Array(FILTER);
  for (const key of holders.keys()) filter[key & (FILTER - 1)] = 1;
  for (const span of spans) {
    for (let index = span.from; index < span.to; index++) {
      const key = keyAt(index);
      if (filter[key & (FILTER - 1)]) holders.get(key)?.add(span);
    }
  }
  return spans.flatMap((span, place) => {
    const whole = [...(holders.get(probes[place][0]) ?? [])].find(
      (other) =>
        (size(other) === size(span)
          ? other.from < span.from
          : size(other) > size(span) && size(span) >= FEWEST) &&
        !(other.isPgn && span.isPgn) &&
        probes[place].every((key) => holders.get(key)!.has(other)),
    );
    if (!whole) return [];
    const part = size(whole) > size(span) ? "part of " : "";
    return `${span.name} looks like a copy of ${part}${whole.name}. Both were counted, since only rows of tables with the same ids, day and event count once.`;
  });
}
