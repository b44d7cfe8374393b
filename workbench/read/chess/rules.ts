// Whether a game was played, and is standard and classical chess. PGN and tables share these rules.
import type { Collector } from "./collector";
import { simplify } from "../formats/table";
import { isFastClock, isFastName, isServer } from "./speed";

/** What a game's tags, or its row, say about how it was played. Each is empty if nothing is said. */
export interface Circumstances {
  event: string;
  eventType: string;
  broadcastName: string;
  site: string;
  timeControl: string;
  variant: string;
  fen: string;
  termination: string;
  hasMoves: boolean;
  /** The comments of a game that has no moves. */
  comment: string;
}

const NORMAL_START = /^\s*rnbqkbnr\/p{8}\/8\/8\/8\/8\/P{8}\/RNBQKBNR w KQkq -/;

const STANDARD = /^(standard|normal|classical)?(chess)?$/;

const isStandard = ({ variant, fen }: Circumstances): boolean =>
  (!variant || STANDARD.test(simplify(variant.normalize("NFKC")))) &&
  (!fen || NORMAL_START.test(fen));

/** A forfeit on time is a loss on the clock, in a game that was played. */
const saysForfeit = (text: string): boolean =>
  /unplayed|forfeit/i.test(text) && !/time/i.test(text);

/** A game that was abandoned after some moves was played too. */
function isPlayed({ termination, hasMoves, comment }: Circumstances): boolean {
  if (hasMoves) return !termination || !saysForfeit(termination);
  return ![termination, comment].some((text) => saysForfeit(text) || /default|abandon/i.test(text));
}

/** Gives the sign by which a game looks rapid, blitz or online, if there is one. */
function signOfSpeed(game: Circumstances): "event's name" | "site or time control" | undefined {
  const { event, eventType, broadcastName, site, timeControl } = game;
  // The Week in Chess gives online events the country INT.
  if (site.endsWith(" INT")) return "event's name";
  if ([event, eventType, broadcastName].some((name) => name && isFastName(name)))
    return "event's name";
  if (isServer(site) || (timeControl && isFastClock(timeControl, site)))
    return "site or time control";
}

/** An event that is only a number tells nothing. */
const canTellSpeed = (game: Circumstances): boolean =>
  /\p{L}/u.test(game.event + game.eventType + game.broadcastName + game.site) ||
  /\w/.test(game.timeControl);

/** Whether a game is to be counted. If not, it is reported under its reason. */
export function isAdmitted(game: Circumstances, games: Collector): boolean {
  if (!isStandard(game)) games.drop("not standard chess");
  else if (!isPlayed(game)) games.noResult++;
  else {
    games.speedIsTold ||= canTellSpeed(game);
    const sign = signOfSpeed(game);
    return !sign || games.admitsFast(sign);
  }
  return false;
}
