// Corrects danfojs' functions for files, which it has only in Node.
import type * as Danfo from "../../danfojs";
import { InputError } from "../../../lib/basics/errors";
import { fromHome } from "../node/files";
import { type Grid, withIndexShown } from "./table";
import { isGap, toText, type Value } from "./values";

/** What pandas reads as a gap. */
const GAP = /^(|NA|N\/A|n\/a|#N\/A|NaN|nan|NULL|null|None|<NA>)$/;

const withPath = (options: Value): Value =>
  options?.filePath ? { ...options, filePath: fromHome(options.filePath) } : options;

export function mendFiles(danfo: typeof Danfo): Partial<typeof Danfo> {
  async function readCSV(path: string, options: Value = {}): Promise<Value> {
    // danfojs decodes a file in pieces, which can cut a letter in two, so decode each field here.
    function decode(bytes: string): string {
      if (options.encoding || !/[\x80-\xff]/.test(bytes)) return bytes;
      return Buffer.from(bytes, "latin1").toString();
    }
    if (/^https?:/.test(path))
      throw new InputError("readCSV reads no URL. Download the file, and give its path.");
    const table = await danfo
      .readCSV(fromHome(path), {
        encoding: "latin1",
        skipEmptyLines: "greedy",
        beforeFirstChunk: (text: string) => text.replace(/^(\xef\xbb\xbf|\ufeff)/, ""),
        transformHeader: decode,
        transform: (text: string) => (GAP.test(text.trim()) ? "" : decode(text)),
        ...options,
      })
      .catch(() => {
        throw new InputError(`${path}: could not be read, from ${process.cwd()}.`);
      });
    if (table.columns.includes("__parsed_extra")) {
      throw new InputError(
        `${path}: a row has more fields than the header. Put its text in quotes.`,
      );
    }
    if (String([table.columns, table.values]).includes("\ufffd")) {
      throw new InputError(`${path} is not UTF-8. Save it as CSV UTF-8, or give its encoding.`);
    }
    return table;
  }

  function toCSV(table: Grid, options: Value = {}): Value {
    function field(value: Value): Value {
      if (isGap(value)) return "";
      const text = toText(value);
      const isPlain = !/["\r\n]/.test(text) && !text.includes(options.sep ?? ",");
      return isPlain ? text : `"${text.replaceAll('"', '""')}"`;
    }
    const { $isSeries, $columns, $data } = withIndexShown(table);
    const values = $data.map((row) => ($isSeries ? field(row) : row.map(field)));
    return danfo.toCSV(
      { $isSeries, columns: $columns.map(field), values } as Value,
      withPath(options),
    );
  }

  // Only frames made with `new` had these methods. Those derived from them refused.
  const toJSON = (table: Grid, options: Value): Value =>
    danfo.toJSON(withIndexShown(table) as Value, withPath(options));
  const toExcel = (table: Grid, options: Value): Value =>
    danfo.toExcel(withIndexShown(table) as Value, withPath(options));
  const writers = { toCSV, toJSON, toExcel };
  for (const { prototype } of [danfo.NDframe, danfo.DataFrame, danfo.Series]) {
    for (const [name, write] of Object.entries<Value>(writers)) {
      (prototype as Value)[name] = function (this: Grid, options: Value) {
        return write(this, typeof options === "object" ? options : undefined);
      };
    }
  }

  function streamCSV(): never {
    throw new InputError("streamCSV misreads gaps. Use danfo.readCSV, or loadGames for games.");
  }
  return { readCSV, ...writers, streamCSV } as Value;
}
