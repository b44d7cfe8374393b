// A regression's terms, from a function of a game.
import { InputError, refuse } from "../../basics/errors";
import { formatCount } from "../../basics/words";
import { type Game, StoredGame } from "./game";
import { FINE_AGE_EDGES, type Games } from "../games";
import { type Design, LEFT_OUT } from "./logit";

/** True counts as 1. A game with a term that is NaN, null or undefined is left out. */
type Named = Record<string, number | boolean | null | undefined>;
/** Sets of terms are joined by listing them. Spreading them into one works too, but is far slower. */
type Given = Named | Given[];
export type Terms = (game: Game) => Given;
export type Outcome = "score" | "ordered" | "draw";

const MOST_TERMS = 200;
/** Games times terms: 4 GB. */
const MOST_VALUES = 500_000_000;

/** Made once, since a name that is put together anew is slow to look up. */
const knotNames = new Map<number, string>();

/**
 * White's age minus Black's, in decades, as a line that may bend at each edge: for k of 0 and each
 * edge below 120, the term `age`k is (max(0, White's age - k) - max(0, Black's age - k)) / 10.
 * @example (game) => [{ d: game.diff / 400, woman: game.woman }, ageSplines(game)]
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

/** Makes a function that writes a game's terms into a row, and names one that is missing, if any is. */
export function termWriter(
  names: string[],
  values: Float64Array,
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
      if (at < 0) refuseOtherTerms(name);
      if (typeof value === "number" ? Math.abs(value) === Infinity : typeof value !== "boolean")
        refuse(`The term "${name}"`, value, "a finite number, or true or false");
      values[from + at] = +value;
      if (value !== value) missing = name;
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

export function designOf(games: Games, terms: Terms, outcome: Outcome): Design {
  if (games.size === 0) throw new InputError("There are no games to fit. Select more.");
  const ordered = outcome === "ordered";
  const added = ordered ? ["cut1", "cut2"] : ["constant"];
  const own = namesIn(terms(new StoredGame(games, 0)));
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
  const gaps = new Set<string>();
  const write = termWriter(own, values);
  for (let game = 0; game < games.size; game++) {
    const halves = games.outcome[game] % 3;
    const missing = write(terms(new StoredGame(games, game)), game * width + added.length);
    if (!ordered) values[game * width] = 1;
    if (missing !== undefined) gaps.add(missing);
    outcomes[game] =
      missing !== undefined ? LEFT_OUT : outcome === "draw" ? 2 * (halves & 1) : halves;
  }
  if (outcomes.every((halves) => halves === LEFT_OUT)) {
    throw new InputError(
      `No game has every term: "${[...gaps].join('" or "')}" is always missing. Check the names that it reads.`,
    );
  }
  return { names: [...added, ...own], ordered, values, outcomes };
}
