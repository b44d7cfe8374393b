// Gathers games into typed columns, and accounts for every one that it leaves out.
import { AGE_EDGES, type Games, halfPointsIn, packOutcome } from "../../../lib/chess/games";
import { YEAR_OF_CHANGE } from "../../../lib/chess/reanalysis/eras";
import { sharesOf } from "../../../lib/chess/reanalysis/shares";
import { DateColumn, monthOf, yearOf } from "./dates";
import { EventNumbers } from "./events";
import type { Keeper } from "./kept";
import { PLACEHOLDER_YEAR } from "./lists";
import { type Key, Repeats } from "./repeats";
import type { Sign } from "./speed";
import { MISSING } from "../formats/values";
import { pairOf, UNKNOWN_PAIR } from "./game-values";

export interface Player {
  sex: number;
  birthYear: number;
}

/** What a PGN game or a wide table says about one side. */
export interface Side {
  id: string;
  birthYear?: number;
  age?: number;
}

/** At a greater age, a year of birth that databases use for none is taken as none. */
const CENTURY = 100;
const OLDEST = AGE_EDGES.at(-1)!;

function grown<Column extends Uint8Array | Uint16Array | Uint32Array>(
  column: Column,
  length: number,
): Column {
  const larger = new (column.constructor as new (length: number) => Column)(length);
  larger.set(column.subarray(0, length));
  return larger;
}

export class Collector {
  size = 0;
  noRating = 0;
  noResult = 0;
  /** Whether any game of the current file has said something that could tell its speed. */
  speedIsTold = false;
  /** The games that look rapid, blitz or online, by their sign, whether or not they count. */
  readonly fast = new Map<Sign, number>();
  /** Whether the games held all look fast, and so count only until one comes that does not. */
  holdsFast = false;
  /** How many rows repeated a game of an earlier table. */
  repeated = 0;
  readonly dropped = new Map<string, number>();
  /** Counts of things worth knowing about the games that were kept. */
  readonly remarks = new Map<string, number>();
  readonly notes: string[] = [];
  /** What was made of each table's columns. */
  readonly accounts = new Set<string>();
  private whiteRating = new Uint16Array(1024);
  private blackRating = new Uint16Array(1024);
  private outcome = new Uint8Array(1024);
  private ages = { white: new Uint8Array(), black: new Uint8Array() };
  private ids = { white: new Uint32Array(), black: new Uint32Array() };
  private dates = new DateColumn();
  private months = new Uint8Array();
  private eventOf = new Uint32Array();
  readonly events = new EventNumbers();
  private readonly numbers = new Map<string, number>();
  private repeats = this.noRepeats();
  /** The first game of the current file. */
  private fileStart = 0;

  constructor(
    readonly players: Map<string, Player>,
    readonly classicalOnly: boolean,
    readonly keepers: Keeper[] = [],
  ) {}

  drop(reason: string): void {
    this.dropped.set(reason, (this.dropped.get(reason) ?? 0) + 1);
  }

  remark(text: string): void {
    this.remarks.set(text, (this.remarks.get(text) ?? 0) + 1);
  }

  /** Whether a game is kept, given the sign by which it looks rapid, blitz or online, if any. */
  admits(sign?: Sign): boolean {
    if (!sign) {
      if (this.holdsFast) this.startAgain();
      return true;
    }
    this.fast.set(sign, (this.fast.get(sign) ?? 0) + 1);
    if (this.classicalOnly && this.size === 0) this.holdsFast = true;
    return this.holdsFast || !this.classicalOnly;
  }

  /** Forgets the games held, as if they had been left out when they came. */
  private startAgain(): void {
    const { players, classicalOnly, keepers } = this;
    const { noRating, noResult, dropped, fast, accounts, speedIsTold } = this;
    const lasting = { noRating, noResult, dropped, fast, accounts, speedIsTold };
    Object.assign(this, new Collector(players, classicalOnly, keepers), lasting);
    this.repeats = this.noRepeats();
    for (const keeper of keepers) keeper.clear();
  }

  private noRepeats(): Repeats {
    return new Repeats((game) => [
      this.ids.white[game] ?? 0,
      this.ids.black[game] ?? 0,
      this.dates.dayAt(game),
      this.eventOf[game] ?? 0,
      halfPointsIn(this.outcome[game]),
    ]);
  }

  /** Whether a row is a game of an earlier table. If so, it is reported. */
  isRepeat(white: string, black: string, date: number, event: number, halves: number): boolean {
    const { repeats, numbers } = this;
    if (!repeats.hasEarlier) return false;
    const key: Key = [numbers.get(white) ?? 0, numbers.get(black) ?? 0, date, event, halves];
    if (!key[0] || !key[1] || !repeats.take(key)) return false;
    this.repeated++;
    return true;
  }

