import { contents } from "./counts";
import type { Sample } from "./games";
import { type Matching, type OverallEffect, womansView } from "./womans-view";

const WIDTHS = [25, 50, 125, 250];
/** Inside a band women tend to the lower end, a bias that grows with the square of its width. */
const WIDEST_FAIR = 50;

/** The woman's view under every choice that the sample allows, lowest effect first. */
export function multiverse(
  sample: Sample,
): (Required<Matching> & { wide: boolean } & OverallEffect)[] {
  const { finestWidth, quintiles, ages } = contents(sample);
  const widths = WIDTHS.filter((width) => width % finestWidth === 0);
  const choices = (possible: boolean): boolean[] => (possible ? [false, true] : [false]);
  const results: ReturnType<typeof multiverse> = [];
  for (const bandWidth of widths.length ? widths : [finestWidth]) {
    for (const level of choices(quintiles)) {
      for (const byAge of choices(ages)) {
        for (const colour of ["both", "white", "black"] as const) {
          const matching = { bandWidth, level, ages: byAge, colour };
          results.push({
            ...matching,
            wide: bandWidth > WIDEST_FAIR,
            ...womansView(sample, matching),
          });
        }
      }
    }
  }
  const rank = ({ effect }: OverallEffect): number => (Number.isNaN(effect) ? 2 : effect);
  return results.sort((a, b) => rank(a) - rank(b));
}
