// What people can expect to hear, worked out exactly, with no random draws.
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { checkBetween, InputError } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { checkAnyModel, checkModel } from "./checks";
import { exposure, MAX_WORK } from "./exposure";
import { meanChance, type MeetingModel, type People } from "./model";
import { expectedFromQuota } from "./quota";
import {
  type AnyModel,
  type AttendanceModel,
  hasRoster,
  peopleOf,
  type TeamsModel,
  teamsOf,
} from "./roster";
import { headsAmong, type HeadCounts, whoMaySpeak } from "./rules";
import { type Person, personRow } from "./simulate";

function exposureOf(model: MeetingModel): number[][] {
  const pool: HeadCounts = Object.values(model.groups).map(({ size }, group) => [group, size]);
  return exposure({ ...model, names: Object.keys(model.groups), pool });
}

/** Gives what a member of each group hears, from the groups' mean chances and their `exposure`. */
const heardPerMember = (meanChances: number[], matrix: number[][]): number[] =>
  matrix.map((row) => total(row.map((cell, speaker) => cell * meanChances[speaker])));

/** Gives, for each group in `heads`, the sum of the chances of its members who are present. */
function chancesAmong(present: number[], heads: HeadCounts, { group, chance }: People): number[] {
  const members = groupBy(present, (person) => group[person]);
  return heads.map(([speakers]) => total(members.get(speakers)!.map((person) => chance[person])));
}

/** Adds to each of those present what their group hears. */
function addHeard(present: number[], heads: HeadCounts, amounts: number[], people: People): void {
  const byGroup = new Map(heads.map(([group], index) => [group, amounts[index]]));
  for (const person of present) people.heard[person] += byGroup.get(people.group[person])!;
}

/**
 * Adds what each person can expect to hear. The whole roster, and each team, is a model of Chart's
 * that holds its share of the meetings.
 */
function expectInTeams(model: TeamsModel, people: People): void {
  const teams = teamsOf(model);
  const members = total(teams.map(({ length }) => length));
  const meetWithin = (present: number[], share: number, maxWork: number): void => {
    if (share === 0) return;
    const pool = headsAmong(present, people.group);
    const meanChances = chancesAmong(present, pool, people).map(
      (sum, index) => sum / pool[index][1],
    );
    const mixing = { ...model, meetings: model.meetings * share, names: people.names, pool };
    addHeard(present, pool, heardPerMember(meanChances, exposure(mixing, maxWork)), people);
  };
  meetWithin(range(model.roster.length), 1 - model.withinTeams, MAX_WORK);
  for (const team of teams) {
    const share = (model.withinTeams * team.length) / members;
    meetWithin(team, share, (MAX_WORK * team.length) / members);
  }
}

/** Adds, for each meeting, the chances of those from other groups whom the rule lets speak. */
function expectAtMeetings({ attendance, rule }: AttendanceModel, people: People): void {
  for (const numbers of attendance) {
    const present = numbers.map((number) => number - 1);
    const heads = headsAmong(present, people.group);
    const allowed = whoMaySpeak(rule, people.names, heads);
    const remarks = chancesAmong(present, heads, people).map((sum, index) =>
      allowed[index] ? sum : 0,
    );
    const allRemarks = total(remarks);
    const fromOthers = remarks.map((fromOwnGroup) => allRemarks - fromOwnGroup);
    addHeard(present, heads, fromOthers, people);
  }
}

/**
 * Gives the exact number of remarks that each person can expect to hear, in the rows of `simulate`.
 * It is their exposure, and says nothing of what they do.
 * @example petrie.expectedByPerson(model);
 */
export function expectedByPerson(model: AnyModel): Person[] {
  checkAnyModel(model);
  const people = peopleOf(model);
  if (!hasRoster(model)) {
    const heard = expected(model);
    people.group.forEach((group, person) => (people.heard[person] = heard[people.names[group]]));
  } else if ("attendance" in model) expectAtMeetings(model, people);
  else expectInTeams(model, people);
  return range(people.group.length).map((index) => personRow(model, people, index));
}

/**
 * Gives the exact number of remarks that a member of each group can expect to hear, on average over
 * its members. A group with no members gets NaN.
 * @example
 * const { women, men } = petrie.expected(model);
 * const multiplier = women / men;
 */
export function expected(model: AnyModel): Record<string, number> {
  if (hasRoster(model)) {
    const groups = groupBy(expectedByPerson(model), ({ group }) => group);
    return Object.fromEntries(
      [...groups].map(([name, members]) => [
        name,
        total(members.map(({ heard }) => heard)) / members.length,
      ]),
    );
  }
  checkModel(model);
  const meanChances = Object.values(model.groups).map((group) => meanChance(group) || 0);
  const heard =
    "remarks" in model ? expectedFromQuota(model) : heardPerMember(meanChances, exposureOf(model));
  return Object.fromEntries(Object.keys(model.groups).map((name, index) => [name, heard[index]]));
}

/**
 * Gives each group's mean chance, from the remarks heard per member: it is the inverse of
 * `expected`. A result outside 0 to 1 means that no chances could produce those reports under this
 * rule.
 * @example
 * petrie.impliedChances(model, { women: 40, men: 2 });
 */
export function impliedChances(
  model: MeetingModel,
  heard: Record<string, number>,
): Record<string, number> {
  checkModel(model);
  const names = Object.keys(model.groups);
  for (const name of names) checkBetween(`Remarks heard by ${name}`, heard[name], 0, Infinity);
  const matrix = exposureOf(model);
  const decomposition =
    matrix.flat().every(Number.isFinite) && new SingularValueDecomposition(matrix);
  if (!decomposition || decomposition.rank < names.length) {
    throw new InputError(
      "These reports cannot tell the groups' chances apart: under this rule and these " +
        "meetingSizes some group is never heard, or never hears. Change the rule or the sizes.",
    );
  }
  const chances = decomposition.solve(Matrix.columnVector(names.map((name) => heard[name])));
  return Object.fromEntries(names.map((name, index) => [name, chances.get(index, 0)]));
}
