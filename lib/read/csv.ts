// Our own CSV scanner: the libraries are several times slower, and misread damaged files silently.
import { InputError } from "../common";
import { limits } from "./limits";
import { CR, decode, LF, Scanner } from "./lines";

const QUOTE = 34;
const SPACE = 32;

export class CsvScanner extends Scanner {
  /** The current row: how many fields it has, and where each starts, quotes included. */
  fields = 0;
  readonly starts = new Int32Array(limits.columns + 2);
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(this.bytes.buffer);
  private readonly separator: number;
  private breaks = 0;

  constructor(
    name: string,
    separator: string,
    public onRow: (row: CsvScanner) => void,
  ) {
    super(name);
    this.separator = separator.charCodeAt(0);
  }

  scan(bytes: Buffer, end: number): number {
    const { starts, separator } = this;
    const view = (this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    const separators = Math.imul(separator, 0x01010101);
    const mostFields = limits.columns;
    this.bytes = bytes;
    let at = 0;
    while (at < end) {
      starts[0] = at;
      let fields = 0;
      let byte = 0;
      for (;;) {
        // Four bytes at a time: the lowest flag marks the first separator, or byte up to a quote.
        const word = view.getInt32(at, true);
        const other = word ^ separators;
        const flags =
          (((other - 0x01010101) & ~other) | ((word - 0x23232323) & ~word)) & 0x80808080;
        if (flags === 0) {
          at += 4;
          continue;
        }
        at += (31 - Math.clz32(flags & -flags)) >> 3;
        byte = bytes[at++];
        if (byte === separator) {
          starts[++fields] = at;
          if (fields === mostFields)
            this.fail(`it has over ${mostFields} columns. Is this the right file?`);
        } else if (byte === LF || byte === CR) break;
        else if (byte === QUOTE) {
          at = this.skipQuoted(starts[fields], at, end);
          if (at < 0) return starts[0];
        }
      }
      starts[(this.fields = fields + 1)] = at;
      if (at - starts[0] > limits.record) this.tooLong();
      if (byte === CR && bytes[at] === LF) at++;
      this.onRow(this);
      this.line += 1 + this.breaks;
      this.breaks = 0;
    }
    return at;
  }

  /** Goes past a quoted field, or returns -1 if it goes on beyond `end`. */
  private skipQuoted(start: number, at: number, end: number): number {
    const { bytes } = this;
    // A quote inside a bare field is plain text.
    for (let before = start; before < at - 1; before++) if (bytes[before] !== SPACE) return at;
    for (; at < end; at++) {
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) this.breaks++;
      if (bytes[at] !== QUOTE || bytes[++at] === QUOTE) continue;
      while (bytes[at] === SPACE) at++;
      if (bytes[at] === this.separator || bytes[at] === LF || bytes[at] === CR) return at;
      this.fail(
        'text follows a closing quote. Close every quote, and write one inside a field as "".',
      );
    }
    this.breaks = 0;
    return -1;
  }

  /** A field's text, without its quotes and the spaces around it. */
  text(field: number): string {
    const text = decode(this.bytes, this.starts[field], this.starts[field + 1] - 1);
    return (/^ *"/.test(text) ? text.trim().slice(1, -1).replaceAll('""', '"') : text).trim();
  }

  texts(): string[] {
    return Array.from({ length: this.fields }, (_, field) => this.text(field));
  }
}

/** The rows at the start of a text, up to any damage. Reading it in earnest will report that. */
export async function firstRecords(
  head: Buffer,
  separator: string,
  most: number,
): Promise<string[][]> {
  const rows: string[][] = [];
  const scanner = new CsvScanner("", separator, (row) => {
    if (rows.push(row.texts()) === most) row.fail("enough");
  });
  await scanner.read([head]).catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });
  return rows;
}

const SLOTS = 1 << 14;
/** By a field's length, the bits of its first and second word that belong to it. */
const LOW = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1);
const HIGH = Int32Array.of(0, 0, 0, 0, 0, 0xff, 0xffff, 0xffffff, -1);
/** No field ends in a line break, so keys padded with them cannot be confused. */
const PADDING = 0x0a0a0a0a;

/**
 * Parses each spelling once. Millions of rows hold a few thousand spellings, so a field of up to
 * eight bytes is looked up by those bytes, and the parser can be as careful as it likes.
 */
export class FieldCache {
  /** Per slot: two words of key, the value, and whether it is taken. */
  private readonly slots = new Int32Array(4 * SLOTS);
  private taken = 0;

  constructor(private readonly parse: (text: string, field: number) => number) {}

  read(row: CsvScanner, field: number): number {
    const { slots } = this;
    const start = row.starts[field];
    const length = row.starts[field + 1] - 1 - start;
    if (length > 8) return this.parse(row.text(field), field);
    const low = (row.view.getInt32(start, true) ^ PADDING) & LOW[length];
    const high = (row.view.getInt32(start + 4, true) ^ PADDING) & HIGH[length];
    let slot = (Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> 18) << 2;
    for (; slots[slot + 3] !== 0; slot = (slot + 4) & (4 * SLOTS - 1)) {
      if (slots[slot] === low && slots[slot + 1] === high) return slots[slot + 2];
    }
    return this.learn(slot, low, high, this.parse(row.text(field), field));
  }

  private learn(slot: number, low: number, high: number, value: number): number {
    if (this.taken++ < SLOTS / 2) this.slots.set([low, high, value, 1], slot);
    return value;
  }
}
