import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { checkBetween, InputError } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { formatCount } from "../basics/words";
import { checkModel, meanChance, type MeetingModel, type Model } from "./model";
import { expectedFromQuota } from "./quota";
import { whoMaySpeak } from "./rules";

/** Rooms times groups: a few seconds of work. */
const MOST_WORK = 5_000_000;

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

/** [listener][speaker]: remarks per listener if every member of the speaking group had chance 1. */
function exposure({ groups, meetings, meetingSizes, rule }: MeetingModel): number[][] {
  const names = Object.keys(groups);
  const sizes = names.map((name) => groups[name].size);
  const draws = groupBy(meetingSizes, (size) => size);
  const rooms = countRooms(sizes, [...draws.keys()]);
  if (!(rooms * names.length <= MOST_WORK)) {
    throw new InputError(
      `An exact answer is out of reach: ${names.length} groups and these meetingSizes make more ` +
        `than ${formatCount(Math.floor(MOST_WORK / names.length))} kinds of room. ` +
        `Use fewer groups or smaller meetings, or simulate with petrie.runs.`,
    );
  }
  const sums = names.map(() => names.map(() => 0));
  const heads = names.map(() => 0);
  const later = sizes.map((_, group) => total(sizes.slice(group + 1)));
  for (const [size, { length: weight }] of draws) {
    const logs = sizes.map((members) => logChoose(members, size));
    const fill = (group: number, seats: number, logChance: number): void => {
      if (group < names.length) {
        const most = Math.min(seats, sizes[group]);
        for (let count = Math.max(0, seats - later[group]); count <= most; count++) {
          heads[group] = count;
          fill(group + 1, seats - count, logChance + logs[group][count]);
        }
        return;
      }
      const held = (meetings * weight * Math.exp(logChance)) / meetingSizes.length;
      whoMaySpeak(rule, names, heads).forEach((may, speaker) => {
        for (let listener = 0; may && listener < names.length; listener++) {
          if (listener !== speaker)
            sums[listener][speaker] += held * heads[listener] * heads[speaker];
        }
      });
    };
    fill(0, size, -logChoose(total(sizes), size)[size]);
  }
  return sums.map((row, listener) => row.map((sum) => sum / sizes[listener]));
}

/**
 * The exact number of remarks that a member of each group can expect to hear: a sum over meeting
 * sizes and the hypergeometric mix of groups. NaN for a group with no members.
 * @example expected(model).women
 */
export function expected(model: Model): Record<string, number> {
  checkModel(model);
  const means = Object.values(model.groups).map((group) => meanChance(group) || 0);
  const heard =
    "remarks" in model
      ? expectedFromQuota(model)
      : exposure(model).map((row) => total(row.map((cell, speaker) => cell * means[speaker])));
  return Object.fromEntries(Object.keys(model.groups).map((name, index) => [name, heard[index]]));
}

/**
 * The inverse of `expected`: each group's mean chance, given the remarks heard per member.
 * A result outside 0 to 1 means that no chances could produce those reports under this rule.
 */
export function impliedChances(
  model: MeetingModel,
  heard: Record<string, number>,
): Record<string, number> {
  checkModel(model);
  const names = Object.keys(model.groups);
  for (const name of names) checkBetween(`Remarks heard by ${name}`, heard[name], 0, Infinity);
  const matrix = exposure(model);
  const parts = matrix.flat().every(Number.isFinite) && new SingularValueDecomposition(matrix);
  if (!parts || parts.rank < names.length) {
    throw new InputError(
      "These reports cannot tell the groups' chances apart: under this rule and these " +
        "meetingSizes some group is never heard, or never hears. Change the rule or the sizes.",
    );
  }
  const chances = parts.solve(Matrix.columnVector(names.map((name) => heard[name])));
  return Object.fromEntries(names.map((name, index) => [name, chances.get(index, 0)]));
}
