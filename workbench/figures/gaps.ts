// How many of a figure's points lack a value or an interval.
import { total } from "../../lib/basics/lists";
import type { Figure, Trace } from "./figure";
import type { Gapped } from "./meta";

function gapsIn({ x = [], y = [], error_x, error_y = error_x, fill, meta }: Trace): number {
  const { gaps } = (meta ?? {}) as Gapped;
  if (gaps !== undefined) return gaps;
  // In an outline, a null only parts one shape from the next.
  if (fill === "toself") return 0;
  const points = Array.from({ length: y.length }, (_, at) => [y[at], x[at], error_y?.array?.[at]]);
  return points.filter((point) => point.includes(null)).length;
}

export const countGaps = ({ data }: Figure): number => total((data as Trace[]).map(gapsIn));
