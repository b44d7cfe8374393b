// The largest figures that can be drawn. Each mark is an element of the SVG, and costs memory.
import { InputError } from "../../lib/basics/errors";
import { total } from "../../lib/basics/lists";
import { formatCount } from "../../lib/basics/words";
import { DRAWABLE, type Figure, type Trace } from "./figure";

const LIMITS = {
  panels: { most: 40, advice: "Draw some of them in each of several figures." },
  series: { most: 500, advice: "Draw fewer, or a summary of them." },
  marks: {
    most: 30_000,
    advice: 'Markers, bars, error bars and labels all count. Bin the rows, or use mark: "curve".',
  },
  values: { most: 1_000_000, advice: "Bin the rows, or draw a sample of them." },
};

const lengthOf = ({ x, y }: Trace): number => (y ?? x)?.length ?? 0;

function marksAtEachPoint(trace: Trace): number {
  const { type = "scatter", mode = "", error_x, error_y } = trace;
  if (type === "histogram") return 0;
  if (type === "box") return Number("boxpoints" in trace && trace.boxpoints === "all");
  const hasLabel = type === "bar" ? trace.text : mode.includes("text");
  return [type === "bar" || mode.includes("markers"), hasLabel, error_x, error_y].filter(Boolean)
    .length;
}

/** Traces that only a browser can draw are left out. */
const drawable = ({ data }: Figure): Trace[] =>
  (data as Trace[]).filter(({ type = "scatter" }) => DRAWABLE.includes(type));

export const countMarks = (figure: Figure): number =>
  total(drawable(figure).map((trace) => lengthOf(trace) * marksAtEachPoint(trace)));

export function checkLimits(figure: Figure): void {
  const traces = drawable(figure);
  const counts = {
    panels: new Set(traces.map(({ xaxis = "x", yaxis = "y" }) => xaxis + yaxis)).size,
    series: traces.length,
    marks: countMarks(figure),
    values: total(traces.map(lengthOf)),
  };
  for (const [what, { most, advice }] of Object.entries(LIMITS)) {
    const count = counts[what as keyof typeof LIMITS];
    if (count > most)
      throw new InputError(
        `Figure "${figure.name}" has ${formatCount(count)} ${what}, and the limit is ${formatCount(most)}. ${advice}`,
      );
  }
}
