// Stands in for read/formats/source.ts: here, files are those that the page has handed over.
import { InputError } from "../../../../lib/basics/errors";
import { peek, type Source } from "../../../read/formats/chunks";

declare const FileReaderSync: new () => { readAsText(blob: Blob): string };

const MOST_MEGABYTES = 250;

export const blobs = new Map<string, Blob>();

export const filesAt = (path: string): string[] => [path];

export const statOf = (path: string): { size: number } => blobs.get(path)!;

export async function* openFile(path: string): AsyncIterable<Source> {
  const blob = blobs.get(path)!;
  const text = blob.size <= MOST_MEGABYTES * 2 ** 20 && new FileReaderSync().readAsText(blob);
  if (text === false || text.slice(0, 1000).includes("\0")) {
    throw new InputError(
      `${path}: a page reads plain CSV of up to ${MOST_MEGABYTES} MB, and no workbook or packed file. ` +
        'Save it as CSV or, if it holds games, make a counts file of it with "outnumbered tally".',
    );
  }
  yield peek(
    path,
    (async function* () {
      yield Buffer.from(new TextEncoder().encode(text).buffer);
    })(),
  );
}
