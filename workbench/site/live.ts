// Whether a notebook can run in its page, and what the page must know to run it.
import { joined } from "../kernel/messages";
import { type Notebook, parametersCell } from "../kernel/ipynb";
import { isPath, type Parameter } from "../kernel/parameter-values";
import { readParameters } from "../kernel/parameters";

export interface Live {
  name: string;
  /** Without outputs, for running and for download. */
  notebook: Notebook;
  /** As the stored run had them, each with the value that it has in the notebook's own file. */
  parameters: (Parameter & { usual: unknown })[];
}

const SHIPPED = /^outnumbered:.*\.csv(\.gz)?$/;

/** What the notebook needs that a browser lacks, if anything. */
export function obstacleIn(notebook: Notebook): string | undefined {
  const code = notebook.cells
    .filter(({ cell_type }) => cell_type === "code")
    .map(({ source }) => joined(source))
    .join("\n");
  const imported = [
    ...code.matchAll(/(?:^import\b[^"'`;]*|\brequire\(|\bimport\()["']([^"']+)/gm),
  ].map(([, name]) => name);
  const other = imported.find((name) => name !== "outnumbered" && name !== "danfojs-node");
  if (other) return `the package ${other}`;
  const feature =
    /\b(process\.\w+|(?:read|to|stream)(?:CSV|Excel|JSON)(?=(?:Transformer)?\())/.exec(code);
  if (feature) return feature[1];
  const parameters = readParameters(joined(parametersCell(notebook)?.source ?? ""));
  const paths = parameters.filter(isPath).flatMap(({ value }) => value as string | string[]);
  const named = [...code.matchAll(/\bload(?:Games|Roster|Attendance)\(\s*["']([^"']+)/g)].map(
    ([, path]) => path,
  );
  const file = [
    ...paths.filter((path) => path && !/\.[ct]sv$/i.test(path) && !SHIPPED.test(path)),
    ...named.filter((path) => !SHIPPED.test(path)),
  ][0];
  return file && `the file ${file.split(/[\\/:]/).at(-1)}`;
}

export function liveOf(name: string, notebook: Notebook): Live {
  const { outnumbered, ...metadata } = notebook.metadata;
  const source = joined(parametersCell(notebook)?.source ?? "");
  const usual = readParameters(outnumbered?.usualParameters ?? source);
  const cells = notebook.cells.map((cell) =>
    cell.cell_type === "code" ? { ...cell, outputs: [], execution_count: null } : cell,
  );
  return {
    name,
    notebook: { ...notebook, metadata, cells },
    parameters: readParameters(source).map((parameter, index) => ({
      ...parameter,
      usual: usual[index].value,
    })),
  };
}
