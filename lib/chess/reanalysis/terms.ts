// A regression's terms, from a function of a game.
import { InputError, refuse } from "../../basics/errors";
import { formatCount } from "../../basics/words";
import { checkpoint } from "../../basics/progress";
import { type Game, StoredGame } from "./game";
import { FINE_AGE_EDGES, type Games, halfPointsIn } from "../games";
import { type Design, LEFT_OUT } from "./likelihood";

/**
 * True counts as 1, and text becomes indicators. A game with a term that is NaN, empty, null or
 * undefined is left out.
 */
type Named = Record<string, number | string | boolean | null | undefined>;
/** Sets of terms are joined by listing them. Spreading them into one works too, but is far slower. */
type Given = Named | Given[];
/**
 * Terms are a function that gives a game's predictors by name.
 * @example (game) => ({ d: game.diff / 400, woman: game.woman })
 */
export type Terms = (game: Game) => Given;
/** A regression explains White's score, the result as three ordered classes, or a draw. */
export type Outcome = "score" | "ordered" | "draw";

export const MOST_TERMS = 200;
/** A design matrix with this many values, games times terms, takes 4 GB. */
const MOST_VALUES = 500_000_000;

/** Each term's name is made once, because a newly built string is slow to use as a key. */
const knotNames = new Map<number, string>();

/**
 * Gives the terms of a linear spline in age, which may bend at each edge. For k = 0 and each edge k
 * below 120, a term such as `age30` is (max(0, White's age - k) - max(0, Black's age - k)) / 10. A
 * regression leaves out a bend that its games cannot show, such as one at 12 among adults. The
 * default edges are 12, 15, 18, 21, 25, 30, 40, 50 and 60.
 * @example
 * chess.regress(sample, {
 *   terms: (game) => [{ d: game.diff / 400, woman: game.woman }, chess.ageSplines(game)],
 * });
 */
export function ageSplines(
  { whiteAge, blackAge }: Game,
  edges: readonly number[] = FINE_AGE_EDGES,
): Record<string, number> {
  const terms: Record<string, number> = { age0: (whiteAge - blackAge) / 10 };
  for (const edge of edges) {
    if (edge === 0 || edge === 120) continue;
    if (!knotNames.has(edge)) {
      if (typeof edge !== "number" || !(edge > 0 && edge < 120))
        refuse("The edges of ageSplines", edges, "a list of ages from 0 to 120");
      knotNames.set(edge, `age${edge}`);
    }
    terms[knotNames.get(edge)!] =
      (Math.max(0, whiteAge - edge) - Math.max(0, blackAge - edge)) / 10;
  }
  return terms;
}

function namesIn(given: Given): string[] {
  if (typeof given !== "object" || !given)
    refuse("What terms gives", given, "an object, as in (game) => ({ woman: game.woman })");
  return Array.isArray(given) ? given.flatMap(namesIn) : Object.keys(given);
}

/**
 * Gives a function that writes one game's terms into `values`, in the order of `names`, starting at
 * `from`. That function gives the name of a term whose value is missing, if there is one. It
 * passes over the `skipped` terms.
 */
export function termWriter(
  names: string[],
  values: Float64Array,
  skipped: string[],
): (given: Given, from: number) => string | undefined {
  let count = 0;
  let missing: string | undefined;
  function write(given: Given, from: number): void {
    if (Array.isArray(given)) {
      for (let part = 0; part < given.length; part++) write(given[part], from);
      return;
    }
    for (const name in given) {
      const value = given[name] ?? NaN;
      const at = names[count] === name ? count : names.indexOf(name);
      if (at < 0 && skipped.includes(name)) continue;
      if (at < 0) refuseOtherTerms(name);
      if (typeof value === "number" ? Math.abs(value) === Infinity : typeof value !== "boolean")
        refuse(
          `The term "${name}"`,
          value,
          "a finite number, or true or false, or else text in every game",
        );
      values[from + at] = +value;
      if (Number.isNaN(value)) missing = name;
      count++;
    }
  }
  return (given, from) => {
    count = 0;
    missing = undefined;
    write(given, from);
    if (count !== names.length)
      refuseOtherTerms(names.find((name) => !namesIn(given).includes(name)) ?? names[0]);
    return missing;
  };
}

