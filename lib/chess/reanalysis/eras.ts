// FIDE compressed the ratings under 2000 in March 2024, so a difference in rating means one thing
// before that month and another from then on. Matched games must come from the same era.
import { type CountRow, type Games, type Sample } from "../games";

export const YEAR_OF_CHANGE = 2024;
const MONTH_OF_CHANGE = 3;

/** "either" is a date of 2024 with no month, or a band of years that holds 2024. */
export const ERAS = ["before", "after", "either", "undated"] as const;
export type Era = (typeof ERAS)[number];

/** Gives the era of the years (low, high]. A month of 0 is unknown, and so is a year of NaN. */
function eraOf(low: number, high: number, month = 0): Era {
  if (Number.isNaN(high)) return "undated";
  if (high < YEAR_OF_CHANGE) return "before";
  if (low >= YEAR_OF_CHANGE) return "after";
  if (!month) return "either";
  return month < MONTH_OF_CHANGE ? "before" : "after";
}

export const eraOfRow = (row: CountRow): Era => eraOf(row.yearLow!, row.yearHigh!);

export function eraOfGame({ years, monthsIn2024 }: Games, game: number): Era {
  const year = years![game] || NaN;
  return eraOf(year - 1, year, monthsIn2024?.[game]);
}

const areApart = (eras: Set<Era>): boolean => eras.size - Number(eras.has("undated")) > 1;

function erasOfGames(games: Games, years: Uint16Array): Set<Era> {
  const eras = new Set<Era>();
  // Most samples end before the change, and this loop is a quick way to find that out.
  let last = years.length - 1;
  while (last >= 0 && years[last] < YEAR_OF_CHANGE) last--;
  if (last < 0) return eras;
  for (let game = 0; game < games.size; game++) {
    const isLikeLast = game > 0 && years[game] === years[game - 1];
    if (!isLikeLast || years[game] === YEAR_OF_CHANGE) eras.add(eraOfGame(games, game));
  }
  return eras;
}

const known = new WeakMap<Games, Set<Era>>();

/**
 * Gives the eras that a sample's games must be kept apart in, or none if nothing shows that they
 * lie on both sides. A band such as "after 2017" does not show it, and nor does a missing date.
 */
export function erasIn(sample: Sample): Era[] {
  let eras = new Set<Era>();
  if (Array.isArray(sample)) {
    if (sample.some(({ yearLow }) => yearLow! >= YEAR_OF_CHANGE - 1))
      eras = new Set(sample.map(eraOfRow));
  } else if (sample.years) {
    eras = known.get(sample) ?? erasOfGames(sample, sample.years);
    known.set(sample, eras);
  }
  return areApart(eras) ? ERAS.filter((era) => eras.has(era)) : [];
}
