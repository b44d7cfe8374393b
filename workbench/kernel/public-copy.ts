// The copy of an executed notebook that goes into out/, which people publish.
import { withoutPaths } from "../cells/node/private-paths";
import { type Notebook, parametersCell } from "./ipynb";
import { joined } from "./messages";
import { readParameters } from "./parameters";

/** Elsewhere in code, a slash divides or starts a pattern. */
const TEXTS_AND_COMMENTS = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/\/ .*|\/\*[^]*?\*\//g;

/** In a table with no header, the "columns" that an error lists are someone's row. */
const COLUMNS_FOUND = /Columns found: (?:"(?:\\.|[^"\\])*"(?:, )?)+\. /g;

/** Gives the notebook without absolute paths, and without what its errors quote of a table's top. */
export function publicCopy(notebook: Notebook): Notebook {
  const { outnumbered } = notebook.metadata;
  const known = [joined(parametersCell(notebook)?.source ?? ""), outnumbered?.usualParameters ?? ""]
    .flatMap(readParameters)
    .flatMap(({ value }) => value);
  const inText = (text: string): string => withoutPaths(text, known).replace(COLUMNS_FOUND, "");
  const inCode = (code: string): string => code.replace(TEXTS_AND_COMMENTS, inText);
  const copy: Notebook = JSON.parse(JSON.stringify(notebook), (key, value) =>
    typeof value === "string" && !key.startsWith("image/") ? inText(value) : value,
  );
  notebook.cells.forEach(({ cell_type: type, source }, index) => {
    if (type === "code") copy.cells[index].source = inCode(joined(source)).split(/(?<=\n)/);
  });
  if (outnumbered?.usualParameters)
    copy.metadata.outnumbered!.usualParameters = inCode(outnumbered.usualParameters);
  return copy;
}
