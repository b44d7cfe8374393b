// The one loop that holds meetings. Everything else watches it, or changes people between calls.
import { range } from "../basics/lists";
import { withProgress } from "../basics/progress";
import type { Random } from "../basics/random";
import type { MeetingModel, People } from "./model";
import { whoMaySpeak } from "./rules";

/** Called after a meeting, with those present and, seat by seat, 1 for each who made a remark. */
export type Watcher = (present: Int32Array, remarked: Uint8Array) => void;

const MOST_REMEMBERED = 1 << 20;
/** Meetings between two reports of progress. */
const BATCH = 1_000_000;

export class Meetings {
  private readonly sizes: Int32Array;
  /** Everyone, shuffled a little further by each meeting, so that its cost is its size alone. */
  private readonly seats: Int32Array;
  private readonly remarked: Uint8Array;
  private readonly heads: Int32Array;
  private readonly remarks: Int32Array;
  /** A room's number has one digit per group: its head count. These are the place values. */
  private readonly places: Int32Array;
  private readonly asked: Uint8Array;
  private readonly maySpeak: Uint8Array;
  private readonly remembers: number;

  constructor(
    private readonly model: MeetingModel,
    private readonly people: People,
  ) {
    const groups = people.names.length;
    const largest = model.meetingSizes.reduce((a, b) => Math.max(a, b));
    const rooms = (largest + 1) ** groups;
    this.remembers = Number(rooms * groups <= MOST_REMEMBERED);
    this.sizes = Int32Array.from(model.meetingSizes);
    this.seats = people.group.map((_, person) => person);
    this.remarked = new Uint8Array(largest);
    this.heads = new Int32Array(groups);
    this.remarks = new Int32Array(groups);
    this.places = this.heads.map((_, group) => (this.remembers ? (largest + 1) ** group : 0));
    this.asked = new Uint8Array(this.remembers ? rooms : 1);
    this.maySpeak = new Uint8Array(this.asked.length * groups);
  }

  hold(count: number, random: Random, watch?: Watcher): void {
    if (count <= BATCH) return this.holdBatch(count, random, watch);
    withProgress("Holding meetings", range(Math.ceil(count / BATCH)), (batch) =>
      this.holdBatch(Math.min(BATCH, count - batch * BATCH), random, watch),
    );
  }

  /** Draws depend on meeting sizes alone, so different rules and chances meet the same luck. */
  private holdBatch(count: number, random: Random, watch?: Watcher): void {
    const { sizes, seats, remarked, heads, remarks, places, asked, maySpeak } = this;
    const { group, chance, heard } = this.people;
    const groups = heads.length;
    for (let meeting = 0; meeting < count; meeting++) {
      const size = sizes[(random() * sizes.length) | 0];
      let room = 0;
      for (let seat = 0; seat < size; seat++) {
        // One draw serves twice: its whole part picks the person, and its fraction tempts them.
        const draw = random() * (seats.length - seat);
        const whole = draw | 0;
        const from = seat + whole;
        const person = seats[from];
        seats[from] = seats[seat];
        seats[seat] = person;
        const own = group[person];
        // Adding the comparison, not branching on it, spares the processor a coin toss.
        const tempted = +(draw - whole < chance[person]);
        remarked[seat] = tempted;
        remarks[own] += tempted;
        room += places[own];
      }
      if (asked[room] === 0) this.ask(room, size);
      let all = 0;
      for (let own = 0; own < groups; own++) all += remarks[own] *= maySpeak[room * groups + own];
      if (all > 0) {
        for (let seat = 0; seat < size; seat++) {
          heard[seats[seat]] += all - remarks[group[seats[seat]]];
        }
        for (let own = 0; own < groups; own++) remarks[own] = 0;
      }
      if (watch) this.report(room, size, watch);
    }
  }

  private ask(room: number, size: number): void {
    const { heads, seats, people } = this;
    heads.fill(0);
    for (let seat = 0; seat < size; seat++) heads[people.group[seats[seat]]]++;
    const answers = whoMaySpeak(this.model.rule, people.names, heads);
    this.maySpeak.set(answers.map(Number), room * heads.length);
    this.asked[room] = this.remembers;
  }

  private report(room: number, size: number, watch: Watcher): void {
    const { seats, remarked, maySpeak, heads, people } = this;
    for (let seat = 0; seat < size; seat++) {
      remarked[seat] &= maySpeak[room * heads.length + people.group[seats[seat]]];
    }
    watch(seats.subarray(0, size), remarked);
  }
}
