import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { count } from "../../lib/chess/counts";
import { InputError } from "../../lib/basics/errors";
import { fromHome, writeWhole } from "../cells/node/files";
import { readWithProgress } from "../cells/node/inputs";
import { toCsv } from "../cells/csv";
import { reportLines } from "../read/chess/report";
import { readCodes, readColumns, withFlags } from "../read/formats/settings";
import { print } from "./shell";

interface TallyOptions {
  out?: string;
  players?: string[];
  binWidth: number;
  levels?: number;
  ages?: boolean;
  years?: boolean;
  shares?: boolean;
  ageEdges?: number[];
  yearEdges?: number[];
  shareEdges?: number[];
  column?: string[];
  code?: string[];
  encoding?: string;
  classicalOnly?: boolean;
}

/** Throws a reader's error again, with its remedy as a flag. */
function showFlags(error: unknown): never {
  if (error instanceof InputError) error.message = withFlags(error.message);
  throw error;
}

export async function tally(files: string[], options: TallyOptions): Promise<void> {
  const out = options.out && fromHome(options.out);
  if (out && existsSync(out))
    throw new InputError(`${out} is there already. Remove it, or choose another --out.`);
  const { binWidth, levels, ageEdges, yearEdges, shareEdges } = options;
  const ages = ageEdges ?? options.ages;
  const years = yearEdges ?? options.years;
  const shares = shareEdges ?? options.shares;
  const columns = readColumns(options.column ?? []);
  const codes = readCodes(options.code ?? []);
  const { sample, report } = await readWithProgress(files, { ...options, columns, codes }).catch(
    showFlags,
  );
  console.error(
    [...reportLines(report), ...report.warnings.map((text) => `Warning: ${text}`)].join("\n"),
  );
  if (report.counted === 0) throw new InputError(`${files.join(", ")}: no game could be counted.`);
  const counts = toCsv(count(sample, { binWidth, levels, ages, years, shares }));
  if (out) writeWhole(out, out.endsWith(".gz") ? gzipSync(counts, { level: 9 }) : counts);
  else print(counts);
}
