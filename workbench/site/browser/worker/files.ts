// Stands in for read/formats/source.ts: here, files are those that the page reads for us.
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
import { ask } from "./page";

/** The first bytes of gzip, Zstandard, zip, bzip2, xz, 7z and RAR. */
const PACKED = /^(1f8b|28b52ffd|5.2a4d18|504b0[35]0[46]|425a683.314159|fd377a58|377abcaf|52617221)/;

const sizes = new Map<string, number>();

/** Makes a file ready to be read. Returns a stamp that changes when the file does. */
export async function obtain(path: string): Promise<string> {
  const file = await ask({ type: "open", path });
  if (!file)
    throw new InputError(
      `${path}: this page does not have that file. Choose it in the panel of parameters.`,
      { path },
    );
  sizes.set(path, file.size);
  return file.stamp;
}

export const filesAt = (path: string): string[] => [path];

export const statOf = (path: string): { size: number; isFile(): boolean } => ({
  size: sizes.get(path)!,
  isFile: () => true,
});

/** The page reads the next chunk while we work on this one. */
export async function* readChunks(path: string): Chunks {
  const { size } = statOf(path);
  const readFrom = (start: number): Promise<ArrayBuffer | undefined> =>
    ask({ type: "read", path, start, end: start + CHUNK });
  let next = readFrom(0);
  for (let at = 0; at < size; at += CHUNK) {
    const bytes = await next;
    // A browser refuses a file that was saved or moved after it was chosen, or gives too little.
    if (bytes?.byteLength !== Math.min(CHUNK, size - at))
      throw new InputError(`${path}: it has changed or moved since you chose it. Choose it again.`);
    if (at + CHUNK < size) next = readFrom(at + CHUNK);
    yield Buffer.from(bytes);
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
