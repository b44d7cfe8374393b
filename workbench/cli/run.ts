import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { range } from "../../lib/basics/lists";
import { type Change, changeOut } from "../cells/node/change";
import { fromHome, projectRoot, VERSION } from "../cells/node/files";
import { caseless, pageOf, writeSources } from "../cells/node/records";
import type { SizeOptions } from "../figures/sizes";
import { attachLead, wasChanged, withMarks } from "../kernel/defaults";
import { execute, type RunError } from "../kernel/execute";
import {
  findNotebooks,
  nameOf,
  type Notebook,
  parametersCell,
  readNotebook,
  writeNotebook,
} from "../kernel/ipynb";
import { joined } from "../kernel/messages";
import { complaintAbout, describeType, parseValue, takesSeveral } from "../kernel/parameter-values";
import { readParameters, setParameters } from "../kernel/parameters";
import { writeAssets } from "../site/assets";
import { exitOnSignals, readSettings } from "./shell";
import { writePages } from "../site/pages";
import { copyOf, makeWritable, prepareOut, refuseNamesake, sourceOf, Stage } from "../kernel/stage";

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
      const texts = given.get(name)!;
      if (texts.length > 1 && !takesSeveral(parameter))
        fail(`${name} is set twice, and takes only one value.`);
      const parts = texts.map(
        (text) =>
          parseValue(parameter, text, (path) => resolve(fromHome(path))) ??
          fail(complaintAbout(parameter, text)),
      );
      values.set(name, parts.length > 1 ? parts.flat() : parts[0]);
      jobs[index].settings.push(...texts.map((text) => `${name}=${text}`));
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
  const stage = new Stage(options.out, path);
  const { preset, submission, font } = options;
  const size = { preset, submission, font: font?.map((file) => resolve(file)) };
  const failure = await execute(path, notebook, { ...options, size, stage: stage.folder }).then(
    () => undefined,
    ({ message, published = "See the terminal." }: RunError) => {
      const given = settings.length ? `\n  (run with ${settings.join(", ")})` : "";
      failures.push(message + given);
      return published + given;
    },
  );
  if (!failure && !settings.length && !wasChanged(notebook)) attachLead(notebook);
  if (!failure && options.inPlace) {
    if (readFileSync(path, "utf8") === original) writeNotebook(path, notebook);
    else failures.push(`${path} changed while it ran, so it was left as it is. Run it again.`);
  }
  const usualParameters = settings.length
    ? joined(parametersCell(JSON.parse(original.trim()))!.source)
    : undefined;
  const outnumbered = { failure, version: VERSION, usualParameters };
  try {
    const copy = { ...notebook, metadata: { ...notebook.metadata, outnumbered } };
    stage.publish(withMarks(copy, wasChanged(copy)), writePages);
  } catch (error) {
    failures.push((error as Error).message);
  }
  return failures;
}

/** Refuses to start if the results would take the place of someone's work. */
function checkRoom(change: Change, paths: string[]): void {
  const { out } = change;
  const inTheWay = [
    "index.html",
    ...paths.map(nameOf).flatMap((name) => [copyOf(name), pageOf(name)]),
  ].find((path) => change.isUsers(path) || paths.includes(join(out, path)));
  if (inTheWay)
    throw new InputError(
      `${join(out, inTheWay)} would be overwritten, and it may hold your work. Move it, or choose another --out.`,
    );
  for (const path of paths) refuseNamesake(out, nameOf(path), sourceOf(out, path));
}

export async function run(names: string[], options: RunOptions): Promise<void> {
  const out = resolve(fromHome(options.out ?? join(projectRoot(), "out")));
  const paths = findNotebooks(names);
  const jobs = paths.map((path): Job => ({
    path,
    original: readFileSync(path, "utf8"),
    notebook: readNotebook(path),
    settings: [],
  }));
  if (new Set(paths.map(nameOf).map(caseless)).size < jobs.length) {
    throw new InputError(
      "Two of these notebooks have the same name. Rename one, or run them with different --out.",
    );
  }
  applySettings(jobs, options.parameter ?? []);
  if (options.font) (await import("../figures/fonts")).familyOf(options.font);
  makeWritable(out);
  changeOut(out, (change) => {
    checkRoom(change, paths);
    prepareOut(out);
    writeSources(change);
    writeAssets(out);
  });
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
