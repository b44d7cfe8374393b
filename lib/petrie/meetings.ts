// The one loop that holds meetings. Everything else watches it, or changes people between calls.
import { range } from "../basics/lists";
import { withProgress } from "../basics/progress";
import type { Random } from "../basics/random";
import type { People } from "./model";
import { headsAmong, type Rule, whoMaySpeak } from "./rules";
import type { Seating } from "./seating";

/** Called after a meeting, with those present and, seat by seat, 1 for each who made a remark. */
export type Watcher = (present: Int32Array, remarked: Uint8Array) => void;

const MOST_REMEMBERED = 1 << 20;
/** Meetings between two reports of progress. */
const BATCH = 1_000_000;

export class Meetings {
  private readonly remarked: Uint8Array;
  private readonly remarks: Int32Array;
  /** A room's number has one digit per group: its head count. These are the place values. */
  private readonly places: Int32Array;
  private readonly asked: Uint8Array;
  private readonly maySpeak: Uint8Array;
  private readonly remembers: number;

  constructor(
    private readonly rule: Rule,
    private readonly seating: Seating,
    private readonly people: People,
  ) {
    const groups = people.names.length;
    const largest = seating.sizes.reduce((a, b) => Math.max(a, b));
    const rooms = (largest + 1) ** groups;
    this.remembers = Number(rooms * groups <= MOST_REMEMBERED);
    this.remarked = new Uint8Array(largest);
    this.remarks = new Int32Array(groups);
    this.places = this.remarks.map((_, group) => (this.remembers ? (largest + 1) ** group : 0));
    this.asked = new Uint8Array(this.remembers ? rooms : 1);
    this.maySpeak = new Uint8Array(this.asked.length * groups);
  }

  hold(random: Random, watch?: Watcher): void {
    const count = this.seating.meetings;
    if (count <= BATCH) return this.holdBatch(count, random, watch);
    withProgress("Holding meetings", range(Math.ceil(count / BATCH)), (batch) =>
      this.holdBatch(Math.min(BATCH, count - batch * BATCH), random, watch),
    );
  }

  /** Draws depend on meeting sizes alone, so different rules and chances meet the same luck. */
  private holdBatch(count: number, random: Random, watch?: Watcher): void {
    const { remarked, remarks, places, asked, maySpeak } = this;
    const { sizes, seats, starts, nextPool } = this.seating;
    const { group, chance, heard } = this.people;
    const groups = remarks.length;
    let first = starts[0];
    let last = starts[1];
    for (let meeting = 0; meeting < count; meeting++) {
      if (nextPool) {
        const pool = nextPool();
        first = starts[pool];
        last = starts[pool + 1];
      }
      const end = Math.min(last, first + sizes[(random() * sizes.length) | 0]);
      let room = 0;
      for (let seat = first; seat < end; seat++) {
        // One draw serves twice: its whole part picks the person, and its fraction tempts them.
        const draw = random() * (last - seat);
        const whole = draw | 0;
        const from = seat + whole;
        const person = seats[from];
        seats[from] = seats[seat];
        seats[seat] = person;
        const own = group[person];
        // Adding the comparison, not branching on it, spares the processor a coin toss.
        const tempted = +(draw - whole < chance[person]);
        remarked[seat - first] = tempted;
        remarks[own] += tempted;
        room += places[own];
      }
      if (asked[room] === 0) this.ask(room, seats.subarray(first, end));
      let all = 0;
      for (let own = 0; own < groups; own++) all += remarks[own] *= maySpeak[room * groups + own];
      if (all > 0) {
        for (let seat = first; seat < end; seat++) {
          heard[seats[seat]] += all - remarks[group[seats[seat]]];
        }
        for (let own = 0; own < groups; own++) remarks[own] = 0;
      }
      if (watch) this.report(room, seats.subarray(first, end), watch);
    }
  }

  /** Answers left over for absent groups do no harm: they have no remarks to allow. */
  private ask(room: number, present: Int32Array): void {
    const { names, group } = this.people;
    const heads = headsAmong(present, group);
    whoMaySpeak(this.rule, names, heads).forEach(
      (may, index) => (this.maySpeak[room * names.length + heads[index][0]] = Number(may)),
    );
    this.asked[room] = this.remembers;
  }

  private report(room: number, present: Int32Array, watch: Watcher): void {
    const { remarked, maySpeak, people } = this;
    present.forEach((person, seat) => {
      remarked[seat] &= maySpeak[room * people.names.length + people.group[person]];
    });
    watch(present, remarked);
  }
}
