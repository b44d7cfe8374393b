// Text in UTF-8, from bytes in whatever encoding.
import { finished } from "node:stream/promises";
import type { Chunks } from "./chunks";

/** Strings this short stay in the processor's cache, which halves the cost of decoding. */
const PIECE = 1 << 15;

export async function* decoded(chunks: Chunks): Chunks {
  const { DecodeStream } = await import("encoding-sniffer");
  // A byte-order mark outranks the encoding that we state, which outranks any <meta> in the text.
  const decoder = new DecodeStream({ userEncoding: "utf-8" });
  const texts: string[] = [];
  decoder.on("data", (text: string) => texts.push(text));
  let bytes = Buffer.alloc(0);

  /** Moves the text so far into `bytes`, and returns where it ends. */
  function gather(filled: number): number {
    for (const text of texts.splice(0)) {
      const most = filled + 3 * text.length;
      if (most > bytes.length) bytes = Buffer.concat([bytes], 2 * most);
      filled += bytes.write(text, filled);
    }
    return filled;
  }

  for await (const chunk of chunks) {
    let filled = 0;
    for (let at = 0; at < chunk.length; at += PIECE) {
      await new Promise((done) => decoder.write(chunk.subarray(at, at + PIECE), done));
      filled = gather(filled);
      if (filled < 4 * PIECE) continue;
      yield bytes.subarray(0, filled);
      filled = 0;
    }
    yield bytes.subarray(0, filled);
  }
  await finished(decoder.end());
  const filled = gather(0);
  yield bytes.subarray(0, filled);
}
