// The matched estimator: a woman's score against a man, minus a man's in the same position.
import { checkChoice } from "../../basics/errors";
import { groupBy, total } from "../../basics/lists";
import { type Choice, type Kinds } from "../../basics/options";
import type { Edges } from "../bands";
import { reach } from "../bins";
import type { Coverage } from "./account";
import { type Control, numberByControls } from "./controls";
import { type Era, erasIn } from "./eras";
import { Errors, type Uncertainty } from "./errors";
import { type CountRow, type Games, gamesIn, type Sample } from "../games";
import { QUINTILES } from "../levels";
import { checkBanding } from "../sample";
import { countInStrata, type Numberings, type StratumRow } from "./strata";
import type { Banding } from "../tally";

/** A matching says what a game between men must share with a mixed game to be compared with it. */
export interface Matching {
  /**
   * The width of the bands of rating difference. Wide bands are biased.
   * @defaultValue 25
   */
  bandWidth?: number;
  /**
   * Also match on the quintile of the players' mean rating.
   * @defaultValue false
   */
  level?: boolean;
  /**
   * Also match on both players' age bands: a list of edges, or true for 15, 20, 30 and 50 (on
   * counts, their own). An unknown age is left out.
   * @defaultValue false
   */
  ages?: Edges;
  /**
   * False lets games be compared across March 2024, when FIDE compressed its ratings.
   * @defaultValue true
   */
  eras?: boolean;
  /**
   * The woman's colour: "white", "black" or "both".
   * @defaultValue "both"
   */
  colour?: Choice<"both" | "white" | "black">;
  /**
   * Also match on `{ by, edges, words }`, or on a list of them. `by` is a field or a function of a
   * game. `edges` cut its numbers into bands, closed on the right and open at both ends; without
   * them, values must be equal. `words` name it in the methods.
   * @defaultValue none
   */
  also?: Control | readonly Control[];
  /**
   * What is compared: her "score", or her chance of a "win", "draw" or "loss".
   * @defaultValue "score"
   */
  outcome?: Choice<"score" | "win" | "draw" | "loss">;
}

/** An effect is women's mean score against men, minus that of men in the same position. */
export interface Effect extends Uncertainty {
  /** Mixed games used. */
  games: number;
  /** In points a game, or the change in an outcome's chance; above 0 where women have more. */
  effect: number;
  /** This says which of those it is, where the matching names an outcome. */
  unit?: string;
}

/** This adds to an effect the games that it leaves out. */
export interface MatchedEffect extends Effect {
  /** Mixed games left out: beyond the range, with an unknown age, or with under two MM games to match. */
  outOfRange: number;
  ageUnknown: number;
  unmatched: number;
}

/** This lists the kind of value that each option of a matching takes. */
export const MATCHING: Kinds<Matching> = {
  bandWidth: "a number",
  level: "true or false",
  ages: "true or false, or a list of edges",
  eras: "true or false",
  colour: "text",
  also: "any",
  outcome: "text",
};

/** This lists the pairs in which the woman has each colour. */
export const COLOURS: Record<string, string[]> = {
  both: ["FM", "MF"],
  white: ["FM"],
  black: ["MF"],
};

/** These are what White's loss, draw and win are each worth to the woman. */
type Worth = readonly [number, number, number];

/**
 * Each outcome has its worth where she has White, and where she has Black. Her score with Black is
 * 1 minus White's, and the 1 drops out of every comparison.
 */
const OUTCOMES: Record<string, Record<string, Worth>> = {
  score: { FM: [0, 0.5, 1], MF: [0, -0.5, -1] },
  win: { FM: [0, 0, 1], MF: [1, 0, 0] },
  draw: { FM: [0, 1, 0], MF: [0, 1, 0] },
  loss: { FM: [1, 0, 0], MF: [0, 0, 1] },
};

const gamesInAll = (rows: CountRow[]): number => total(rows.map(gamesIn));
const meanOf = (row: CountRow, worth: Worth): number =>
  (row.losses * worth[0] + row.draws * worth[1] + row.wins * worth[2]) / gamesIn(row);

/** Estimates m(1 - m), for an outcome whose expectation is m, from two or more games. */
function doubtOf(row: CountRow, worth: Worth): number {
  const mean = Math.abs(meanOf(row, worth));
  return Math.min(1 / 4, (mean * (1 - mean) * gamesIn(row)) / (gamesIn(row) - 1));
}

/** Gives 1 if the woman has White and -1 if she has Black, to turn White's gain into hers. */
export const signOf = (row: CountRow): number => (row.pair === "FM" ? 1 : -1);

/** A matched sample can estimate the effect in any of its mixed games. */
export interface Matched {
  bandWidth: number;
  /** The eras that are kept apart, if any are. */
  eras: Era[];
  /** The rows of games between men, and of mixed games in the colours asked for. */
  men: StratumRow[];
  mixed: StratumRow[];
  /** Says whether a row's rating difference lies within the outermost bins. */
  inRange(row: CountRow): boolean;
  /** Gives the effect in these rows, each of which must have a baseline. */
  estimate(mixed: StratumRow[]): Effect;
  /** Gives the effect in those of these rows that can be used, and counts the games left out. */
  overall(mixed: StratumRow[]): MatchedEffect;
}

