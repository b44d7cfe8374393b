const MB = 2 ** 20;

/** Far above real use: they stop a wrong or runaway file before it takes all the memory. */
export const limits = {
  /** Bytes in a line, a table's row or a PGN game. */
  record: 4 * MB,
  columns: 16_384,
  /** Bytes that one gzip or zip file may unpack to, in all and per byte of its own. */
  unpacked: 256_000 * MB,
  packingRatio: 500,
  /** Any ratio passes up to this size. */
  smallFile: 64 * MB,
  /** Unpacked bytes of a workbook, which cannot be streamed. */
  workbook: 500 * MB,
};

export const inMegabytes = (bytes: number): string => `${Math.round(bytes / MB)} MB`;
