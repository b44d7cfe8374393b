// The rows of rating lists, and what becomes of an id that comes more than once.
import { InputError } from "../../../lib/basics/errors";
import { formatCount } from "../../../lib/basics/words";
import { addTo } from "../formats/settings";
import { WOMAN } from "../formats/values";
import type { Standing } from "./fide";

/** What the rows of one table share. */
export interface Layout {
  /** Those of the columns that have no role. */
  headers: string[];
  /** Whether the user has said which column has this role, or that none has. */
  isSettled: { id: boolean; count: boolean };
}

/** One row of a list. */
export interface Entry extends Standing {
  source: string;
  id: string;
  sex: number;
  birthYear: number;
  /** How many players it stands for. */
  count: number;
  /** A row of FIDE's own formats has no such cells. */
  unread?: { table: Layout; cells: string[] };
}

/** In a list of one date, at most this share of the ids repeat by mistake. */
const FEW = 0.05;

const inWords = ({ sex, rating }: Entry): string => `${sex === WOMAN ? "F" : "M"} ${rating}`;

/**
 * Counts each id once. Where a few ids of one list have rows that disagree, nobody can tell which
 * is right, so those players are left out.
 */
export function onceEach(entries: Entry[]): { counted: Entry[]; again: number; disputed: number } {
  const firsts = new Map<string, Entry>();
  const repeated = new Map<string, Entry[]>();
  for (const entry of entries) {
    const first = firsts.get(entry.id);
    if (!first) {
      if (entry.id) firsts.set(entry.id, entry);
    } else if (repeated.has(entry.id)) repeated.get(entry.id)!.push(entry);
    else repeated.set(entry.id, [first, entry]);
  }
  const disputed = new Set<string>();
  for (const [id, rows] of repeated) {
    const [first] = rows;
    const other = rows.find((row) => inWords(row) !== inWords(first));
    if (!other) continue;
    // In a table, a word or a number that many share may stand for no id.
    const mayBeNone = first.unread && (rows.length > 2 || !/\d/.test(id));
    const isOneList = rows.every(({ source }) => source === first.source);
    if (mayBeNone || !isOneList || repeated.size > FEW * firsts.size) {
      throw new InputError(
        `${other.source}: a player's id comes twice, as ${inWords(first)} and as ${inWords(other)}. ` +
          `Ids that repeat: ${formatCount(repeated.size)} of ${formatCount(firsts.size)}. ` +
          "Give one list, of one date and one kind of chess." +
          (first.unread
            ? ` If that column does not tell players apart, ${addTo("columns", "id=")}.`
            : ""),
      );
    }
    disputed.add(id);
  }
  const counted = entries.filter(
    (entry) =>
      !repeated.has(entry.id) || (firsts.get(entry.id) === entry && !disputed.has(entry.id)),
  );
  const lost = entries.filter(({ id }) => disputed.has(id)).length;
  return { counted, again: entries.length - counted.length - lost, disputed: lost };
}
