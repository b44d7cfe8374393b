// What a PGN game's tags mean.
import type { Collector } from "./collector";
import { isFastClock, isFastName, isServer } from "./speed";
import { isMissing, MISSING, parseId, parseMonth, parseRating, parseScore } from "./values";

export const USED = [
  "Event",
  "EventType",
  "BroadcastName",
  "Site",
  "TimeControl",
  "Date",
  "UTCDate",
  "EventDate",
  "Result",
  "Termination",
  "WhiteElo",
  "BlackElo",
  "WhiteFideId",
  "BlackFideId",
  "Variant",
  "FEN",
] as const;

/** ChessBase writes WhiteFideId twice. The second, `secondId`, is Black's. */
export type Tags = Partial<Record<(typeof USED)[number] | "secondId", string>>;

const NORMAL_START = /^\s*rnbqkbnr\/p{8}\/8\/8\/8\/8\/P{8}\/RNBQKBNR w KQkq -/;

/** A result has two sides: a bare 1 does not say whose it is. */
const parseResult = (text: string): number =>
  /^[^-]+[-–\uFFFD]./.test(text) ? Math.max(MISSING, parseScore(text) ?? MISSING) : MISSING;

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

const isStandard = ({ FEN, Variant = "" }: Tags): boolean =>
  (FEN === undefined || NORMAL_START.test(FEN)) && /^\s*(standard)?\s*$/i.test(Variant);

/** A forfeit on time was played. */
const isUnplayed = ({ Termination = "" }: Tags): boolean =>
  Termination !== "" && /unplayed|forfeit/i.test(Termination) && !/time/i.test(Termination);

function isAdmitted(tags: Tags, games: Collector): boolean {
  const { Event = "", EventType = "", BroadcastName = "", Site = "", TimeControl = "" } = tags;
  // The Week in Chess gives online events the country INT.
  if (
    [Event, EventType, BroadcastName].some((name) => name && isFastName(name)) ||
    Site.endsWith(" INT")
  )
    return games.admitsFast("event's name");
  const isFast = isServer(Site) || (TimeControl !== "" && isFastClock(TimeControl, Site));
  return !isFast || games.admitsFast("site or time control");
}

/** Servers put each game's own address in Site, which would make every game an event. */
function eventName([event, site, date]: string[]): string {
  const parts = [event, /^\s*https?:/.test(site) ? "" : site, date].map((part) => part.trim());
  return isMissing(event) ? "" : parts.filter((part) => !/^[?.-]*$/.test(part)).join(", ");
}

/** Counts or drops a game. Returns White's half points if it is counted. */
export function addGame(tags: Tags, games: Collector): number | undefined {
  const white = ratingOf(tags.WhiteElo);
  const black = ratingOf(tags.BlackElo);
  const halves = isUnplayed(tags) ? MISSING : resultOf(tags.Result)!;
  if (!isStandard(tags)) games.drop("not standard chess");
  else if (white === undefined || black === undefined) games.drop("a rating that cannot be one");
  else if (Math.min(white, black, halves) === MISSING) games.add(white, black, halves, 0);
  else if (isAdmitted(tags, games)) {
    const sides = {
      white: { id: parseId(tags.WhiteFideId?.trim() ?? "") },
      black: { id: parseId((tags.BlackFideId ?? tags.secondId)?.trim() ?? "") },
    };
    const month = monthIn(tags.Date) ?? monthIn(tags.UTCDate) ?? monthIn(tags.EventDate) ?? MISSING;
    games.add(white, black, halves, games.pairByIds(sides.white.id, sides.black.id));
    const { Event = "", Site = "", EventDate = "" } = tags;
    games.describe(month, games.events.numberOf([Event, Site, EventDate], eventName), sides);
    return halves;
  }
}
