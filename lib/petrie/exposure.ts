// Who hears whom in random meetings, exactly. List every mix of the groups that a meeting can
// have, weigh it by its hypergeometric chance, and count its pairs of speaker and listener.
import { InputError } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { formatCount } from "../basics/words";
import type { MeetingModel } from "./model";
import { lazyRoom, maySpeak, type HeadCounts, whoMaySpeak } from "./rules";

/** Work is the number of mixes times the number of groups. This much takes a few seconds. */
export const MAX_WORK = 5_000_000;

/** These are random meetings within a `pool`, which gives the size of each group that it holds. */
export interface Mixing extends Omit<MeetingModel, "groups"> {
  names: string[];
  pool: HeadCounts;
}

/**
 * Gives the logarithm of n choose k for each k from 0 to `max`. It uses a recurrence, because
 * factorials of 100,000 would lose the digits.
 */
function logChoose(n: number, max: number): number[] {
  const logWays = [0];
  for (let k = 1; k <= Math.min(n, max); k++)
    logWays.push(logWays[k - 1] + Math.log((n - k + 1) / k));
  return logWays;
}

/** Gives the number of ways in which meetings of these sizes can divide among the groups. */
function countRooms(groupSizes: number[], meetingSizes: number[]): number {
  let ways = range(Math.max(...meetingSizes) + 1).map((seats) => Number(seats === 0));
  for (const size of groupSizes) {
    const before = ways;
    // This group takes from 0 to `size` of the seats, so sum that many of the earlier counts.
    let movingSum = 0;
    ways = before.map((count, seats) => {
      movingSum += count - (before[seats - size - 1] ?? 0);
      return movingSum;
    });
  }
  return total(meetingSizes.map((size) => ways[size]));
}

/** Each pair is a size of meeting, and how often it is in the list of sizes. */
type SizeCounts = [size: number, weight: number][];

/** Gives the remarks that each whole group hears from each other, summed over every mix. */
function overMixes(
  { names, pool, meetings, meetingSizes, rule }: Mixing,
  sizeCounts: SizeCounts,
): number[][] {
  const sizes = pool.map(([, members]) => members);
  const sums = pool.map(() => pool.map(() => 0));
  const heads: HeadCounts = pool.map(([group]) => [group, 0]);
  const inLaterGroups = sizes.map((_, group) => total(sizes.slice(group + 1)));
  for (const [size, weight] of sizeCounts) {
    const logWays = sizes.map((members) => logChoose(members, size));
    // Tries each head count for this group, and leaves the remaining seats to the later groups.
    const fill = (group: number, seats: number, logChance: number): void => {
      if (group < pool.length) {
        const max = Math.min(seats, sizes[group]);
        const min = Math.max(0, seats - inLaterGroups[group]);
        for (let count = min; count <= max; count++) {
          heads[group] = [pool[group][0], count];
          fill(group + 1, seats - count, logChance + logWays[group][count]);
        }
        return;
      }
      // The room is full. This many of the meetings are expected to have its mix.
      const held = (meetings * weight * Math.exp(logChance)) / meetingSizes.length;
      whoMaySpeak(rule, names, [...heads]).forEach((may, speaker) => {
        if (!may) return;
        for (let listener = 0; listener < pool.length; listener++) {
          if (listener !== speaker)
            sums[listener][speaker] += held * heads[listener][1] * heads[speaker][1];
        }
      });
    };
    fill(0, size, -logChoose(total(sizes), size)[size]);
  }
  return sums;
}

/**
 * Gives the same sums as `overMixes` with far less work, by treating all the other groups as one.
 * That holds only for a rule that never looks at `heads`; any other calls `outOfReach`.
 */
function againstTheRest(
  mixing: Mixing,
  sizeCounts: SizeCounts,
  outOfReach: () => never,
): number[][] {
  const { names, pool, meetings, meetingSizes, rule } = mixing;
  const everyone = total(pool.map(([, members]) => members));
  const largest = Math.max(...sizeCounts.map(([size]) => size));
  const logWaysOfAll = logChoose(everyone, largest);
  const perListener = pool.map(([group, members]) => {
    const rest = everyone - members;
    const logWaysOfGroup = logChoose(members, largest);
    const logWaysOfRest = logChoose(rest, largest);
    let pairs = 0;
    for (const [size, weight] of sizeCounts) {
      for (let own = Math.max(1, size - rest); own <= Math.min(size - 1, members); own++) {
        const others = size - own;
        if (!maySpeak(rule, lazyRoom(names[group], own, others, outOfReach))) continue;
        const chance = Math.exp(logWaysOfGroup[own] + logWaysOfRest[others] - logWaysOfAll[size]);
        pairs += weight * chance * own * others;
      }
    }
    return rest === 0 ? 0 : (meetings * pairs) / meetingSizes.length / rest;
  });
  return pool.map(([, members], listener) =>
    perListener.map((heard, speaker) => (listener === speaker ? 0 : members * heard)),
  );
}

/**
 * Gives a matrix, by [listener][speaker] in the pool's order, of the remarks that one listener
 * would hear if every member of the speaking group had chance 1. A meeting larger than the pool
 * takes all of it.
 */
export function exposure(mixing: Mixing, maxWork = MAX_WORK): number[][] {
  const sizes = mixing.pool.map(([, members]) => members);
  const everyone = total(sizes);
  const bySize = groupBy(mixing.meetingSizes, (size) => Math.min(size, everyone));
  const sizeCounts: SizeCounts = [...bySize].map(([size, { length }]) => [size, length]);
  const outOfReach = (): never => {
    throw new InputError(
      `An exact answer is out of reach: ${sizes.length} groups and these meetingSizes make more ` +
        `than ${formatCount(Math.floor(maxWork / sizes.length))} kinds of room. ` +
        `Use fewer groups or smaller meetings, or simulate with petrie.runs.`,
    );
  };
  const isSmall = countRooms(sizes, [...bySize.keys()]) * sizes.length <= maxWork;
  const splitsToTry = sizeCounts.map(([size]) =>
    total(sizes.map((members) => Math.min(size, members))),
  );
  if (!isSmall && total(splitsToTry) > MAX_WORK) outOfReach();
  const sums = isSmall
    ? overMixes(mixing, sizeCounts)
    : againstTheRest(mixing, sizeCounts, outOfReach);
  return sums.map((row, listener) => row.map((sum) => sum / sizes[listener]));
}
