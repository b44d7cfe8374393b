// Millions of rows hold a few thousand spellings. Short fields are looked up by their bytes, so
// each spelling is parsed once, and the parsers can be as careful as they like.
import { type CsvScanner, keys as rowKeys, NO_KEY } from "./csv";

/** Stands for text that its parser could not read. */
export const UNREADABLE = -2;

const { imul } = Math;
const BITS = 16;
/** Per slot: two words of key, the parser's number (0 in a free slot), and the value. */
const slots = new Int32Array(4 << BITS);
const keys = rowKeys; // an import would be looked up again for every field
const parsers: ((text: string) => number | undefined)[] = [];
let taken = 0;

/** Numbers a parser, for `readField`. */
export const cached = (parse: (text: string) => number | undefined): number =>
  parsers.indexOf(parse) + 1 || parsers.push(parse);

export function readField(row: CsvScanner, field: number, parser: number): number {
  const low = keys[2 * field];
  const high = keys[2 * field + 1];
  // As short as can be, so that V8 inlines four of these: the shift is 32 - BITS.
  const slot = (imul(low ^ imul(high + parser, 0x85ebca6b), 0x9e3779b1) >>> 16) << 2;
  return slots[slot] === low && slots[slot + 1] === high && slots[slot + 2] === parser
    ? slots[slot + 3]
    : searchApart(row, field, parser, slot);
}

function search(row: CsvScanner, field: number, parser: number, slot: number): number {
  const low = keys[2 * field];
  const high = keys[2 * field + 1];
  for (; slots[slot + 2] !== 0; slot = (slot + 4) % slots.length) {
    if (slots[slot] === low && slots[slot + 1] === high && slots[slot + 2] === parser)
      return slots[slot + 3];
  }
  const value = Math.trunc(parsers[parser - 1](row.text(field)) ?? UNREADABLE);
  if (low === 0 && high === NO_KEY) return value;
  slots.set([low, high, parser, value], slot);
  if (++taken % (1 << (BITS - 1)) === 0) slots.fill(0);
  return value;
}

/** V8 cannot inline through a proxy, which keeps `readField` small enough to be inlined itself. */
const searchApart = new Proxy(search, {});
