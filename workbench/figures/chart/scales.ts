// The axes of a chart's panels: what each holds, and its settings for Plotly.
import merge from "deepmerge";
import type { LayoutAxis } from "plotly.js-dist-min";
import { InputError, refuse } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import {
  coordinateOf,
  extentOf,
  isId,
  kindOf,
  type Letter,
  LETTERS,
  plottable,
  positionOn,
  type Scale,
  type Scales,
  wantedOn,
} from "./axes";
import { type ChartOptions, isLog, ownAxis } from "./chart-options";
import { escapeText, isGap, suffixOf } from "../figure";
import type { Drawn } from "./marks";
import { readableNameAmong } from "../names";

function scaleOf(letter: Letter, drawn: Drawn[], options: ChartOptions): Scale {
  const values = drawn.flatMap(({ rows, encoding }) => rows.map((row) => row[encoding[letter]]));
  const column = drawn[0]?.encoding[letter];
  const kind = kindOf(values, column);
  const known = kind === "text" ? values.filter((value) => !isGap(value)) : [];
  const labels = new Set(known.map((value) => plottable(value, kind)));
  const places = new Map([...labels].map((label, place) => [label, place]));
  const log = kind === "number" && isLog(letter, options);
  return { kind, column, beside: Object.keys(drawn[0]?.rows[0] ?? {}), values, places, log };
}

/** Gives `xRange` or `yRange` to each axis that holds its kind of value. */
function setRange(letter: Letter, scales: Scale[], options: ChartOptions): void {
  const name = `${letter}Range` as const;
  const ends = options[name];
  if (!ends || scales.length === 0) return;
  const measured = scales.filter(({ kind }) => kind !== "text");
  if (measured.length === 0)
    throw new InputError(
      `${name} needs numbers or dates, but ${scales[0].column} holds text. Filter the rows instead.`,
    );
  for (const scale of measured) {
    const positions = ends.map((end) => positionOn(scale, end));
    if (ends.length === 2 && Math.abs(positions[1] - positions[0]) > 0) scale.range = positions;
  }
  if (!measured.some((scale) => scale.range))
    refuse(name, ends, `two different ends, each ${wantedOn(measured[0])}`);
}

/** Panels share one x axis, unless they hold different kinds of value along it. */
export function scalesOf(panels: Drawn[][], options: ChartOptions): Scales[] {
  const own = panels.map((drawn) => scaleOf("x", drawn, options));
  const apart = own.some(({ kind }) => kind !== own[0].kind);
  const xs = apart ? own : [scaleOf("x", panels.flat(), options)];
  const ys = panels.map((drawn) => scaleOf("y", drawn, options));
  setRange("x", xs, options);
  setRange("y", ys, options);
  return ys.map((y, panel) => ({ x: xs[apart ? panel : 0], y }));
}

/** Plotly's own labels between the decades are smaller than journals allow. */
function logTicks(scale: Scale): LayoutAxis {
  const [least, most] = extentOf(
    scale.range ?? scale.values.map((value) => positionOn(scale, value)),
  );
  // Within one decade, it labels even steps at full size.
  if (scale.range && most - least < 1) return {};
  const steps = most - least > 3.5 ? [1] : [1, 3];
  const first = Math.min(-9, Math.floor(least));
  const last = Math.max(9, Math.ceil(most));
  const tickvals = range(last - first + 1).flatMap((power) =>
    steps.map((step) => Number(`${step}e${first + power}`)),
  );
  return { tickvals };
}

