// Offers every text under a path to a reader.
import { InputError } from "../../../lib/basics/errors";
import { total } from "../../../lib/basics/lists";
import type { Holds, Source } from "./chunks";
import type { Copies } from "./copies";
import { checkEncoding } from "./decode";
import { filesAt, openFile, statOf } from "./source";

/** Reads one text, or says that it is none of its kind. A `required` one is refused instead. */
export type Reader = (source: Source, required: boolean) => Promise<boolean>;

interface Options {
  /** Those that can be read, in words. */
  formats: string;
  holds?: Holds;
  encoding?: string;
  /** Told the share of the `paths` read so far. */
  onProgress?: (share: number) => void;
}

/**
 * A folder, zip or workbook may hold other things too, but each path must give something. With
 * `copies`, a file that repeats an earlier one is passed over.
 */
export function reading(
  paths: string[],
  warnings: string[],
  { formats, holds, encoding, onProgress }: Options,
): (path: string, reader: Reader, copies?: Copies) => Promise<void> {
  const allBytes = total(paths.flatMap(filesAt).map((file) => statOf(file).size));
  let bytesRead = 0;
  const advance = (bytes: number): void => onProgress?.((bytesRead += bytes) / (allBytes || 1));
  const readPath = async (path: string, reader: Reader, copies?: Copies): Promise<void> => {
    let found = false;
    let stranger: Source | undefined;
    for (const file of filesAt(path)) {
      const finished = bytesRead + statOf(file).size;
      const isCopy = await copies?.isCopy(file);
      if (isCopy) found = true;
      for await (const source of isCopy ? [] : openFile(file, advance, holds, encoding)) {
        if (await reader(source, false)) {
          found = true;
          copies?.noteRead(file);
        } else if (source.head.length || source.cause) {
          const skipped = `${source.name} was skipped: nothing in it is recognised as data of this kind.`;
          warnings.push(source.cause ? `${skipped} ${source.cause}` : skipped);
          stranger ??= source;
        }
      }
      advance(finished - bytesRead);
    }
    if (found) return;
    if (stranger?.head.length === 0) throw new InputError(`${stranger.name}: ${stranger.cause}`);
    if (stranger?.head.includes(0)) {
      throw new InputError(
        `${stranger.name}: this format cannot be read. Save or unpack it as ${formats}.`,
      );
    }
    if (stranger) await reader(stranger, true);
    throw new InputError(`${path}: it is empty. Check the path, or get a fresh copy.`);
  };
  return async (path, reader, copies) => {
    // A wrong name for the encoding is no fault of the file's.
    if (encoding) await checkEncoding(encoding);
    await readPath(path, reader, copies).catch((error) => {
      if (error instanceof InputError) error.problem = { ...error.problem, path };
      throw error;
    });
  };
}
