// gzip, unpacked as it is read.
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { CHUNK, type Chunks, type Part, watched } from "./chunks";
import { checkUnpacked } from "./limits";

export function gunzip({ name, chunks }: Part): Chunks {
  const stream = createGunzip({ chunkSize: CHUNK });
  pipeline(Readable.from(chunks, { highWaterMark: 1 }), stream, () => {});
  let unpacked = 0;
  return watched(name, stream, (bytes) =>
    checkUnpacked(name, (unpacked += bytes), stream.bytesWritten),
  );
}