function axisOf(letter: Letter, scale: Scale, options: ChartOptions): LayoutAxis {
  const { kind, column, log, places } = scale;
  if (kind === "text") return { type: "category", categoryarray: [...places.keys()], ticks: "" };
  const ends = scale.range && { range: scale.range.map((end) => coordinateOf(scale, end)) };
  if (kind === "date") return { type: "date", ...ends } as LayoutAxis;
  const own = ownAxis(letter, options);
  const hasTicks = ["tickmode", "tickvals", "dtick", "nticks"].some((key) => key in own);
  if (log) return { type: "log", ...(!hasTicks && logTicks(scale)), ...ends } as LayoutAxis;
  const include = options[`${letter}Includes`];
  const axis = { autorangeoptions: { include }, ...ends } as LayoutAxis;
  const holdsIds = isId(column) || isId(String(options[`${letter}Title`]));
  return { ...axis, ...(holdsIds && { tickformat: "~f" }) };
}

/** Labels of text need no title. */
function defaultTitle({ kind, log, beside }: Scale, column?: string): string | undefined {
  if (kind === "text" || column === undefined) return undefined;
  return readableNameAmong(column, beside) + (log ? " (log scale)" : "");
}

const titled = (title?: string): LayoutAxis =>
  title === undefined ? {} : { title: { text: escapeText(title) } };

function xAxes(scales: Scale[], options: ChartOptions): LayoutAxis[] {
  return scales.map((scale) => {
    const isOwn = scales.length > 1 && scale.column !== options.x;
    const title = isOwn
      ? defaultTitle(scale, scale.column)
      : (options.xTitle ?? defaultTitle(scale, options.x ?? scale.column));
    const zeroline = scale.kind === "number" && scale.values.some((value) => Number(value) < 0);
    return { ...titled(title), ...axisOf("x", scale, options), zeroline };
  });
}

/** Panels share the scale of y with those that hold the same kind of value. */
function yAxes(scales: Scale[], options: ChartOptions): LayoutAxis[] {
  const kinds = scales.map(({ kind }) => kind);
  const valuesOf = new Map(
    [...new Set(kinds)].map((kind) => [
      kind,
      scales.flatMap((scale) => (scale.kind === kind ? scale.values : [])),
    ]),
  );
  return scales.map((scale, panel) => {
    const { kind, column } = scale;
    const axis = axisOf("y", { ...scale, values: valuesOf.get(kind)! }, options);
    if (kind === "text") {
      // Beside a panel of numbers, yTitle is about those.
      const title = valuesOf.size === 1 ? options.yTitle : undefined;
      const order = ownAxis("y", options).range ? {} : ({ autorange: "reversed" } as const);
      return { ...titled(title), ...axis, ...order };
    }
    const first = kinds.indexOf(kind);
    const shared = first < panel && { matches: `y${suffixOf(first)}` };
    const title = options.yTitle ?? defaultTitle(scale, column);
    return { ...titled(title), ...axis, ...shared } as LayoutAxis;
  });
}

/** These settings place an axis, and these suit only its own kind of value. */
const OF_PLACE = ["domain", "anchor", "position", "overlaying"];
const OF_KIND = ["type", "range", "autorange"];

/** The layout's axes. What the author says of `xaxis` or `yaxis` holds in every panel. */
export function axesFor(panels: Scales[], options: ChartOptions): Record<string, LayoutAxis> {
  const entries = LETTERS.flatMap((letter) => {
    const scales = [...new Set(panels.map((panel) => panel[letter]))];
    const axes = letter === "x" ? xAxes(scales, options) : yAxes(scales, options);
    return axes.map((axis, panel) => {
      const unshared = scales[panel].kind === scales[0].kind ? OF_PLACE : [...OF_PLACE, ...OF_KIND];
      const shared = Object.entries(ownAxis(letter, options)).filter(
        ([key]) => !unshared.includes(key),
      );
      return [`${letter}axis${suffixOf(panel)}`, overlaid(axis, Object.fromEntries(shared))];
    });
  });
  return Object.fromEntries(entries);
}

/** Our settings under the author's, whose lists replace ours. */
export const overlaid = <Settings>(ours: Settings, theirs: object): Settings =>
  merge<Settings>(ours, theirs, { arrayMerge: (_, list) => list });
