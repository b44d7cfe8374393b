// The three ways to fill a room differ only in the pool that each meeting draws its people from.
import { range } from "../basics/lists";
import type { Random } from "../basics/random";
import type { MeetingModel } from "./model";
import { hasRoster, type RosterModel, teamsOf } from "./roster";

/** A seating says how many meetings there are, how large, and from whom each is drawn. */
export interface Seating {
  meetings: number;
  /** A meeting draws its size from these, and takes its whole pool if that is smaller. */
  sizes: Int32Array;
  /** The pools, end to end. Each is shuffled a little further by each meeting that draws on it. */
  seats: Int32Array;
  /** Where each pool starts, and where the last one ends. */
  starts: Int32Array;
  /** Gives the index of the next meeting's pool. Left out, there is one pool. */
  nextPool?: () => number;
}

/** Lays the pools end to end, with their people numbered from 0. */
function endToEnd(pools: number[][], numberedFrom: number): Pick<Seating, "seats" | "starts"> {
  const starts = new Int32Array(pools.length + 1);
  pools.forEach((pool, index) => (starts[index + 1] = starts[index] + pool.length));
  const seats = new Int32Array(starts[pools.length]);
  pools.forEach((pool, index) => seats.set(pool, starts[index]));
  return { seats: seats.map((person) => person - numberedFrom), starts };
}

/** Gives the seating in which every meeting is drawn from all the people. */
export const atRandom = (
  { meetings, meetingSizes }: Pick<MeetingModel, "meetings" | "meetingSizes">,
  people: number,
): Seating => ({
  meetings,
  sizes: Int32Array.from(meetingSizes),
  seats: new Int32Array(people).map((_, person) => person),
  starts: Int32Array.of(0, people),
});

/**
 * Gives a model's seating. Teams are chosen by a `stream` of their own, so that choosing them
 * leaves the meetings' random draws as they are.
 */
export function seatingOf(
  model: MeetingModel | RosterModel,
  people: number,
  stream: () => Random,
): Seating {
  if (!hasRoster(model)) return atRandom(model, people);
  if ("attendance" in model) {
    const { attendance } = model;
    const largest = attendance.reduce((max, { length }) => Math.max(max, length), 1);
    let held = 0;
    return {
      meetings: attendance.length,
      sizes: Int32Array.of(largest),
      ...endToEnd(attendance, 1),
      nextPool: () => held++,
    };
  }
  const teams = teamsOf(model);
  // If everyone is in one team, a meeting within it is a meeting of everyone.
  if (teams[0]?.length === people) return atRandom(model, people);
  // Pool 0 is everyone. Each member holds a ticket for their team's pool, so that teams are
  // drawn in proportion to their sizes.
  const tickets = teams.flatMap((members, team) => members.map(() => 1 + team));
  const random = stream();
  return {
    ...atRandom(model, 0),
    ...endToEnd([range(people), ...teams], 0),
    nextPool() {
      const isWithinTeam = random() < model.withinTeams;
      const ticket = (random() * tickets.length) | 0;
      return isWithinTeam ? tickets[ticket] : 0;
    },
  };
}
