import { orderBy } from "../../basics/lists";
import { type Games, PAIRS } from "../games";

/**
 * For each event, its women over its players, each counted once. Players with no id or of
 * unknown sex are in neither number. Empty if no event has a share.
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
  const meet = (player: number, event: number, isWoman: number): void => {
    if (!player || lastEvent[player] === event) return;
    lastEvent[player] = event;
    everyone[event]++;
    women[event] += isWoman;
  };
  for (const game of orderBy(events, count)) {
    const pair = (outcome[game] / 3) | 0;
    if (!events[game] || PAIRS[pair] === "?") continue;
    meet(ids.white[game], events[game], pair & 1);
    meet(ids.black[game], events[game], pair >> 1);
  }
  return everyone.some(Boolean) ? women.map((each, at) => each / everyone[at]) : new Float64Array();
}
