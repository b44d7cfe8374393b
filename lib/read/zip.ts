// The entries of a zip file. An xlsx workbook is one too.
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise, openPromise } from "yauzl";
import { InputError, total } from "../common";
import { type Chunks, explain, type Part, watched } from "./chunks";
import { checkUnpacked, inMegabytes, limits } from "./limits";
import { isClutter } from "./strangers";

function checkFits(name: string, bytes: number): void {
  if (bytes > limits.workbook) {
    throw new InputError(
      `${name}: a workbook, or a zip inside another file, may take ${inMegabytes(limits.workbook)} ` +
        "unpacked. Save it as CSV, or unpack it, and give the result.",
    );
  }
}

async function whole({ name, chunks }: Part): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    checkFits(name, (size += chunk.length));
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

/** yauzl leaves the checksum to us; without it a damaged entry could change a rating unseen. */
async function* checked(entry: Entry, chunks: Chunks): Chunks {
  let sum = 0;
  for await (const chunk of chunks) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== entry.crc32) throw new Error("wrong checksum");
}

export async function* zipEntries(source: Part, path: string | undefined): AsyncIterable<Part> {
  const { name } = source;
  let zip;
  try {
    const bytes = path ? undefined : await whole(source);
    const options = { autoClose: false };
    zip = await (bytes ? fromBufferPromise(bytes, options) : openPromise(path!, options));
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    const unpacked = total(entries.map((entry) => entry.uncompressedSize));
    checkUnpacked(name, unpacked, zip.fileSize);
    if (entries.some((entry) => entry.isEncrypted())) {
      throw new InputError(`${name}: it needs a password. Unpack it yourself and give the result.`);
    }
    if (entries.some(({ fileName }) => /^xl\/workbook\./.test(fileName))) {
      checkFits(name, unpacked);
      const { sheets } = await import("./workbook");
      return yield* sheets(source, bytes ?? (await whole(source)));
    }
    for (const entry of entries) {
      if (entry.fileName.endsWith("/") || isClutter(entry.fileName)) continue;
      const inner = `${name}/${entry.fileName}`;
      const stream = await zip.openReadStreamPromise(entry);
      try {
        yield { name: inner, chunks: watched(inner, checked(entry, stream), () => {}) };
      } finally {
        stream.destroy();
      }
    }
  } catch (error) {
    throw explain(name, error);
  } finally {
    zip?.close();
  }
}
