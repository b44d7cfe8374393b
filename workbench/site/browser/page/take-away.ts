// The page's state in the forms that `outnumbered run` takes: a command, and a notebook.
import type { Live } from "../../live";
import { download } from "./dom";
import type { State } from "./state";

/** Under its first name, `run` would refuse to put the copy's results beside the original's. */
const copyName = (name: string): string => `my-${name}.ipynb`;

const quoted = (word: string): string =>
  /^[\w.,:=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Gives the command that makes the page's results, for a POSIX shell, and what to do before it. */
export function commandFor(name: string, state: State): { advice: string; command: string } {
  const isEdited = state.ran.size > 0;
  const settings = state.changed.flatMap(({ name }) => ["-p", `${name}=${state.text(name)}`]);
  const words = isEdited ? [copyName(name)] : [name, ...settings];
  const steps = [
    isEdited && state.cellsNotRun.length ? "run or undo your other edits, " : "",
    isEdited ? "download the notebook, " : "",
    state.paths.length ? `put ${state.paths.join(" and ")} in your working folder, ` : "",
  ].join("");
  return {
    advice: `For PDF and Word files of these results, ${steps && `${steps}and `}run `,
    command: `npx outnumbered run ${words.map(quoted).join(" ")}`,
  };
}

/** Downloads the notebook with its code as the page shows it. */
export function downloadNotebook({ name, notebook }: Live, state: State): void {
  const code = notebook.cells.filter(({ cell_type }) => cell_type === "code");
  const cells = notebook.cells.map((cell) =>
    code.includes(cell) ? { ...cell, source: state.codeShown(code.indexOf(cell)) } : cell,
  );
  const json = JSON.stringify({ ...notebook, cells }, null, 1);
  download(copyName(name), new Blob([json], { type: "application/x-ipynb+json" }));
}
