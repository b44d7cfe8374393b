// The copy of an executed notebook that goes into out/, which people publish.
import { withoutPaths } from "../cells/node/private-paths";
import { type Notebook, parametersCell } from "./ipynb";
import { type Failure, joined, type Output } from "./messages";
import { readParameters } from "./parameters";

/** Elsewhere in code, a slash divides or starts a pattern. */
const TEXTS_AND_COMMENTS = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/\/ .*|\/\*[^]*?\*\//g;

/** The entries of a traceback that say where a cell failed. They quote its code, and no value. */
const PLACE = /^ {2}(line \d+ of (this|an earlier) cell: |while reading )/;

const WITHHELD =
  "The error's message may quote your data, so it is shown only in the terminal, the lab or a live page.";

/** Whoever threw an error, its message may quote anything. So only its places are published. */
export const publicFailure = (traceback: string[] = []): Failure => ({
  ename: "Error",
  evalue: WITHHELD,
  traceback: [WITHHELD, ...traceback.slice(1).filter((entry) => PLACE.test(entry))],
});

function publicOutput(output: Output): Output {
  if (output.output_type === "error")
    return { output_type: "error", ...publicFailure(output.traceback) };
  if (output.output_type !== "stream" || output.name !== "stderr") return output;
  // Errors that end no cell are printed here. Warnings stay, since they qualify the results.
  const lines = joined(output.text).split("\n").filter(Boolean);
  const kept = lines.map((line) => (line.startsWith("Warning: ") ? line : WITHHELD));
  return { ...output, text: [...new Set(kept)].map((line) => `${line}\n`).join("") };
}

/** Gives the notebook without absolute paths, and without the messages of its errors. */
export function publicCopy(notebook: Notebook): Notebook {
  const { outnumbered } = notebook.metadata;
  const known = [joined(parametersCell(notebook)?.source ?? ""), outnumbered?.usualParameters ?? ""]
    .flatMap(readParameters)
    .flatMap(({ value }) => value);
  const inText = (text: string): string => withoutPaths(text, known);
  const inCode = (code: string): string => code.replace(TEXTS_AND_COMMENTS, inText);
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    outputs: cell.outputs?.map(publicOutput),
  }));
  const copy: Notebook = JSON.parse(JSON.stringify({ ...notebook, cells }), (key, value) =>
    typeof value === "string" && !key.startsWith("image/") ? inText(value) : value,
  );
  notebook.cells.forEach(({ cell_type: type, source }, index) => {
    if (type === "code") copy.cells[index].source = inCode(joined(source)).split(/(?<=\n)/);
  });
  if (outnumbered?.usualParameters)
    copy.metadata.outnumbered!.usualParameters = inCode(outnumbered.usualParameters);
  return copy;
}
