// plotly.js itself draws the SVG, in Node and in the pages.
import { InputError } from "../../../lib/basics/errors";
import { warn } from "../../../lib/basics/options";
import { DRAWABLE, escapeText, type Figure } from "../figure";
import type { Plot } from "../fit";
import { ARIMO, canDraw, type Family, familyOf, measuredIn } from "../fonts";
import { layOut } from "../lay-out";
import { type Page, PIXELS_PER_MM } from "../sizes";
import { FONT_FAMILY } from "../theme";
import { checkerFor } from "./schema";
import { plotlyWindow } from "./window";

export interface Drawing {
  svg: string;
  /** In millimetres. */
  width: number;
  height: number;
  family: Family;
  /** What had to be changed to draw it. */
  warning?: string;
}

export class CannotDraw extends InputError {}

/** Labels often come from a user's file, so this is no mistake in the figure's code. */
export class LacksLetter extends CannotDraw {
  constructor(
    message: string,
    /** It is whole only in a viewer that has other fonts to fall back on. */
    readonly drawing: Drawing,
  ) {
    super(message);
  }
}

/** A legend may lose this many pixels, which are its padding. */
const LEGEND_SLACK = 5;

let checkPlot: ReturnType<typeof checkerFor> | undefined;

const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? [...(part as Uint8Array)] : part));

interface Plotted {
  svg: string;
  labels: Element[];
  isLegendCut: boolean;
}

async function plotted(plot: Plot): Promise<Plotted> {
  const { Plotly, document, JSON: json } = plotlyWindow();
  const holder = document.body.appendChild(document.createElement("div"));
  try {
    // Plotly tells plain objects by their prototype, so they must be made in its own window.
    const { data, layout } = json.parse(toJson(plot));
    const drawn = await Plotly.newPlot(holder, data, layout, json.parse('{ "staticPlot": true }'));
    const { _uid: randomId, _legends: legends = [] } = drawn._fullLayout;
    const svg: string = Plotly.Snapshot.toSVG(holder, "svg")
      // In jsdom, its stand-in for the quotes around a font's name is left in place.
      .replaceAll("TOBESTRIPPED", "'")
      .replaceAll("&#60;", "&lt;")
      .replaceAll("&#62;", "&gt;")
      .replace(
        new RegExp(`((?:id="|#)[a-z-]*)${randomId}`, "g"),
        (_: string, start: string) => `${start}0`,
      )
      // A solid line is a dash of length zero to Plotly.
      .replace(/(?<=style="[^"]*)stroke-dasharray: ?(0(px)?,? ?)+(;|(?="))/g, "");
    return {
      svg,
      labels: [...holder.querySelector("svg")!.querySelectorAll("text")],
      isLegendCut: legends.some((key: string) => {
        const legend = drawn._fullLayout[key];
        return legend?._height > legend?._maxHeight + LEGEND_SLACK;
      }),
    };
  } finally {
    Plotly.purge(holder);
    holder.remove();
  }
}

/** Why a label would not be in the files as its author wrote it. */
function faultOf(label: Element, family: Family): string | undefined {
  const text = label.textContent!;
  if (/^\$.+\$$|\$.*\\.*\$/.test(text))
    return `"${text}" is LaTeX. Use plain characters, <sub> and <sup>.`;
  const asked = (label as SVGElement).style.fontFamily.replace(/TOBESTRIPPED|["']/g, "");
  const isAtHand = (name: string): boolean =>
    [...FONT_FAMILY.split(", "), family.name].some((own) => own.toLowerCase() === name);
  if (text && asked && !asked.toLowerCase().split(/ *, */).some(isAtHand))
    return `its font.family is "${asked}", which is not at hand. Give save that font's files, as font.`;
}

/** A note names the user's files, in any script. That must not cost them the figure. */
function withDrawableNote(figure: Figure, family: Family): [drawable: Figure, warning?: string] {
  const [, title, note] = /^(<b>.*?<\/b><br>)(.*)$/s.exec(figure.layout?.title?.text ?? "") ?? [];
  const missing = [...(note ?? "")].filter((character) => !canDraw(character, family));
  if (missing.length === 0) return [figure];
  const warning = `The font has no "${missing.join("")}", so the note of "${figure.name}" gives Unicode numbers instead. To avoid that, rename the file or reword the note.`;
  const spelt = [...note].map((character) =>
    canDraw(character, family)
      ? character
      : `[U+${character.codePointAt(0)!.toString(16).toUpperCase()}]`,
  );
  const text = title + spelt.join("");
  const layout = { ...figure.layout, title: { ...figure.layout!.title, text } };
  return [{ ...figure, layout }, warning];
}

async function draw(figure: Figure, page: Page): Promise<Drawing> {
  const opening = `Figure "${figure.name}" cannot be exported:`;
  const refuse = (problem: string): never => {
    throw new CannotDraw(`${opening} ${problem}`);
  };
  for (const { type = "scatter" } of figure.data) {
    if (!DRAWABLE.includes(type)) refuse(`it has a ${type} trace. Use ${DRAWABLE.join(", ")}.`);
  }
  if (figure.layout?.images?.length) refuse("it has layout.images. Add pictures afterwards.");
  const family = familyOf(page.font);
  const [drawable, warning] = page.submission ? [figure] : withDrawableNote(figure, family);
  if (warning) warn(warning);
  const plot = measuredIn(family, () =>
    layOut(drawable, page, family === ARIMO ? "" : family.name),
  );
  (checkPlot ??= checkerFor(plotlyWindow()))(plot, figure.name);
  plot.data.forEach((trace, index) => (trace.uid = `t${index}`));
  const { svg: drawn, labels, isLegendCut } = await measuredIn(family, () => plotted(plot));
  const fault = labels.map((label) => faultOf(label, family)).find(Boolean);
  if (fault) refuse(fault);
  if (isLegendCut)
    refuse("its legend is too tall for its place. Give a greater height, or move the legend.");
  const { width } = page;
  const height =
    page.height ?? Number(((width * plot.layout.height) / plot.layout.width).toFixed(3));
  // Plotly draws in whole pixels, so the page may be a fraction of one larger than the drawing.
  const view = [width, height].map((length) => Number((length * PIXELS_PER_MM).toFixed(3)));
  const svg = drawn.replace(/^[^>]*>/, (tag) => {
    const sized = tag
      .replace(/ width="[^"]*" height="[^"]*"/, ` width="${width}mm" height="${height}mm"`)
      .replace(/( viewBox="[^"]*")?>/, ` viewBox="0 0 ${view.join(" ")}" role="img">`);
    return `${sized}<title>${escapeText(figure.description ?? figure.name)}</title>`;
  });
  const drawing = { svg, width, height, family, warning };
  for (const { textContent } of labels) {
    const missing = [...textContent!].find((character) => !canDraw(character, family));
    if (missing)
      throw new LacksLetter(
        `${opening} the font has no "${missing}", in "${textContent}". Reword that label, or give save a font that has it.`,
        drawing,
      );
  }
  return drawing;
}

/** Showing a figure and saving it ask for the same drawing. */
let latest: { request: string; drawing: Drawing } | undefined;

export async function drawSvg(figure: Figure, page: Page): Promise<Drawing> {
  const request = toJson([{ ...figure, table: undefined }, page]);
  if (latest?.request !== request) latest = { request, drawing: await draw(figure, page) };
  return latest.drawing;
}
