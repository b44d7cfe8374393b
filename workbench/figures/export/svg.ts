// plotly.js itself draws the SVG, in jsdom.
import { readFileSync } from "node:fs";
import { type DOMWindow, JSDOM, VirtualConsole } from "jsdom";
import { InputError } from "../../../lib/basics/errors";
import { warn } from "../../../lib/basics/options";
import { DRAWABLE, escapeText, type Figure } from "../figure";
import type { Plot } from "../fit";
import { ARIMO, canDraw, type Family, familyOf, measuredIn } from "../fonts";
import { layOut } from "../lay-out";
import { type Page, PIXELS_PER_MM } from "../sizes";
import { teachMeasuring } from "./measure";

export interface Drawing {
  svg: string;
  /** In millimetres. */
  width: number;
  height: number;
  family: Family;
}

export class CannotDraw extends InputError {}

let window: DOMWindow | undefined;

function plotlyWindow(): DOMWindow {
  if (window) return window;
  window = new JSDOM("<!doctype html><body>", {
    runScripts: "outside-only",
    virtualConsole: new VirtualConsole(),
  }).window;
  teachMeasuring(window);
  Object.assign(window, { structuredClone, TextEncoder, TextDecoder });
  window.URL.createObjectURL = () => "";
  window.eval(readFileSync(require.resolve("plotly.js-dist-min"), "utf8"));
  return window;
}

/** Showing a figure and saving it ask for the same drawing. */
let latest: { spec: string; svg: string } | undefined;

async function plotted(spec: string): Promise<string> {
  const { Plotly, document, JSON: json } = plotlyWindow();
  const holder = document.body.appendChild(document.createElement("div"));
  try {
    // Plotly tells plain objects by their prototype, so they must be made in its own window.
    const { data, layout } = json.parse(spec);
    const drawn = await Plotly.newPlot(holder, data, layout, json.parse('{ "staticPlot": true }'));
    // In jsdom, its stand-in for the quotes around a font's name is left in place.
    const svg: string = Plotly.Snapshot.toSVG(holder, "svg").replaceAll("TOBESTRIPPED", "'");
    const randomId: string = drawn._fullLayout._uid;
    return svg.replace(new RegExp(`(?<=(id="|#)[a-z-]*)${randomId}`, "g"), "0");
  } finally {
    Plotly.purge(holder);
    holder.remove();
  }
}

async function render(plot: Plot, { files }: Family): Promise<Element> {
  const spec = JSON.stringify({ ...plot, files }, (_, value) =>
    ArrayBuffer.isView(value) ? [...(value as Uint8Array)] : value,
  );
  const { svg } = (latest = latest?.spec === spec ? latest : { spec, svg: await plotted(spec) });
  return new (plotlyWindow().DOMParser)().parseFromString(svg, "image/svg+xml").documentElement;
}

/** A note names the user's files, in any script. That must not cost them the figure. */
function withDrawableNote(figure: Figure, family: Family): Figure {
  const [, title, note] = /^(<b>.*?<\/b><br>)(.*)$/s.exec(figure.layout?.title?.text ?? "") ?? [];
  const missing = [...(note ?? "")].filter((character) => !canDraw(character, family));
  if (missing.length === 0) return figure;
  warn(
    `The font has no "${missing.join("")}", so the note of "${figure.name}" gives Unicode numbers instead. To avoid that, rename the file or reword the note.`,
  );
  const spelt = [...note].map((character) =>
    canDraw(character, family)
      ? character
      : `[U+${character.codePointAt(0)!.toString(16).toUpperCase()}]`,
  );
  return {
    ...figure,
    layout: { ...figure.layout, title: { ...figure.layout!.title, text: title + spelt.join("") } },
  };
}

export async function drawSvg(figure: Figure, page: Page): Promise<Drawing> {
  const refuse = (problem: string): never => {
    throw new CannotDraw(`Figure "${figure.name}" cannot be exported: ${problem}`);
  };
  for (const { type = "scatter" } of figure.data) {
    if (!DRAWABLE.includes(type)) refuse(`it has a ${type} trace. Use ${DRAWABLE.join(", ")}.`);
  }
  const family = familyOf(page.font);
  const drawable = page.submission ? figure : withDrawableNote(figure, family);
  const plot = measuredIn(family, () =>
    layOut(drawable, page, family === ARIMO ? "" : family.name),
  );
  plot.data.forEach((trace, index) => (trace.uid = `t${index}`));
  const root = await measuredIn(family, () => render(plot, family));
  for (const label of root.querySelectorAll("text")) {
    const text = label.textContent!;
    const missing = [...text].find((character) => !canDraw(character, family));
    if (missing) refuse(`the font has no "${missing}", in "${text}". Reword that label.`);
    if (/^\$.+\$$|\$.*\\.*\$/.test(text))
      refuse(`"${text}" is LaTeX. Use plain characters, <sub> and <sup>.`);
  }
  for (const element of root.querySelectorAll("[style*=dasharray]")) {
    // A solid line is a dash of length zero to Plotly, and an error to pdfkit.
    element.setAttribute(
      "style",
      element.getAttribute("style")!.replace(/stroke-dasharray: ?(0(px)?,? ?)+(;|$)/, ""),
    );
  }
  const { width } = page;
  const height =
    page.height ?? Number(((width * plot.layout.height) / plot.layout.width).toFixed(3));
  // Plotly draws in whole pixels, so the page may be a fraction of one larger than the drawing.
  const view = [width, height].map((length) => Number((length * PIXELS_PER_MM).toFixed(3)));
  const attributes = {
    width: `${width}mm`,
    height: `${height}mm`,
    viewBox: `0 0 ${view.join(" ")}`,
    role: "img",
  };
  for (const [name, value] of Object.entries(attributes)) root.setAttribute(name, value);
  const start = `<title>${escapeText(figure.description ?? figure.name)}</title>`;
  const svg = new window!.XMLSerializer().serializeToString(root).replace(">", () => `>${start}`);
  return { svg, width, height, family };
}
