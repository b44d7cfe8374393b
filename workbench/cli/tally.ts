import { count } from "../../lib/chess/counts";
import { InputError, refuse } from "../../lib/basics/errors";
import { readWithProgress } from "../cells/node/inputs";
import { toCsv } from "../cells/csv";
import { reportLines } from "../read/chess/report";
import { print, readSettings } from "./shell";

interface TallyOptions {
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

/** Each is "role:code=meaning". The code may hold colons and equals signs, as 1:0 and = do. */
function readCodes(texts: string[]): Record<string, Record<string, string>> {
  const codes: Record<string, Record<string, string>> = Object.create(null);
  for (const text of texts) {
    const [, role, code, meaning] =
      /^(\w+):(.*)=(.*)$/s.exec(text) ??
      refuse("--code", text, "written role:code=meaning, as whiteSex:1=F");
    if (Object.hasOwn(codes[role] ?? {}, code))
      throw new InputError(`--code ${role}:${code} is set twice. Set it once.`);
    codes[role] = { ...codes[role], [code]: meaning };
  }
  return codes;
}

export async function tally(files: string[], options: TallyOptions): Promise<void> {
  const { binWidth, levels, ageEdges, yearEdges, shareEdges } = options;
  const ages = ageEdges ?? options.ages;
  const years = yearEdges ?? options.years;
  const shares = shareEdges ?? options.shares;
  const columns = Object.fromEntries(readSettings(options.column ?? []));
  const codes = readCodes(options.code ?? []);
  const { sample, report } = await readWithProgress(files, { ...options, columns, codes });
  console.error(
    [...reportLines(report), ...report.warnings.map((text) => `Warning: ${text}`)].join("\n"),
  );
  if (report.counted === 0) throw new InputError(`${files.join(", ")}: no game could be counted.`);
  print(toCsv(count(sample, { binWidth, levels, ages, years, shares })));
}
