// The entries of a zip file. An xlsx workbook is one too.
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise, openPromise } from "yauzl";
import { InputError } from "../../../lib/basics/errors";
import { total } from "../../../lib/basics/lists";
import { type Chunks, explain, type Holds, type Part, watched } from "./chunks";
import { checkUnpacked, inMegabytes, limits } from "./limits";
import { isClutter } from "./wrong-files";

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
    parts.push(Buffer.from(chunk));
  }
  return Buffer.concat(parts);
}

const STORED = 0;
const DEFLATE = 8;
const DEFLATE64 = 9;

function checkMethod(name: string, { compressionMethod: method }: Entry): void {
  if (method === STORED || method === DEFLATE) return;
  const how = method === DEFLATE64 ? "Deflate64, as Windows does above 2 GB" : `method ${method}`;
  throw new InputError(
    `${name}: it is zipped with ${how}, and only Deflate can be read. Unpack it yourself and give the result.`,
  );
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

export async function* zipEntries(
  source: Part,
  path: string | undefined,
  holds: Holds,
): AsyncIterable<Part> {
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
    const has = (pattern: RegExp): boolean =>
      entries.some(({ fileName }) => pattern.test(fileName));
    if (has(/^mimetype$/) && has(/^content\.xml$/)) {
      const cause =
        "It is an OpenDocument file (.ods), which cannot be read. Save it as CSV or xlsx.";
      return yield { name, chunks: Readable.from([]), cause };
    }
    const isWorkbook = has(/^xl\/workbook\./);
    if (isWorkbook) checkFits(name, unpacked);
    for (const entry of entries) {
      if (entry.fileName.endsWith("/") || isClutter(entry.fileName)) continue;
      const inner = `${name}/${entry.fileName}`;
      checkMethod(inner, entry);
      const stream = await zip.openReadStreamPromise(entry);
      const part = { name: inner, chunks: watched(inner, checked(entry, stream)) };
      try {
        // SheetJS ignores checksums, so a workbook's entries are read once for those alone.
        if (isWorkbook) await finished(Readable.from(part.chunks).resume());
        else yield part;
      } finally {
        stream.destroy();
      }
    }
    if (isWorkbook) {
      const { sheets } = await import("./workbook");
      yield* sheets(source, bytes ?? (await whole(source)), holds);
    }
  } catch (error) {
    throw explain(name, error);
  } finally {
    zip?.close();
  }
}
