// How much of the gap between the best men and the best women is due to their numbers alone.
import { checkWhole, InputError, refuse } from "../basics/errors";
import { total } from "../basics/lists";
import { checkOptions } from "../basics/options";
import { checkpoint } from "../basics/progress";
import { normal, type Random, randomStream, type Seed } from "../basics/random";
import { summarise } from "../basics/statistics";
import { formatCount } from "../basics/words";

/** This row counts the men and the women who have one rating. A rating may have several rows. */
export interface RatingCount {
  rating: number;
  men: number;
  women: number;
}

/** A gap is the mean rating of the best men, minus that of as many of the best women. */
export interface HeadCount {
  best: number;
  men: number;
  women: number;
  gap: number;
  /** The gap's exact mean, if the women were drawn from the whole list at random. */
  expected: number;
  /** The exact chance of a gap at least as large. It is NaN unless `best` is 1. */
  chance: number;
  /** The middle 95% of the gaps in shuffled lists. They are NaN without a seed. */
  low: number;
  high: number;
}

const MOST_BEST = 1000;
const MOST_DRAWS = 5e9;

/**
 * Gives the gap between the best men and the best women in rows of `{ rating, men, women }`.
 * `expected` is the gap that head count alone would give, and `chance` that of a gap at least as
 * large, which is NaN unless `best` is 1.
 * @example
 * chess.headCount([{ rating: 2100, men: 3, women: 0 }, { rating: 2000, men: 1, women: 1 }]);
 */
export function headCount(
  counts: readonly RatingCount[],
  options: {
    /**
     * How many of each sex are compared, by their mean rating.
     * @defaultValue 1
     */
    best?: number;
    /**
     * With one, `low` and `high` give the middle 95% of the gaps when the sexes are shuffled.
     * @defaultValue none
     */
    seed?: Seed;
    /**
     * The number of shuffles.
     * @defaultValue 10,000
     */
    shuffles?: number;
  } = {},
): HeadCount {
  checkOptions("chess.headCount", options, { best: "a number", seed: "any", shuffles: "a number" });
  const { best = 1, seed, shuffles = 10_000 } = options;
  checkWhole("best", best, 1, MOST_BEST);
  checkWhole("shuffles", shuffles, 100, 1_000_000);
  const list = fromTheTop(counts);
  const men = total(list.map((row) => row.men));
  const women = total(list.map((row) => row.women));
  if (Math.min(men, women) < best) {
    throw new InputError(
      `The list has too few rated players (men: ${formatCount(men)}, women: ${formatCount(women)}) ` +
        `to compare the best ${best} of each sex. ` +
        (men && women
          ? `Set best to ${Math.min(men, women)} or less.`
          : "Give one with both sexes."),
    );
  }
  const players = men + women;
  const gap = meanOfBest(list, "men", best) - meanOfBest(list, "women", best);
  const expected =
    expectedBest(list, men, players, best) - expectedBest(list, women, players, best);
  const chance = best === 1 ? chanceOfGap(list, gap, men, women) : NaN;
  const result = { best, men, women, gap, expected, chance };
  if (seed === undefined) return { ...result, low: NaN, high: NaN };

  if ((shuffles * best * players) / Math.min(men, women) > MOST_DRAWS)
    throw new InputError("One sex is too rare for so many shuffles. Lower best or shuffles.");
  const random = randomStream(seed, 0, "shuffles");
  const gaps = Array.from({ length: shuffles }, () => {
    checkpoint();
    return shuffledGap(list, men, women, best, random);
  });
  const { usualLow, usualHigh } = summarise(gaps);
  return { ...result, low: usualLow, high: usualHigh };
}

/** Checks the counts, and gives one row for each rating, with the highest first. */
function fromTheTop(counts: readonly RatingCount[]): RatingCount[] {
  if (!Array.isArray(counts)) refuse("The counts", counts, "rows of rating, men and women");
  const byRating = new Map<number, RatingCount>();
  for (const row of counts) {
    const { rating, men, women } = row ?? {};
    if (!Number.isFinite(rating)) refuse("A row's rating", rating, "a number");
    checkWhole("A row's men", men, 0, 100_000_000);
    checkWhole("A row's women", women, 0, 100_000_000);
    if (!byRating.has(rating)) byRating.set(rating, { rating, men: 0, women: 0 });
    const sum = byRating.get(rating)!;
    sum.men += men;
    sum.women += women;
  }
  return [...byRating.values()].sort((a, b) => b.rating - a.rating);
}

