import { checkOptions } from "../../basics/options";
import { cutIn, edgesIn, SPLITS } from "../bands";
import { contents } from "../counts";
import { AGE_EDGES, FINE_AGE_EDGES, type Sample } from "../games";
import { COLOURS, match, type Matching } from "./matching";
import { type OverallEffect, viewsOf } from "./womans-view";

const WIDTHS = [25, 50, 125, 250];
/** Inside a band women tend to the lower end, a bias that grows with the square of its width. */
const WIDEST_FAIR = 50;
/** The first has only edges that the other two share. */
const AGE_BANDINGS = [[0, 15, 30, 50, 120], AGE_EDGES, FINE_AGE_EDGES];

export interface Specification extends Required<Matching>, OverallEffect {
  ages: boolean;
  /** How many bands of age were matched, if the multiverse varied them. */
  ageBands?: number;
  wide: boolean;
}

function ageBandings(sample: Sample): number[][] {
  if (!Array.isArray(sample)) return AGE_BANDINGS;
  const { columns } = SPLITS.ages;
  const possible = AGE_BANDINGS.filter((edges) => cutIn(sample, columns, edges) === undefined);
  const own = edgesIn(sample, columns);
  return possible.some((edges) => own.every((edge) => edges.includes(edge)))
    ? possible
    : [...possible, own];
}

/**
 * The woman's view under every choice that the sample allows, lowest effect first. With
 * `ageBands`, ages are matched in four, five and ten bands, or in those that counts can give.
 */
export function multiverse(sample: Sample, options: { ageBands?: boolean } = {}): Specification[] {
  checkOptions("chess.multiverse", options, { ageBands: "true or false" });
  const { finestWidth, quintiles, ages: hasAges } = contents(sample);
  const widths = WIDTHS.filter((width) => width % finestWidth === 0);
  const bandings = hasAges ? (options.ageBands ? ageBandings(sample) : [true]) : [];
  const results: Specification[] = [];
  for (const bandWidth of widths.length ? widths : [finestWidth]) {
    for (const level of quintiles ? [false, true] : [false]) {
      for (const ages of [false, ...bandings]) {
        const matched = match(sample, { bandWidth, level, ages });
        const viewOf = viewsOf(matched);
        for (const colour of ["both", "white", "black"] as const) {
          results.push({
            ...{ bandWidth, level, ages: !!ages },
            ...(options.ageBands && { ageBands: Array.isArray(ages) ? ages.length - 1 : 0 }),
            ...{ colour, wide: bandWidth > WIDEST_FAIR },
            ...viewOf(matched.mixed.filter(({ pair }) => COLOURS[colour].includes(pair))),
          });
        }
      }
    }
  }
  const rank = ({ effect }: OverallEffect): number => (Number.isNaN(effect) ? 2 : effect);
  return results.sort((a, b) => rank(a) - rank(b));
}
