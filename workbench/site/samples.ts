// Which of the files in data/made-up shows the format that a parameter takes in its notebook.
import { isPath, type Parameter } from "../kernel/parameter-values";

export interface Sample {
  file: string;
  /** The sample that it is of no use without, and the parameter that takes that one. */
  goesWith?: { file: string; parameter: string };
}

/** By loader: the sample of its first argument, and the usual names of that parameter. */
const LOADERS = [
  { loader: "loadGames", file: "made-up-table.csv", names: ["games", "spreadsheet"] },
  { loader: "loadRatings", file: "made-up-ratings.csv", names: ["players"] },
  { loader: "loadAttendance", file: "made-up-attendance.csv", names: ["attendance"] },
  { loader: "loadRoster", file: "made-up-roster.csv", names: ["roster"] },
];

/** By name: the loader that takes it as an option, its sample, and the sample to load with it. */
const OPTIONS: Record<string, { loader: string; file: string; main: string }> = {
  players: { loader: "loadGames", file: "made-up-players.csv", main: "made-up-games.pgn" },
  roster: { loader: "loadAttendance", file: "made-up-roster.csv", main: "made-up-attendance.csv" },
};

/** The loader that a parameter is given to decides. With no loader, the format is unknown. */
export function sampleFor(
  parameter: Parameter,
  parameters: Parameter[],
  code: string,
): Sample | undefined {
  if (!isPath(parameter)) return undefined;
  const { name } = parameter;
  const calls = (loader: string, first = ""): boolean =>
    new RegExp(`\\b${loader}\\(${first && `\\s*${first}\\b`}`).test(code);
  const direct = LOADERS.find(({ loader }) => calls(loader, name));
  if (direct) return { file: direct.file };
  const option = OPTIONS[name];
  if (option && calls(option.loader)) {
    const main = parameters.filter(isPath).find((other) => calls(option.loader, other.name));
    return { file: option.file, goesWith: main && { file: option.main, parameter: main.name } };
  }
  const usual = LOADERS.find(({ loader, names }) => names.includes(name) && calls(loader));
  return usual && { file: usual.file };
}
