// Tells a file that is a byte-for-byte copy of an earlier one, as "games (1).csv" often is.
import { watched } from "./chunks";
import { readChunks, statOf } from "./source";

/** Files are compared in full only if they agree in size and in this many first bytes. */
const START = 4096;

const chunksOf = (path: string): AsyncIterable<Buffer> => watched(path, readChunks(path));

/** For two files of one size, whose chunks therefore end at the same places. */
async function haveSameBytes(path: string, other: string): Promise<boolean> {
  const others = chunksOf(other)[Symbol.asyncIterator]();
  try {
    for await (const chunk of chunksOf(path)) {
      const next = await others.next();
      if (next.done || !chunk.equals(next.value)) return false;
    }
    return true;
  } finally {
    await others.return?.();
  }
}

async function startOf(path: string): Promise<string> {
  for await (const chunk of chunksOf(path)) return chunk.toString("latin1", 0, START);
  return "";
}

export class Copies {
  readonly notes: string[] = [];
  /** The files that gave data, by size. Their first bytes are read when they are needed. */
  private readonly originals = new Map<number, { path: string; start?: string }[]>();

  /** Only a file that gave data can be an original. */
  noteRead(path: string): void {
    const stats = statOf(path);
    // A pipe can be read only once.
    if (!stats.isFile()) return;
    const alike = this.originals.get(stats.size) ?? [];
    if (alike.at(-1)?.path !== path) alike.push({ path });
    this.originals.set(stats.size, alike);
  }

  /** Whether an earlier file has the same bytes. If so, there is a note on it. */
  async isCopy(path: string): Promise<boolean> {
    const alike = this.originals.get(statOf(path).size);
    if (!alike) return false;
    const start = await startOf(path);
    for (const original of alike) {
      original.start ??= await startOf(original.path);
      if (original.start !== start || !(await haveSameBytes(path, original.path))) continue;
      const [copy, first] = [path, original.path].map((each) => each.split(/[\\/]/).at(-1));
      this.notes.push(`${copy} is an exact copy of ${first}, so it was read only once.`);
      return true;
    }
    return false;
  }
}
