// Reference lines, as shapes across a figure and as rows of its table.
import type { Shape } from "plotly.js-dist-min";
import { refuse } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import { LETTERS } from "./axes";
import { type ChartOptions, isLog } from "./chart-options";
import { escapeText, type Row, suffixOf } from "../figure";
import { COLOURS, DASHES } from "../theme";

function lineAt(letter: "x" | "y", value: number): Partial<Shape> {
  const across = letter === "x" ? "y" : "x";
  return {
    type: "line",
    [`${letter}0`]: value,
    [`${letter}1`]: value,
    [`${across}0`]: 0,
    [`${across}1`]: 1,
    [`${across}ref`]: "paper",
  };
}

/** A copy of a line for each panel. Panels that are not `apart` share one x axis. */
function inPanels(shape: Partial<Shape>, panels: number, apart: boolean): Partial<Shape>[] {
  const isUpright = shape.yref === "paper";
  if (panels === 1) return [shape];
  return range(panels).map((panel) => {
    const own = suffixOf(panel);
    const axes = isUpright
      ? { xref: apart ? `x${own}` : "x", yref: `y${own} domain` }
      : { yref: `y${own}` };
    return { ...shape, ...axes, showlegend: shape.showlegend && panel === 0 } as Partial<Shape>;
  });
}

export function linesOf(
  options: ChartOptions,
  panels: number,
  apart: boolean,
): { shapes: Partial<Shape>[]; rows: Row[] } {
  const lines = LETTERS.flatMap((letter) =>
    Object.entries(options[`${letter}Lines`] ?? {}).map(([source, value]) => ({
      letter,
      source,
      value,
    })),
  );
  const shown = lines.map(({ letter, source, value }, index): Partial<Shape> => {
    if (!Number.isFinite(value)) refuse(`The line "${source}"`, value, "at a number");
    if (value <= 0 && isLog(letter, options))
      refuse(`The line "${source}"`, value, "above 0, as the scale is logarithmic");
    const turn = index % (DASHES.length - 1);
    // In grey, a line is thinner than any series, and takes the dashes that series take last.
    const line = options.grey
      ? { color: "black", width: 0.75, dash: DASHES.at(-1 - turn) }
      : { color: index ? "black" : COLOURS.at(-1), width: 1.5, dash: DASHES[1 + turn] };
    return {
      ...lineAt(letter, value),
      line,
      opacity: 1,
      name: escapeText(source),
      showlegend: true,
    };
  });
  // Plotly cannot be told what a log axis must include, but it makes room for a shape.
  const unseen = LETTERS.filter((letter) => isLog(letter, options)).flatMap((letter) =>
    (options[`${letter}Includes`] ?? [])
      .filter((value) => value > 0)
      .map((value) => ({ ...lineAt(letter, value), opacity: 0 })),
  );
  return {
    shapes: [...shown, ...unseen].flatMap((shape) => inPanels(shape, panels, apart)),
    rows: lines.map(({ letter, source, value }) => ({ source, [options[letter]]: value })),
  };
}
