// From a path to streams of text bytes. Packing and encoding are told from the content.
import { createReadStream, readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../common";
import { inMegabytes, limits } from "./limits";

export type Chunks = AsyncIterable<Buffer>;

/** One text: a file, an entry of a zip, or a sheet of a workbook. UTF-8 or Windows-1252. */
export interface Source {
  name: string;
  /** The start of the text, which `chunks` delivers too. */
  head: Buffer;
  chunks: Chunks;
}

const HEAD = 1 << 17;
const CHUNK = 1 << 19;

/** Hidden files, and those that macOS and Office leave beside the real ones. */
export const isClutter = (path: string): boolean => /(^|\/)(\.[^./]|__MACOSX\/|~\$)/.test(path);

export function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause =
      code === "ENOENT" ? "there is no such file or folder" : `it cannot be opened (${code})`;
    throw new InputError(`${path}: ${cause}. Check the path.`);
  }
}

/** A file itself, or every file under a folder. */
export function filesAt(path: string): string[] {
  if (!statOf(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !isClutter(name));
  return names.sort().flatMap((name) => filesAt(join(path, name)));
}

async function peek(name: string, chunks: Chunks): Promise<Source> {
  const rest = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < HEAD) {
    const next = await rest.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* again(): Chunks {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { name, head: head.subarray(0, HEAD), chunks: again() };
}

/** Gives a stream's failures the file's name and a remedy. */
export function explain(name: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  if (syscall)
    return new InputError(`${name}: it cannot be read (${code}). Check its permissions.`);
  return new InputError(`${name}: the file is cut off or damaged (${message}). Get a fresh copy.`);
}

export async function* watched(
  name: string,
  chunks: Chunks,
  onBytes: (bytes: number) => void,
): Chunks {
  try {
    for await (const chunk of chunks) {
      onBytes(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw explain(name, error);
  }
}

export function checkUnpacked(name: string, unpacked: number, packed: number): void {
  const most = Math.min(limits.unpacked, Math.max(limits.smallFile, packed * limits.packingRatio));
  if (unpacked > most) {
    throw new InputError(
      `${name}: it unpacks to more than ${inMegabytes(most)}, the limit for a file of its size. ` +
        "If it really holds games, unpack it yourself and give the result.",
    );
  }
}

function gunzip({ name, chunks }: Source): Chunks {
  const stream = createGunzip({ chunkSize: CHUNK });
  pipeline(Readable.from(chunks, { highWaterMark: 1 }), stream, () => {});
  let unpacked = 0;
  return watched(name, stream, (bytes) =>
    checkUnpacked(name, (unpacked += bytes), stream.bytesWritten),
  );
}

function encodingOf(head: Buffer): string | undefined {
  const start = head.toString("hex", 0, 4);
  if (start.startsWith("efbbbf")) return "utf-8";
  if (/^fffe|^(?!00)..00(?!00)..00/.test(start)) return "utf-16le";
  if (/^feff|^00(?!00)..00(?!00)../.test(start)) return "utf-16be";
}

export async function* skipping(bytes: number, chunks: Chunks): Chunks {
  for await (const chunk of chunks) {
    yield chunk.subarray(bytes);
    bytes = Math.max(0, bytes - chunk.length);
  }
}

async function* asUtf8(chunks: Chunks, encoding: string): Chunks {
  if (encoding === "utf-8") return yield* skipping(3, chunks);
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

async function* unpack(
  source: Source,
  path: string | undefined,
  depth: number,
): AsyncIterable<Source> {
  const { name, head, chunks } = source;
  const magic = head.toString("hex", 0, 4);
  if (depth > 3)
    throw new InputError(`${name}: it is packed too many times over. Unpack it first.`);
  if (magic.startsWith("1f8b")) {
    yield* unpack(await peek(name, gunzip(source)), undefined, depth + 1);
  } else if (magic === "504b0304" || magic === "504b0506") {
    const { zipEntries } = await import("./zip");
    for await (const entry of zipEntries(source, path)) {
      yield* unpack(await peek(entry.name, entry.chunks), undefined, depth + 1);
    }
  } else {
    const encoding = encodingOf(head);
    yield encoding ? await peek(name, asUtf8(chunks, encoding)) : source;
  }
}

/** Every text in a file. Finish with one before asking for the next. */
export async function* openFile(
  path: string,
  onBytes: (bytes: number) => void = () => {},
): AsyncIterable<Source> {
  const seekable = statOf(path).isFile();
  const stream = createReadStream(path, { highWaterMark: CHUNK });
  try {
    yield* unpack(await peek(path, watched(path, stream, onBytes)), seekable ? path : undefined, 0);
  } finally {
    stream.destroy();
  }
}

/** Refuses what a failed download leaves in place of the data. */
export function refuseStandIns({ name, head }: Pick<Source, "name" | "head">): void {
  const start = head.toString("latin1", 0, 512).trimStart();
  if (start.startsWith("version https://git-lfs")) {
    throw new InputError(
      `${name}: this is a Git LFS pointer, not the data. Run "git lfs pull" in its repository, ` +
        "or use the Download button on the file's web page.",
    );
  }
  if (/^(<!--.*?-->\s*|<\?xml.*?>\s*)*<(!doctype html|html|head|body)/is.test(start)) {
    throw new InputError(
      `${name}: this is an HTML page, not the data. Open its address in a browser and download ` +
        'the file itself (on GitHub, "Download raw file").',
    );
  }
}
