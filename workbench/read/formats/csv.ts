// Our own CSV scanner: the libraries are several times slower, and misread damaged files silently.
import { InputError } from "../../../lib/basics/errors";
import { limits } from "./limits";
import { Scanner } from "./lines";

// Not imported: the hot loop is faster with constants of its own module.
const [LF, CR, SPACE, QUOTE] = Buffer.from('\n\r "');

/** No field ends in a line break, so keys padded with them cannot be confused. */
const PADDING = 0x0a0a0a0a;
/** The second word of the key of a field too long to have one. Its first word is 0. */
export const NO_KEY = -1;

// The current row. Scans never overlap, so all scanners share these, and V8 treats them as constants.
/** Where each field starts, quotes included. */
const starts = new Int32Array(limits.columns + 2);
/** Each field's bytes, if it has at most eight, as two words. */
export const keys = new Int32Array(2 * limits.columns + 2);

/** How many bits of a word come before its first separator or byte up to a quote; 32 if it has none. */
function bitsBeforeStop(word: number, separators: number): number {
  const other = word ^ separators;
  const flags = (((other - 0x01010101) & ~other) | ((word - 0x23232323) & ~word)) & 0x80808080;
  return (32 - Math.clz32(~flags & (flags - 1))) & ~7;
}

export class CsvScanner extends Scanner {
  /** How many fields the current row has. */
  fields = 0;
  private bytes: Buffer = Buffer.alloc(0);
  private readonly separator: number;
  /** Line breaks inside its quotes. */
  breaks = 0;

  constructor(
    name: string,
    separator: string,
    private readonly onRow: (row: CsvScanner) => void,
  ) {
    super(name);
    this.separator = separator.charCodeAt(0);
  }

  scan(bytes: Buffer, end: number): number {
    const { separator } = this;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const separators = Math.imul(separator, 0x01010101);
    const mostFields = limits.columns;
    const mostBytes = limits.record;
    const row = keys;
    this.bytes = bytes;
    let at = 0;
    while (at < end) {
      let field = 0;
      let byte: number;
      do {
        if (field === mostFields)
          this.fail(`it has over ${mostFields} columns. Is this the right file?`);
        starts[field] = at;
        // Most fields are short and plain, and are taken four bytes at a time.
        let low = view.getInt32(at, true);
        let high = 0;
        let bits = bitsBeforeStop(low, separators);
        low ^= PADDING;
        if (bits < 32) low &= (1 << bits) - 1;
        else {
          high = view.getInt32((at += 4), true);
          bits = bitsBeforeStop(high, separators);
          high = (high ^ PADDING) & (bits < 32 ? (1 << bits) - 1 : -1);
        }
        row[2 * field] = low;
        row[2 * field + 1] = high;
        byte = bytes[(at += bits >> 3)];
        if (byte !== separator && byte !== LF && byte !== CR) {
          at = this.finishField(field, at, end);
          if (at < 0) return starts[0];
          byte = bytes[at];
        }
        at++;
        field++;
      } while (byte === separator);
      starts[(this.fields = field)] = at;
      if (at - starts[0] > mostBytes) this.tooLong();
      if (byte === CR && bytes[at] === LF) at++;
      this.onRow(this);
      this.line += 1 + this.breaks;
      this.breaks = 0;
    }
    return at;
  }

  /** Finds the end of a field that is long, or holds spaces or quotes; -1 if that is beyond `end`. */
  private finishField(field: number, at: number, end: number): number {
    const { bytes, separator } = this;
    const start = starts[field];
    while (at >= 0 && bytes[at] !== separator && bytes[at] !== LF && bytes[at] !== CR) {
      if (bytes[at++] === QUOTE) at = this.skipQuoted(start, at, end);
    }
    keys[2 * field] = 0;
    keys[2 * field + 1] = at - start > 8 ? NO_KEY : 0;
    for (let index = 0; at - start <= 8 && index < at - start; index++) {
      keys[2 * field + (index >> 2)] |= (bytes[start + index] ^ LF) << (8 * (index & 3));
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
    const text = this.bytes.toString("utf8", starts[field], starts[field + 1] - 1);
    return (/^ *"/.test(text) ? text.trim().slice(1, -1).replaceAll('""', '"') : text).trim();
  }

  /** Whether a field is just the stretch between a quote alone in its cell and one on the next row. */
  hasLoneQuotes(): boolean {
    const separator = String.fromCharCode(this.separator);
    const isEdge = (character = ""): boolean => `${separator}\r\n`.includes(character);
    return this.texts().some((_, field) => {
      const raw = this.bytes.toString("latin1", starts[field], starts[field + 1] - 1);
      return (
        raw.split(separator).length === this.fields &&
        /[\r\n]/.test(raw) &&
        isEdge(raw[1]) &&
        isEdge(raw.at(-2))
      );
    });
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
