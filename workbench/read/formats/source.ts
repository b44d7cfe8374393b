// From a path to streams of text bytes. Packing is told from the content.
import { readdirSync, type Stats, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../../lib/basics/errors";
import { CHUNK, type Holds, peek, type Source, watched } from "./chunks";
import { decoded } from "./decode";
import { gunzip } from "./gzip";
import { isClutter } from "./wrong-files";

export function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause =
      code === "ENOENT" ? "there is no such file or folder" : `it cannot be opened (${code})`;
    const place = resolve(dirname(path));
    throw new InputError(`${basename(path)}: ${cause}. We looked in ${place}. Check the path.`);
  }
}

/** A file itself, or every file under a folder. */
export function filesAt(path: string): string[] {
  if (!statOf(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !isClutter(name));
  return names.sort().flatMap((name) => filesAt(join(path, name)));
}

/** Reads ahead into two buffers in turn: a stream's fresh ones cost as much as decoding does. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  const buffers = [Buffer.allocUnsafe(CHUNK), Buffer.allocUnsafe(CHUNK)];
  try {
    for (let next = file.read(buffers[0], 0, CHUNK); ;) {
      const { buffer, bytesRead } = await next;
      if (bytesRead === 0) return;
      next = file.read(buffers.reverse()[0], 0, CHUNK);
      // A failure is met when it is awaited, if it ever is.
      next.catch(() => {});
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

async function* unpack(
  source: Source,
  path: string | undefined,
  depth: number,
  holds: Holds,
  encoding?: string,
): AsyncIterable<Source> {
  const { name, head, chunks } = source;
  const magic = head.toString("hex", 0, 4);
  if (depth > 3)
    throw new InputError(`${name}: it is packed too many times over. Unpack it first.`);
  if (magic.startsWith("1f8b")) {
    yield* unpack(await peek(name, gunzip(source)), undefined, depth + 1, holds, encoding);
  } else if (/^28b52ffd|^5.2a4d18/.test(magic)) {
    const { unzstd } = await import("./zstd");
    yield* unpack(
      await peek(name, watched(name, unzstd(source))),
      undefined,
      depth + 1,
      holds,
      encoding,
    );
  } else if (/^ustar( {2})?\0/.test(head.toString("latin1", 257, 265))) {
    throw new InputError(
      `${name}: this is a tar archive. Unpack it (tar -xf), and give the folder.`,
    );
  } else if (magic === "504b0304" || magic === "504b0506") {
    const { zipEntries } = await import("./zip");
    for await (const entry of zipEntries(source, path, holds)) {
      const inner = await peek(entry.name, entry.chunks);
      if (entry.cause) yield { ...entry, ...inner };
      else yield* unpack(inner, undefined, depth + 1, holds, entry.encoding ?? encoding);
    }
  } else yield await peek(name, decoded(chunks, encoding));
}

/** Every text in a file. Finish with one before asking for the next. */
export async function* openFile(
  path: string,
  onBytes: (bytes: number) => void = () => {},
  holds: Holds = "numbers",
  encoding?: string,
): AsyncIterable<Source> {
  const seekable = statOf(path).isFile();
  const stream = readChunks(path);
  try {
    yield* unpack(
      await peek(path, watched(path, stream, onBytes)),
      seekable ? path : undefined,
      0,
      holds,
      encoding,
    );
  } finally {
    await stream.return(undefined);
  }
}
