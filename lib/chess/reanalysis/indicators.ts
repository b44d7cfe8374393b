// Turns a regression's terms that are text into indicators: terms that are 1 for one value of the
// text, and 0 for the others.
import { InputError, refuse } from "../../basics/errors";
import type { Games } from "../games";
import { StoredGame } from "./game";
import { MOST_TERMS, type Terms } from "./terms";

type Entry = [name: string, value: unknown];

function entriesIn(given: unknown): Entry[] {
  if (Array.isArray(given)) return given.flatMap(entriesIn);
  return typeof given === "object" ? Object.entries(given ?? {}) : [];
}

const isGap = (value: unknown): boolean => value === "" || Number.isNaN(value ?? NaN);

/** Counts each value of each term that is text, among the games that have every term. */
function countValues(games: Games, terms: Terms): Map<string, Map<string, number>> {
  const counts = new Map<string, Map<string, number>>();
  for (let game = 0; game < games.size; game++) {
    const entries = entriesIn(terms(new StoredGame(games, game)));
    const isWhole = !entries.some(([, value]) => isGap(value));
    for (const [name, value] of entries) {
      if (typeof value !== "string") continue;
      const values = counts.get(name) ?? counts.set(name, new Map()).get(name)!;
      if (isWhole) values.set(value, (values.get(value) ?? 0) + 1);
      if (values.size <= MOST_TERMS) continue;
      throw new InputError(
        `The term "${name}" has over ${MOST_TERMS} values, and each would be a term. Join the rare ones, or save chess.gameRows and fit them as fixed effects in R.`,
      );
    }
  }
  return counts;
}

/** Gives a function from a text to its indicators. The commonest value is the baseline. */
function indicatorsFor(name: string, counts: Map<string, number>): (value: unknown) => object {
  const values = [...counts.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const most = Math.max(...counts.values());
  const baseline = values.find((value) => counts.get(value) === most);
  if (values.length === 1)
    throw new InputError(`The term "${name}" is "${baseline}" in every game. Leave it out.`);
  const others = values.filter((value) => value !== baseline);
  const setOf = (indicator: (other: string) => number): object =>
    Object.fromEntries(
      others.map((other) => [`${name}: ${other} vs ${baseline}`, indicator(other)]),
    );
  const sets = new Map(values.map((value) => [value, setOf((other) => Number(other === value))]));
  const missing = values.length ? setOf(() => NaN) : { [name]: NaN };
  return (value) => {
    if (typeof value === "string" || isGap(value)) return sets.get(value as string) ?? missing;
    return refuse(`The term "${name}"`, value, "text in every game, or a number in every game");
  };
}

/** Gives the same terms, with indicators in place of each that is text. Empty text is missing. */
export function withIndicators(games: Games, terms: Terms): Terms {
  const first = games.size > 0 && terms(new StoredGame(games, 0));
  const mayBeText = ([, value]: Entry): boolean => typeof (value ?? "") === "string";
  if (!entriesIn(first).some(mayBeText)) return terms;
  const texts = new Map(
    [...countValues(games, terms)].map(([name, counts]) => [name, indicatorsFor(name, counts)]),
  );
  if (texts.size === 0) return terms;
  return (game) =>
    entriesIn(terms(game)).map(
      ([name, value]) => texts.get(name)?.(value) ?? { [name]: value },
    ) as ReturnType<Terms>;
}
