// What a PGN game's tags mean.
import type { Collector } from "./collector";
import { isFastClock, isFastName, isServer } from "./speed";
import { isMissing, MISSING, parseId, parseMonth } from "../formats/values";
import { parseRating, parseScore } from "./game-values";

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

const NORMAL_START = /^\s*rnbqkbnr\/p{8}\/8\/8\/8\/8\/P{8}\/RNBQKBNR w KQkq -/;

/** A result has two sides: a bare 1 does not say whose it is. */
const parseResult = (text: string): number =>
  /^[^-]+[-–]./.test(text) ? Math.max(MISSING, parseScore(text) ?? MISSING) : MISSING;

function remembering(
  parse: (text: string) => number | undefined,
): (text?: string) => number | undefined {
  const known = new Map<string, number | undefined>();
  return (text = "") => {
    if (known.size > 100_000) known.clear();
    return known.get(text) ?? known.set(text, parse(text.trim())).get(text);
  };
}
const [ratingOf, monthOf, resultOf] = [parseRating, parseMonth, parseResult].map(remembering);

function monthIn(date?: string): number | undefined {
  const month = monthOf(date);
  return month === MISSING ? undefined : month;
}

const isStandard = (position?: string, variant?: string): boolean =>
  (position === undefined || NORMAL_START.test(position)) &&
  (variant === undefined || /^\s*(standard)?\s*$/i.test(variant));

/** A forfeit on time was played. */
const isUnplayed = (termination = ""): boolean =>
  termination !== "" && /unplayed|forfeit/i.test(termination) && !/time/i.test(termination);

const NAMES = [Tag.Event, Tag.EventType, Tag.BroadcastName];

function isAdmitted(tags: Tags, games: Collector): boolean {
  const site = tags[Tag.Site] ?? "";
  const clock = tags[Tag.TimeControl];
  // The Week in Chess gives online events the country INT.
  if (NAMES.some((tag) => tags[tag] && isFastName(tags[tag])) || site.endsWith(" INT"))
    return games.admitsFast("event's name");
  const isFast = isServer(site) || (clock && isFastClock(clock, site));
  return !isFast || games.admitsFast("site or time control");
}

/** Servers put each game's own address in Site, which would make every game an event. */
function eventName([event, site, date]: string[]): string {
  const parts = [event, /^\s*https?:/.test(site) ? "" : site, date].map((part) => part.trim());
  return isMissing(event) ? "" : parts.filter((part) => !/^[?.-]*$/.test(part)).join(", ");
}

/** Counts or drops a game. Returns White's half points if it is counted. */
export function addGame(tags: Tags, games: Collector): number | undefined {
  const white = ratingOf(tags[Tag.WhiteElo]);
  const black = ratingOf(tags[Tag.BlackElo]);
  const halves = isUnplayed(tags[Tag.Termination]) ? MISSING : resultOf(tags[Tag.Result])!;
  if (!isStandard(tags[Tag.FEN], tags[Tag.Variant])) games.drop("not standard chess");
  else if (white === undefined || black === undefined) games.drop("a rating that cannot be one");
  else if (Math.min(white, black, halves) === MISSING) games.add(white, black, halves, 0);
  else if (isAdmitted(tags, games)) {
    const sides = {
      white: { id: parseId(tags[Tag.WhiteFideId]?.trim() ?? "") },
      black: { id: parseId((tags[Tag.BlackFideId] ?? tags[Tag.SecondId])?.trim() ?? "") },
    };
    const month =
      monthIn(tags[Tag.Date]) ??
      monthIn(tags[Tag.UTCDate]) ??
      monthIn(tags[Tag.EventDate]) ??
      MISSING;
    games.add(white, black, halves, games.pairByIds(sides.white.id, sides.black.id));
    const event = [tags[Tag.Event] ?? "", tags[Tag.Site] ?? "", tags[Tag.EventDate] ?? ""];
    games.describe(month, games.events.numberOf(event, eventName), sides);
    return halves;
  }
}
