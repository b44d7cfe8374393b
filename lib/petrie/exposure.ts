// Who hears whom in random meetings, exactly.
import { InputError } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { formatCount } from "../basics/words";
import type { MeetingModel } from "./model";
import { lazyRoom, maySpeak, type Present, whoMaySpeak } from "./rules";

/** Rooms times groups: a few seconds of work. */
export const MOST_WORK = 5_000_000;

/** Random meetings in a `pool` that has so many members of some of the named groups. */
export interface Mixing extends Omit<MeetingModel, "groups"> {
  names: string[];
  pool: Present;
}

/** Logarithms of n choose 0..most, by recurrence: factorials of 100,000 would lose the digits. */
function logChoose(n: number, most: number): number[] {
  const logs = [0];
  for (let k = 1; k <= Math.min(n, most); k++) logs.push(logs[k - 1] + Math.log((n - k + 1) / k));
  return logs;
}

/** In how many ways meetings of these sizes can divide among the groups. */
function countRooms(groupSizes: number[], meetingSizes: number[]): number {
  let ways = range(Math.max(...meetingSizes) + 1).map((seats) => Number(seats === 0));
  for (const size of groupSizes) {
    const before = ways;
    let window = 0;
    ways = before.map((count, seats) => (window += count - (before[seats - size - 1] ?? 0)));
  }
  return total(meetingSizes.map((size) => ways[size]));
}

/** For each size of meeting, how often it is in the list. */
type Draws = [size: number, weight: number][];

/** Remarks heard by whole groups, summed over every mix of the groups. */
function overMixes(
  { names, pool, meetings, meetingSizes, rule }: Mixing,
  draws: Draws,
): number[][] {
  const sizes = pool.map(([, members]) => members);
  const sums = pool.map(() => pool.map(() => 0));
  const heads: Present = pool.map(([group]) => [group, 0]);
  const later = sizes.map((_, group) => total(sizes.slice(group + 1)));
  for (const [size, weight] of draws) {
    const logs = sizes.map((members) => logChoose(members, size));
    const fill = (group: number, seats: number, logChance: number): void => {
      if (group < pool.length) {
        const most = Math.min(seats, sizes[group]);
        for (let count = Math.max(0, seats - later[group]); count <= most; count++) {
          heads[group] = [pool[group][0], count];
          fill(group + 1, seats - count, logChance + logs[group][count]);
        }
        return;
      }
      const held = (meetings * weight * Math.exp(logChance)) / meetingSizes.length;
      whoMaySpeak(rule, names, [...heads]).forEach((may, speaker) => {
        for (let listener = 0; may && listener < pool.length; listener++) {
          if (listener !== speaker)
            sums[listener][speaker] += held * heads[listener][1] * heads[speaker][1];
        }
      });
    };
    fill(0, size, -logChoose(total(sizes), size)[size]);
  }
  return sums;
}

/** The same, for a rule that never looks at `heads`: to a speaker, all other groups are then one. */
function againstTheRest(mixing: Mixing, draws: Draws, outOfReach: () => never): number[][] {
  const { names, pool, meetings, meetingSizes, rule } = mixing;
  const everyone = total(pool.map(([, members]) => members));
  const largest = Math.max(...draws.map(([size]) => size));
  const all = logChoose(everyone, largest);
  const perListener = pool.map(([group, members]) => {
    const rest = everyone - members;
    const [ours, theirs] = [members, rest].map((count) => logChoose(count, largest));
    let pairs = 0;
    for (const [size, weight] of draws) {
      for (let own = Math.max(1, size - rest); own <= Math.min(size - 1, members); own++) {
        if (!maySpeak(rule, lazyRoom(names[group], own, size - own, outOfReach))) continue;
        pairs += weight * Math.exp(ours[own] + theirs[size - own] - all[size]) * own * (size - own);
      }
    }
    return rest && (meetings * pairs) / meetingSizes.length / rest;
  });
  return pool.map(([, members], listener) =>
    perListener.map((heard, speaker) => (listener === speaker ? 0 : members * heard)),
  );
}

/**
 * [listener][speaker], in the pool's order: remarks per listener if every member of the speaking
 * group had chance 1. A meeting larger than the pool takes all of it.
 */
export function exposure(mixing: Mixing, mostWork = MOST_WORK): number[][] {
  const sizes = mixing.pool.map(([, members]) => members);
  const everyone = total(sizes);
  const bySize = groupBy(mixing.meetingSizes, (size) => Math.min(size, everyone));
  const draws: Draws = [...bySize].map(([size, { length }]) => [size, length]);
  const outOfReach = (): never => {
    throw new InputError(
      `An exact answer is out of reach: ${sizes.length} groups and these meetingSizes make more ` +
        `than ${formatCount(Math.floor(mostWork / sizes.length))} kinds of room. ` +
        `Use fewer groups or smaller meetings, or simulate with petrie.runs.`,
    );
  };
  const isSmall = countRooms(sizes, [...bySize.keys()]) * sizes.length <= mostWork;
  const splits = draws.map(([size]) => total(sizes.map((members) => Math.min(size, members))));
  if (!isSmall && total(splits) > MOST_WORK) outOfReach();
  const sums = isSmall ? overMixes(mixing, draws) : againstTheRest(mixing, draws, outOfReach);
  return sums.map((row, listener) => row.map((sum) => sum / sizes[listener]));
}
