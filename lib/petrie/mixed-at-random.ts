// Real rooms are compared with the same people in random ones.
import { InputError } from "../basics/errors";
import { groupBy, range, total } from "../basics/lists";
import { checkAnyModel } from "./checks";
import type { Groups, MeetingModel } from "./model";
import { hasRoster, peopleOf, type RosterModel, type TeamsModel, teamsOf } from "./roster";

/**
 * Gives Chart's model of the people in a roster: as many meetings, of the same sizes, filled at
 * random.
 * @example
 * const rooms = await loadAttendance("meetings.csv", { roster: "staff.xlsx" });
 * petrie.expected(petrie.mixedAtRandom({ ...rooms, rule: petrie.rules.anyone, chance: 0.3 }));
 */
export function mixedAtRandom(model: RosterModel): MeetingModel {
  checkAnyModel(model);
  if (!hasRoster(model))
    throw new InputError("This model mixes at random already: it has no roster.");
  const { names, group, chance } = peopleOf(model);
  const byGroup = groupBy(range(group.length), (person) => names[group[person]]);
  const groups: Groups = Object.fromEntries(
    [...byGroup].map(([name, members]) => [
      name,
      { size: members.length, chances: members.map((person) => chance[person]) },
    ]),
  );
  const { rule } = model;
  if ("attendance" in model) {
    const sizes = model.attendance.map(({ length }) => length);
    // A model needs a size to draw from, even if it holds no meetings.
    return { groups, meetings: sizes.length, meetingSizes: sizes.length ? sizes : [1], rule };
  }
  return { groups, meetings: model.meetings, meetingSizes: sizesHeld(model), rule };
}

/** A list of this length gives each size of meeting its share to one part in 100,000. */
const LIST_LENGTH = 100_000;

/** Gives a list of sizes as they are really held: a small team cannot fill a large meeting. */
function sizesHeld(model: TeamsModel): number[] {
  const { meetingSizes, withinTeams, roster } = model;
  const teamSizes = teamsOf(model).map(({ length }) => length);
  const largest = meetingSizes.reduce((a, b) => Math.max(a, b));
  if (withinTeams === 0 || teamSizes.every((members) => members >= largest)) return meetingSizes;

  // A meeting draws on a team of some size, or on everyone. Each has its share of the meetings.
  const pools = [...groupBy(teamSizes, (members) => members)].map(([members, teams]) => ({
    members,
    share: (withinTeams * members * teams.length) / total(teamSizes),
  }));
  pools.push({ members: roster.length, share: 1 - withinTeams });

  const shareBySize = new Map<number, number>();
  for (const { members, share } of pools) {
    for (const planned of meetingSizes) {
      const size = Math.min(planned, members);
      shareBySize.set(size, (shareBySize.get(size) ?? 0) + share / meetingSizes.length);
    }
  }

  let cumulative = 0;
  return [...shareBySize].flatMap(([size, share]) => {
    const start = Math.round(LIST_LENGTH * cumulative);
    cumulative += share;
    const end = Math.round(LIST_LENGTH * cumulative);
    return Array(end - start).fill(size);
  });
}