function refuseOtherTerms(name: string): never {
  throw new InputError(
    `The term "${name}" is given for some games only. Give every game the same terms, with 0 where one does not apply.`,
  );
}

/**
 * Gives the bends of the age spline that add nothing to its earlier terms in these games. That is
 * so of a bend outside the players' ages, or inside a wide gap among them. Gaussian elimination
 * finds them, a game at a time, and stops as soon as every term has proved its worth.
 */
function idleBends({ names, values, outcomes }: Design): string[] {
  if (!names.includes("age0")) return [];
  const columns = names.flatMap((name, at) => (/^age[\d.]+$/.test(name) ? at : []));
  const pivots = new Map<number, number[]>();
  for (let game = 0; game < outcomes.length && pivots.size < columns.length; game++) {
    if (outcomes[game] === LEFT_OUT) continue;
    const row = columns.map((column) => values[game * names.length + column]);
    for (let at = 0; at < row.length; at++) {
      if (Math.abs(row[at]) < 1e-8) continue;
      const pivot = pivots.get(at);
      if (!pivot) {
        pivots.set(at, row);
        break;
      }
      const multiple = row[at] / pivot[at];
      for (let next = at; next < row.length; next++) row[next] -= multiple * pivot[next];
    }
  }
  const idle = columns.filter((_, at) => !pivots.has(at)).map((column) => names[column]);
  return idle.filter((name) => name !== "age0");
}

/** Calls `terms` on every game, and gives the design matrix and the outcomes to fit. */
export function designOf(
  games: Games,
  terms: Terms,
  outcome: Outcome,
  skipped: string[] = [],
): Design {
  if (games.size === 0) throw new InputError("There are no games to fit. Select more.");
  const ordered = outcome === "ordered";
  const added = ordered ? ["cut1", "cut2"] : ["constant"];
  const own = namesIn(terms(new StoredGame(games, 0))).filter((name) => !skipped.includes(name));
  const taken = own.find((name) => added.includes(name));
  if (taken) throw new InputError(`The term "${taken}" is added for you. Leave it out.`);
  const twice = own.find((name, at) => own.indexOf(name) < at);
  if (twice) throw new InputError(`The term "${twice}" is given twice. Give it once.`);
  const width = added.length + own.length;
  if (own.length > MOST_TERMS || games.size * width > MOST_VALUES) {
    throw new InputError(
      `A regression takes at most ${MOST_TERMS} terms, and ${formatCount(MOST_VALUES)} games times terms. This has ${own.length} terms and ${formatCount(games.size)} games.`,
    );
  }
  const values = new Float64Array(games.size * width);
  const outcomes = new Uint8Array(games.size);
  const missingTerms = new Set<string>();
  const write = termWriter(own, values, skipped);
  for (let game = 0; game < games.size; game++) {
    checkpoint(game);
    const halves = halfPointsIn(games.outcome[game]);
    const missing = write(terms(new StoredGame(games, game)), game * width + added.length);
    if (!ordered) values[game * width] = 1;
    if (missing !== undefined) missingTerms.add(missing);
    if (missing !== undefined) outcomes[game] = LEFT_OUT;
    else if (outcome === "draw") outcomes[game] = halves === 1 ? 2 : 0;
    else outcomes[game] = halves;
  }
  if (outcomes.every((halves) => halves === LEFT_OUT)) {
    throw new InputError(
      `No game has every term: "${[...missingTerms].join('" or "')}" is always missing. Check the names that it reads.`,
    );
  }
  const design = { names: [...added, ...own], skipped, ordered, values, outcomes };
  const idle = idleBends(design);
  return idle.length ? designOf(games, terms, outcome, [...skipped, ...idle]) : design;
}
