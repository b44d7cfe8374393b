// Whether a notebook can run in its page, and what the page must know to run it.
import { wasEdited } from "../kernel/defaults";
import { joined } from "../kernel/messages";
import { type Notebook, parametersCell } from "../kernel/ipynb";
import type { Parameter } from "../kernel/parameter-values";
import { readParameters } from "../kernel/parameters";
import { type Sample, sampleFor } from "./samples";

export interface Live {
  name: string;
  /** Without outputs, for running and for download. */
  notebook: Notebook;
  /** Whether its code is no longer what its fixed prose was written for. */
  wasEdited: boolean;
  /** As the stored run had them, each with the value that it has in the notebook's own file. */
  parameters: (Parameter & { usual: unknown; sample?: Sample })[];
}

const codeOf = ({ cells }: Notebook): string =>
  cells
    .filter(({ cell_type }) => cell_type === "code")
    .map(({ source }) => joined(source))
    .join("\n");

/** What the notebook needs that a browser lacks, if anything. */
export function obstacleIn(notebook: Notebook): string | undefined {
  const code = codeOf(notebook);
  const imported = [
    ...code.matchAll(/(?:^import\b[^"'`;]*|\brequire\(|\bimport\()["']([^"']+)/gm),
  ].map(([, name]) => name);
  const other = imported.find((name) => name !== "outnumbered" && name !== "danfojs-node");
  if (other) return `the package ${other}`;
  const feature =
    /\b(process\.\w+|(?:read|to|stream)(?:CSV|Excel|JSON)(?=(?:Transformer)?\())/.exec(code);
  if (feature) return feature[1];
  // A file that a parameter names can be chosen in the page, but one that a cell names cannot.
  const file = /\bload(?:Games|Ratings|Roster|Attendance)\(\s*["'](?!outnumbered:)([^"']+)/.exec(
    code,
  )?.[1];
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
    wasEdited: wasEdited(notebook),
    parameters: readParameters(source).map((parameter, index) => ({
      ...parameter,
      usual: usual[index].value,
      sample: sampleFor(parameter, usual, codeOf(notebook)),
    })),
  };
}
