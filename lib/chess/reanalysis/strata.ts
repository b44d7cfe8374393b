// Counts a sample in strata, which hold the games that agree on everything that is matched.
import { InputError } from "../../basics/errors";
import { groupBy } from "../../basics/lists";
import { warn } from "../../basics/options";
import { upperEdge } from "../bins";
import {
  type CountRow,
  type Games,
  halfPointsIn,
  hasAges,
  type Pair,
  pairIn,
  PAIRS,
  type Sample,
} from "../games";
import { type Banding, cellsFor } from "../tally";
import { widerCells } from "../widen";
import { UNKNOWN_CONTROL } from "./controls";
import { eraOfGame, eraOfRow, ERAS } from "./eras";
import { type Game, StoredGame } from "./game";
import { askBands } from "./whole-bands";

/** These functions number a game's further controls, and a mixed game's subgroup. */
export interface Numberings {
  controlOf?: (game: Game) => number;
  /** A game that is not from counts also comes with its place in the sample. */
  groupOf?: (game: Game, at?: number) => number;
  /** If true, games of different eras are in different strata. */
  byEra?: boolean;
}

export interface Stratum {
  /** This number rises with the stratum's bands, and is shared by no other. */
  key: number;
  diffHigh: number;
  hasAges: boolean;
  hasControls: boolean;
  /** The men's row comes first, and then each subgroup's FM and MF rows, where they have games. */
  rows: (StratumRow | undefined)[];
}

/** This row counts a stratum's games between men, or one subgroup's games with one colour. */
export interface StratumRow extends CountRow {
  stratum: Stratum;
  group: number;
  /** Rows are numbered from 1. */
  place: number;
}

/** Only the first three pairs are compared: MM, FM and MF. */
const COMPARED = 3;
/** Strata with smaller keys than this can be looked up in an array. */
const QUICK_KEYS = 1 << 20;

/** Gathers the rows of a sample as its games or counts are added. */
class Strata {
  readonly rows: StratumRow[] = [];
  readonly controls = new Set<number | undefined>();
  readonly byKey = new Map<number, Stratum>();

  constructor(private readonly bandWidth: number) {}

  add(key: number, diff: number, hasAges: boolean, control?: number): Stratum {
    const diffHigh = upperEdge(diff, this.bandWidth);
    const stratum = { key, diffHigh, hasAges, hasControls: control !== UNKNOWN_CONTROL, rows: [] };
    this.byKey.set(key, stratum);
    this.controls.add(control);
    return stratum;
  }

  /** Gives a stratum's row for a subgroup, and for the pair with this index in PAIRS. */
  rowIn(stratum: Stratum, pair: number, group: number): StratumRow {
    return (stratum.rows[2 * group + pair] ??= this.newRow(stratum, PAIRS[pair], group));
  }

  private newRow(stratum: Stratum, pair: Pair, group: number): StratumRow {
    const { diffHigh } = stratum;
    const diffLow = diffHigh - this.bandWidth;
    const place = this.rows.length + 1;
    const row = { pair, diffLow, diffHigh, wins: 0, draws: 0, losses: 0, stratum, group, place };
    this.rows.push(row);
    return row;
  }
}

function addGames(
  strata: Strata,
  games: Games,
  banding: Banding,
  { controlOf, groupOf, byEra }: Numberings,
): Uint32Array {
  const { size, outcome, whiteRating, blackRating } = games;
  const cells = cellsFor(games, banding);
  const possible = cells.possible * (byEra ? ERAS.length : 1);
  const cellOf = byEra
    ? (at: number): number => cells.cellOf(at) * ERAS.length + ERAS.indexOf(eraOfGame(games, at))
    : cells.cellOf;
  const ages = banding.ages ? games.ages : undefined;
  function placeOf(at: number, pair: number, key: number, control?: number): number {
    const hasAges = !ages || (ages.white[at] > 0 && ages.black[at] > 0);
    const stratum =
      strata.byKey.get(key) ?? strata.add(key, whiteRating[at] - blackRating[at], hasAges, control);
    const group = pair && groupOf ? groupOf(new StoredGame(games, at), at) : 0;
    return strata.rowIn(stratum, pair, group).place;
  }
  // Most games are between men, so the places of their rows are kept where they are quick to find.
  const menAt = new Uint32Array(controlOf ? QUICK_KEYS : Math.min(possible, QUICK_KEYS));
  const slots = new Uint32Array(size);
  for (let at = 0; at < size; at++) {
    const pair = pairIn(outcome[at]);
    if (pair >= COMPARED) continue;
    const control = controlOf?.(new StoredGame(games, at));
    const key = (control ?? 0) * possible + cellOf(at);
    const place =
      pair === 0 && key < menAt.length
        ? (menAt[key] ||= placeOf(at, pair, key, control))
        : placeOf(at, pair, key, control);
    slots[at] = 3 * place + halfPointsIn(outcome[at]);
  }
  countSlots(strata.rows, slots);
  return slots;
}