  /** Gives the place of the file's first game. PGN finds its own repeats, by their moves. */
  endFile(isTable: boolean): number {
    const from = this.fileStart;
    if (isTable) this.repeats.endTable(from, this.size);
    this.fileStart = this.size;
    return from;
  }

  pairByIds(white: string, black: string): number {
    if (this.players.size === 0) return UNKNOWN_PAIR;
    return pairOf(this.players.get(white)?.sex ?? MISSING, this.players.get(black)?.sex ?? MISSING);
  }

  /** Keeps a game if it has both ratings and a result. It does not branch: gaps come at random. */
  add(whiteRating: number, blackRating: number, halfPoints: number, pair: number): void {
    const { size } = this;
    if (size === this.outcome.length) this.grow();
    this.whiteRating[size] = whiteRating;
    this.blackRating[size] = blackRating;
    this.outcome[size] = packOutcome(pair, halfPoints);
    const noRating = (whiteRating | blackRating) >>> 31;
    const noResult = (halfPoints >>> 31) & ~noRating;
    this.noRating += noRating;
    this.noResult += noResult;
    this.size = size + 1 - noRating - noResult;
  }

  private grow(): void {
    this.whiteRating = grown(this.whiteRating, 4 * this.size);
    this.blackRating = grown(this.blackRating, 4 * this.size);
    this.outcome = grown(this.outcome, 4 * this.size);
  }

  /** Adds the date, the event's number and the players to the game just kept. */
  describe(date: number, event: number, sides: { white: Side; black: Side }): void {
    const year = date === MISSING ? MISSING : yearOf(date);
    const { size } = this;
    if (year === YEAR_OF_CHANGE) {
      if (this.months.length < size) this.months = grown(this.months, this.outcome.length);
      this.months[size - 1] = monthOf(date);
    }
    if (year !== MISSING) this.dates.set(size - 1, date, this.outcome.length);
    if (event) {
      if (this.eventOf.length < size) this.eventOf = grown(this.eventOf, this.outcome.length);
      this.eventOf[size - 1] = event;
    }
    if (this.ids.white.length < size) this.fitDetails(this.outcome.length);
    this.ages.white[size - 1] = this.ageOf(sides.white, year);
    this.ages.black[size - 1] = this.ageOf(sides.black, year);
    this.ids.white[size - 1] = this.numberOf(sides.white);
    this.ids.black[size - 1] = this.numberOf(sides.black);
  }

  /** 0 if it is unknown, or cannot be an age. */
  private ageOf({ id, birthYear = MISSING, age = MISSING }: Side, year: number): number {
    const born = birthYear === MISSING ? (this.players.get(id)?.birthYear ?? MISSING) : birthYear;
    const years = age === MISSING && born !== MISSING && year !== MISSING ? year - born : age;
    if (years > CENTURY && born !== MISSING && born <= PLACEHOLDER_YEAR) return 0;
    return years > 0 && years <= OLDEST ? years : 0;
  }

  /** 0 for a player with no id. */
  private numberOf({ id }: Side): number {
    const { numbers } = this;
    return id ? (numbers.get(id) ?? numbers.set(id, numbers.size + 1).size) : 0;
  }

  private fitDetails(length: number): void {
    for (const colour of ["white", "black"] as const) {
      this.ages[colour] = grown(this.ages[colour], length);
      this.ids[colour] = grown(this.ids[colour], length);
    }
  }

  finish(): Games {
    const { size, keepers } = this;
    const kept = keepers.map((keeper) => ({ name: keeper.name, ...keeper.finish(size) }));
    this.notes.push(...kept.map(({ note }) => note));
    if (this.ids.white.length) this.fitDetails(size);
    const games: Games = {
      size,
      whiteRating: this.whiteRating.subarray(0, size),
      blackRating: this.blackRating.subarray(0, size),
      outcome: this.outcome.subarray(0, size),
      ages: this.ages.white.some(Boolean) || this.ages.black.some(Boolean) ? this.ages : undefined,
      ids: this.numbers.size ? this.ids : undefined,
      players: this.numbers.size ? ["", ...this.numbers.keys()] : undefined,
      years: this.dates.finish(size),
    };
    if (this.months.length) games.monthsIn2024 = this.months = grown(this.months, size);
    if (kept.length)
      games.kept = Object.fromEntries(kept.map(({ name, column }) => [name, column]));
    if (!this.eventOf.length) return games;
    const of = (this.eventOf = grown(this.eventOf, size));
    const names = this.events.finish(of);
    return { ...games, events: { of, names, shares: sharesOf(games, of, names.length) } };
  }
}
