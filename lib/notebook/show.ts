import { refuse } from "../common";
import { escapeText, type Figure, type Loose } from "../figures/figure";
import { pageFor } from "../figures/sizes";
import { isTable, rowsOf, type Table } from "./frame";
import { session } from "./session";
import { tableBundle } from "./tables";

export const PLOTLY_TYPE = "application/vnd.plotly.v1+json";
const PHONE = { width: 87, fontSize: 8.25 };
const PREVIEW_DPI = 110;

function display(data: Record<string, unknown>, metadata = {}): void {
  if (session.display) session.display({ data, metadata, transient: {} }, false);
  else console.log(data["text/plain"]);
}

export function checkFigure(figure: Figure): void {
  if (!Array.isArray(figure?.data)) {
    refuse(
      "What is shown or saved",
      String(figure),
      "a table, or a figure such as { name, data, layout }",
    );
  }
}

function warnOfGaps({ name, data }: Figure): void {
  const gaps = (data as Loose[]).flatMap(({ x = [], y = [], error_x, error_y = error_x }) =>
    Array.from(y, (value, at) => [value, x[at], error_y?.array?.[at]].includes(null)).filter(
      Boolean,
    ),
  );
  if (gaps.length === 0) return;
  console.warn(
    `Warning: ${gaps.length} of the points in "${name}" have too little data for a value or an ` +
      "interval. Those are gaps, not zeros. Wider bins or more data would fill them.",
  );
}

async function showFigure(figure: Figure): Promise<void> {
  const { layOut } = await import("../figures/lay-out");
  const { CannotDraw, drawSvg } = await import("../figures/export/svg");
  const { toPixels } = await import("../figures/export/formats");
  const plot = layOut(figure, pageFor({}));
  const alt = figure.description ?? figure.name;
  const data: Record<string, unknown> = { [PLOTLY_TYPE]: plot, "text/plain": alt };
  try {
    data["image/png"] = (
      await toPixels(await drawSvg(figure, pageFor({})), PREVIEW_DPI, "png")
    ).toString("base64");
  } catch (error) {
    if (!(error instanceof CannotDraw)) throw error;
    console.warn(`Warning: ${error.message} It shows only where Plotly runs.`);
  }
  const outnumbered = { figure: figure.name, phoneLayout: layOut(figure, pageFor(PHONE)).layout };
  display(data, { "image/png": { width: plot.layout.width, alt }, outnumbered });
  warnOfGaps(figure);
}

/** Shows a table, or text, which stays plain text. */
export function show(what: Table | string): void;
/** Shows a figure: interactive where Plotly runs, and as a picture elsewhere. */
export function show(figure: Figure): Promise<void>;
export function show(what: Table | string | Figure): void | Promise<void> {
  if (typeof what === "string") {
    // Long sentences are written over several lines; an empty line starts a paragraph.
    const paragraphs = what
      .trim()
      .split(/\n\s*\n/)
      .map((text) => text.replace(/\s+/g, " "));
    const html = paragraphs.map((text) => `<p class="mathjax_ignore">${escapeText(text)}</p>`);
    return display({ "text/html": html.join(""), "text/plain": paragraphs.join("\n") });
  }
  if (isTable(what)) return display(tableBundle(rowsOf(what)));
  checkFigure(what);
  return showFigure(what);
}
