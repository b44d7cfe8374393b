// Women's share of the players at each event.
import { orderBy } from "../../basics/lists";
import { blackWomanIn, type Games, pairIn, PAIRS, whiteWomanIn } from "../games";

/**
 * Gives women's share of the players at each of `count` events, where `events` has each game's
 * event. A player counts once in an event, and not at all without an id or a known sex. The result
 * is empty if no event has a share.
 */
export function sharesOf(
  { outcome, ids, players }: Games,
  events: Uint32Array,
  count: number,
): Float64Array {
  if (!ids) return new Float64Array();
  const women = new Float64Array(count);
  const everyone = new Float64Array(count);
  const lastEvent = new Uint32Array(players!.length);
  const countPlayer = (player: number, event: number, isWoman: number): void => {
    if (!player || lastEvent[player] === event) return;
    lastEvent[player] = event;
    everyone[event]++;
    women[event] += isWoman;
  };
  for (const game of orderBy(events, count)) {
    const pair = pairIn(outcome[game]);
    if (!events[game] || PAIRS[pair] === "?") continue;
    countPlayer(ids.white[game], events[game], whiteWomanIn(pair));
    countPlayer(ids.black[game], events[game], blackWomanIn(pair));
  }
  return everyone.some(Boolean) ? women.map((each, at) => each / everyone[at]) : new Float64Array();
}
