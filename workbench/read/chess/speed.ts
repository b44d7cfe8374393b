// Whether a game looks rapid, blitz or online. Nothing states it outright, so these are guesses.

export const isFastName = (name: string): boolean =>
  /rapid(?!s)|blitz|bullet|armageddon|online|speed chess|titled tue/i.test(name);

/** Servers also relay games that are played over the board. */
const RELAY = /lichess\.org\/(broadcast|study)|chess\.com\/events/i;

export const isServer = (site: string): boolean =>
  /\b(lichess\.org|chess\.com)\b/i.test(site) && !RELAY.test(site);

const PERIOD = /^(\d+\/)?(\d+)(m[a-z]*|')?(?:\+(\d+)(?:s[a-z]*|\\?"|'')?(?:\/move)?)?$/i;

/** FIDE's rule: under an hour for 60 moves. Text that we cannot follow is not called fast. */
export function isFastClock(timeControl: string, site: string): boolean {
  let seconds = 0;
  let increment = 0;
  for (const period of timeControl.replace(/\s/g, "").split(":")) {
    const parts = PERIOD.exec(period);
    if (!parts) return isFastName(timeControl);
    const [, moves, time, unit, added = 0] = parts;
    increment = Math.max(increment, Number(added));
    // PGN asks for seconds, but organisers write 90+30 and 40/120 in minutes.
    const inMinutes =
      unit || (Number(time) < 180 && (moves || increment >= 5 || seconds || RELAY.test(site)));
    seconds += Number(time) * (inMinutes ? 60 : 1);
  }
  return seconds > 0 && seconds + 60 * increment < 3600;
}
