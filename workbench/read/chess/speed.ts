// Whether a game looks rapid, blitz or online. Nothing states it outright, so these are guesses.

/** What a game's tags, or its row, say of its speed. Each is empty if nothing is said. */
export interface Setting {
  event: string;
  eventType: string;
  broadcastName: string;
  site: string;
  timeControl: string;
}

export type Sign = "event's name" | "site or time control";

/** Grand Rapids, Rapid City and the like are places. */
const FAST =
  /rapid(?!s|an\b|\W*(city|creek|river|valley)\b)|blitz(?!krieg)|bullet(?!in)|armageddon|speed chess/i;
const ONLINE = /online|titled tue/i;

/** Servers also relay games that are played over the board. */
const RELAY = /lichess\.org\/(broadcast|study)|chess\.com\/events/i;

const isServer = (site: string): boolean =>
  /\b(lichess\.org|chess\.com)\b/i.test(site) && !RELAY.test(site);

const PERIOD = /^(\d+\/)?(\d+)(m[a-z]*|')?(?:\+(\d+)(?:s[a-z]*|\\?"|'')?(?:\/move)?)?$/i;

/** FIDE's rule: under an hour for 60 moves. Gives undefined for text that we cannot follow. */
function isFastClock(timeControl: string, site: string): boolean | undefined {
  if (/^\s*(classical|standard)\s*$/i.test(timeControl)) return false;
  // 1:30 may be hours and minutes, or minutes and seconds.
  if (/^\s*0?\d:\d\d/.test(timeControl)) return undefined;
  let seconds = 0;
  let increment = 0;
  for (const period of timeControl.replace(/\s/g, "").split(":")) {
    const parts = PERIOD.exec(period);
    if (!parts) return FAST.test(timeControl) || undefined;
    const [, moves, time, unit, added = 0] = parts;
    increment = Math.max(increment, Number(added));
    // PGN asks for seconds, but organisers write 90+30 and 40/120 in minutes.
    const inMinutes =
      unit || (Number(time) < 180 && (moves || increment >= 5 || seconds || RELAY.test(site)));
    seconds += Number(time) * (inMinutes ? 60 : 1);
  }
  // A bare 90 or 120 is as likely to be minutes as seconds.
  if (seconds === 0 || (seconds > 60 && seconds < 180 && !increment)) return undefined;
  return seconds + 60 * increment < 3600;
}

/** Gives the sign by which a game looks rapid, blitz or online, if there is one. */
function signOfSpeed(game: Setting): Sign | undefined {
  const { event, eventType, broadcastName, site, timeControl } = game;
  const isFast = timeControl ? isFastClock(timeControl, site) : undefined;
  // A slow clock outweighs a name's word for speed, but does not say where a game was played.
  const tells = (name: string): boolean =>
    name !== "" && (ONLINE.test(name) || (isFast !== false && FAST.test(name)));
  // The Week in Chess gives online events the country INT.
  if (site.endsWith(" INT") || tells(event) || tells(eventType) || tells(broadcastName))
    return "event's name";
  if (isFast || isServer(site)) return "site or time control";
}

/** An event that is only a number tells nothing. */
const canTellSpeed = (game: Setting): boolean =>
  /\p{L}/u.test(game.event + game.eventType + game.broadcastName + game.site) ||
  /\w/.test(game.timeControl);

export interface Speed {
  sign?: Sign;
  /** Whether anything is said that could show a sign. */
  isTold: boolean;
}

const isSame = (one: Setting, other: Setting): boolean =>
  one.event === other.event &&
  one.eventType === other.eventType &&
  one.broadcastName === other.broadcastName &&
  one.site === other.site &&
  one.timeControl === other.timeControl;

/** Games mostly come event by event, so the last one's answer often serves. */
let last: (Speed & { game: Setting }) | undefined;

export function speedOf(game: Setting): Speed {
  if (!last || !isSame(game, last.game))
    last = { game, sign: signOfSpeed(game), isTold: canTellSpeed(game) };
  return last;
}