/** Gives the games between men in the same stratum as a row, if there are at least two. */
export function baselineOf({ stratum }: StratumRow): StratumRow | undefined {
  const men = stratum.rows[0];
  return men && gamesIn(men) >= 2 && stratum.hasAges && stratum.hasControls ? men : undefined;
}

/**
 * Matches mixed games with games between men. The estimate then follows in plain steps:
 *
 * 1. Count the games in strata: bands of rating difference, and of whatever else is asked for.
 * 2. In each stratum, take White's mean score between men as the baseline.
 * 3. For each mixed game, take White's score minus the baseline, negated if the woman has Black.
 * 4. The effect is the mean of these. Its variance is the sum of every game's squared influence on
 *    it, which includes the men's games, since the baselines are estimates too.
 *
 * For another outcome, read her wins, draws or losses for the score, against men's with her colour.
 */
export function match(
  sample: Sample,
  matching: Matching,
  groupOf?: Numberings["groupOf"],
): Matched {
  const colour = checkChoice("colour", matching.colour ?? "both", Object.keys(COLOURS));
  const { outcome, eras } = matching;
  checkChoice("outcome", outcome ?? "score", Object.keys(OUTCOMES));
  const controls = [matching.also ?? []].flat();
  const controlOf = controls.length ? numberByControls(controls) : undefined;
  return matchInBands(sample, checkMatching(sample, matching), {
    colour,
    outcome,
    eras,
    controlOf,
    groupOf,
  });
}

/** Gives how many mixed games these effects use between them, and how many they were offered. */
export function coverageOf(effects: MatchedEffect[]): Coverage {
  const used = total(effects.map(({ games }) => games));
  const lost = effects.map((each) => each.outOfRange + each.ageUnknown + each.unmatched);
  return { mixed: used + total(lost), used };
}

/** Gives the bands of a matching, or throws an error if the sample cannot give them. */
export function checkMatching(sample: Sample, { bandWidth = 25, level, ages }: Matching): Banding {
  const asked = { binWidth: bandWidth, levels: level ? QUINTILES : 1, ages };
  return checkBanding(sample, asked, "bandWidth");
}

/** Does the work of `match`, in bands that the sample is known to allow. */
export function matchInBands(
  sample: Sample,
  banding: Banding,
  { colour = "both", outcome, eras: isByEra, ...numberings }: Matching & Numberings = {},
): Matched {
  const bandWidth = banding.binWidth;
  const eras = isByEra === false ? [] : erasIn(sample);
  const byEra = eras.length > 0;
  const { men, mixed, slots } = countInStrata(sample, banding, { ...numberings, byEra });
  const limit = reach(bandWidth);
  const inRange = (row: CountRow): boolean => row.diffLow >= -limit && row.diffHigh <= limit;
  const isOfScore = (outcome ?? "score") === "score";
  const unit = outcome && { unit: isOfScore ? "points a game" : `chance of a ${outcome}` };
  const { FM, MF } = OUTCOMES[outcome ?? "score"];
  const worthOf = ({ pair }: CountRow): Worth => (pair === "FM" ? FM : MF);
  /** Gives the men's mean in a row's stratum, as the woman in that row would see it. */
  const expectedIn = (row: StratumRow): number => meanOf(baselineOf(row)!, worthOf(row));
  const players = slots && (sample as Games).ids && { games: sample as Games, slots };

  function estimate(used: StratumRow[]): Effect {
    const size = gamesInAll(used);
    const gains = used.map((row) => gamesIn(row) * (meanOf(row, worthOf(row)) - expectedIn(row)));
    const effect = total(gains) / size;
    const errors = new Errors(men.length + mixed.length, players);
    for (const [baseline, matched] of groupBy(used, (row) => baselineOf(row)!)) {
      const ofMen = [0, 0, 0];
      let weight = 0;
      for (const row of matched) {
        const expected = expectedIn(row);
        const surplus = worthOf(row).map((worth) => worth - expected);
        const influence = surplus.map((each) => (each - effect) / size);
        errors.add(row, influence, 1, doubtOf(baseline, worthOf(row)));
        // A man's result moves the baseline of every mixed game in his stratum.
        const share = gamesIn(row) / gamesIn(baseline);
        surplus.forEach((each, halves) => (ofMen[halves] -= (share * each) / size));
        // An error in the men's score cancels between her two colours. In a rate, it does not.
        weight += isOfScore ? signOf(row) * share : share;
      }
      errors.add(baseline, ofMen, weight, doubtOf(baseline, worthOf(matched[0])));
    }
    return { games: size, effect, ...unit, ...errors.around(effect) };
  }

  function overall(mixed: StratumRow[]): MatchedEffect {
    const ranged = mixed.filter(inRange);
    const known = ranged.filter(({ stratum }) => stratum.hasAges);
    const result = estimate(known.filter(baselineOf));
    return {
      ...result,
      outOfRange: gamesInAll(mixed) - gamesInAll(ranged),
      ageUnknown: gamesInAll(ranged) - gamesInAll(known),
      unmatched: gamesInAll(known) - result.games,
    };
  }

  const inColour = mixed.filter((row) => COLOURS[colour].includes(row.pair));
  return { bandWidth, eras, men, mixed: inColour, inRange, estimate, overall };
}
