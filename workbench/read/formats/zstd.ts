// Zstandard (RFC 8878). fzstd neither checks checksums nor bounds its memory, so we walk the
// frames and hand it one block at a time.
import { Decompress } from "fzstd";
import xxhash from "xxhash-wasm";
import { InputError } from "../../../lib/basics/errors";
import { CHUNK, type Chunks, type Part } from "./chunks";
import { checkUnpacked, inMegabytes, limits } from "./limits";

const FRAME = 0xfd2fb528;
const SKIPPABLE = 0x184d2a5;

export async function* unzstd({ name, chunks }: Part): Chunks {
  const { create64 } = await xxhash();
  const input = chunks[Symbol.asyncIterator]();
  let pending: Buffer = Buffer.alloc(0);
  let packed = 0;
  let unpacked = 0;

  async function has(bytes: number): Promise<boolean> {
    while (pending.length < bytes) {
      const next = await input.next();
      if (next.done) return false;
      pending = Buffer.concat([pending, next.value]);
    }
    return true;
  }

  async function take(bytes: number): Promise<Buffer> {
    if (!(await has(bytes))) throw new Error("unexpected end of file");
    const taken = pending.subarray(0, bytes);
    pending = pending.subarray(bytes);
    packed += bytes;
    return taken;
  }

  async function* frame(magic: Buffer): Chunks {
    const [flags] = await take(1);
    const isSingle = (flags >> 5) & 1;
    const hasChecksum = (flags >> 2) & 1;
    const sizeBytes = [isSingle, 2, 4, 8][flags >> 6];
    const header = await take(1 - isSingle + [0, 1, 2, 4][flags & 3] + sizeBytes);
    const window = isSingle
      ? header.subarray(-sizeBytes).reduceRight((size, byte) => 256 * size + byte)
      : 2 ** (10 + (header[0] >> 3));
    if (window > limits.window) {
      throw new InputError(
        `${name}: it needs a window of over ${inMegabytes(limits.window)}, the limit. Unpack it yourself and give the result.`,
      );
    }
    const blocks: Uint8Array[] = [];
    const decoder = new Decompress((block) => void blocks.push(block));
    const hash = create64();
    decoder.push(Buffer.concat([magic, Buffer.of(flags), header]));
    for (let isLast = false; !isLast;) {
      const start = await take(3);
      const size = start.readUIntLE(0, 3) >> 3;
      const isRun = (start[0] & 6) === 2;
      isLast = (start[0] & 1) === 1;
      const body = await take(isRun ? 1 : size);
      const checksum = await take(isLast ? 4 * hasChecksum : 0);
      decoder.push(Buffer.concat([start, body, checksum]), isLast);
      const output = Buffer.concat(blocks.splice(0));
      checkUnpacked(name, (unpacked += output.length), packed);
      hash.update(output);
      if (checksum.length && checksum.readUInt32LE() !== Number(hash.digest() & 0xffffffffn))
        throw new Error("wrong checksum");
      yield output;
    }
  }

  while (await has(1)) {
    const magic = await take(4);
    if (magic.readUInt32LE() === FRAME) yield* frame(magic);
    else if (magic.readUInt32LE() >>> 4 !== SKIPPABLE) throw new Error("not a Zstandard frame");
    else
      for (let left = (await take(4)).readUInt32LE(); left > 0; left -= CHUNK)
        await take(Math.min(left, CHUNK));
  }
}
