// What a PGN game's tags mean.
import type { Collector } from "./collector";
import { parseDate } from "./dates";
import { MISSING, parseId } from "../formats/values";
import { parseRating, parseScore, remembering } from "./game-values";
import { isAdmitted } from "./rules";

/** The tags that we use, and their places in `Tags`. A list is faster to fill than an object. */
export enum Tag {
  Event,
  EventType,
  BroadcastName,
  Site,
  TimeControl,
  Date,
  UTCDate,
  EventDate,
  Result,
  Termination,
  WhiteElo,
  BlackElo,
  WhiteFideId,
  BlackFideId,
  Variant,
  FEN,
  /** ChessBase writes WhiteFideId twice. The second is Black's. */
  SecondId,
}

export const USED = Object.values(Tag).slice(0, Tag.SecondId) as string[];

export type Tags = (string | undefined)[];

export const noTags = (): Tags => new Array(Tag.SecondId + 1);

/** A result has two sides: a bare 1 does not say whose it is. */
const parseResult = (text: string): number =>
  /^[^-]+[-–]./.test(text) ? Math.max(MISSING, parseScore(text) ?? MISSING) : MISSING;

const [ratingOf, resultOf] = [parseRating, parseResult].map(remembering);

function dateIn(text?: string): number | undefined {
  const date = parseDate(text);
  return date === MISSING ? undefined : date;
}

/** What the scanner has found out about a game, beyond its tags. */
export interface Movetext {
  hasMoves: boolean;
  /** Its comments, if it has no moves. */
  comment: string;
  /** Notes the game, and says whether it is the first of its kind with these half points. */
  isNew(halves: number): boolean;
}

/** Counts or drops a game. Returns White's half points if it is counted. */
export function addGame(tags: Tags, moves: Movetext, games: Collector): number | undefined {
  const white = ratingOf(tags[Tag.WhiteElo]);
  const black = ratingOf(tags[Tag.BlackElo]);
  const halves = resultOf(tags[Tag.Result])!;
  const game = {
    event: tags[Tag.Event] ?? "",
    eventType: tags[Tag.EventType] ?? "",
    broadcastName: tags[Tag.BroadcastName] ?? "",
    site: tags[Tag.Site] ?? "",
    timeControl: tags[Tag.TimeControl] ?? "",
    variant: tags[Tag.Variant] ?? "",
    fen: tags[Tag.FEN] ?? "",
    termination: tags[Tag.Termination] ?? "",
    hasMoves: moves.hasMoves,
    comment: moves.comment,
  };
  // Ratings come before repeats, so that a copy without them does not hide one that has them.
  if (white === undefined || black === undefined) games.drop("a rating that cannot be one");
  else if (Math.min(white, black, halves) === MISSING) games.add(white, black, halves, 0);
  else if (!moves.isNew(halves)) games.drop("a repeat of an earlier game");
  else if (isAdmitted(game, games)) {
    const sides = {
      white: { id: parseId(tags[Tag.WhiteFideId]?.trim() ?? "") },
      black: { id: parseId((tags[Tag.BlackFideId] ?? tags[Tag.SecondId])?.trim() ?? "") },
    };
    const eventDate = tags[Tag.EventDate] ?? "";
    const date =
      dateIn(tags[Tag.Date]) ?? dateIn(tags[Tag.UTCDate]) ?? dateIn(eventDate) ?? MISSING;
    games.add(white, black, halves, games.pairByIds(sides.white.id, sides.black.id));
    games.describe(date, games.events.numberOf(game.event, game.site, eventDate, date), sides);
    return halves;
  }
}