function meanOfBest(list: RatingCount[], sex: "men" | "women", best: number): number {
  let sum = 0;
  let wanted = best;
  for (let at = 0; wanted > 0; at++) {
    const taken = Math.min(wanted, list[at][sex]);
    sum += taken * list[at].rating;
    wanted -= taken;
  }
  return sum / best;
}

/**
 * Gives the expected mean rating of the best of a group that is drawn at random from the list.
 * Walk down the list. A player is among the group's best if they are in the group, and fewer than
 * `best` of those above them are. Add up each rating times the chance of that.
 */
function expectedBest(list: RatingCount[], group: number, players: number, best: number): number {
  // This has the chance that 0, 1, 2... of the players so far are in the group.
  const chanceOf = new Float64Array(best + 1);
  chanceOf[0] = 1;
  let left = players;
  let sum = 0;
  for (const { rating, men, women } of list) {
    for (let player = 0; player < men + women; player++, left--) {
      let stillOpen = 0;
      for (let found = best - 1; found >= 0; found--) {
        stillOpen += chanceOf[found];
        const joins = (chanceOf[found] * (group - found)) / left;
        chanceOf[found] -= joins;
        chanceOf[found + 1] += joins;
        sum += joins * rating;
      }
      // The rest of the list could not change the last digit.
      if (stillOpen < 1e-18) return sum / best;
    }
  }
  return sum / best;
}

/** Gives the chance that the best man would lead the best woman by at least `gap`. */
function chanceOfGap(list: RatingCount[], gap: number, men: number, women: number): number {
  const second = list.find((row) => (gap > 0 ? row.women : row.men))!.rating;
  /** Gives the chance that nobody of a group is among the players with these ratings. */
  function noneOf(group: number, isAmong: (rating: number) => boolean): number {
    const top = total(list.map((row) => (isAmong(row.rating) ? row.men + row.women : 0)));
    let chance = 1;
    for (let seen = 0; seen < top && chance > 0; seen++) chance *= 1 - group / (men + women - seen);
    return chance;
  }
  // If a man leads, no woman may stand higher than the best does. If not, some man must be as high.
  return gap > 0
    ? noneOf(women, (rating) => rating > second)
    : 1 - noneOf(men, (rating) => rating >= second);
}

/** Deals the sexes out afresh, from the top down, until each has its best. Gives their gap. */
function shuffledGap(
  list: RatingCount[],
  men: number,
  women: number,
  best: number,
  random: Random,
): number {
  let menDealt = 0;
  let womenDealt = 0;
  let lead = 0;
  for (let at = 0; menDealt < best || womenDealt < best; at++) {
    const row = list[at];
    for (let player = 0; player < row.men + row.women; player++) {
      const isWoman = random() * (men + women - menDealt - womenDealt) < women - womenDealt;
      if (isWoman && womenDealt++ < best) lead -= row.rating;
      if (!isWoman && menDealt++ < best) lead += row.rating;
    }
  }
  return lead / best;
}

/**
 * Gives a row for each of some made-up players. Both sexes draw their ratings from one normal
 * distribution, with a mean of 2000 and a standard deviation of 200.
 * @example chess.headCount(chess.simulateRatings({ seed: 1, men: 900, women: 100 }));
 */
export function simulateRatings(options: {
  /** A number or a text. The same seed gives the same result. */
  seed: Seed;
  /** How many there are of each. */
  men: number;
  women: number;
}): RatingCount[] {
  checkOptions("chess.simulateRatings", options, {
    seed: "any",
    men: "a number",
    women: "a number",
  });
  return (["men", "women"] as const).flatMap((sex) => {
    checkWhole(sex, options[sex], 0, 1_000_000);
    const random = randomStream(options.seed, 0, `ratings of ${sex}`);
    return Array.from({ length: options[sex] }, () => ({
      rating: Math.round(2000 + 200 * normal(random)),
      men: Number(sex === "men"),
      women: Number(sex === "women"),
    }));
  });
}
