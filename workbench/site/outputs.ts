// A cell's outputs as HTML. The pages use it both when they are written and when they run.
import { type Display, PLOTLY_TYPE } from "../cells/host";
import { escapeText } from "../figures/figure";
import { endsNotebook, isFigure, joined, type Output } from "../kernel/messages";
import { tableBox } from "./table-box";

export const escape = (text: unknown): string => escapeText(text).replaceAll('"', "&quot;");

export interface Context {
  /** A link to a saved file, or nothing if the page has none to offer. */
  linkTo(path: string, words: string): string;
  prose?(markdown: string): string;
}

function imageHtml({ data }: Display): string {
  const png = data["image/png"];
  const alt = escape(joined(data["text/plain"] ?? "A figure"));
  return png ? `<img alt="${alt}" src="data:image/png;base64,${escape(joined(png))}">` : "";
}

export function figureHtml(output: Display): string {
  const plot = output.data[PLOTLY_TYPE];
  const phoneLayout = output.metadata?.outnumbered?.phoneLayout;
  if (!plot) return `<figure>${imageHtml(output)}</figure>`;
  const alt = escape(joined(output.data["text/plain"] ?? "A figure"));
  // The reserved shape keeps the page still while a figure is drawn, and fits it to a sheet.
  const shape = `--width:${Number(plot.layout?.width)};--height:${Number(plot.layout?.height)}`;
  return `<figure><div class="scroll"><div role="img" aria-label="${alt}" style="${shape}" data-plot="${escape(JSON.stringify({ plot, phoneLayout }))}">${imageHtml(output)}</div></div></figure>`;
}

/** Gives a figure at a phone's width, and without its title and note. */
export function smallFigureHtml(output: Display): string {
  const plot = output.data[PLOTLY_TYPE];
  const layout = output.metadata?.outnumbered?.smallLayout;
  if (!plot || !layout) return figureHtml(output);
  const small = { ...plot, layout, config: { staticPlot: true } };
  return figureHtml({ data: { ...output.data, [PLOTLY_TYPE]: small }, metadata: {} });
}

/** Gives that small figure with its words under it, where they cannot move it by their length. */
export function captionedFigureHtml(output: Display): string {
  const words = escape(joined(output.data["text/plain"] ?? ""));
  return smallFigureHtml(output).replace(
    /<\/figure>$/,
    (end) => `<figcaption aria-hidden="true">${words}</figcaption>${end}`,
  );
}

const FORMS: Record<string, string> = {
  "caption.txt": "caption",
  "caption.tex": "caption in LaTeX",
  tex: "LaTeX",
  docx: "Word",
};

const isForFigure = (paths: string[]): boolean => paths[0].startsWith("figures/");

function filesHtml(paths: string[], { linkTo }: Context): string {
  const links = paths.map((path, at) => {
    const [, ending] = /\.((?:caption\.)?\w+)$/.exec(path)!;
    if (!isForFigure(paths) && at === 0) return linkTo(path, path.split("/").at(-1)!);
    return linkTo(
      path,
      ending === "csv" ? "its numbers (CSV)" : (FORMS[ending] ?? ending.toUpperCase()),
    );
  });
  return links.some(Boolean)
    ? `<p class="files">Download: ${links.filter(Boolean).join(" · ")}</p>`
    : "";
}

const savedBy = (output: Output): string[] | undefined =>
  "metadata" in output ? output.metadata?.outnumbered?.saved : undefined;

/** Gives what stays at a cell whose results have moved to the opening. A lead gives up one figure. */
export function leftBehind(outputs: Output[], isLead: boolean): Output[] {
  if (isLead) return outputs.filter((output) => output !== outputs.find(isFigure));
  return outputs.filter(
    (output) => !("data" in output) || savedBy(output) || endsNotebook([output]),
  );
}

/** Text that is set in columns keeps its lines, and any other wraps. */
function block(kind: string, text: string): string {
  const hasColumns = /\S {2,}\S/.test(text);
  return `<pre class="${kind}${hasColumns ? " columns" : ""}">${escape(text)}</pre>`;
}

/** In a notebook, this row of a table gives each column's name as it must be typed. */
const CODE_NAMES = /<tr class="code-names">[^]*?<\/tr>/g;

function outputHtml(output: Output, context: Context): string {
  if (output.output_type === "error") return block("problem", output.traceback.join("\n"));
  if (output.output_type === "stream")
    return block(output.name === "stderr" ? "problem stderr" : "printed", joined(output.text));
  if (savedBy(output)) return filesHtml(savedBy(output)!, context);
  if (isFigure(output)) return figureHtml(output);
  const {
    "text/html": html,
    "text/markdown": markdown,
    "text/plain": plain = "",
  } = (output as Display).data;
  if (html && joined(html).includes("<table"))
    return tableBox(joined(html).replace(CODE_NAMES, ""));
  if (html) return `<div class="reading">${joined(html)}</div>`;
  return markdown && context.prose
    ? `<div class="reading">${context.prose(joined(markdown))}</div>`
    : block("printed", joined(plain));
}

/** A table is often saved before it is shown, but its link belongs under it. */
export function outputsHtml(outputs: Output[], context: Context): string {
  const last = (output: Output): number =>
    Number(!!savedBy(output) && !isForFigure(savedBy(output)!));
  return [...outputs]
    .sort((a, b) => last(a) - last(b))
    .map((output) => outputHtml(output, context))
    .join("\n");
}

/** Words the note with which `needs` ended a notebook, for the place where its answer is missing. */
export const whyNoAnswer = (note?: string | null): string =>
  note ? `This run has no answer. ${note.replace("ends here", "ended early")}` : "";
