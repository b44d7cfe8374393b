import { checkBetween, checkWhole, InputError, refuse } from "../basics/errors";
import { range, total } from "../basics/lists";
import { checkOptions } from "../basics/options";
import type { Rule } from "./rules";

export interface Group {
  size: number;
  /** Each member's chance of a remark. The list repeats, in order, until everyone has one. */
  chances: number[];
}

export type Groups = Record<string, Group>;

/** David Chart's model: random meetings, in which a rule says who may make a remark. */
export interface MeetingModel {
  groups: Groups;
  meetings: number;
  /** Each meeting draws its size from this list. */
  meetingSizes: number[];
  rule: Rule;
}

/** Ian Gent's model: a fixed number of remarks, each aimed at one member of another group. */
export interface QuotaModel {
  groups: Groups;
  remarks: number;
}

export type Model = MeetingModel | QuotaModel;

/** Everyone, with a place in each of the three arrays. */
export interface People {
  names: string[];
  sizes: number[];
  group: Int32Array;
  chance: Float64Array;
  heard: Float64Array;
}

const MOST_PEOPLE = 10_000_000;

export function checkChances(name: string, chances: number[]): void {
  if (!Array.isArray(chances) || !chances.length) refuse(name, chances, "a list of chances");
  for (const chance of chances) checkBetween(`Each of the ${name}`, chance, 0, 1);
}

export function checkModel(model: Model): void {
  if (!model?.groups && "roster" in Object(model))
    throw new InputError(
      "This needs a model with groups, which petrie.mixedAtRandom makes from one with a roster.",
    );
  if (!model?.groups) refuse("A model", model, "an object with groups, or with a roster");
  if ("remarks" in model)
    checkOptions("A model with a quota", model, { groups: "an object", remarks: "a number" });
  else
    checkOptions("A model", model, {
      groups: "an object",
      meetings: "a number",
      meetingSizes: "a list",
      rule: "any",
    });
  for (const [name, { size, chances }] of Object.entries(model.groups)) {
    checkWhole(`The number of ${name}`, size, 0, MOST_PEOPLE);
    checkChances(`chances of ${name}`, chances);
  }
  if ("remarks" in model) return checkWhole("remarks", model.remarks, 0);
  checkMeetings(model, population(model.groups), Object.keys(model.groups).join(" + "));
}

export function checkRule(rule: Rule): void {
  if (typeof rule !== "function") refuse("rule", rule, "a function, such as petrie.rules.anyone");
}

export function checkMeetings(
  model: Omit<MeetingModel, "groups">,
  people: number,
  who: string,
): void {
  const { meetings, meetingSizes, rule } = model;
  checkWhole("meetings", meetings, 0);
  checkRule(rule);
  if (!meetingSizes?.length) refuse("meetingSizes", meetingSizes, "a list of sizes");
  for (const size of meetingSizes) {
    checkWhole("Each of the meetingSizes", size, 1);
    if (size > people) {
      throw new InputError(
        `meetingSizes has a meeting of ${size}, but there are only ${people} people ` +
          `(${who}). Use smaller meetings or more people.`,
      );
    }
  }
}

export const population = (groups: Groups): number =>
  total(Object.values(groups).map(({ size }) => size));

export function meanChance({ size, chances }: Group): number {
  const rounds = Math.floor(size / chances.length);
  return (rounds * total(chances) + total(chances.slice(0, size % chances.length))) / size;
}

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
 * A group whose mean chance is the list's, whatever its size. Plain repetition would give five
 * people the first five chances; here each gets the mean of a fifth of the list.
 */
export function evenGroup(size: number, chances: number[]): Group {
  checkWhole("The size of a group", size, 0, MOST_PEOPLE);
  checkChances("chances", chances);
  const { length } = chances;
  const rest = size % length;
  if (rest === 0) return { size, chances };
  const shareOf = (member: number): number => {
    const overlap = (index: number): number =>
      Math.min((member + 1) * length, (index + 1) * rest) - Math.max(member * length, index * rest);
    const parts = chances.map((chance, index) => chance * Math.max(0, overlap(index)));
    return Math.min(1, total(parts) / length);
  };
  const rounds = range(size - rest).map((member) => chances[member % length]);
  return { size, chances: [...rounds, ...range(rest).map(shareOf)] };
}
