// Ratings, scores and pairs. Each parser gives a number, MISSING, or undefined for text it cannot read.
import { HIGHEST_RATING, LOWEST_RATING, pairOfSexes, PAIRS } from "../../../lib/chess/games";
import { isMissing, MISSING, parseDecimal, parseSex, parseWhole } from "../formats/values";

export const UNKNOWN_PAIR = PAIRS.indexOf("?");

export function parseRating(text: string): number | undefined {
  const value = isMissing(text) || /^unr(ated)?$/i.test(text.trim()) ? 0 : parseWhole(text);
  if (value === 0) return MISSING;
  return value! >= LOWEST_RATING && value! <= HIGHEST_RATING ? value : undefined;
}

const WINNERS = ["black", "draw", "white"];

/** White's half points. Unfinished games, forfeits and arbiters' penalties have none. */
export function parseScore(text: string): number | undefined {
  const compact = text
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/\s/g, "")
    .replace(/[–—−:]/g, "-");
  if (compact.length > 40) return undefined;
  const plain = compact.replace(/½|1\/2|0[.,]5(?=-|$)/g, ".5");
  const unplayed = /^(\*|[+-][/-][+-]|0-0|[01]-[01]ff?|[01]f-[01]f|\.5-[01]|[01]-\.5)$/i;
  if (isMissing(text) || unplayed.test(plain)) return MISSING;
  const result = Math.max(
    ["0-1", ".5-.5", "1-0"].indexOf(plain),
    WINNERS.indexOf(plain.toLowerCase()),
  );
  const halves = result >= 0 ? result : 2 * parseDecimal(plain)!;
  return [0, 1, 2].includes(halves) ? Math.abs(halves) : undefined;
}

/** Chess.com's words for one player's result, by that player's half points. */
const RESULT_WORDS = [
  /^(checkmated|timeout|resigned|lose|loss|abandoned|kingofthehill|threecheck|bughousepartnerlose)$/i,
  /^(agreed|repetition|stalemate|insufficient|50move|timevsinsufficient)$/i,
  /^win$/i,
];

/** For a column whose header says that it is White's. Elsewhere, "win" could be either player's. */
export function parseWhitesScore(text: string): number | undefined {
  const halves = RESULT_WORDS.findIndex((words) => words.test(text.trim()));
  return halves >= 0 ? halves : parseScore(text);
}

/** Gives a parser that reads each spelling once. */
export function remembering(
  parse: (text: string) => number | undefined,
): (text?: string) => number | undefined {
  const known = new Map<string, number | undefined>();
  return (text = "") => {
    if (known.size > 100_000) known.clear();
    return known.get(text) ?? known.set(text, parse(text.trim())).get(text);
  };
}

/** The place in PAIRS. */
export const pairOf = (white: number, black: number): number =>
  white === MISSING || black === MISSING ? UNKNOWN_PAIR : pairOfSexes(white, black);

export function parsePair(text: string): number | undefined {
  if (isMissing(text)) return UNKNOWN_PAIR;
  const sexes = /^([a-z?])[ /-]?([a-z?])$/i.exec(text.trim())?.slice(1).map(parseSex);
  return sexes && !sexes.includes(undefined) ? pairOf(sexes[0]!, sexes[1]!) : undefined;
}
