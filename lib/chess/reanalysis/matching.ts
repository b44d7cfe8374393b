// The matched estimator: a woman's score against a man, minus a man's in the same position.
import { checkChoice } from "../../basics/errors";
import { groupBy, range, total } from "../../basics/lists";
import { type Choice, type Kinds } from "../../basics/options";
import { interval } from "../../basics/statistics";
import type { Edges } from "../bands";
import { reach } from "../bins";
import { clusteredError, playersIn } from "./clusters";
import { type Game, StoredGame } from "./game";
import { type CountRow, type Games, gamesIn, hasAges, type Sample } from "../games";
import { QUINTILES } from "../levels";
import { checkBanding } from "../sample";
import { NO_ERRORS, Support } from "./support";
import { type Axis, type Banding, tally } from "../tally";
import { strataOf, widener } from "../widen";
import { askBands } from "./whole-bands";

/** A matching says what a game between men must share with a mixed game to be compared with it. */
export interface Matching {
  /** The width of the bands of rating difference; 25 by default. Wide bands are biased. */
  bandWidth?: number;
  /** Also match on the quintile of the players' mean rating. */
  level?: boolean;
  /** Also match on both players' age bands: true, or their edges. An unknown age is left out. */
  ages?: Edges;
  /** The woman's colour. */
  colour?: Choice<"both" | "white" | "black">;
}

/** An effect is women's mean score against men, minus that of men in the same position. */
export interface Effect {
  /** Mixed games used. */
  games: number;
  /** In points a game; above 0 where women score more than men in their place. */
  effect: number;
  /** The plain standard error, and the one clustered by player (NaN without ids). */
  se: number;
  seClustered: number;
  /** Which of the two the 95% interval uses: "none" if too few players or games inform it. */
  errors: "plain" | "clustered by player" | "none";
  low: number;
  high: number;
}

/** A matched sample can estimate the effect in any of its mixed games. */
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
  colour: "text",
};

/** This lists the pairs in which the woman has each colour. */
export const COLOURS: Record<string, string[]> = {
  both: ["FM", "MF"],
  white: ["FM"],
  black: ["MF"],
};
const results = (row: CountRow): number[] => [row.losses, row.draws, row.wins];
const gamesInAll = (rows: CountRow[]): number => total(rows.map(gamesIn));
const meanScore = (row: CountRow): number => (row.wins + row.draws / 2) / gamesIn(row);
/** Estimates m(1 - m), for White's expected score m, from two or more games. */
const doubtOf = (row: CountRow): number =>
  Math.min(1 / 4, (meanScore(row) * (1 - meanScore(row)) * gamesIn(row)) / (gamesIn(row) - 1));
/** Gives 1 if the woman has White and -1 if she has Black, to turn White's gain into hers. */
export const signOf = (row: CountRow): number => (row.pair === "FM" ? 1 : -1);

type Grouped = CountRow & { group?: number };
/** Numbers a mixed game's subgroup, from 0. */
type GroupOf = (game: Game) => number;

/** Gives the axis that splits mixed games by subgroup when they are tallied. */
function groupAxis(games: Games, groupOf: GroupOf): Axis {
  const codes = new Uint8Array(games.size);
  let bands = 1;
  for (let at = 0; at < games.size; at++) {
    const game = new StoredGame(games, at);
    if (!game.mixed) continue;
    const group = groupOf(game);
    codes[at] = group;
    bands = Math.max(bands, group + 1);
  }
  const bandOfCode = Uint16Array.from(range(bands));
  return { codes, bandOfCode, bands, label: (row: Grouped, group) => (row.group = group) };
}

/** Widens counts to the matching's bands, keeping each subgroup's mixed games apart. */
function groupCounts(rows: CountRow[], banding: Banding, groupOf?: GroupOf): Grouped[] {
  const widen = widener(rows, banding);
  if (!groupOf) return widen(rows);
  const mixed = askBands(
    rows.filter(({ pair }) => COLOURS.both.includes(pair)),
    groupOf,
  );
  return [
    ...widen(rows.filter(({ pair }) => pair === "MM")),
    ...[...groupBy(mixed, ([, group]) => group)].flatMap(([group, own]) =>
      widen(own.map(([row]) => row)).map((row) => Object.assign(row, { group })),
    ),
  ];
}

export interface Matched {
  bandWidth: number;
  rows: Grouped[];
  /** The rows of mixed games in the colours asked for. */
  mixed: Grouped[];
  /** Gives the games between men in the same bands as a row, if there are at least two. */
  baselineOf(row: CountRow): CountRow | undefined;
  /** Says whether a row's rating difference lies within the outermost bins. */
  inRange(row: CountRow): boolean;
  /** Gives the effect in these rows, each of which must have a baseline. */
  estimate(mixed: CountRow[]): Effect;
  /** Gives the effect in those of these rows that can be used, and counts the games left out. */
  overall(mixed: CountRow[]): MatchedEffect;
}

