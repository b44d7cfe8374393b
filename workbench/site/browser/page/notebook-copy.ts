// The page's values and edits, as a notebook to keep.
import type { Live } from "../../live";
import { download } from "./dom";
import type { State } from "./state";

/** Under its first name, `run` would refuse to put the copy's results beside the original's. */
const copyName = (name: string): string => `my-${name}.ipynb`;

/** Downloads the notebook with its code as the page shows it. */
export function downloadNotebook({ name, notebook }: Live, state: State): void {
  const code = notebook.cells.filter(({ cell_type }) => cell_type === "code");
  const cells = notebook.cells.map((cell) =>
    code.includes(cell) ? { ...cell, source: state.codeShown(code.indexOf(cell)) } : cell,
  );
  const json = JSON.stringify({ ...notebook, cells }, null, 1);
  download(copyName(name), new Blob([json], { type: "application/x-ipynb+json" }));
}