function countSlots(rows: StratumRow[], slots: Uint32Array): void {
  const counts = new Uint32Array(3 * (rows.length + 1));
  for (let game = 0; game < slots.length; game++) counts[slots[game]]++;
  for (const row of rows) {
    row.losses = counts[3 * row.place];
    row.draws = counts[3 * row.place + 1];
    row.wins = counts[3 * row.place + 2];
  }
}

function addCounts(
  strata: Strata,
  counts: CountRow[],
  banding: Banding,
  { controlOf, groupOf, byEra }: Numberings,
): void {
  /** Gives the rows that share each number, or all of them if there is no numbering. */
  const parts = (
    rows: CountRow[],
    numberOf?: (game: Game) => number,
  ): [number | undefined, CountRow[]][] => {
    if (!numberOf) return [[undefined, rows]];
    const byNumber = groupBy(askBands(rows, numberOf), ([, number]) => number);
    return [...byNumber].map(([number, own]) => [number, own.map(([row]) => row)]);
  };
  const compared = counts.filter(({ pair }) => PAIRS.indexOf(pair) < COMPARED);
  const numbered = parts(compared, controlOf).flatMap(([control, rows]) => {
    const men = rows.filter(({ pair }) => pair === "MM");
    const mixed = rows.filter(({ pair }) => pair !== "MM");
    return [...parts(men), ...parts(mixed, groupOf)].flatMap(([group = 0, own]) =>
      own.map((from) => ({ from, control, group })),
    );
  });
  const cells = widerCells(
    counts,
    banding,
    numbered.map(({ from }) => from),
  );
  if (byEra) {
    numbered.forEach(({ from }, at) => {
      cells[at] = cells[at] * ERAS.length + ERAS.indexOf(eraOfRow(from));
    });
  }
  const possible = cells.reduce((most, cell) => Math.max(most, cell), 0) + 1;
  numbered.forEach(({ from, control, group }, at) => {
    const key = (control ?? 0) * possible + cells[at];
    const stratum =
      strata.byKey.get(key) ??
      strata.add(key, from.diffHigh, !banding.ages || hasAges(from), control);
    const row = strata.rowIn(stratum, PAIRS.indexOf(from.pair), group);
    row.losses += from.losses;
    row.draws += from.draws;
    row.wins += from.wins;
  });
}

/**
 * Gives the rows of games between men, and those of mixed games in order of their pair and bands.
 * For games, it also gives each one's slot: 3 times its row's place, plus White's half points. A
 * game that is in no comparison has the slot 0.
 */
export function countInStrata(
  sample: Sample,
  banding: Banding,
  numberings: Numberings,
): { men: StratumRow[]; mixed: StratumRow[]; slots?: Uint32Array } {
  const strata = new Strata(banding.binWidth);
  let slots: Uint32Array | undefined;
  if (Array.isArray(sample)) addCounts(strata, sample, banding, numberings);
  else slots = addGames(strata, sample, banding, numberings);
  const men = strata.rows.filter(({ pair }) => pair === "MM");
  // With a fixed order of adding, even the last digit does not depend on the order of the games.
  const mixed = ["FM", "MF"].flatMap((wanted) =>
    strata.rows.filter(({ pair }) => pair === wanted).sort((a, b) => a.stratum.key - b.stratum.key),
  );
  const hasControls = ({ stratum }: StratumRow): boolean => stratum.hasControls;
  if (men.length > 0 && !men.some(hasControls) && mixed.some(hasControls)) {
    throw new InputError(
      "What also matches on is unknown in every game between men, so nothing can be matched. " +
        "Those games have no herAge, hisAge or herLead: use White's and Black's fields.",
    );
  }
  if (strata.controls.size === 1 && strata.controls.has(1))
    warn("What also matches on is the same in every game, so it changes nothing. Check its edges.");
  return { men, mixed, slots };
}