/**
 * Matches mixed games with games between men. The estimate then follows in plain steps:
 *
 * 1. Count the games in strata: bands of rating difference, and of level and ages if asked for.
 * 2. In each stratum, take White's mean score between men as the baseline.
 * 3. For each mixed game, take White's score minus the baseline, negated if the woman has Black.
 * 4. The effect is the mean of these. Its variance is the sum of every game's squared influence on
 *    it, which includes the men's games, since the baselines are estimates too.
 */
export function match(sample: Sample, matching: Matching, groupOf?: GroupOf): Matched {
  const { colour = "both" } = matching;
  checkChoice("colour", colour, Object.keys(COLOURS));
  return matchInBands(sample, checkMatching(sample, matching), colour, groupOf);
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
  colour = "both",
  groupOf?: GroupOf,
): Matched {
  const bandWidth = banding.binWidth;
  const games = Array.isArray(sample) ? undefined : sample;
  const { rows, rowOf }: { rows: Grouped[]; rowOf?: (game: number) => number } = games
    ? tally(games, banding, groupOf && groupAxis(games, groupOf))
    : { rows: groupCounts(sample as CountRow[], banding, groupOf) };
  const strata = strataOf(rows);
  const places = new Map<CountRow, number>();
  const baselines = new Map<number, CountRow>();
  rows.forEach((row, place) => {
    places.set(row, place);
    if (row.pair === "MM" && gamesIn(row) >= 2 && hasAges(row)) baselines.set(strata[place], row);
  });
  const matches = rows.map((_, place) => baselines.get(strata[place]));
  const baselineOf = (row: CountRow): CountRow | undefined => matches[places.get(row)!];
  const limit = reach(bandWidth);
  const inRange = (row: CountRow): boolean => row.diffLow >= -limit && row.diffHigh <= limit;
  /** This keeps each game's index in `influence`, which is 3 times its row plus its half points. */
  let slots: Uint32Array | undefined;

  function estimate(mixed: CountRow[]): Effect {
    const size = gamesInAll(mixed);
    const gains = mixed.map(
      (row) => signOf(row) * gamesIn(row) * (meanScore(row) - meanScore(baselineOf(row)!)),
    );
    const effect = total(gains) / size;
    // Each game's influence on the effect depends on its row and its score alone.
    const influence = new Float64Array(3 * rows.length);
    let variance = 0;
    const record = (row: CountRow, termOf: (score: number) => number): void => {
      const slot = 3 * places.get(row)!;
      const counts = results(row);
      for (let halves = 0; halves < 3; halves++) {
        const term = termOf(halves / 2) / size;
        influence[slot + halves] = term;
        variance += counts[halves] * (term * term);
      }
    };
    // So does its expected part in the variance, where its score has this weight in the effect.
    const parts = new Float64Array(3 * rows.length);
    const support = new Support(games ? playersIn(games) : 0);
    // The men's games must not make up for too few mixed ones, so those are also judged alone.
    const ofMixed = new Support(games ? playersIn(games) : 0);
    const weigh = (row: CountRow, weight: number, doubt: number): void => {
      const slot = 3 * places.get(row)!;
      for (let halves = 0; halves < 3; halves++) parts[slot + halves] = doubt * (weight * weight);
      support.addGames(parts[slot], doubt, gamesIn(row));
      if (row.pair !== "MM") ofMixed.addGames(parts[slot], doubt, gamesIn(row));
    };
    for (const [men, matched] of groupBy(mixed, (row) => baselineOf(row)!)) {
      const expected = meanScore(men);
      const net = total(matched.map((row) => signOf(row) * gamesIn(row)));
      record(men, (score) => (-net * (score - expected)) / gamesIn(men));
      for (const row of matched) record(row, (score) => signOf(row) * (score - expected) - effect);
      weigh(men, net / gamesIn(men), doubtOf(men));
      for (const row of matched) weigh(row, 1, doubtOf(men));
    }
    slots ??= games?.ids?.white.map((_, game) => 3 * rowOf!(game) + (games.outcome[game] % 3));
    for (let game = 0; slots && game < slots.length; game++) {
      const part = parts[slots[game]];
      if (!part) continue;
      support.addPlayers(games!.ids!, game, part);
      if (rows[rowOf!(game)].pair !== "MM") ofMixed.addPlayers(games!.ids!, game, part);
    }
    if (!support.isEnough || !ofMixed.isEnough) return { games: size, effect, ...NO_ERRORS };
    const se = Math.sqrt(variance);
    const seClustered = slots ? clusteredError(games!, (game) => influence[slots![game]]) : NaN;
    const errors = seClustered > 0 ? "clustered by player" : "plain";
    return { games: size, effect, se, seClustered, errors, ...interval(effect, seClustered || se) };
  }

  function overall(mixed: CountRow[]): MatchedEffect {
    const ranged = mixed.filter(inRange);
    const known = ranged.filter(hasAges);
    const result = estimate(known.filter(baselineOf));
    return {
      ...result,
      outOfRange: gamesInAll(mixed) - gamesInAll(ranged),
      ageUnknown: gamesInAll(ranged) - gamesInAll(known),
      unmatched: gamesInAll(known) - result.games,
    };
  }

  const mixed = rows.filter((row) => COLOURS[colour].includes(row.pair));
  return { bandWidth, rows, mixed, baselineOf, inRange, estimate, overall };
}
