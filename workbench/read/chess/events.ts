// Numbers the events of the games that are read, and says what looks wrong with them.
import type { Games } from "../../../lib/chess/games";
import { labelKey } from "../formats/label-key";
import { isMissing, MISSING } from "../formats/values";
import { dayInWords, dayOf, monthOf, yearOf } from "./dates";

/** More days than this with no game part a name into two events. */
const LONGEST_PAUSE = 300;

/** Games under one name, with no long pause among them. The days are NaN for games with no date. */
interface Spell {
  number: number;
  first: number;
  last: number;
  /** Whether its dates have a month. If not, they are all in one year. */
  isExact: boolean;
}

interface Label {
  name: string;
  isId: boolean;
  /** By the stretch of days, or the year, in which they lie. */
  spells: Map<number | string, Spell>;
}

const distance = (one: Spell, other: Spell): number =>
  Math.max(one.first - other.last, other.first - one.last);

/** Joins the spells of one name into events, and gives each event's spells. */
function eventsOf(spells: Spell[]): Spell[][] {
  const exact = spells.filter(({ isExact }) => isExact).sort((a, b) => a.first - b.first);
  const events: Spell[][] = [];
  for (const [at, spell] of exact.entries()) {
    if (at > 0 && distance(exact[at - 1], spell) <= LONGEST_PAUSE) events.at(-1)!.push(spell);
    else events.push([spell]);
  }
  // Games with only a year join the nearest event, but cannot link two.
  for (const spell of spells.filter(({ isExact, first }) => !isExact && !Number.isNaN(first))) {
    const [nearest] = exact
      .filter((other) => distance(spell, other) <= LONGEST_PAUSE)
      .sort((a, b) => distance(spell, a) - distance(spell, b));
    if (nearest) events.find((event) => event.includes(nearest))!.push(spell);
    else events.push([spell]);
  }
  const undated = spells.filter(({ first }) => Number.isNaN(first));
  if (events.length === 1) events[0].push(...undated);
  else if (undated.length) events.push(undated);
  return events;
}

function whenInWords({ first, isExact }: Spell): string {
  if (Number.isNaN(first)) return "no date";
  return isExact ? `from ${dayInWords(first)}` : dayInWords(first).slice(0, 4);
}

/** Servers put each game's own address in Site, which would make every game an event. */
function nameOf(event: string, site: string, eventDate: string): string {
  // A column of numbers with gaps is often saved as 7.0.
  const parts = [event.replace(/^(\d+)[.,]0+$/, "$1"), /^\s*https?:/.test(site) ? "" : site];
  return [...parts, eventDate]
    .map((part) => part.trim())
    .filter((part) => !/^[?.-]*$/.test(part))
    .join(", ");
}

export class EventNumbers {
  /** How many names turned out to stand for several events. */
  parted = 0;
  private readonly labels = new Map<string, Label>();
  private spellCount = 0;
  /** Games mostly come event by event and day by day, so the last one's answer often serves. */
  private last = { event: "", site: "", eventDate: "", label: undefined as Label | undefined };
  private lastDate = { date: NaN, number: 0 };

  /** Gives a game a provisional number, from 1, which `finish` replaces. An unknown event is 0. */
  numberOf(event: string, site: string, eventDate: string, date: number): number {
    const { last } = this;
    if (event !== last.event || site !== last.site || eventDate !== last.eventDate) {
      const label = isMissing(event) ? undefined : this.labelOf(nameOf(event, site, eventDate));
      this.last = { event, site, eventDate, label };
    } else if (date === this.lastDate.date) return this.lastDate.number;
    const { label } = this.last;
    const number = label ? this.spellOf(label, label.isId ? MISSING : date).number : 0;
    this.lastDate = { date, number };
    return number;
  }

  private labelOf(text: string): Label {
    // A copy, because a slice would keep the whole chunk of the file alive.
    const name = Buffer.from(text).toString();
    const key = labelKey(name);
    if (!this.labels.has(key))
      this.labels.set(key, { name, isId: /^\d+$/.test(key), spells: new Map() });
    return this.labels.get(key)!;
  }

  private spellOf(label: Label, date: number): Spell {
    const day = date === MISSING ? NaN : dayOf(date);
    const isExact = date !== MISSING && monthOf(date) > 0;
    const key = isExact ? Math.floor(day / LONGEST_PAUSE) : `year ${yearOf(date)}`;
    let spell = label.spells.get(key);
    if (!spell) {
      spell = { number: ++this.spellCount, first: day, last: day, isExact };
      label.spells.set(key, spell);
    }
    spell.first = Math.min(spell.first, day);
    spell.last = Math.max(spell.last, day);
    return spell;
  }

  /** Replaces the provisional numbers in `of` with the events' own, and gives the names by number. */
  finish(of: Uint32Array): string[] {
    const names = [""];
    const numbers = new Uint32Array(this.spellCount + 1);
    for (const { name, spells } of this.labels.values()) {
      const events = eventsOf([...spells.values()]);
      if (events.length > 1) this.parted++;
      for (const event of events) {
        for (const { number } of event) numbers[number] = names.length;
        names.push(events.length > 1 ? `${name} (${whenInWords(event[0])})` : name);
      }
    }
    for (let game = 0; game < of.length; game++) of[game] = numbers[of[game]];
    return names;
  }
}

/** Counts of what would make shares misleading. */
export function aboutEvents({ size, events }: Games, { parted }: EventNumbers): [number, string][] {
  if (!events) return [];
  const parting: [number, string] = [
    parted,
    `Names that stand for several events, over ${LONGEST_PAUSE} days apart`,
  ];
  if (!events.shares.length) return [parting];
  const games = new Uint32Array(events.names.length);
  for (let game = 0; game < size; game++) games[events.of[game]]++;
  return [
    [
      games.reduce((sum, own, event) => sum + (events.shares[event] >= 0 ? 0 : own), 0),
      "Counted with an unknown share of women (no event, or no ids and sexes in it)",
    ],
    [
      games.filter((own, event) => event > 0 && own === 1).length,
      "Events with a single game, which alone gives the share",
    ],
    parting,
  ];
}
