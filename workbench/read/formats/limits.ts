import { InputError } from "../../../lib/basics/errors";

const MB = 2 ** 20;

/** Far above real use: they stop a wrong or runaway file before it takes all the memory. */
export const limits = {
  /** Bytes in a line, a table's row or a PGN game. */
  record: 4 * MB,
  columns: 16_384,
  /** Lines above a header. */
  titles: 50,
  /** Bytes at the start of a text from which its kind and its header are told. */
  head: MB / 8,
  /** Bytes that one packed file may unpack to, in all and per byte of its own. */
  unpacked: 256_000 * MB,
  packingRatio: 500,
  /** Any ratio passes up to this size. */
  smallFile: 64 * MB,
  /** Bytes that Zstandard may look back; its own command stops here too. */
  window: 128 * MB,
  /** Unpacked bytes of a workbook, which cannot be streamed. */
  workbook: 500 * MB,
};

export const inMegabytes = (bytes: number): string => `${Math.round(bytes / MB)} MB`;

export function checkUnpacked(name: string, unpacked: number, packed: number): void {
  const most = Math.min(limits.unpacked, Math.max(limits.smallFile, packed * limits.packingRatio));
  if (unpacked > most) {
    throw new InputError(
      `${name}: it unpacks to more than ${inMegabytes(most)}, the limit for a file of its size. ` +
        "If it really holds data, unpack it yourself and give the result.",
    );
  }
}
