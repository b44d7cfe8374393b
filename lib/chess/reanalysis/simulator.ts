// Made-up games with a known truth. The constants are ours, tuned to the published curves.
import { checkBetween, checkWhole } from "../../basics/errors";
import { range } from "../../basics/lists";
import { type Random, randomStream, type Seed } from "../../basics/random";
import { checkOptions } from "../../basics/options";
import { checkpoint } from "../../basics/progress";
import { reach } from "../bins";
import { blackWomanIn, type Games, packOutcome, whiteWomanIn } from "../games";

/** These options say how many games to simulate, and which effects to plant in them. */
export interface SimulatorOptions {
  /** A number or a text. The same seed gives the same result. */
  seed: Seed;
  /**
   * Which run of that seed, counted from 0. Runs are independent.
   * @defaultValue 0
   */
  replicate?: number;
  /** The number of games, of all pairs. */
  games: number;
  /**
   * Points a game added to a woman's expected score against a man. Below 0, she does worse.
   * @defaultValue 0
   */
  effect?: number;
  /**
   * Points a game added for each 100 points by which he outrates her.
   * @defaultValue 0
   */
  challenge?: number;
  /**
   * Elo points by which a player of ten is underrated. It fades to nothing at thirty.
   * @defaultValue 0
   */
  youth?: number;
  /**
   * Points a game added where women are all but absent, fading evenly to nothing at a share of 30%.
   * With any value, even 0, each game gets a share from 1% to 30%, and all else stays as it was.
   * @defaultValue none
   */
  scarcity?: number;
}

/** These are the cumulative shares of MM, FM and MF in Stafford's games. The rest are FF. */
const PAIR_LIMITS = [5_612_908, 5_986_587, 6_363_037].map((games) => games / 6_706_843);
const LEVEL = { mean: 2000, sd: 230 };
const DIFF_SD = 230;
const WOMEN_LOWER_BY = 100;
const MEDIAN_AGE = { men: 30, women: 22 };
/** The chance of a draw between equals. */
const DRAWS = 0.3;
/** Event n has n% women. */
const EVENTS = 30;
/** A game takes all its random numbers at once, which is faster. Each use starts at this place. */
const DRAW = { pair: 0, level: 1, diff: 4, whiteAge: 7, blackAge: 10, result: 13, count: 14 };

const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** Gives the age that lies `z` standard deviations above the median, on a skewed scale. */
const ageOf = (woman: number, z: number): number =>
  Math.round(6 + ((woman ? MEDIAN_AGE.women : MEDIAN_AGE.men) - 6) * Math.exp(0.45 * z));

/** Gives White's expected score. At higher levels the curve is steeper and White's edge larger. */
function expectedScore(diff: number, level: number): number {
  const height = clamp((level - LEVEL.mean) / LEVEL.sd, -2.5, 2.5);
  const advantage = 29 + 4 * height;
  const scale = 513 - 54 * height - 2 * (height * height);
  return 1 / (1 + Math.exp((-Math.LN10 * (diff + advantage)) / scale));
}

function drawEvents(size: number, random: Random): Games["events"] {
  const of = new Uint32Array(size);
  for (let game = 0; game < size; game++) of[game] = 1 + Math.floor(EVENTS * random());
  const numbers = range(EVENTS + 1);
  const names = numbers.map((event) => (event ? `Event ${event}` : ""));
  return { of, names, shares: Float64Array.from(numbers, (event) => event / 100 || NaN) };
}

/**
 * Gives independent simulated games, with ages and without ids. In plain steps, for each game:
 *
 * 1. Draw the pair, the level, the rating difference and both ages.
 * 2. Find White's expected score from the ratings, plus the points by which the young are
 *    underrated.
 * 3. In a mixed game, add the planted effects to the woman's expected score.
 * 4. Draw a win, draw or loss with that expected score.
 *
 * `truth` is the mean effect planted in the mixed games within 625 points. It is what the options
 * ask for, unless an expected score had to be held between 0 and 1.
 * @example chess.simulateGames({ seed: 1, games: 100_000, effect: -0.03 });
 */
