// Text in UTF-8, from bytes in whatever encoding. jschardet names it, and iconv-lite decodes it.
import * as buffers from "buffer";
import { refuse } from "../../../lib/basics/errors";
import { type Chunks, peek } from "./chunks";

/** Left to choose among more than these, the library errs on small files. */
const DETECTED = ["utf-8", "utf-8-sig", "utf-16", "windows-1252"];

/** Strings this short stay in the processor's cache, which halves the cost of decoding. */
const PIECE = 1 << 15;

export const STATE_ENCODING =
  'If letters look wrong, save the file as UTF-8, or set encoding to its own, such as "windows-1251". ';

/** Whether a text holds the mark that stands for bytes which could not be decoded. */
export const isUndecoded = (text: string): boolean => text.includes("\uFFFD");

export async function checkEncoding(encoding: string): Promise<void> {
  const { default: iconv } = await import("iconv-lite");
  if (!iconv.encodingExists(encoding))
    refuse("encoding", encoding, 'the name of one, such as "utf-8", "windows-1251" or "gbk"');
}

async function* decodedAs(encoding: string, chunks: Chunks): Chunks {
  const { default: iconv } = await import("iconv-lite");
  const decoder = iconv.getDecoder(encoding);
  // A piece must not end between the two halves of a character beyond U+FFFF.
  let half = "";
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE) {
      const text = half + decoder.write(chunk.subarray(at, at + PIECE));
      half = /[\uD800-\uDBFF]/.test(text.slice(-1)) ? text.slice(-1) : "";
      yield Buffer.from(half ? text.slice(0, -1) : text);
    }
  }
  yield Buffer.from(half + (decoder.end() ?? ""));
}

/** Node has a fast test. The Buffer of a page has none. */
const isAscii = buffers.isAscii ?? ((bytes: Buffer) => bytes.every((byte) => byte < 128));

async function* startingWith(first: Buffer, rest: AsyncIterator<Buffer>): Chunks {
  yield first;
  yield* { [Symbol.asyncIterator]: () => rest };
}

/** ASCII tells no encoding from another, so the library judges the text from where ASCII ends. */
export async function* decoded(chunks: Chunks, encoding?: string): Chunks {
  if (encoding) return yield* decodedAs(encoding, chunks);
  const rest = chunks[Symbol.asyncIterator]();
  for await (const chunk of { [Symbol.asyncIterator]: () => rest }) {
    if (isAscii(chunk)) {
      yield chunk;
      continue;
    }
    const end = chunk.findIndex((byte) => byte > 127);
    yield chunk.subarray(0, end);
    const others = await peek("", startingWith(chunk.subarray(end), rest));
    const { detect } = await import("jschardet");
    // Bytes that are no text get no name. They pass as they are, for the readers to refuse.
    const name = detect(others.head, { detectEncodings: DETECTED }).encoding ?? "utf-8";
    yield* name === "utf-8" ? others.chunks : decodedAs(name.replace(/-sig$/i, ""), others.chunks);
  }
}
