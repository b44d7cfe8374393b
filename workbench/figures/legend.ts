// A legend goes below its figure, unless its author gives it a place in Plotly's terms.
import type { Layout } from "plotly.js-dist-min";

export type Legend = NonNullable<Layout["legend"]>;

const PLACING = ["x", "y", "xanchor", "yanchor", "xref", "yref"] as const;

/** It lets a line behind it show faintly, so that no data seem to end at its edge. */
export const LEGEND_BACKGROUND = "rgba(255, 255, 255, 0.85)";

export const isPlaced = (legend: Legend = {}): boolean =>
  legend.orientation === "v" || PLACING.some((key) => legend[key] !== undefined);

function anchorAt<Anchor>(share: number, [low, middle, high]: Anchor[]): Anchor {
  if (share <= 1 / 3) return low;
  return share >= 2 / 3 ? high : middle;
}

interface Place extends Pick<Legend, "xanchor" | "yanchor"> {
  x: number;
  y: number;
  isRow: boolean;
  side: "inside" | "below" | "above" | "right" | "left";
}

/** Where a legend is, with Plotly's defaults for what is left out, and on which side of the plot. */
export function placeOf(legend: Legend): Place {
  const isRow = legend.orientation === "h";
  const {
    x = isRow ? 0 : 1.02,
    y = isRow ? -0.1 : 1,
    xanchor: across = "left",
    yanchor: down = isRow ? "top" : "auto",
  } = legend;
  const xanchor = across === "auto" ? anchorAt(x, ["left", "center", "right"] as const) : across;
  const yanchor = down === "auto" ? anchorAt(y, ["bottom", "middle", "top"] as const) : down;
  const outside = {
    below: y < 0 || (y === 0 && (yanchor === "top" || legend.yref === "container")),
    above: y > 1 || (y === 1 && yanchor === "bottom"),
    right: x > 1 || (x === 1 && xanchor === "left"),
    left: x < 0 || (x === 0 && xanchor === "right"),
  };
  const side = (["below", "above", "right", "left"] as const).find((name) => outside[name]);
  return { x, y, xanchor, yanchor, isRow, side: side ?? "inside" };
}
