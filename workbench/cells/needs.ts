// Ends a notebook calmly where the reader's data or parameters can take it no further.
import { unknownName } from "../../lib/basics/errors";
import { contents, gamesByPair, type Sample } from "../../lib/chess";
import { escapeText } from "../figures/figure";
import { host } from "./host";
import { plain } from "./plain";

const END = "NotebookEnd";

/** Tells whether a cell threw this to end its notebook, which is no failure. */
export const isEnd = (thrown: unknown): boolean => thrown instanceof Error && thrown.name === END;

const hasMixed = (sample: Sample): boolean => gamesByPair(sample).FM + gamesByPair(sample).MF > 0;

const NEEDS: Record<string, [words: string, has: (sample: Sample) => boolean]> = {
  ages: ["the players' ages", (sample) => contents(sample).ages],
  years: ["the games' years", (sample) => contents(sample).years],
  shares: ["each event's share of women", (sample) => contents(sample).shares],
  ids: ["the players' ids", (sample) => contents(sample).ids],
  games: ["the games themselves, not counts of them", (sample) => !Array.isArray(sample)],
  mixed: [
    "games between a woman and a man, and games between men",
    (sample) => hasMixed(sample) && gamesByPair(sample).MM > 0,
  ],
};

/**
 * Ends the notebook here, with a note, unless the sample has "ages", "years", "shares", "ids",
 * "mixed" games or the "games" themselves; or unless a condition holds. `run` still succeeds.
 * @example
 * needs(sample, "ages");
 * needs(model.groups.women.size > 0, "at least one woman");
 */
export function needs(given: Sample | boolean, what: string): void {
  if (given === true) return;
  let words = what;
  if (given !== false) {
    const [lacking, has] = NEEDS[what] ?? unknownName("need", what, Object.keys(NEEDS));
    if (has(plain(given))) return;
    words = `${lacking}, which this sample does not have`;
  }
  const note = `The notebook ends here, because the rest needs ${words.replace(/\s+/g, " ")}.`;
  host.display({
    data: {
      "text/plain": note,
      "text/html": `<p class="mathjax_ignore"><em>${escapeText(note)}</em></p>`,
    },
    metadata: { outnumbered: { end: true } },
  });
  throw Object.assign(new Error(note), { name: END });
}
