// Models of people listed one by one: in teams, or at meetings whose attendance is known.
import { checkBetween, checkWhole, InputError, refuse } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { checkOptions, warn } from "../basics/options";
import { checkMeetings, checkModel, checkRule, gather } from "./model";
import type { Groups, MeetingModel, Model, People } from "./model";
import { type Rule, rules } from "./rules";

/** One row of a roster. A person's number is their place in it, from 1. */
export interface Member {
  group: string;
  /** Someone with no team attends only the meetings held across everyone. */
  team?: string;
  /** Of making a remark. Left out, it is the model's. */
  chance?: number;
  /** Copied to this person's results. */
  label?: string;
}

export interface Rostered {
  roster: Member[];
  /** For everyone who has none of their own. */
  chance?: number;
  rule: Rule;
}

/** Random meetings, some of them within a team. A team smaller than the meeting sends everyone. */
export interface TeamsModel extends Rostered {
  meetings: number;
  meetingSizes: number[];
  /** The chance that a meeting is held within one team, chosen in proportion to its size. */
  withinTeams: number;
}

/** Known meetings, so that only the remarks are left to chance. */
export interface AttendanceModel extends Rostered {
  /** For each meeting, the numbers of the people at it. */
  attendance: number[][];
}

export type RosterModel = TeamsModel | AttendanceModel;
export type AnyModel = Model | RosterModel;

export const MOST_GROUPS = 1000;

export const hasRoster = (model: AnyModel): model is RosterModel =>
  model instanceof Object && "roster" in model && !("groups" in model);

/** A frame's gaps come as NaN. */
const isGiven = (value: unknown): boolean => (value ?? "") !== "" && !Number.isNaN(value);

function checkRoster({ roster, chance, rule }: Rostered): void {
  if (!Array.isArray(roster) || !roster.length)
    throw new InputError(
      'roster must be a list of people, such as [{ group: "women" }]. For a frame, use rowsOf.',
    );
  if (chance !== undefined) checkBetween("chance", chance, 0, 1);
  roster.forEach((member, index) => {
    if (!isGiven(member?.group)) refuse(`The group of person ${index + 1}`, member?.group, "text");
    if (isGiven(member.chance))
      checkBetween(`The chance of person ${index + 1}`, member.chance!, 0, 1);
    else if (chance === undefined)
      throw new InputError(`Person ${index + 1} has no chance. Give them one, or the model one.`);
  });
  const groups = new Set(roster.map(({ group }) => String(group)));
  checkWhole("The number of groups in a roster", groups.size, 1, MOST_GROUPS);
  if (rule === rules.asPublished && !groups.has("men"))
    warn('rules.asPublished gives ties to the group "men", and this roster has none.');
}

function checkAttendance({ roster, attendance }: AttendanceModel): void {
  const lastSeen = new Int32Array(roster.length + 1).fill(-1);
  attendance.forEach((present, meeting) => {
    if (!Array.isArray(present) || !present.length)
      refuse(`Meeting ${meeting + 1}`, present, "a list of people's numbers, such as [1, 2]");
    for (const person of present) {
      if (!Number.isInteger(person) || person < 1 || person > roster.length)
        checkWhole(`Each person at meeting ${meeting + 1}`, person, 1, roster.length);
      if (lastSeen[person] === meeting)
        throw new InputError(`Meeting ${meeting + 1} has person ${person} twice. List them once.`);
      lastSeen[person] = meeting;
    }
  });
}

export function checkAnyModel(model: AnyModel): void {
  if (!hasRoster(model)) return checkModel(model);
  const shared = { roster: "any", chance: "a number", rule: "any" } as const;
  checkRoster(model);
  if ("attendance" in model) {
    checkOptions("A model with attendance", model, { ...shared, attendance: "any" });
    if (!Array.isArray(model.attendance))
      throw new InputError("attendance must be a list of meetings, such as [[1, 2], [2, 3]].");
    checkRule(model.rule);
    return checkAttendance(model);
  }
  checkOptions("A model with teams", model, {
    ...shared,
    meetings: "a number",
    meetingSizes: "a list",
    withinTeams: "a number",
  });
  checkMeetings(model, model.roster.length, "the roster");
  checkBetween("withinTeams", model.withinTeams, 0, 1);
  if (model.withinTeams > 0 && !model.roster.some(({ team }) => isGiven(team)))
    throw new InputError("Nobody in the roster has a team. Add teams, or set withinTeams to 0.");
}

/** Everyone in a model: group after group, or else in the roster's order. */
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

/** Each team's members, by their places in the roster. */
export function teamsOf({ roster }: TeamsModel): number[][] {
  const members = range(roster.length).filter((person) => isGiven(roster[person].team));
  return [...groupBy(members, (person) => String(roster[person].team)).values()];
}

const FINENESS = 100_000;

/** Small teams cut meetings short. A list gives each size its share to one part in its length. */
function sizesHeld(model: TeamsModel): number[] {
  const { meetingSizes, withinTeams, roster } = model;
  const teams = teamsOf(model).map(({ length }) => length);
  const largest = meetingSizes.reduce((a, b) => Math.max(a, b));
  if (withinTeams === 0 || teams.every((members) => members >= largest)) return meetingSizes;
  const pools = [...groupBy(teams, (members) => members)].map(([members, { length }]) => [
    members,
    (withinTeams * members * length) / total(teams),
  ]);
  const shares = new Map<number, number>();
  for (const [members, share] of [...pools, [roster.length, 1 - withinTeams]]) {
    for (const size of meetingSizes.map((size) => Math.min(size, members)))
      shares.set(size, (shares.get(size) ?? 0) + share / meetingSizes.length);
  }
  let sofar = 0;
  return [...shares].flatMap(([size, share]) => {
    const before = Math.round(FINENESS * sofar);
    return Array(Math.round(FINENESS * (sofar += share)) - before).fill(size);
  });
}

/**
 * Chart's model of the same people: as many meetings, of the same sizes, filled at random.
 * @example petrie.expected(petrie.mixedAtRandom(model))
 */
export function mixedAtRandom(model: RosterModel): MeetingModel {
  checkAnyModel(model);
  if (!hasRoster(model))
    throw new InputError("This model mixes at random already: it has no roster.");
  const { names, group, chance } = peopleOf(model);
  const members = groupBy(range(group.length), (person) => names[group[person]]);
  const groups: Groups = Object.fromEntries(
    [...members].map(([name, own]) => [
      name,
      { size: own.length, chances: own.map((person) => chance[person]) },
    ]),
  );
  const { meetings, meetingSizes } =
    "attendance" in model
      ? {
          meetings: model.attendance.length,
          meetingSizes: model.attendance.length
            ? model.attendance.map(({ length }) => length)
            : [1],
        }
      : { meetings: model.meetings, meetingSizes: sizesHeld(model) };
  return { groups, meetings, meetingSizes, rule: model.rule };
}
