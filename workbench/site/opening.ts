// What a notebook found, as its page and the index open with it.
import type { Display } from "../cells/host";
import { LEAD_PICTURE, wasChanged } from "../kernel/defaults";
import {
  type Cell,
  fileOf,
  hasTag,
  leadFigureOf,
  type Notebook,
  parametersCell,
} from "../kernel/ipynb";
import { endsNotebook, isFigure, joined } from "../kernel/messages";
import { ownPaths } from "../kernel/parameter-values";
import { readParameters } from "../kernel/parameters";
import {
  captionedFigureHtml,
  escape,
  figureHtml,
  outputsHtml,
  smallFigureHtml,
  whyNoAnswer,
} from "./outputs";
import { prose } from "./prose";

/** Gives the parameter whose file the opening is about, or "" if it is about none in particular. */
function fileInUse(notebook: Notebook): string {
  const own = readParameters(joined(parametersCell(notebook)?.source ?? ""))
    .filter((parameter) => ownPaths(parameter, parameter.value).length > 0)
    .map(({ name }) => name);
  return notebook.cells.map(fileOf).find((name) => own.includes(name)) ?? "";
}

/** Gives the answer's Markdown, up to its picture. */
function answerOf({ cells }: Notebook): string {
  const source = joined(cells.find((cell) => hasTag(cell, "answer"))?.source ?? "");
  const lines = source.split("\n");
  const picture = lines.findIndex((line) => line.includes(`attachment:${LEAD_PICTURE}`));
  return picture < 0 ? source : lines.slice(0, picture).join("\n");
}

const summaryHtml = ({ outputs = [] }: Cell): string =>
  outputsHtml(outputs, { linkTo: () => "", prose });

const summariesIn = (notebook: Notebook, file: string): string =>
  notebook.cells
    .filter((cell) => hasTag(cell, "summary") && fileOf(cell) === file)
    .map(summaryHtml)
    .join("");

/** Says why there is no summary, if the notebook ended before it. A live page keeps this current. */
function endingHtml(notebook: Notebook, file: string): string {
  if (!notebook.cells.some((cell) => hasTag(cell, "summary"))) return "";
  const outputs = summariesIn(notebook, file)
    ? []
    : notebook.cells.flatMap((cell) => cell.outputs ?? []);
  const note = outputs.find((output) => endsNotebook([output])) as Display | undefined;
  return `<p class="ending">${escape(whyNoAnswer(note && joined(note.data["text/plain"] as string)))}</p>`;
}

/** Tells whether a cell's results stand in the opening alone. With sliders there, none is shown twice. */
export const isMoved = (cell: Cell, { metadata }: Notebook): boolean =>
  !!metadata.sliders && ["large", "lead", "summary"].some((tag) => hasTag(cell, tag));

/** Gives a place for each slider, which a live page fills. */
function slidersHtml(notebook: Notebook): string {
  const parameters = readParameters(joined(parametersCell(notebook)?.source ?? ""));
  const places = Object.entries(notebook.metadata.sliders ?? {}).map(([name, label]) =>
    parameters.some((parameter) => parameter.name === name && parameter.range)
      ? `<div data-slider="${escape(name)}" data-label="${escape(label)}"></div>`
      : `<p class="problem">The notebook's "sliders" name ${escape(name)}, which is no parameter with a range. Give it a comment such as // 1 to 100.</p>`,
  );
  return `<div class="sliders">${places.join("")}</div>`;
}

/**
 * Gives the fixed answer, the computed one, any large result and the lead figure. A live page hides
 * and shows them. Sliders come first, with what follows them, so that no text can push them about.
 */
export function openingHtml(notebook: Notebook): string {
  const code = notebook.cells.filter(({ cell_type }) => cell_type === "code");
  const file = fileInUse(notebook);
  const hiddenIf = (isHidden: boolean): string => (isHidden ? " hidden" : "");
  const copies = (tag: string, htmlOf: (cell: Cell) => string): string =>
    code
      .filter((cell) => hasTag(cell, tag))
      .map((cell) => {
        const about = `data-cell="${code.indexOf(cell)}" data-for="${escape(fileOf(cell))}"`;
        return `<div class="outputs" ${about}${hiddenIf(fileOf(cell) !== file)}>${htmlOf(cell)}</div>`;
      })
      .join("");
  const answer = answerOf(notebook);
  const isFixed = !!answer && !wasChanged(notebook);
  const { sliders } = notebook.metadata;
  const leadHtml = ({ outputs = [] }: Cell): string =>
    outputs
      .filter(isFigure)
      .slice(0, 1)
      .map(sliders ? captionedFigureHtml : figureHtml)
      .join("");
  const words = `${answer && `<div class="answer"${hiddenIf(!isFixed)}>${prose(answer)}</div>`}
<div class="summary"${hiddenIf(isFixed)}>${copies("summary", summaryHtml)}${endingHtml(notebook, file)}</div>`;
  const results = `<div class="large">${copies("large", summaryHtml)}</div>
<div class="lead">${copies("lead", leadHtml)}</div>`;
  const parts = sliders
    ? [`<div class="board">${slidersHtml(notebook)}${results}</div>`, words]
    : [words, results];
  return `<section class="opening" aria-label="Answer">\n${parts.join("\n")}</section>`;
}

export interface Finding {
  /** The answer's bold opening, if it is true of this run. */
  headline?: string;
  text: string;
  figure: string;
}

/** Gives the notebook's entry in the index, with its text and figure as HTML. */
export function findingOf(notebook: Notebook): Finding {
  const file = fileInUse(notebook);
  const shown = leadFigureOf(notebook, file);
  const figure = shown ? smallFigureHtml(shown) : "";
  const answer = answerOf(notebook);
  if (answer && !wasChanged(notebook)) {
    const [, headline, rest = answer] = /^\*\*(.+?)\.?\*\*([^]*)/.exec(answer) ?? [];
    return { headline, text: prose(notebook.metadata.finding ?? rest), figure };
  }
  return { text: summariesIn(notebook, file) || endingHtml(notebook, file), figure };
}