export function simulateGames(options: SimulatorOptions): Games & { truth: number } {
  checkOptions("chess.simulateGames", options, {
    seed: "any",
    replicate: "a number",
    games: "a number",
    effect: "a number",
    challenge: "a number",
    youth: "a number",
    scarcity: "a number",
  });
  const { seed, replicate = 0, games: size, effect = 0, challenge = 0, youth = 0 } = options;
  checkWhole("games", size, 1, 100_000_000);
  checkBetween("effect", effect, -1, 1);
  checkBetween("challenge", challenge, -1, 1);
  checkBetween("youth", youth, -1000, 1000);
  const scarcity = options.scarcity ?? undefined;
  if (scarcity !== undefined) checkBetween("scarcity", scarcity, -1, 1);
  const events =
    scarcity === undefined ? undefined : drawEvents(size, randomStream(seed, replicate, "events"));
  const random = randomStream(seed, replicate, "games");
  const draws = new Float64Array(DRAW.count);
  // Three uniform draws make a bell curve with sd 1 and no tail beyond 3: cheap, and never absurd.
  const bell = (first: number): number =>
    2 * (draws[first] + draws[first + 1] + draws[first + 2]) - 3;
  const underrated = (age: number): number => youth * clamp((30 - age) / 20, 0, 1);
  const whiteRating = new Uint16Array(size);
  const blackRating = new Uint16Array(size);
  const ages = { white: new Uint8Array(size), black: new Uint8Array(size) };
  const outcome = new Uint8Array(size);
  const limit = reach(25);
  let planted = 0;
  let mixed = 0;
  for (let game = 0; game < size; game++) {
    checkpoint(game);
    for (let at = 0; at < DRAW.count; at++) draws[at] = random();
    // Each limit passed adds 1, which gives 0 for MM, 1 for FM, 2 for MF and 3 for FF.
    const lot = draws[DRAW.pair];
    const pair = +(lot > PAIR_LIMITS[0]) + +(lot > PAIR_LIMITS[1]) + +(lot > PAIR_LIMITS[2]);
    const whiteWoman = whiteWomanIn(pair);
    const blackWoman = blackWomanIn(pair);
    const sign = whiteWoman - blackWoman;
    // Mixed games keep the men's spread of levels, so that level does not confound an effect.
    const level =
      LEVEL.mean + LEVEL.sd * bell(DRAW.level) - WOMEN_LOWER_BY * whiteWoman * blackWoman;
    const half = (DIFF_SD * bell(DRAW.diff) - WOMEN_LOWER_BY * sign) / 2;
    const white = Math.round(level + half);
    const black = Math.round(level - half);
    const whiteAge = ageOf(whiteWoman, bell(DRAW.whiteAge));
    const blackAge = ageOf(blackWoman, bell(DRAW.blackAge));
    whiteRating[game] = white;
    blackRating[game] = black;
    ages.white[game] = whiteAge;
    ages.black[game] = blackAge;
    const diff = white - black;
    const hidden = underrated(whiteAge) - underrated(blackAge);
    const fair = expectedScore(diff + hidden, (white + black) / 2);
    const outnumbered = events ? scarcity! * (1 - events.of[game] / EVENTS) : 0;
    const hisLead = Math.max(0, -sign * diff);
    const herGain = effect + (challenge * hisLead) / 100 + outnumbered;
    const score = clamp(fair + sign * herGain, 0, 1);
    if (sign && diff > -limit && diff <= limit) {
      planted += sign * (score - fair);
      mixed++;
    }
    const halfDraws = 2 * DRAWS * score * (1 - score);
    const luck = draws[DRAW.result];
    const halfPoints = +(luck < score - halfDraws) + +(luck < score + halfDraws);
    outcome[game] = packOutcome(pair, halfPoints);
  }
  return {
    size,
    whiteRating,
    blackRating,
    outcome,
    ages,
    ...(events && { events }),
    truth: planted / mixed,
  };
}
