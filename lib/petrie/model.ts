// The people of a model, and their chances of making a remark.
import { checkBetween, checkWhole, refuse } from "../basics/errors";
import { range, total } from "../basics/lists";
import type { Rule } from "./rules";

/** A group is a number of people, each with a chance of making a remark in a meeting. */
export interface Group {
  size: number;
  /** Each member's chance of a remark. The list repeats, in order, until everyone has one. */
  chances: number[];
}

/** A community lists its groups by name, such as "men" and "women". */
export type Groups = Record<string, Group>;

/**
 * In David Chart's model, people meet at random, and a rule says who may make a remark.
 * @example const anyone: petrie.MeetingModel = { ...model, rule: petrie.rules.anyone };
 */
export interface MeetingModel {
  /**
   * Each group by name, as `{ size, chances }`. The list of chances of a remark repeats until every
   * member has one.
   */
  groups: Groups;
  /** The number of meetings. */
  meetings: number;
  /** Each meeting draws its size from this list. */
  meetingSizes: number[];
  /** Who may speak: one of `petrie.rules`, or your own. */
  rule: Rule;
}

/** In Ian Gent's model, each of a fixed number of remarks goes to one member of another group. */
export interface QuotaModel {
  groups: Groups;
  remarks: number;
}

/**
 * A model of groups is a `MeetingModel`, or Ian Gent's `{ groups, remarks }`, in which each of a
 * fixed number of remarks goes to one member of another group.
 * @example const quota: petrie.Model = { groups: model.groups, remarks: 70 };
 */
export type Model = MeetingModel | QuotaModel;

/** This is everyone during a run. A person is an index into `group`, `chance` and `heard`. */
export interface People {
  /** The groups' names and sizes. */
  names: string[];
  sizes: number[];
  /** Each person's group, as an index into `names`. */
  group: Int32Array;
  /** Each person's chance of making a remark. */
  chance: Float64Array;
  /** The remarks that each person has heard so far. */
  heard: Float64Array;
}

/** No group may be larger than this. */
export const MAX_PEOPLE = 10_000_000;

/** Refuses anything but a list of one or more numbers from 0 to 1. */
export function checkChances(name: string, chances: number[]): void {
  if (!Array.isArray(chances) || !chances.length) refuse(name, chances, "a list of chances");
  for (const chance of chances) checkBetween(`Each of the ${name}`, chance, 0, 1);
}

/** Gives the number of people in all the groups together. */
export const population = (groups: Groups): number =>
  total(Object.values(groups).map(({ size }) => size));

/**
 * Gives the mean of the members' chances, or NaN for a group with no members.
 * @example
 * petrie.meanChance({ size: 4, chances: [1, 0, 0] }); // 0.5, from 1, 0, 0 and 1 again
 */
export function meanChance({ size, chances }: Group): number {
  const rounds = Math.floor(size / chances.length);
  return (rounds * total(chances) + total(chances.slice(0, size % chances.length))) / size;
}

/** Gives the members of these groups, one group after another, before they have heard anything. */
export function gather(groups: Groups): People {
  const count = population(groups);
  const people: People = {
    names: Object.keys(groups),
    sizes: Object.values(groups).map(({ size }) => size),
    group: new Int32Array(count),
    chance: new Float64Array(count),
    heard: new Float64Array(count),
  };
  let person = 0;
  Object.values(groups).forEach(({ size, chances }, index) => {
    for (let member = 0; member < size; member++, person++) {
      people.group[person] = index;
      people.chance[person] = chances[member % chances.length];
    }
  });
  return people;
}

/**
 * Gives a group whose mean chance is the list's, whatever its size. Plain repetition would give
 * five people the first five of ten chances; here each gets the mean of a fifth of the list. An error calls
 * them by `name`.
 * @example
 * petrie.evenGroup(2, [1, 0.5, 0, 0]); // { size: 2, chances: [0.75, 0] }
 */
export function evenGroup(size: number, chances: number[], name = "members"): Group {
  checkWhole(`The number of ${name}`, size, 0, MAX_PEOPLE);
  checkChances(`chances of ${name}`, chances);
  const { length } = chances;
  const leftOver = size % length;
  if (leftOver === 0) return { size, chances };
  // Those left after the whole rounds take an equal slice of the list each. To keep the slices'
  // ends whole, each chance counts as `leftOver` units long, and each slice as `length`.
  const meanOfSlice = (slice: number): number => {
    const parts = chances.map((chance, index) => {
      const start = Math.max(slice * length, index * leftOver);
      const end = Math.min((slice + 1) * length, (index + 1) * leftOver);
      return chance * Math.max(0, end - start);
    });
    return Math.min(1, total(parts) / length);
  };
  const rounds = range(size - leftOver).map((member) => chances[member % length]);
  return { size, chances: [...rounds, ...range(leftOver).map(meanOfSlice)] };
}

/** Gives a list with the members' mean chance: their own chances, or the list that they repeat. */
export function chancesInUse({ size, chances }: Group): number[] {
  if (size % chances.length === 0) return chances;
  return range(size).map((member) => chances[member % chances.length]);
}
