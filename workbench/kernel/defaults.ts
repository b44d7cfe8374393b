// Prose that reports a result at the default parameters, in a cell tagged `defaults`.
import { type Cell, type Notebook, parametersCell } from "./ipynb";
import { joined } from "./messages";
import { readParameters } from "./parameters";

export const NOT_THIS_RUN = "Not about this run, which differs from the defaults:";
const MARK = `**${NOT_THIS_RUN}**\n\n`;

export const isAboutDefaults = ({ cell_type, metadata }: Cell): boolean =>
  cell_type === "markdown" && !!metadata?.tags?.includes("defaults");

/** Tells whether `run -p` gave any parameter another value than the notebook's own. */
export function wasChanged(notebook: Notebook): boolean {
  const source = joined(parametersCell(notebook)?.source ?? "");
  const valuesIn = (code: string): string =>
    JSON.stringify(readParameters(code).map(({ value }) => value));
  return valuesIn(source) !== valuesIn(notebook.metadata.outnumbered?.usualParameters ?? source);
}

/** Gives the notebook with a warning above such prose, or without one. */
export function withMarks(notebook: Notebook, isMarked: boolean): Notebook {
  const marked = (cell: Cell): Cell => ({
    ...cell,
    source: ((isMarked ? MARK : "") + joined(cell.source).replace(MARK, "")).split(/(?<=\n)/),
  });
  return {
    ...notebook,
    cells: notebook.cells.map((cell) => (isAboutDefaults(cell) ? marked(cell) : cell)),
  };
}
