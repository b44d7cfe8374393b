// Stands in for read/formats/source.ts: here, files are those that the page has handed over.
import { InputError } from "../../../../lib/basics/errors";
import { type Chunks, type Holds, peek, type Source } from "../../../read/formats/chunks";
import { decoded } from "../../../read/formats/decode";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const MOST_MEGABYTES = 250;

export const blobs = new Map<string, Blob>();

export const filesAt = (path: string): string[] => [path];

export const statOf = (path: string): { size: number; isFile(): boolean } => ({
  size: blobs.get(path)!.size,
  isFile: () => true,
});

export async function* readChunks(path: string): Chunks {
  yield Buffer.from(new FileReaderSync().readAsArrayBuffer(blobs.get(path)!));
}

export async function* openFile(
  path: string,
  _onBytes?: unknown,
  _holds?: Holds,
  encoding?: string,
): AsyncIterable<Source> {
  const fits = statOf(path).size <= MOST_MEGABYTES * 2 ** 20;
  const source = fits && (await peek(path, decoded(readChunks(path), encoding)));
  if (!source || source.head.subarray(0, 1000).includes(0)) {
    throw new InputError(
      `${path}: a page reads plain CSV of up to ${MOST_MEGABYTES} MB, and no workbook or packed file. ` +
        'Save it as CSV or, if it holds games, make a counts file of it with "outnumbered tally".',
    );
  }
  yield source;
}
