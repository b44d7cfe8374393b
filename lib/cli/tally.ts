import { count } from "../chess/counts";
import { InputError } from "../common";
import { readWithProgress } from "../notebook/load";
import { toCsv } from "../notebook/tables";
import { reportLines } from "../read/report";
import { print, readSettings } from "./shell";

interface TallyOptions {
  players?: string[];
  binWidth: number;
  levels?: number;
  ages?: boolean;
  column?: string[];
  classicalOnly?: boolean;
}

export async function tally(files: string[], options: TallyOptions): Promise<void> {
  const columns = Object.fromEntries(readSettings(options.column ?? []));
  const { sample, report } = await readWithProgress(files, { ...options, columns });
  console.error(
    [...reportLines(report), ...report.warnings.map((text) => `Warning: ${text}`)].join("\n"),
  );
  if (report.counted === 0) throw new InputError(`${files.join(", ")}: no game could be counted.`);
  const { binWidth, levels, ages } = options;
  print(toCsv(count(sample, { binWidth, levels, ages })));
}
