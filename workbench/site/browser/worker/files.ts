// Stands in for read/formats/source.ts: here, files are those that the page has handed over.
import { InputError } from "../../../../lib/basics/errors";
import {
  CHUNK,
  type Chunks,
  type Holds,
  peek,
  type Source,
  watched,
} from "../../../read/formats/chunks";
import { decoded } from "../../../read/formats/decode";
import { refuseStandIns } from "../../../read/formats/wrong-files";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** The first bytes of gzip, Zstandard, zip, bzip2, xz, 7z and RAR. */
const PACKED = /^(1f8b|28b52ffd|5.2a4d18|504b0[35]0[46]|425a683.314159|fd377a58|377abcaf|52617221)/;

export const blobs = new Map<string, Blob>();

export const filesAt = (path: string): string[] => [path];

export const statOf = (path: string): { size: number; isFile(): boolean } => ({
  size: blobs.get(path)!.size,
  isFile: () => true,
});

export async function* readChunks(path: string): Chunks {
  const blob = blobs.get(path)!;
  const reader = new FileReaderSync();
  try {
    for (let at = 0; at < blob.size; at += CHUNK)
      yield Buffer.from(reader.readAsArrayBuffer(blob.slice(at, at + CHUNK)));
  } catch {
    // A browser refuses a file that was saved or moved after it was chosen.
    throw new InputError(`${path}: it has changed or moved since you chose it. Choose it again.`);
  }
}

/** Refuses the files that only the installed package can open. */
function refusePacked({ name, head }: Source): void {
  const magic = head.toString("hex", 0, 8);
  // Some programs give plain text the name of a workbook, and that can be read.
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(name) && /^(504b0304|d0cf11e0)/.test(magic)) {
    throw new InputError(
      `${name}: a page cannot read a workbook. Save its sheet as CSV, and choose that file.`,
    );
  }
  const isTar = /^ustar( {2})?\0/.test(head.toString("latin1", 257, 265));
  if (isTar || PACKED.test(magic)) {
    throw new InputError(
      `${name}: a page cannot read a packed file. Unpack it, and choose the file that was inside.`,
    );
  }
}

export async function* openFile(
  path: string,
  onBytes?: (bytes: number) => void,
  _holds?: Holds,
  encoding?: string,
): AsyncIterable<Source> {
  const bytes = await peek(path, watched(path, readChunks(path), onBytes));
  refusePacked(bytes);
  const source = await peek(path, decoded(bytes.chunks, encoding));
  refuseStandIns(source);
  if (source.head.subarray(0, 1000).includes(0)) {
    throw new InputError(
      `${path}: a page reads only plain text, such as CSV or PGN. Export it as that, and choose the result.`,
    );
  }
  yield source;
}
