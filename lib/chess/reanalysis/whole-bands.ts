// Lets a function of a game work on counts. A row of counts has bands in place of values, so the
// function is tried on the values in each band, and must give the same answer for all of them.
import { range } from "../../basics/lists";
import { edgesIn, lacking, type Split } from "../bands";
import { absent, Game } from "./game";
import { type CountRow, HIGHEST_RATING, LOWEST_RATING } from "../games";

/** Each field has its band in a row, the number of values to try per unit, and its span. */
const FIELDS = {
  diff: { band: "diff", steps: 1, span: [-HIGHEST_RATING, HIGHEST_RATING] },
  level: { band: "level", steps: 2, span: [LOWEST_RATING, HIGHEST_RATING] },
  whiteAge: { band: "wAge", steps: 1, span: [1, 120], split: "ages" },
  blackAge: { band: "bAge", steps: 1, span: [1, 120], split: "ages" },
  year: { band: "year", steps: 1, span: [1400, 2200], split: "years" },
  share: { band: "share", steps: 200, span: [0, 1], split: "shares" },
} as const;
type Field = keyof typeof FIELDS;

const OF_A_PLAYER = ["Rating", "Id", "GamesElsewhere", "LastChange", "NextChange"];
const NOT_IN_COUNTS = ["event", ...OF_A_PLAYER.flatMap((name) => [`white${name}`, `black${name}`])];

/** An error lists at most this many edges on each side of a band. */
const EDGES_LISTED = 9;

const NO_LEVELS =
  'These counts have no levels. Tally the games again with the option "levels" at 5.';

/** Gives the values to try for a field, within the row's band. */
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

/** Gives the lowest score that a row has. Once it is split by result, it has no other. */
const scoreOf = (row: CountRow): number => (row.losses ? 0 : row.draws ? 0.5 : 1);

/** Splits a row into its losses, draws and wins, where it has any. */
const byResult = (row: CountRow): CountRow[] =>
  (["losses", "draws", "wins"] as const)
    .filter((result) => row[result])
    .map((result) => ({ ...row, wins: 0, draws: 0, losses: 0, [result]: row[result] }));

type Values = Partial<Record<Field | "score", number>>;
/** These are the fields that the function has read so far. */
type Read = Set<Field | "score">;

/**
 * Gives a game of the row's pair, whose fields are read from `values`. A field that is not there is
 * added to `read`, and takes the first value of its band.
 */
function trialGame(row: CountRow, values: Values, read: Read): Game {
  const game = Object.create(Game.prototype, { pair: { value: row.pair } });
  for (const field of [...(Object.keys(FIELDS) as Field[]), "score"] as const) {
    const firstValue = (): number => {
      read.add(field);
      return field === "score" ? scoreOf(row) : valuesOf(field, row)[0];
    };
    Object.defineProperty(game, field, { get: () => (values[field] ??= firstValue()) });
  }
  for (const field of NOT_IN_COUNTS) {
    const message = `Counts do not hold ${field}. Use diff, level or another of their bands, or start from the games themselves.`;
    Object.defineProperty(game, field, { get: () => absent(message) });
  }
  return game;
}

/** Names the band of a row that was divided, and the nearest edges at which the rows can be cut. */
function cutInWords(field: Field, row: CountRow, rows: CountRow[]): string {
  const { band, span } = FIELDS[field];
  const low = row[`${band}Low`]!;
  const high = row[`${band}High`]!;
  const edges = edgesIn(rows, [band]).filter((edge) => span[0] < edge && edge < span[1]);
  const nearest = [
    ...edges.filter((edge) => edge <= low).slice(-EDGES_LISTED),
    ...edges.filter((edge) => edge >= high).slice(0, EDGES_LISTED),
  ];
  const which = nearest.length < edges.length ? "nearest edges" : "edges";
  return (
    `The band of ${field} (${low}, ${high}] cannot be divided: ` +
    `the ${which} that work are ${nearest.join(", ") || "none"}.`
  );
}

/**
 * Gives the function's one answer for a row, or throws an error if its answers differ. With one or
 * two fields, every combination of values is tried. With more, each field runs through its band
 * while the others stay at the ends of theirs.
 */
function answerFor<Answer>(
  row: CountRow,
  rows: CountRow[],
  fields: Field[],
  read: Read,
  ask: (game: Game) => Answer,
): Answer {
  const known = read.size;
  const values: Values = {};
  const game = trialGame(row, values, read);
  const lists = fields.map((field) => valuesOf(field, row));
  fields.forEach((field, at) => (values[field] = lists[at][0]));
  const first = ask(game);
  /** Tries the fields from `at` on, of which `inside` may lie between the ends of their bands. */
  const agrees = (at: number, inside: number): boolean => {
    if (at === fields.length) return Object.is(ask(game), first);
    const trials = inside ? lists[at] : [lists[at][0], lists[at].at(-1)!];
    return trials.every((value, place) => {
      values[fields[at]] = value;
      const isEnd = place === 0 || place === trials.length - 1;
      return agrees(at + 1, isEnd ? inside : inside - 1);
    });
  };
  // After a new field, the row is tried again, and judged then.
  if (agrees(0, fields.length > 2 ? 1 : 2) || read.size > known) return first;
  const divided = fields.filter((field, at) => values[field] !== lists[at][0]);
  absent(
    `Counts hold whole bands only. ${divided.map((field) => cutInWords(field, row, rows)).join(" ")} ` +
      "Use some of those edges (in a function, with > and <=), or start from the games themselves.",
  );
}

/**
 * Gives each row with the function's answer for its games. If the function reads the score, each
 * row is split into its losses, draws and wins. Which fields it reads is found by trying: each new
 * one is added to `read`, and the work starts again.
 */
export function askBands<Answer>(
  rows: CountRow[],
  ask: (game: Game) => Answer,
  read: Read = new Set(),
): [CountRow, Answer][] {
  const known = read.size;
  const isSplit = read.has("score");
  const fields = [...read].filter((field) => field !== "score");
  const highs = fields.map((field) => `${FIELDS[field].band}High` as const);
  const answers = new Map<string, Answer>();
  const answered: [CountRow, Answer][] = [];
  for (const row of isSplit ? rows.flatMap(byResult) : rows) {
    const key = `${row.pair} ${isSplit && scoreOf(row)} ${highs.map((high) => row[high])}`;
    if (!answers.has(key)) answers.set(key, answerFor(row, rows, fields, read, ask));
    if (read.size > known) return askBands(rows, ask, read);
    answered.push([row, answers.get(key)!]);
  }
  return answered;
}
