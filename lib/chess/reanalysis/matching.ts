// The matched estimator: a woman's score against a man, minus a man's in the same position.
import { refuse } from "../../basics/errors";
import { groupBy, range, total } from "../../basics/lists";
import type { Kinds } from "../../basics/options";
import { interval } from "../../basics/statistics";
import type { Edges } from "../bands";
import { reach } from "../bins";
import { clusteredError } from "./clusters";
import { bandKey, checkBanding, widener } from "../counts";
import { type Game, StoredGame } from "./game";
import { type CountRow, type Games, gamesIn, hasAges, type Sample } from "../games";
import { type Axis, type Banding, tally } from "../tally";
import { askBands } from "./whole-bands";

export interface Matching {
  /** The width of the bands of rating difference; 25 by default. Wide bands are biased. */
  bandWidth?: number;
  /** Also match on the quintile of the players' mean rating. */
  level?: boolean;
  /** Also match on both players' age bands: true, or their edges. An unknown age is left out. */
  ages?: Edges;
  /** The woman's colour. */
  colour?: "both" | "white" | "black";
}

export interface Effect {
  /** Mixed games used. */
  games: number;
  /** In points a game; above 0 where women score more than men in their place. */
  effect: number;
  /** The plain standard error, and the one clustered by player (NaN without ids). */
  se: number;
  seClustered: number;
  /** Which of the two the 95% interval uses. */
  errors: "plain" | "clustered by player";
  low: number;
  high: number;
}

export interface MatchedEffect extends Effect {
  /** Mixed games left out: beyond the range, with an unknown age, or with under two MM games to match. */
  outOfRange: number;
  ageUnknown: number;
  unmatched: number;
}

export const MATCHING: Kinds<Matching> = {
  bandWidth: "a number",
  level: "true or false",
  ages: "true or false, or a list of edges",
  colour: "text",
};

export const COLOURS = { both: ["FM", "MF"], white: ["FM"], black: ["MF"] };
const SCORES = [0, 0.5, 1];
const results = (row: CountRow): number[] => [row.losses, row.draws, row.wins];
const meanScore = (row: CountRow): number => (row.wins + row.draws / 2) / gamesIn(row);
export const signOf = (row: CountRow): number => (row.pair === "FM" ? 1 : -1);

type Grouped = CountRow & { group?: number };
/** Numbers a mixed game's subgroup, from 0. */
type GroupOf = (game: Game) => number;

function groupAxis(games: Games, groupOf: GroupOf): Axis {
  const codes = new Uint8Array(games.size);
  let bands = 1;
  for (let at = 0; at < games.size; at++) {
    const game = new StoredGame(games, at);
    if (game.mixed) bands = Math.max(bands, (codes[at] = groupOf(game)) + 1);
  }
  const bandOfCode = Uint16Array.from(range(bands));
  return { codes, bandOfCode, bands, describe: (group) => ({ group }) };
}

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
  baselineOf(row: CountRow): CountRow | undefined;
  inRange(row: CountRow): boolean;
  estimate(mixed: CountRow[]): Effect;
  overall(mixed: CountRow[]): MatchedEffect;
}

export function match(sample: Sample, matching: Matching, groupOf?: GroupOf): Matched {
  const { bandWidth = 25, level, ages, colour = "both" } = matching;
  if (!Object.hasOwn(COLOURS, colour)) refuse("colour", colour, '"both", "white" or "black"');
  const asked = { binWidth: bandWidth, levels: level ? 5 : 1, ages };
  const banding = checkBanding(sample, asked, "bandWidth");
  const games = Array.isArray(sample) ? undefined : sample;
  const { rows, rowOf }: { rows: Grouped[]; rowOf?: (game: number) => number } = games
    ? tally(games, banding, groupOf && groupAxis(games, groupOf))
    : { rows: groupCounts(sample as CountRow[], banding, groupOf) };
  const places = new Map(rows.map((row, index) => [row, index]));
  const usable = rows.filter((row) => row.pair === "MM" && gamesIn(row) >= 2 && hasAges(row));
  const baselines = new Map(usable.map((row) => [bandKey(row), row]));
  const matches = new Map(
    rows.map((row): [CountRow, CountRow | undefined] => [row, baselines.get(bandKey(row))]),
  );
  const baselineOf = (row: CountRow): CountRow | undefined => matches.get(row);
  const inRange = (row: CountRow): boolean =>
    row.diffLow >= -reach(bandWidth) && row.diffHigh <= reach(bandWidth);
  /** Each game's row and score, as a place in a list of influences. */
  let slots: Uint32Array | undefined;

  function estimate(mixed: CountRow[]): Effect {
    const size = total(mixed.map(gamesIn));
    const gains = mixed.map(
      (row) => signOf(row) * gamesIn(row) * (meanScore(row) - meanScore(baselineOf(row)!)),
    );
    const effect = total(gains) / size;
    // Each game's influence on the effect depends on its row and its score alone.
    const influence = new Float64Array(3 * rows.length);
    let variance = 0;
    const record = (row: CountRow, termOf: (score: number) => number): void =>
      SCORES.forEach((score, index) => {
        influence[3 * places.get(row)! + index] = termOf(score) / size;
        variance += results(row)[index] * (termOf(score) / size) ** 2;
      });
    for (const [men, matched] of groupBy(mixed, (row) => baselineOf(row)!)) {
      const expected = meanScore(men);
      const net = total(matched.map((row) => signOf(row) * gamesIn(row)));
      record(men, (score) => (-net * (score - expected)) / gamesIn(men));
      for (const row of matched) record(row, (score) => signOf(row) * (score - expected) - effect);
    }
    const se = size > 1 ? Math.sqrt(variance) : NaN;
    slots ??= games?.ids?.white.map((_, game) => 3 * rowOf!(game) + (games.outcome[game] % 3));
    const seClustered = slots ? clusteredError(games!, (game) => influence[slots![game]]) : NaN;
    const errors = seClustered > 0 ? "clustered by player" : "plain";
    return { games: size, effect, se, seClustered, errors, ...interval(effect, seClustered || se) };
  }

  /** The estimate from those of these rows that can be used, and an account of the rest. */
  function overall(mixed: CountRow[]): MatchedEffect {
    const ranged = mixed.filter(inRange);
    const known = ranged.filter(hasAges);
    const result = estimate(known.filter(baselineOf));
    const [all, within, aged] = [mixed, ranged, known].map((part) => total(part.map(gamesIn)));
    return {
      ...result,
      outOfRange: all - within,
      ageUnknown: within - aged,
      unmatched: aged - result.games,
    };
  }

  const mixed = rows.filter((row) => COLOURS[colour].includes(row.pair));
  return { bandWidth, rows, mixed, baselineOf, inRange, estimate, overall };
}
