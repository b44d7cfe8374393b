import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { checkBetween, InputError } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { exposure, MOST_WORK } from "./exposure";
import { checkModel, meanChance, type MeetingModel, type People } from "./model";
import { expectedFromQuota } from "./quota";
import { type AnyModel, type AttendanceModel, checkAnyModel, hasRoster } from "./roster";
import { peopleOf, type TeamsModel, teamsOf } from "./roster";
import { headsAmong, type Present, whoMaySpeak } from "./rules";
import { type Person, personAt } from "./simulate";

function exposureOf(model: MeetingModel): number[][] {
  const pool: Present = Object.values(model.groups).map(({ size }, group) => [group, size]);
  return exposure({ ...model, names: Object.keys(model.groups), pool });
}

const heardAt = (means: number[], matrix: number[][]): number[] =>
  matrix.map((row) => total(row.map((cell, speaker) => cell * means[speaker])));

/** For each of the groups in these `heads`, the sum of the chances of its members among those present. */
function chancesAmong(present: number[], heads: Present, { group, chance }: People): number[] {
  const members = groupBy(present, (person) => group[person]);
  return heads.map(([own]) => total(members.get(own)!.map((person) => chance[person])));
}

/** Adds to each of those present what their group hears. */
function credit(present: number[], heads: Present, amounts: number[], people: People): void {
  const byGroup = new Map(heads.map(([group], index) => [group, amounts[index]]));
  for (const person of present) people.heard[person] += byGroup.get(people.group[person])!;
}

/** Everyone together, and each team, is a community of Chart's with its share of the meetings. */
function expectInTeams(model: TeamsModel, people: People): void {
  const teams = teamsOf(model);
  const members = total(teams.map(({ length }) => length));
  const mix = (present: number[], share: number, mostWork: number): void => {
    if (share === 0) return;
    const pool = headsAmong(present, people.group);
    const means = chancesAmong(present, pool, people).map((sum, index) => sum / pool[index][1]);
    const mixing = { ...model, meetings: model.meetings * share, names: people.names, pool };
    credit(present, pool, heardAt(means, exposure(mixing, mostWork)), people);
  };
  mix(range(model.roster.length), 1 - model.withinTeams, MOST_WORK);
  for (const team of teams)
    mix(team, (model.withinTeams * team.length) / members, (MOST_WORK * team.length) / members);
}

function expectAtMeetings({ attendance, rule }: AttendanceModel, people: People): void {
  for (const numbers of attendance) {
    const present = numbers.map((number) => number - 1);
    const heads = headsAmong(present, people.group);
    const may = whoMaySpeak(rule, people.names, heads);
    const remarks = chancesAmong(present, heads, people).map((sum, index) =>
      may[index] ? sum : 0,
    );
    const all = total(remarks);
    credit(
      present,
      heads,
      remarks.map((own) => all - own),
      people,
    );
  }
}

/**
 * The exact number of remarks that each person can expect to hear, in the rows of `simulate`.
 * It is their exposure, and says nothing of what they do.
 */
export function expectedByPerson(model: AnyModel): Person[] {
  checkAnyModel(model);
  const people = peopleOf(model);
  if (!hasRoster(model)) {
    const heard = expected(model);
    people.group.forEach((group, person) => (people.heard[person] = heard[people.names[group]]));
  } else if ("attendance" in model) expectAtMeetings(model, people);
  else expectInTeams(model, people);
  return range(people.group.length).map((index) => personAt(model, people, index));
}

/**
 * The exact number of remarks that a member of each group can expect to hear, on average over its
 * members. NaN for a group with no members.
 * @example expected(model).women
 */
export function expected(model: AnyModel): Record<string, number> {
  if (hasRoster(model)) {
    const groups = groupBy(expectedByPerson(model), ({ group }) => group);
    return Object.fromEntries(
      [...groups].map(([name, own]) => [name, total(own.map(({ heard }) => heard)) / own.length]),
    );
  }
  checkModel(model);
  const means = Object.values(model.groups).map((group) => meanChance(group) || 0);
  const heard = "remarks" in model ? expectedFromQuota(model) : heardAt(means, exposureOf(model));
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
  const matrix = exposureOf(model);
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
