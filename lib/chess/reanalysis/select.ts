// Samples made from a sample by a function of a game, and games as rows.
import { type Choice } from "../../basics/options";
import { checkChoice, InputError, refuse } from "../../basics/errors";
import { groupBy, range, total } from "../../basics/lists";
import { formatCount } from "../../basics/words";
import { checkSample, contents } from "../sample";
import { strataOf } from "../widen";
import { type Game, StoredGame } from "./game";
import {
  type CountRow,
  type Games,
  halfPointsIn,
  packOutcome,
  type Pair,
  PAIRS,
  type Sample,
} from "../games";
import { askBands } from "./whole-bands";

const MOST_ROWS = 2_000_000;

function selectCounts(rows: CountRow[], keep: (game: Game) => boolean): CountRow[] {
  const kept = askBands(rows, keep).flatMap(([row, isKept]) => (isKept ? [row] : []));
  const strata = strataOf(kept);
  const cellOf = (at: number): number => strata[at] * PAIRS.length + PAIRS.indexOf(kept[at].pair);
  return [...groupBy(range(kept.length), cellOf).values()].map((places) => {
    const parts = places.map((at) => kept[at]);
    const wins = total(parts.map((part) => part.wins));
    const draws = total(parts.map((part) => part.draws));
    const losses = total(parts.map((part) => part.losses));
    return { ...parts[0], wins, draws, losses };
  });
}

function selectGames(games: Games, keep: (game: Game) => boolean): Games {
  const places = new Uint32Array(games.size);
  let size = 0;
  for (let at = 0; at < games.size; at++) if (keep(new StoredGame(games, at))) places[size++] = at;
  function pick<Column extends Uint8Array | Uint16Array | Uint32Array>(column: Column): Column {
    const picked = column.slice(0, size) as Column;
    for (let at = 0; at < size; at++) picked[at] = column[places[at]];
    return picked;
  }
  const { ages, ids, players, years, monthsIn2024, events, kept } = games;
  return {
    size,
    whiteRating: pick(games.whiteRating),
    blackRating: pick(games.blackRating),
    outcome: pick(games.outcome),
    ages: ages && { white: pick(ages.white), black: pick(ages.black) },
    ids: ids && { white: pick(ids.white), black: pick(ids.black) },
    players,
    years: years && pick(years),
    monthsIn2024: monthsIn2024 && pick(monthsIn2024),
    events: events && { ...events, of: pick(events.of) },
    kept:
      kept &&
      Object.fromEntries(
        Object.entries(kept).map(([name, { of, values }]) => [name, { of: pick(of), values }]),
      ),
    whole: ids && { games, places: places.slice(0, size) },
  };
}

/**
 * Gives the games that pass a test. They keep their ids and their events' shares. On counts, the
 * test must take or leave whole bands. The `words` say what it keeps, in notes, records and
 * methods. Quantiles of level are then cut among these games alone.
 * @example chess.select(sample, (game) => game.level > 2200, "mean rating above 2200");
 */
export function select<Kind extends Sample>(
  sample: Kind,
  test: (game: Game) => unknown,
  words = "",
): Kind extends Games ? Games : CountRow[] {
  checkSample(sample);
  if (typeof test !== "function") refuse("The test in chess.select", test, "a function of a game");
  if (typeof words !== "string") refuse("The third argument of chess.select", words, "text");
  const keep = (game: Game): boolean => {
    const answer = test(game);
    if (answer === undefined)
      throw new InputError(
        "The test in chess.select gave no answer. Check that it returns true or false.",
      );
    return !!answer;
  };
  return (Array.isArray(sample) ? selectCounts(sample, keep) : selectGames(sample, keep)) as never;
}

/**
 * Gives the same games with other pairs, for a placebo in which some men play the women's part.
 * The pair "?" is in no comparison.
 * @example
 * chess.recast(sample, (game) => (game.pair !== "MM" ? "?" : game.whiteAge > 50 ? "FM" : "MM"));
 */
export function recast<Kind extends Sample>(
  sample: Kind,
  pairOf: (game: Game) => Choice<Pair>,
): Kind extends Games ? Games : CountRow[] {
  checkSample(sample);
  const checked = (game: Game): Pair => checkChoice("A new pair", pairOf(game), PAIRS);
  if (Array.isArray(sample))
    return askBands(sample, checked).map(([row, pair]) => ({ ...row, pair })) as never;
  const outcome = sample.outcome.map((old, at) =>
    packOutcome(PAIRS.indexOf(checked(new StoredGame(sample, at))), halfPointsIn(old)),
  );
  return { ...sample, outcome } as never;
}

/**
 * Gives a row for each game, with all that is known of it. Counts are rows already.
 * @example frame(chess.gameRows(chess.select(sample, (game) => game.herLead > 400)));
 */
export function gameRows(sample: Sample): object[] {
  const { ages, years, shares, ids } = contents(sample);
  if (Array.isArray(sample)) return sample.map((row) => ({ ...row }));
  if (sample.size > MOST_ROWS) {
    throw new InputError(
      `These are ${formatCount(sample.size)} games, and at most ${formatCount(MOST_ROWS)} become rows. Take fewer with chess.select.`,
    );
  }
  const fields = [
    ["score", "pair", "whiteRating", "blackRating"],
    ages && ["whiteAge", "blackAge"],
    years && ["year"],
    sample.events && ["event"],
    shares && ["share"],
    ids && ["whiteId", "blackId"],
    Object.keys(sample.kept ?? {}),
  ].flatMap((names) => names || []);
  return Array.from({ length: sample.size }, (_, at) => {
    const game = new StoredGame(sample, at);
    const row = {} as Record<string, unknown>;
    for (const field of fields) row[field] = game[field];
    return row;
  });
}
