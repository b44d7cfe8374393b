// Puts a function of a game to counts, by trying it on the values that each band may hold.
import { range } from "../../basics/lists";
import { lacking, type Split } from "../bands";
import { absent, Game } from "./game";
import { type CountRow, HIGHEST_RATING, LOWEST_RATING } from "../games";

/** For each field: its columns, the steps in one unit of it, and the values that it can take. */
const FIELDS = {
  diff: { band: "diff", steps: 1, span: [-HIGHEST_RATING, HIGHEST_RATING] },
  level: { band: "level", steps: 2, span: [LOWEST_RATING, HIGHEST_RATING] },
  whiteAge: { band: "wAge", steps: 1, span: [1, 120], split: "ages" },
  blackAge: { band: "bAge", steps: 1, span: [1, 120], split: "ages" },
  year: { band: "year", steps: 1, span: [1400, 2200], split: "years" },
  share: { band: "share", steps: 200, span: [0, 1], split: "shares" },
} as const;
type Field = keyof typeof FIELDS;

const NO_LEVELS = 'These counts have no levels. Make them with "outnumbered tally --levels 5".';

function valuesOf(field: Field, row: CountRow): number[] {
  const { band, steps, span, split } = FIELDS[field] as (typeof FIELDS)[Field] & { split?: Split };
  const low = row[`${band}Low`]!;
  const high = row[`${band}High`]!;
  if (high === undefined) absent(split ? lacking(split) : NO_LEVELS);
  if (Number.isNaN(high)) return [NaN];
  const first = Math.max(span[0] * steps, Math.floor(low * steps) + 1);
  const last = Math.floor(Math.min(span[1], high) * steps);
  const grid = range(Math.max(0, last - first + 1)).map((step) => (first + step) / steps);
  if (field !== "share") return grid.length ? grid : [high];
  const isAllMen = low <= 0 && !row.pair.includes("F");
  return [...(isAllMen ? [0] : []), Math.max(0, low) + 1e-9, ...grid, high];
}

/** Thrown where a function reads a field that is not yet being varied. */
class Unvaried {
  constructor(readonly field: Field | "score") {}
}

type Values = Partial<Record<Field | "score", number>>;

function tryOut(row: CountRow, values: Values): Game {
  const game = Object.create(Game.prototype, { pair: { value: row.pair } });
  for (const field of [...(Object.keys(FIELDS) as Field[]), "score"] as const) {
    const get = (): number => {
      if (field in values) return values[field]!;
      throw new Unvaried(field);
    };
    Object.defineProperty(game, field, { get });
  }
  for (const field of ["whiteRating", "blackRating", "event", "whiteId", "blackId"]) {
    const message = `Counts do not hold ${field}. Use diff, level or another of their bands, or start from the games themselves.`;
    Object.defineProperty(game, field, { get: () => absent(message) });
  }
  return game;
}

/** The one answer for a row. Beyond two fields, each is varied with the others at their ends. */
function answerFor<Answer>(
  row: CountRow,
  fields: Field[],
  values: Values,
  ask: (game: Game) => Answer,
): Answer {
  const game = tryOut(row, values);
  const lists = fields.map((field) => valuesOf(field, row));
  fields.forEach((field, at) => (values[field] = lists[at][0]));
  const first = ask(game);
  const agrees = (at: number, inside: number): boolean =>
    at === fields.length
      ? Object.is(ask(game), first)
      : (inside ? lists[at] : [lists[at][0], lists[at].at(-1)!]).every((value, place, list) => {
          values[fields[at]] = value;
          return agrees(at + 1, place && place < list.length - 1 ? inside - 1 : inside);
        });
  if (agrees(0, fields.length > 2 ? 1 : 2)) return first;
  const bands = fields
    .filter((field, at) => values[field] !== lists[at][0])
    .map((field) => {
      const { band } = FIELDS[field];
      return `${field} (${row[`${band}Low`]}, ${row[`${band}High`]}]`;
    });
  absent(
    `The function divides the ${row.pair} games in the band of ${bands.join(" and ")}, and counts ` +
      "hold whole bands only. Cut at their edges, with > and <=, or start from the games themselves.",
  );
}

/** Each row with the function's answer. If it reads the score, rows come apart by result. */
export function askBands<Answer>(
  rows: CountRow[],
  ask: (game: Game) => Answer,
  read: (Field | "score")[] = [],
): [CountRow, Answer][] {
  const fields = read.filter((field) => field !== "score");
  const highs = fields.map((field) => `${FIELDS[field].band}High` as const);
  const known = new Map<string, Answer>();
  const withAnswer = (row: CountRow, values: Values): [CountRow, Answer] => {
    const key = `${row.pair} ${values.score} ${highs.map((high) => row[high])}`;
    if (!known.has(key)) known.set(key, answerFor(row, fields, values, ask));
    return [row, known.get(key)!];
  };
  try {
    if (!read.includes("score")) return rows.map((row) => withAnswer(row, {}));
    return rows.flatMap((row) =>
      (["losses", "draws", "wins"] as const).flatMap((result, halves) => {
        const part = { ...row, wins: 0, draws: 0, losses: 0, [result]: row[result] };
        return row[result] ? [withAnswer(part, { score: halves / 2 })] : [];
      }),
    );
  } catch (error) {
    if (error instanceof Unvaried) return askBands(rows, ask, [...read, error.field]);
    throw error;
  }
}
