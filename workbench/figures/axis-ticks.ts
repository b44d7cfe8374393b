// Ticks and ranges that suit the values on an axis, where Plotly's own would not.
import type { LayoutAxis } from "plotly.js-dist-min";
import { groupBy, total } from "../../lib/basics/lists";
import { isValue, numberIn, sizedAlong } from "./axis-types";
import { extentOf, type Letter, LETTERS, looksLikeYears } from "./chart/axes";
import { DRAWABLE, type Trace } from "./figure";
import { axesOf, axisKey, most, type Plot, tracesOn, valuesAlong } from "./fit";

/** Plotly puts up to ten ticks on an axis, so it would halve the steps of one no longer than this. */
const SHORT = 5;
/** The room beyond an axis' ends, as a share of its length. */
const PADDING = 0.06;
const DAY = 86_400_000;
const NO_SCALE: LayoutAxis = { showticklabels: false, ticks: "", showgrid: false, zeroline: false };

const numbersIn = (values: unknown[]): number[] => values.map(numberIn).filter(Number.isFinite);

/** The ends of a trace's error bars. */
function errorEnds(trace: Trace, letter: Letter): number[] {
  const bars: Record<string, unknown> = { ...trace[`error_${letter}`] };
  if (!trace[`error_${letter}`]) return [];
  return valuesAlong(trace, letter).flatMap((given, at) => {
    const middle = numberIn(given);
    const unit = bars.type === "constant" ? 1 : middle / 100;
    const lengthOf = (side: string): number =>
      bars.array
        ? Number(((bars[`array${side}`] ?? bars.array) as number[])[at])
        : Number(bars[`value${side}`] ?? bars.value ?? 10) * unit;
    return [middle - lengthOf("minus"), middle + lengthOf("")];
  });
}

/** Where else Plotly makes room: for error bars, the feet of bars and areas, stacks and shapes. */
function alsoReached({ layout }: Plot, traces: Trace[], ids: string[], letter: Letter): number[] {
  const standing = traces.filter(
    (trace) =>
      (trace.type === "bar" && sizedAlong(trace) === letter) ||
      trace.fill === `tozero${letter}` ||
      (trace.stackgroup && letter === (trace.orientation === "h" ? "x" : "y")),
  );
  const isStacked = ["stack", "relative"].includes(layout.barmode!);
  const piled = standing.filter(({ stackgroup }) => stackgroup || isStacked);
  const tops = piled.map((trace) => most(numbersIn(valuesAlong(trace, letter)).map(Math.abs)));
  const placed = [...(layout.shapes ?? []), ...(layout.annotations ?? [])] as Record<
    string,
    unknown
  >[];
  return numbersIn([
    ...traces.flatMap((trace) => errorEnds(trace, letter)),
    ...(standing.length ? [0, total(tops)] : []),
    ...placed
      .filter((item) => ids.includes(String(item[`${letter}ref`] ?? letter)))
      .flatMap((item) => [item[letter], item[`${letter}0`], item[`${letter}1`]]),
  ]);
}

/** Plotly would go 1 to each side of a lone value. That suits a year, but not a share. */
function endsAround(value: number): number[] {
  if (Math.abs(value) > 1) return [value - 1, value + 1];
  return [0, Math.max(-1, Math.min(1, 2 * value)) || 1];
}

function rangeOver(numbers: number[], { autorange }: LayoutAxis): LayoutAxis {
  const [least, greatest] = extentOf(numbers);
  const padding = PADDING * (greatest - least);
  const from = least - padding;
  const to = greatest + padding;
  return { range: autorange === "reversed" ? [to, from] : [from, to], autorange: false };
}

/** Plotly would go a millisecond to each side of a lone date. */
function forDates(axis: LayoutAxis, values: unknown[]): LayoutAxis {
  const day = String(values[0]);
  if (axis.range || !/^\d{4}-\d\d-\d\d$/.test(day) || values.some((value) => value !== day))
    return {};
  const include = [-3, 3].map((days) => new Date(Date.parse(day) + days * DAY).toISOString());
  return { autorangeoptions: { include, ...axis.autorangeoptions } };
}

/** The settings for the axes with these ids, which share a scale. */
function settingsFor(plot: Plot, axis: LayoutAxis, ids: string[], letter: Letter): LayoutAxis {
  const traces = ids.flatMap((id) => tracesOn(plot, id));
  // Here Plotly computes what is drawn, so the values do not say how far the axis reaches.
  const isComputed = (trace: Trace): boolean =>
    !DRAWABLE.includes(trace.type ?? "scatter") ||
    !trace[letter] ||
    trace.type === "histogram" ||
    (sizedAlong(trace) === letter && Boolean(plot.layout.barnorm || "base" in trace)) ||
    Boolean(trace.groupnorm);
  if (axis.visible === false || traces.some(isComputed)) return {};
  const given = traces.flatMap((trace) => valuesAlong(trace, letter)).filter(isValue);
  const included = numbersIn([axis.autorangeoptions?.include ?? []].flat());
  const others = alsoReached(plot, traces, ids, letter);
  if (
    given.length === 0 &&
    !axis.range &&
    !axis.tickvals &&
    new Set([...others, ...included]).size < 2
  )
    return NO_SCALE;
  if (axis.type === "date") return forDates(axis, given);
  if (!["linear", "-"].includes(axis.type ?? "-") || given.some(Array.isArray)) return {};

  const values = numbersIn(given);
  const drawn = [...values, ...others];
  const [least, greatest] = extentOf(drawn);
  // Sums that differ in their last digits are one value. A bar or a box has a width of its own.
  const isLone =
    greatest - least <= 1e-12 * Math.abs(least) &&
    traces.every((trace) => (sizedAlong(trace) ?? letter) === letter);
  const fromZero = axis.rangemode === "tozero" ? [0] : [];
  const around = isLone && drawn.length ? endsAround(least) : [];
  const reached = [...drawn, ...included, ...fromZero, ...around];
  const ends = numbersIn(axis.range ?? []);
  const [from, to] = extentOf(ends.length === 2 ? ends : reached);
  const hasTicks = ["tickmode", "tickvals", "dtick", "nticks"].some((key) => key in axis);
  const isWhole =
    values.length > 0 && values.every(Number.isInteger) && !/[.%]/.test(axis.tickformat ?? "");
  const hasWholeSteps = Math.floor(to) > Math.ceil(from) && to - from <= SHORT;
  const isFree = !axis.range && [undefined, true, "reversed"].includes(axis.autorange);
  return {
    ...(isLone && isFree && rangeOver(reached, axis)),
    ...(isWhole && hasWholeSteps && !hasTicks && { dtick: 1 }),
    ...(looksLikeYears(values) && to - from <= SHORT && { tickformat: axis.tickformat ?? "~f" }),
  };
}

export function settleTicks(plot: Plot): void {
  const layout = plot.layout as unknown as Record<string, LayoutAxis | undefined>;
  for (const letter of LETTERS) {
    const used = plot.data.map((trace) => trace[`${letter}axis`] ?? letter);
    const named = axesOf(plot, letter).map(({ key }) => key.replace("axis", ""));
    const ids = [...new Set<string>([letter, ...used, ...named])];
    for (const [first, shared] of groupBy(ids, (id) => layout[axisKey(id)]?.matches ?? id)) {
      const lead = layout[axisKey(first)] ?? {};
      for (const key of shared.map(axisKey)) {
        const settings = settingsFor(plot, { ...lead, ...layout[key] }, shared, letter);
        if (Object.keys(settings).length) layout[key] = { ...layout[key], ...settings };
      }
    }
  }
}
