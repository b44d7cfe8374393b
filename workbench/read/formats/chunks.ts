// Streams of bytes, wherever they come from.
import { InputError } from "../../../lib/basics/errors";
import { limits } from "./limits";

/** Use or copy each chunk before asking for the next, which may overwrite it. */
export type Chunks = AsyncIterable<Buffer>;

/** One text: a file, an entry of a zip, or a sheet of a workbook. In UTF-8. */
export interface Source {
  name: string;
  /** The start of the text, which `chunks` delivers too. */
  head: Buffer;
  chunks: Chunks;
  /** Why it is not recognised, if we know. */
  cause?: string;
}

/** A sheet has an `encoding` of its own, since its text is one that we wrote. */
export type Part = Omit<Source, "head"> & { encoding?: string };

/** What each record of a table has. It tells a workbook's records from the notes between them. */
export type Holds = "numbers" | "text";

/** Bytes to read or unpack at a time. */
export const CHUNK = 1 << 19;

export async function peek(name: string, chunks: Chunks): Promise<Source> {
  const rest = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < limits.head) {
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
  return { name, head: head.subarray(0, limits.head), chunks: again() };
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
  onBytes: (bytes: number) => void = () => {},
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

export async function* skipping(bytes: number, chunks: Chunks): Chunks {
  for await (const chunk of chunks) {
    yield chunk.subarray(bytes);
    bytes = Math.max(0, bytes - chunk.length);
  }
}
