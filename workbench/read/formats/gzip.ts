// gzip, unpacked as it is read.
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { CHUNK, type Chunks, type Part, watched } from "./chunks";
import { checkUnpacked } from "./limits";

/** A stream keeps chunks while it asks for more. */
async function* copied(chunks: Chunks): Chunks {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}

export function gunzip({ name, chunks }: Part): Chunks {
  const stream = createGunzip({ chunkSize: CHUNK });
  pipeline(Readable.from(copied(chunks), { highWaterMark: 1 }), stream, () => {});
  let unpacked = 0;
  return watched(name, stream, (bytes) =>
    checkUnpacked(name, (unpacked += bytes), stream.bytesWritten),
  );
}
