// From a path to streams of text bytes. Packing and encoding are told from the content.
import { createReadStream, readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../common";
import { CHUNK, type Chunks, peek, skipping, type Source, watched } from "./chunks";
import { gunzip } from "./compressed";
import { isClutter } from "./strangers";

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

function encodingOf(head: Buffer): string | undefined {
  const start = head.toString("hex", 0, 4);
  if (start.startsWith("efbbbf")) return "utf-8";
  if (/^fffe|^(?!00)..00(?!00)..00/.test(start)) return "utf-16le";
  if (/^feff|^00(?!00)..00(?!00)../.test(start)) return "utf-16be";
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
