import type { LayoutAxis, Template } from "plotly.js-dist-min";

/** From Okabe and Ito's colour-blind-safe set, dark and light in turn. Shapes carry it in grey. */
export const COLOURS = [
  "#0072B2",
  "#E69F00",
  "#000000",
  "#CC79A7",
  "#009E73",
  "#56B4E9",
  "#D55E00",
];
/** For print without colour: dark and light in turn, and none too pale for a thin line. */
export const GREYS = ["#000000", "#808080", "#404040", "#a0a0a0", "#606060"];
export const SYMBOLS = [
  "circle",
  "square",
  "diamond",
  "triangle-up",
  "triangle-down",
  "cross",
  "x",
] as const;
export const PATTERNS = ["", "/", "x", "-", "\\"] as const;
export const DASHES = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"] as const;
export const FONT_FAMILY = "Arimo, Arial, Liberation Sans, Helvetica, sans-serif";
export const GREY = "#595959";

/** Everything scales with the text, whose size is in pixels. */
export function theme(text: number, { family = "", gridlines = true } = {}): Template {
  const font = { size: text };
  const stroke = text / 14;
  const axis: LayoutAxis = {
    automargin: true,
    title: { font, standoff: text / 2 },
    tickfont: font,
    ticks: "outside",
    ticklen: text / 3,
    tickwidth: stroke,
    showline: true,
    linecolor: GREY,
    linewidth: stroke,
    showgrid: gridlines ? undefined : false,
    gridcolor: "#ebebeb",
    gridwidth: stroke,
    zerolinecolor: "#a0a0a0",
    zerolinewidth: stroke,
    exponentformat: "none",
  };
  const error = { thickness: 1.2 * stroke, width: text / 6 };
  const marker = { size: text / 2, line: { width: 1.2 * stroke } };
  return {
    layout: {
      font: {
        family: (family && `"${family.replace(/["'\\;]/g, "")}", `) + FONT_FAMILY,
        color: "#1a1a1a",
        ...font,
      },
      title: {
        font,
        xref: "container",
        x: 0,
        xanchor: "left",
        yref: "container",
        yanchor: "bottom",
      },
      legend: {
        font,
        orientation: "h",
        xref: "container",
        x: 0,
        yref: "container",
        y: 0,
        yanchor: "bottom",
        maxheight: 1,
        traceorder: "normal",
      },
      colorway: COLOURS,
      hovermode: "closest",
      hoverlabel: { namelength: -1, align: "left", font: { size: 12 } },
      paper_bgcolor: "white",
      plot_bgcolor: "white",
      xaxis: axis,
      yaxis: axis,
    },
    data: { scatter: [{ line: { width: 1.7 * stroke }, marker, error_x: error, error_y: error }] },
  };
}
