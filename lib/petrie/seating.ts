// The three ways to fill a room differ only in the pool that each meeting draws its people from.
import { range } from "../basics/lists";
import type { Random } from "../basics/random";
import type { MeetingModel } from "./model";
import { hasRoster, type RosterModel, teamsOf } from "./roster";

export interface Seating {
  meetings: number;
  /** A meeting draws its size from these, and takes its whole pool if that is smaller. */
  sizes: Int32Array;
  /** The pools, end to end. Each is shuffled a little further by each meeting that draws on it. */
  seats: Int32Array;
  /** Where each pool starts, and where the last one ends. */
  starts: Int32Array;
  /** Left out, there is one pool. */
  nextPool?: () => number;
}

function endToEnd(pools: number[][], first: number): Pick<Seating, "seats" | "starts"> {
  const starts = new Int32Array(pools.length + 1);
  pools.forEach((pool, index) => (starts[index + 1] = starts[index] + pool.length));
  const seats = new Int32Array(starts[pools.length]);
  pools.forEach((pool, index) => seats.set(pool, starts[index]));
  return { seats: seats.map((person) => person - first), starts };
}

export const atRandom = (
  { meetings, meetingSizes }: Pick<MeetingModel, "meetings" | "meetingSizes">,
  people: number,
): Seating => ({
  meetings,
  sizes: Int32Array.from(meetingSizes),
  seats: new Int32Array(people).map((_, person) => person),
  starts: Int32Array.of(0, people),
});

/** Teams are chosen by a `stream` of their own, which leaves the meetings' luck as it is. */
export function seatingOf(
  model: MeetingModel | RosterModel,
  people: number,
  stream: () => Random,
): Seating {
  if (!hasRoster(model)) return atRandom(model, people);
  if ("attendance" in model) {
    const { attendance } = model;
    const largest = attendance.reduce((most, { length }) => Math.max(most, length), 1);
    let held = 0;
    return {
      meetings: attendance.length,
      sizes: Int32Array.of(largest),
      ...endToEnd(attendance, 1),
      nextPool: () => held++,
    };
  }
  const teams = teamsOf(model);
  // A team of everyone is no other pool.
  if (teams[0]?.length === people) return atRandom(model, people);
  // A ticket for each member chooses teams in proportion to their sizes.
  const tickets = teams.flatMap((members, team) => members.map(() => 1 + team));
  const random = stream();
  return {
    ...atRandom(model, 0),
    ...endToEnd([range(people), ...teams], 0),
    nextPool() {
      const where = random();
      const which = random();
      return where < model.withinTeams ? tickets[(which * tickets.length) | 0] : 0;
    },
  };
}
