import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { range } from "../../lib/basics/lists";
import { projectRoot, VERSION } from "../cells/node/files";
import { Ledger } from "../cells/node/ledger";
import { pageOf, writeSources } from "../cells/node/records";
import type { SizeOptions } from "../figures/sizes";
import { execute } from "../kernel/execute";
import {
  findNotebooks,
  nameOf,
  type Notebook,
  parametersCell,
  readNotebook,
  writeNotebook,
} from "../kernel/ipynb";
import { joined } from "../kernel/messages";
import { complaintAbout, describeType, parseValue } from "../kernel/parameter-values";
import { readParameters, setParameters } from "../kernel/parameters";
import { writeAssets } from "../site/assets";
import { exitOnSignals, readSettings } from "./shell";
import { writePages } from "../site/pages";
import { prepareOut, Stage } from "../kernel/stage";

interface RunOptions {
  parameter?: string[];
  preset?: SizeOptions["preset"];
  submission?: boolean;
  font?: string[];
  out?: string;
  timeout: number;
  inPlace?: boolean;
}

interface Job {
  path: string;
  /** The file as we found it. */
  original: string;
  notebook: Notebook;
  /** The settings that reached it. */
  settings: string[];
}

/** Each kernel takes some 700 MB. */
const MOST_AT_ONCE = 4;

const copyOf = (path: string): string => `notebooks/${nameOf(path)}.ipynb`;

/** Checks every setting against every notebook, so that a slip costs no running time. */
function applySettings(jobs: Job[], settings: string[]): void {
  const given = readSettings(settings);
  const cells = jobs.map(({ notebook }) => parametersCell(notebook));
  const declared = cells.map((cell) => readParameters(joined(cell?.source ?? "")));
  const fail = (problem: string): never => {
    const lists = declared.map((parameters, index) => {
      const described = parameters.map(
        (parameter) => `${parameter.name} (${describeType(parameter)})`,
      );
      return `  ${nameOf(jobs[index].path)}: ${described.join(", ") || "none"}`;
    });
    throw new InputError([`${problem} The parameters are:`, ...lists].join("\n"));
  };
  for (const name of given.keys()) {
    if (!declared.flat().some((parameter) => parameter.name === name))
      fail(`There is no parameter "${name}".`);
  }
  declared.forEach((parameters, index) => {
    const values = new Map<string, unknown>();
    for (const parameter of parameters.filter(({ name }) => given.has(name))) {
      const name = parameter.name;
      const text = given.get(parameter.name)!;
      values.set(
        name,
        parseValue(parameter, text, resolve) ?? fail(complaintAbout(parameter, text)),
      );
      jobs[index].settings.push(`${name}=${text}`);
    }
    if (values.size)
      cells[index]!.source = setParameters(joined(cells[index]!.source), values).split(/(?<=\n)/);
  });
}

/** A notebook that names out/, or uses any other package, may need an earlier notebook's files. */
const mayShareFiles = ({ cells }: Notebook): boolean =>
  cells.some(
    ({ cell_type, source }) =>
      cell_type === "code" &&
      /[\\/"'`](out|tables)[\\/"'`]|\brequire\(|\bimport ?[("']|\bfrom ["'](?!outnumbered["'])/.test(
        joined(source),
      ),
  );

/** Runs a notebook and publishes its outputs. Returns what went wrong. */
async function runJob(
  { path, original, notebook, settings }: Job,
  options: RunOptions & { out: string },
): Promise<string[]> {
  const failures: string[] = [];
  const stage = new Stage(options.out, nameOf(path));
  const { preset, submission, font } = options;
  const size = { preset, submission, font: font?.map((file) => resolve(file)) };
  const failure = await execute(path, notebook, { ...options, size, stage: stage.folder }).then(
    () => undefined,
    (error: Error) => error.message,
  );
  if (failure)
    failures.push(settings.length ? `${failure}\n  (run with ${settings.join(", ")})` : failure);
  else if (options.inPlace) {
    if (readFileSync(path, "utf8") === original) writeNotebook(path, notebook);
    else failures.push(`${path} changed while it ran, so it was left as it is. Run it again.`);
  }
  const usualParameters = settings.length
    ? joined(parametersCell(JSON.parse(original.trim()))!.source)
    : undefined;
  const outnumbered = { failure, version: VERSION, usualParameters, data: stage.dataRead() };
  writeNotebook(join(stage.folder, copyOf(path)), {
    ...notebook,
    metadata: { ...notebook.metadata, outnumbered },
  });
  stage.publish([copyOf(path)]);
  writePages(options.out);
  return failures;
}

export async function run(names: string[], options: RunOptions): Promise<void> {
  const out = resolve(options.out ?? join(projectRoot(), "out"));
  const targetOf = (path: string): string => join(out, copyOf(path));
  const paths = findNotebooks(names);
  const ledger = new Ledger(out);
  const inTheWay = [
    "index.html",
    ...paths.flatMap((path) => [copyOf(path), pageOf(nameOf(path))]),
  ].find((path) => ledger.isUsers(path) || paths.includes(join(out, path)));
  if (inTheWay)
    throw new InputError(
      `${join(out, inTheWay)} would be overwritten, and it may hold your work. Move it, or choose another --out.`,
    );
  const jobs = paths.map((path): Job => ({
    path,
    original: readFileSync(path, "utf8"),
    notebook: readNotebook(path),
    settings: [],
  }));
  if (new Set(jobs.map(({ path }) => targetOf(path))).size < jobs.length) {
    throw new InputError(
      "Two of these notebooks have the same name. Rename one, or run them with different --out.",
    );
  }
  applySettings(jobs, options.parameter ?? []);
  if (options.font) (await import("../figures/fonts")).familyOf(options.font);
  prepareOut(out);
  writeSources(out);
  writeAssets(out);
  exitOnSignals();
  const failures: string[] = [];
  const alone = jobs.some(({ notebook }) => mayShareFiles(notebook));
  // The longest first, so that no core is left with a long one at the end.
  const waiting = alone
    ? [...jobs]
    : [...jobs].sort((a, b) => b.notebook.cells.length - a.notebook.cells.length);
  const work = async (): Promise<void> => {
    for (let job; (job = waiting.shift());) {
      console.error(`[${jobs.length - waiting.length}/${jobs.length}] ${nameOf(job.path)}`);
      failures.push(...(await runJob(job, { ...options, out })));
    }
  };
  await Promise.all(range(alone ? 1 : Math.min(MOST_AT_ONCE, availableParallelism())).map(work));
  if (failures.length) throw new InputError(failures.join("\n"));
  console.error(`Done. Open ${join(relative(".", out), "index.html")}`);
}
