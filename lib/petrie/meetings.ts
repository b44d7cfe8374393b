// How a meeting is held:
//   1. Draw its size from the list of sizes.
//   2. Draw that many different people.
//   3. Each of them is tempted to make a remark, with their own chance.
//   4. The rule says which groups may speak in this room. Their tempted members make a remark.
//   5. Everyone present hears each remark made by someone from another group.
//
// `holdBatch` takes these steps. It holds millions of meetings, so it is tuned: it works in
// arrays that are made once, and it remembers the rule's answer for each mix of head counts.
import { range } from "../basics/lists";
import { withProgress } from "../basics/progress";
import type { Random } from "../basics/random";
import type { People } from "./model";
import { headsAmong, type Rule, whoMaySpeak } from "./rules";
import type { Seating } from "./seating";

/**
 * Is called after a meeting with those present and, seat by seat, 1 for each who made a remark.
 * Both arrays are used again for the next meeting, and only their first `size` seats count.
 */
export type Watcher = (size: number, present: Int32Array, remarked: Uint8Array) => void;

/** If the rule has more possible answers than this, it is asked afresh at every meeting. */
const MAX_REMEMBERED = 1 << 20;
/** Progress is reported after this many meetings. */
const BATCH = 1_000_000;

/** Holds the meetings of a model, and adds the remarks that each person hears to `people.heard`. */
export class Meetings {
  /** For each seat in the current meeting, who is in it. This is filled only for a watcher. */
  private readonly present: Int32Array;
  /** For each seat in the current meeting, 1 if that person was tempted to make a remark. */
  private readonly remarked: Uint8Array;
  /** For each group, its remarks in the current meeting. */
  private readonly remarks: Int32Array;
  /** A room's number has one digit per group: its head count. These are the place values. */
  private readonly placeValues: Int32Array;
  /** For each room's number, 1 if the rule's answers are known. */
  private readonly asked: Uint8Array;
  /** For each room's number and each group, 1 if the rule lets the group speak. */
  private readonly maySpeak: Uint8Array;
  /** If this is false, every room has the number 0, and is never marked as asked. */
  private readonly remembers: boolean;

  constructor(
    private readonly rule: Rule,
    private readonly seating: Seating,
    private readonly people: People,
  ) {
    const groups = people.names.length;
    const largest = seating.sizes.reduce((a, b) => Math.max(a, b));
    const rooms = (largest + 1) ** groups;
    this.remembers = rooms * groups <= MAX_REMEMBERED;
    this.present = new Int32Array(largest);
    this.remarked = new Uint8Array(largest);
    this.remarks = new Int32Array(groups);
    this.placeValues = this.remarks.map((_, group) =>
      this.remembers ? (largest + 1) ** group : 0,
    );
    this.asked = new Uint8Array(this.remembers ? rooms : 1);
    this.maySpeak = new Uint8Array(this.asked.length * groups);
  }

  /** Holds all the meetings, and calls `watch` after each. */
  hold(random: Random, watch?: Watcher): void {
    const count = this.seating.meetings;
    if (count <= BATCH) return this.holdBatch(count, random, watch);
    withProgress("Holding meetings", range(Math.ceil(count / BATCH)), (batch) =>
      this.holdBatch(Math.min(BATCH, count - batch * BATCH), random, watch),
    );
  }

  /** Draws depend on meeting sizes alone, so different rules and chances meet the same luck. */
  private holdBatch(count: number, random: Random, watch?: Watcher): void {
    const { remarked, remarks, placeValues, asked, maySpeak } = this;
    const { sizes, seats, starts, nextPool } = this.seating;
    const { group, chance, heard } = this.people;
    const groups = remarks.length;
    let poolStart = starts[0];
    let poolEnd = starts[1];
    for (let meeting = 0; meeting < count; meeting++) {
      // People are drawn from a pool: everyone, a team, or those known to have come.
      if (nextPool) {
        const pool = nextPool();
        poolStart = starts[pool];
        poolEnd = starts[pool + 1];
      }

      // Step 1: draw the size. Here `| 0` rounds down.
      const size = sizes[(random() * sizes.length) | 0];
      const roomEnd = Math.min(poolEnd, poolStart + size);

      // Steps 2 and 3: swap a random person into each of the pool's first seats, and tempt them.
      let room = 0;
      for (let seat = poolStart; seat < roomEnd; seat++) {
        // One draw serves twice: its whole part picks the person, and its fraction tempts them.
        const draw = random() * (poolEnd - seat);
        const whole = draw | 0;
        const picked = seat + whole;
        const person = seats[picked];
        seats[picked] = seats[seat];
        seats[seat] = person;
        const theirGroup = group[person];
        // This is 1 or 0. Adding it is faster than an `if` that the processor cannot predict.
        const tempted = +(draw - whole < chance[person]);
        remarked[seat - poolStart] = tempted;
        remarks[theirGroup] += tempted;
        room += placeValues[theirGroup];
      }

      // Step 4: keep the remarks of the groups that may speak.
      if (asked[room] === 0) this.askRule(room, seats.subarray(poolStart, roomEnd));
      let allRemarks = 0;
      for (let speakers = 0; speakers < groups; speakers++) {
        const made = remarks[speakers] * maySpeak[room * groups + speakers];
        remarks[speakers] = made;
        allRemarks += made;
      }

      // Step 5: each person hears all the remarks but those of their own group.
      if (allRemarks > 0) {
        for (let seat = poolStart; seat < roomEnd; seat++) {
          const person = seats[seat];
          heard[person] += allRemarks - remarks[group[person]];
        }
        for (let speakers = 0; speakers < groups; speakers++) remarks[speakers] = 0;
      }
      if (watch) this.report(room, poolStart, roomEnd - poolStart, watch);
    }
  }

  /** Stores the rule's answers for a room. An absent group's is unused, as it makes no remarks. */
  private askRule(room: number, present: Int32Array): void {
    const { names, group } = this.people;
    const heads = headsAmong(present, group);
    const answers = whoMaySpeak(this.rule, names, heads);
    heads.forEach(([speakers], index) => {
      this.maySpeak[room * names.length + speakers] = Number(answers[index]);
    });
    this.asked[room] = Number(this.remembers);
  }

  /** Tells the watcher who made a remark: those who were tempted, and whom the rule let speak. */
  private report(room: number, firstSeat: number, size: number, watch: Watcher): void {
    const { present, remarked, maySpeak } = this;
    const { names, group } = this.people;
    const { seats } = this.seating;
    for (let seat = 0; seat < size; seat++) {
      const person = seats[firstSeat + seat];
      present[seat] = person;
      remarked[seat] &= maySpeak[room * names.length + group[person]];
    }
    watch(size, present, remarked);
  }
}
