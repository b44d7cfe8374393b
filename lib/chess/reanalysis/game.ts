// One game with named fields, as seen by a function that selects games, groups them or gives a
// regression's terms.
import { InputError } from "../../basics/errors";
import { strict } from "../../basics/strict";
import { lacking } from "../bands";
import { type Games, halfPointsIn, type Pair, pairIn, PAIRS } from "../games";
import { gamesElsewhere, lastChange, nextChange } from "./records";

/** A player's sex is "?" if that of either player in the game is unknown. */
export type Sex = "M" | "F" | "?";

/**
 * A game's fields can be read by name. A number that is unknown for this game is NaN, and reading a
 * field that the whole sample lacks, or that no game has, is an error. Each column that `loadGames`
 * kept is a field too.
 * @example const sheLeads = (game: chess.Game) => game.herLead > 100;
 */
export abstract class Game {
  /** A column that `loadGames` kept. Only the file can tell what kind of values it has. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly [kept: string]: any;
  /** White's sex, then Black's, as "FM". It is "?" if either is unknown. */
  abstract readonly pair: Pair;
  /** White's score: 1, 0.5 or 0. */
  abstract readonly score: number;
  /** The ratings. */
  abstract readonly whiteRating: number;
  abstract readonly blackRating: number;
  /** White's rating minus Black's. */
  abstract readonly diff: number;
  /** The mean of the two ratings. */
  abstract readonly level: number;
  /** In years. */
  abstract readonly whiteAge: number;
  abstract readonly blackAge: number;
  /** The game's year. */
  abstract readonly year: number;
  /** Women's share of the event's players, from 0 to 1. */
  abstract readonly share: number;
  /** As in the file; empty where unknown. */
  abstract readonly event: string;
  abstract readonly whiteId: string;
  abstract readonly blackId: string;
  /** The player's games at other events. Like the changes, it comes from the whole sample. */
  abstract readonly whiteGamesElsewhere: number;
  abstract readonly blackGamesElsewhere: number;
  /** The player's rating now, minus their mean rating in last year's games. */
  abstract readonly whiteLastChange: number;
  abstract readonly blackLastChange: number;
  /** The player's mean rating in next year's games, minus their rating now. */
  abstract readonly whiteNextChange: number;
  abstract readonly blackNextChange: number;

  /** "M" or "F", or "?" if either is unknown. */
  get whiteSex(): Sex {
    return this.pair[0] as Sex;
  }
  get blackSex(): Sex {
    return this.pair.at(-1) as Sex;
  }
  /** 1 if a woman has White against a man, -1 if she has Black, and 0 within a sex. */
  get woman(): number {
    const { pair } = this;
    return pair === "FM" ? 1 : pair === "MF" ? -1 : pair === "?" ? NaN : 0;
  }
  /** 1 for a woman against a man, and 0 within a sex. */
  get mixed(): number {
    return Math.abs(this.woman);
  }
  /** The woman's age, and the man's. They are NaN unless the game is mixed. */
  get herAge(): number {
    return this.woman > 0 ? this.whiteAge : this.woman < 0 ? this.blackAge : NaN;
  }
  get hisAge(): number {
    return this.woman > 0 ? this.blackAge : this.woman < 0 ? this.whiteAge : NaN;
  }
  /** Her rating minus his, and her score. They are NaN unless the game is mixed. */
  get herLead(): number {
    return this.woman ? this.woman * this.diff + 0 : NaN;
  }
  get herScore(): number {
    return this.woman ? 0.5 + this.woman * (this.score - 0.5) : NaN;
  }
}

/** Throws an error about something that the sample lacks. It can stand in an expression. */
export function absent(message: string): never {
  throw new InputError(message);
}

const NO_EVENTS = "These games have no events. A table needs an event column.";
const NO_IDS = "These games have no ids. A table needs whiteId and blackId.";

// These give the games back, once they are known to have what a player's record needs.
const withIds = (games: Games): Games => (games.ids ? games : absent(NO_IDS));
const withEvents = (games: Games): Games => (games.events ? withIds(games) : absent(NO_EVENTS));
const withYears = (games: Games): Games =>
  games.years ? withIds(games) : absent(lacking("years"));

/**
 * Reads game number `at` from the columns, one field at a time, so that unused fields cost nothing.
 * A `pair` given here replaces the true one.
 */
export class StoredGame extends Game {
  constructor(
    private readonly games: Games,
    private readonly at: number,
    readonly pair: Pair = PAIRS[pairIn(games.outcome[at])],
  ) {
    super();
  }
  get score(): number {
    return halfPointsIn(this.games.outcome[this.at]) / 2;
  }
  get whiteRating(): number {
    return this.games.whiteRating[this.at];
  }
  get blackRating(): number {
    return this.games.blackRating[this.at];
  }
  get diff(): number {
    return this.whiteRating - this.blackRating;
  }
  get level(): number {
    return (this.whiteRating + this.blackRating) / 2;
  }
  get whiteAge(): number {
    return (this.games.ages ?? absent(lacking("ages"))).white[this.at] || NaN;
  }
  get blackAge(): number {
    return (this.games.ages ?? absent(lacking("ages"))).black[this.at] || NaN;
  }
  get year(): number {
    return (this.games.years ?? absent(lacking("years")))[this.at] || NaN;
  }
  get share(): number {
    const { events } = this.games;
    return events?.shares.length ? events.shares[events.of[this.at]] : absent(lacking("shares"));
  }
  get event(): string {
    const { of, names } = this.games.events ?? absent(NO_EVENTS);
    return names[of[this.at]];
  }
  get whiteId(): string {
    return this.idOf("white");
  }
  get blackId(): string {
    return this.idOf("black");
  }
  get whiteGamesElsewhere(): number {
    return gamesElsewhere(withEvents(this.games)).white[this.at];
  }
  get blackGamesElsewhere(): number {
    return gamesElsewhere(withEvents(this.games)).black[this.at];
  }
  get whiteLastChange(): number {
    return lastChange(withYears(this.games)).white[this.at];
  }
  get blackLastChange(): number {
    return lastChange(withYears(this.games)).black[this.at];
  }
  get whiteNextChange(): number {
    return nextChange(withYears(this.games)).white[this.at];
  }
  get blackNextChange(): number {
    return nextChange(withYears(this.games)).black[this.at];
  }
  /** Gives a field that is none of the above: a kept column, or else an error. */
  static otherField(game: Game, name: string | symbol): unknown {
    const kept = (Object.hasOwn(game, "games") && game.games.kept) || {};
    if (typeof name === "string" && Object.hasOwn(kept, name))
      return kept[name].values[kept[name].of[game.at]];
    return Reflect.get(strict({}, "field", [...FIELDS, ...Object.keys(kept)]), name, game);
  }
  private idOf(colour: "white" | "black"): string {
    const number = (this.games.ids ?? absent(NO_IDS))[colour][this.at];
    return this.games.players?.[number] ?? String(number || "");
  }
}

const gettersOf = (prototype: object): string[] =>
  Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([name, { get }]) =>
    get ? name : [],
  );
const FIELDS = ["pair", ...gettersOf(StoredGame.prototype), ...gettersOf(Game.prototype)];

// Only a name that is no usual field gets as far as this proxy, so the usual ones cost nothing more.
const otherFields = new Proxy({}, { get: (_, name, game) => StoredGame.otherField(game, name) });
Object.setPrototypeOf(Game.prototype, Object.create(otherFields));

/** Whether a game has something of this name already, so that no kept column can take it. */
export const isTakenField = (name: string): boolean =>
  ["pair", "games", "at"].includes(name) || name in StoredGame.prototype;
