// Numbers the events of the games that are read, and says what looks wrong with them.
import type { Games } from "../../../lib/chess/games";

export class EventNumbers {
  /** By number; 0 stands for an unknown event. */
  readonly names = [""];
  private readonly numbers = new Map([["", 0]]);
  /** Games mostly come event by event, so comparing with the last saves making a name. */
  private last = { parts: [] as string[], number: 0 };

  /** For the texts that together tell an event, and what makes one name of them. */
  numberOf(parts: string[], nameOf: (parts: string[]) => string): number {
    const { last, numbers, names } = this;
    if (parts.length === last.parts.length && parts.every((part, at) => part === last.parts[at]))
      return last.number;
    // A copy, because a slice would keep the whole chunk of the file alive.
    const name = Buffer.from(nameOf(parts)).toString();
    if (!numbers.has(name)) numbers.set(name, names.push(name) - 1);
    return (this.last = { parts, number: numbers.get(name)! }).number;
  }
}

/** Counts of what would make shares misleading. */
export function aboutEvents({ size, events, years }: Games): [number, string][] {
  if (!events?.shares.length) return [];
  const games = new Uint32Array(events.names.length);
  const first = games.map(() => 9999);
  const last = games.slice();
  for (let game = 0; game < size; game++) {
    const event = events.of[game];
    games[event]++;
    if (!years?.[game]) continue;
    first[event] = Math.min(first[event], years[game]);
    last[event] = Math.max(last[event], years[game]);
  }
  const among = (test: (event: number) => boolean): number =>
    games.filter((_, event) => event > 0 && test(event)).length;
  return [
    [
      games.reduce((sum, own, event) => sum + (events.shares[event] >= 0 ? 0 : own), 0),
      "Counted with an unknown share of women (no event, or no ids and sexes in it)",
    ],
    [
      among((event) => games[event] === 1),
      "Events with a single game, which alone gives the share",
    ],
    [
      among((event) => last[event] - first[event] > 1),
      "Events that run for over two calendar years (if a name is used again, add the year to it)",
    ],
  ];
}
