// Models of people listed one by one: in teams, or at meetings whose attendance is known.
import { groupBy, range } from "../basics/lists";
import { gather, type Model, type People } from "./model";
import type { Rule } from "./rules";

/**
 * A member is one row of a roster. A person's number is their place in it, from 1.
 * @example const member: petrie.Member = { group: "women", team: "Sales" };
 */
export interface Member {
  /** The name of their group. */
  group: string;
  /**
   * Someone with no team attends only the meetings held across everyone.
   * @defaultValue none
   */
  team?: string;
  /**
   * Their chance of making a remark.
   * @defaultValue the model's
   */
  chance?: number;
  /**
   * Copied to this person's results.
   * @defaultValue none
   */
  label?: string;
}

/** Every model with a roster has these parts. */
export interface Rostered {
  /** A list of members, as `loadRoster` gives it. */
  roster: Member[];
  /**
   * The chance of a remark for everyone who has none of their own.
   * @defaultValue none
   */
  chance?: number;
  /** Who may speak. */
  rule: Rule;
}

/**
 * Meetings are random, and some are held within a team. A team smaller than the meeting sends
 * everyone.
 * @example
 * const teams: petrie.TeamsModel = {
 *   roster: await loadRoster("staff.xlsx"),
 *   chance: 0.3,
 *   rule: petrie.rules.notOutnumbered,
 *   meetings: 500,
 *   meetingSizes: [2, 3, 5],
 *   withinTeams: 0.8,
 * };
 */
export interface TeamsModel extends Rostered {
  /** The number of meetings. */
  meetings: number;
  /** Each meeting draws its size from this list. */
  meetingSizes: number[];
  /** The chance that a meeting is held within one team, chosen in proportion to its size. */
  withinTeams: number;
}

/**
 * The meetings are known, so only the remarks are left to chance.
 * @example
 * const recorded: petrie.AttendanceModel = {
 *   roster: [{ group: "men" }, { group: "men" }, { group: "women" }],
 *   chance: 0.3,
 *   rule: petrie.rules.notOutnumbered,
 *   attendance: [[1, 2, 3], [1, 3]],
 * };
 */
export interface AttendanceModel extends Rostered {
  /** For each meeting, its people's places in the roster, from 1. */
  attendance: number[][];
}

/** A model with a roster fills its meetings from teams, or from a record of who came. */
export type RosterModel = TeamsModel | AttendanceModel;
/** A model gives its people either as groups or as a roster. */
export type AnyModel = Model | RosterModel;

/** No roster may have more groups than this. */
export const MAX_GROUPS = 1000;

/** Tells whether a model lists its people one by one. */
export const hasRoster = (model: AnyModel): model is RosterModel =>
  model instanceof Object && "roster" in model && !("groups" in model);

/** Tells whether a roster's cell is filled in. The gaps in a DataFrame come as NaN. */
export const isGiven = (value: unknown): boolean => (value ?? "") !== "" && !Number.isNaN(value);

/** Gives everyone in a model: in the roster's order, or else one group after another. */
export function peopleOf(model: AnyModel): People {
  if (!hasRoster(model)) return gather(model.groups);
  const { roster } = model;
  const groups = groupBy(range(roster.length), (person) => String(roster[person].group));
  const group = new Int32Array(roster.length);
  [...groups.values()].forEach((members, index) => {
    for (const person of members) group[person] = index;
  });
  return {
    names: [...groups.keys()],
    sizes: [...groups.values()].map(({ length }) => length),
    group,
    chance: Float64Array.from(roster, ({ chance }) => (isGiven(chance) ? chance : model.chance)!),
    heard: new Float64Array(roster.length),
  };
}

/** Gives each team's members, as indices into the roster. */
export function teamsOf({ roster }: TeamsModel): number[][] {
  const members = range(roster.length).filter((person) => isGiven(roster[person].team));
  return [...groupBy(members, (person) => String(roster[person].team)).values()];
}
