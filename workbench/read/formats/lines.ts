// Hands a scanner whole lines, wherever the chunks of a stream happen to end.
import { InputError } from "../../../lib/basics/errors";
import { inMegabytes, limits } from "./limits";
import type { Source } from "./chunks";

export const LF = 10;
export const CR = 13;
/** Scanners may read this far past a line's end. */
const SLACK = 16;

export abstract class Scanner {
  /** The line on which the current record starts. */
  line = 1;

  constructor(readonly name: string) {}

  /** Reads bytes that end with a line break, and returns where the first unfinished record starts. */
  abstract scan(bytes: Buffer, end: number): number;

  fail(message: string, line = this.line): never {
    throw new InputError(`${this.name}, line ${line}: ${message}`);
  }

  tooLong(line = this.line): never {
    const message = `this line, row or game runs on for more than ${inMegabytes(limits.record)}.`;
    this.fail(
      `${message} Look for a quote or brace left open, or check that it is the right file.`,
      line,
    );
  }

  async read(chunks: Source["chunks"] | Iterable<Buffer>): Promise<void> {
    let bytes = Buffer.alloc(SLACK);
    let filled = 0;
    for await (const chunk of chunks) {
      if (filled + chunk.length + SLACK > bytes.length) {
        bytes = Buffer.concat([bytes.subarray(0, filled)], 2 * (filled + chunk.length) + SLACK);
      }
      filled += chunk.copy(bytes, filled);
      // A CR at the very end may be half of a CRLF.
      let end = bytes[filled - 1] === CR ? filled - 1 : filled;
      while (end > 0 && bytes[end - 1] !== LF && bytes[end - 1] !== CR) end--;
      const used = this.scan(bytes, end);
      bytes.copyWithin(0, used, filled);
      filled -= used;
      if (filled > limits.record) this.tooLong();
    }
    if (filled === 0) return;
    bytes[filled++] = LF;
    if (this.scan(bytes, filled) < filled) {
      this.fail("a quote opens here and never closes. Close it, or check that the file is whole.");
    }
  }
}
