// Prose that reports a result at the defaults: the cells tagged `answer` or `defaults`.
import { sha256Of } from "../cells/node/ledger";
import { type Cell, hasTag, leadFigureOf, type Notebook, parametersCell } from "./ipynb";
import { joined } from "./messages";
import { readParameters } from "./parameters";

export const NOT_THIS_RUN = "Not about this run, which differs from the defaults:";
const MARK = `**${NOT_THIS_RUN}**\n\n`;

/** An answer that shows a picture of this name gets the lead figure in it. */
export const LEAD_PICTURE = "lead.png";

export const isAboutDefaults = (cell: Cell): boolean =>
  cell.cell_type === "markdown" && (hasTag(cell, "defaults") || hasTag(cell, "answer"));

/** Gives a short checksum of the notebook's code, as it was before any `-p`. */
export function checksumOfCode(notebook: Notebook): string {
  const usual = notebook.metadata.outnumbered?.usualParameters;
  const code = notebook.cells
    .filter(({ cell_type }) => cell_type === "code")
    .map((cell) => (cell === parametersCell(notebook) && usual) || joined(cell.source));
  return sha256Of(JSON.stringify(code)).slice(0, 12);
}

/** Tells whether the notebook names the code that its prose is about, and now has other code. */
export const wasEdited = (notebook: Notebook): boolean =>
  (notebook.metadata.proseFor ?? checksumOfCode(notebook)) !== checksumOfCode(notebook);

/** Tells whether the code was edited, or `run -p` gave a parameter another value than its own. */
export function wasChanged(notebook: Notebook): boolean {
  const source = joined(parametersCell(notebook)?.source ?? "");
  const valuesIn = (code: string): string =>
    JSON.stringify(readParameters(code).map(({ value }) => value));
  const usual = notebook.metadata.outnumbered?.usualParameters ?? source;
  return wasEdited(notebook) || valuesIn(source) !== valuesIn(usual);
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

/** After a run at the defaults, puts the lead figure under the answer, for readers of the file. */
export function attachLead(notebook: Notebook): void {
  const answer = notebook.cells.find((cell) => hasTag(cell, "answer"));
  const png = leadFigureOf(notebook)?.data["image/png"];
  if (png && answer && joined(answer.source).includes(`attachment:${LEAD_PICTURE}`))
    answer.attachments = { ...answer.attachments, [LEAD_PICTURE]: { "image/png": png } };
}
