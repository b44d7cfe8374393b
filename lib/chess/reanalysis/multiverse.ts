// A multiverse analysis: the woman's view under every reasonable choice of matching.
import { checkOptions } from "../../basics/options";
import { checkpoint } from "../../basics/progress";
import { cutIn, edgesIn, SPLITS } from "../bands";
import { contents } from "../sample";
import { AGE_EDGES, FINE_AGE_EDGES, type Sample } from "../games";
import { QUINTILES } from "../levels";
import { accounted } from "./account";
import type { Era } from "./eras";
import { checkMatching, COLOURS, coverageOf, matchInBands, type Matching } from "./matching";
import { isThin, warnOfTooFew } from "./support";
import { type OverallEffect, viewsOf } from "./womans-view";

const WIDTHS = [25, 50, 125, 250];
/** Wider bands are biased, because women tend to be the lower rated even inside a band. */
const WIDEST_FAIR = 50;
/** These make four, five and ten bands. Counts in five or ten can be merged into the four. */
const AGE_BANDINGS = [[0, 15, 30, 50, 120], AGE_EDGES, FINE_AGE_EDGES];

/** A specification is one choice of matching, with the effect that it gives. */
export interface Specification
  extends Required<Omit<Matching, "also" | "outcome" | "eras">>, OverallEffect {
  ages: boolean;
  /** How many bands of age were matched, if the multiverse varied them. */
  ageBands?: number;
  /** This is true where the bands of rating difference are wide enough to bias the effect. */
  wide: boolean;
}

/** Gives the edges of age that a sample allows, with those of its own if counts have others. */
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
 * Gives the woman's view under every matching that the sample allows, lowest effect first. `wide`
 * marks those whose bands are wide enough to bias it.
 * @example chess.multiverse(sample).filter(({ wide }) => !wide);
 */
export function multiverse(
  sample: Sample,
  options: {
    /**
     * Matches ages in four, five and ten bands, or in those that counts can give.
     * @defaultValue false
     */
    ageBands?: boolean;
  } & Pick<Matching, "eras"> = {},
): Specification[] {
  checkOptions("chess.multiverse", options, { ageBands: "true or false", eras: "true or false" });
  const { finestWidth, quintiles, ages: hasAges } = contents(sample);
  const widths = WIDTHS.filter((width) => width % finestWidth === 0);
  const bandings = hasAges ? (options.ageBands ? ageBandings(sample) : [true]) : [];
  // Checking counts takes a while, so each banding of ages is checked just once.
  const edgesOf = new Map(
    bandings.map((ages) => [ages, checkMatching(sample, { bandWidth: finestWidth, ages }).ages]),
  );
  const results: Specification[] = [];
  let eras: Era[] = [];
  for (const bandWidth of widths.length ? widths : [finestWidth]) {
    for (const level of quintiles ? [false, true] : [false]) {
      checkpoint();
      for (const ages of [false, ...bandings]) {
        const banding = {
          binWidth: bandWidth,
          levels: level ? QUINTILES : 1,
          ages: edgesOf.get(ages) ?? false,
        };
        const matched = matchInBands(sample, banding, { eras: options.eras });
        eras = matched.eras;
        const viewOf = viewsOf(matched);
        for (const colour of ["both", "white", "black"] as const) {
          results.push({
            bandWidth,
            level,
            ages: !!ages,
            ...(options.ageBands && { ageBands: Array.isArray(ages) ? ages.length - 1 : 0 }),
            colour,
            wide: bandWidth > WIDEST_FAIR,
            ...viewOf(matched.mixed.filter(({ pair }) => COLOURS[colour].includes(pair))),
          });
        }
      }
    }
  }
  const thin = results.filter(isThin).length;
  if (thin) warnOfTooFew([`${thin} of the ${results.length} matchings`], "Use more games.");
  // No effect is above 1, so one that could not be estimated comes last.
  const rank = ({ effect }: OverallEffect): number => (Number.isNaN(effect) ? 2 : effect);
  results.sort((a, b) => rank(a) - rank(b));
  return accounted(results, { eras, coverages: results.map((result) => coverageOf([result])) });
}
