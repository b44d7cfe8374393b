import { checkAwaited, refuse } from "../../lib/basics/errors";
import { checkOptions } from "../../lib/basics/options";
import { escapeText, type Figure, type Loose } from "../figures/figure";
import { countGaps } from "../figures/gaps";
import { checkLimits } from "../figures/limits";
import { pageFor, SIZE_OPTIONS, type SizeOptions } from "../figures/sizes";
import { ModelTable } from "../manuscript/models";
import type { TableOptions } from "../manuscript/table";
import { isFigure, isTable, rowsOf, type Table } from "./frame";
import { host, PLOTLY_TYPE } from "./host";
import { plainRow } from "./plain";
import { tableBundle } from "./tables";
import { inTurn } from "./tasks";

const PHONE = { width: 87, fontSize: 8.25 };

export function checkFigure(figure: Loose<Figure>): Figure {
  checkAwaited("What is shown or saved", figure);
  if (!Array.isArray(figure?.data))
    refuse(
      "What is shown or saved",
      String(figure),
      "a table, or a figure such as { name, data, layout }",
    );
  checkLimits(figure as Figure);
  return figure as Figure;
}

/** A cell that does not await a figure may change it before it is drawn. */
export const copyOf = (figure: Figure): Figure => ({
  ...figure,
  data: structuredClone(figure.data),
  layout: structuredClone(figure.layout),
});

function warnOfGaps(figure: Figure): void {
  const { name, layout } = figure;
  const gaps = countGaps(figure);
  if (gaps === 0) return;
  const isLog = [layout?.xaxis, layout?.yaxis].some((axis) => axis?.type === "log");
  const why = isLog
    ? "lack a value or an interval, or have one that a log scale cannot show."
    : "have too little data for a value or an interval. Missing values are gaps, not zeros. " +
      "Read nothing into a point with no interval.";
  console.warn(`Warning: ${gaps} of the points in "${name}" ${why}`);
}

async function showFigure(figure: Figure, size: SizeOptions): Promise<void> {
  const { layOut } = await import("../figures/lay-out");
  const plot = layOut(figure, pageFor(size));
  const alt = figure.description ?? figure.name;
  const phone = pageFor({ ...size, ...PHONE, preset: "default", height: undefined });
  const untitled = { ...figure, layout: { ...figure.layout, title: { text: "" } } };
  const png = await host.preview?.(figure, size);
  host.checkStop?.();
  host.display({
    data: { [PLOTLY_TYPE]: plot, "text/plain": alt, ...(png && { "image/png": png }) },
    metadata: {
      "image/png": { width: plot.layout.width, alt },
      outnumbered: {
        figure: figure.name,
        phoneLayout: layOut(figure, phone).layout,
        smallLayout: layOut(untitled, phone).layout,
      },
    },
  });
  warnOfGaps(figure);
}

function showText(text: string): void {
  // Long sentences are written over several lines; an empty line starts a paragraph.
  const paragraphs = text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, " "));
  const html = paragraphs.map(
    (paragraph) => `<p class="mathjax_ignore">${escapeText(paragraph)}</p>`,
  );
  host.display({
    data: { "text/html": html.join(""), "text/plain": paragraphs.join("\n") },
    metadata: {},
  });
}

/**
 * Shows a table (if long, its first 20 and last 10 rows), text (which stays plain text) or a
 * figure. A figure is interactive where Plotly runs, and a picture elsewhere; await it. It takes the
 * options of `save`: a size for a figure, and `columns`, `digits` and the like for a table.
 * @example await show(figure, { preset: "nature" });
 */
export function show<What extends Table | ModelTable | string | Loose<Figure>>(
  what: What,
  options: SizeOptions & TableOptions & { name?: string; sample?: unknown } = {},
): What extends Table | ModelTable | string ? void : Promise<void> {
  if (isTable(what) || what instanceof ModelTable) {
    const data = tableBundle(isTable(what) ? rowsOf(what) : what, options);
    return host.display({ data, metadata: {} }) as never;
  }
  const size: SizeOptions = options;
  checkOptions("show", size, SIZE_OPTIONS);
  if (typeof what === "string") return showText(what) as never;
  const figure = copyOf(checkFigure(what));
  const sizeNow = { ...size };
  return inTurn(() => showFigure(figure, sizeNow)) as never;
}

/** Shows a cell's last value if it is a table or a figure, and leaves any other to `otherwise`. */
export async function showResult(
  result: unknown,
  otherwise: (value: unknown) => void,
): Promise<void> {
  const value = await result;
  const isRow = (item: unknown): boolean =>
    !!item &&
    Object.getPrototypeOf(plainRow(item as object)) === Object.prototype &&
    !isFigure(item);
  const isList = Array.isArray(value) && value.length > 0;
  if (isList && value.every(isFigure)) for (const figure of value) await show(figure);
  else if (
    Array.isArray(value)
      ? isList && value.every(isRow)
      : isFigure(value) || value instanceof ModelTable || (isTable(value) && "values" in value)
  )
    await show(value as Table);
  else if (value !== undefined && value !== null) otherwise(value);
}
