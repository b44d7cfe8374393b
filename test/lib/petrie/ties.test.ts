import { expect, test } from "vitest";
import * as petrie from "../../../lib/petrie";

const rule = petrie.rules.asPublished;
const meetings = { meetings: 5, meetingSizes: [2], rule };
const group = (size) => ({ size, chances: [0.3] });
const ofGroups = { groups: { many: group(4), few: group(2) }, ...meetings };
const roster = [{ group: "many" }, { group: "few" }];
const listed = { roster, chance: 0.3, attendance: [[1, 2]], rule };
const inTeams = { roster, chance: 0.3, withinTeams: 0, ...meetings };
const seed = 1;

test.each([
  ["expected", undefined, [ofGroups, listed, inTeams]],
  ["expectedByPerson", undefined, [ofGroups, listed, inTeams]],
  ["simulate", { seed }, [ofGroups, listed, inTeams]],
  ["minutes", { seed }, [ofGroups, listed, inTeams]],
  ["runs", { seed, count: 2 }, [ofGroups, listed, inTeams]],
  ["mixedAtRandom", undefined, [listed, inTeams]],
  ["impliedChances", { many: 1, few: 1 }, [ofGroups]],
  ["evolve", { seed, periods: 2 }, [ofGroups]],
  ["histories", { seed, periods: 2, count: 2 }, [ofGroups]],
])("%s refuses asPublished if no group is the men", (name, options, models) => {
  for (const model of models)
    expect(() => petrie[name](model, options)).toThrow(/gives ties to .*notOutnumbered/);
});

test("a group of no men is still the men", () => {
  const groups = { ...ofGroups.groups, men: group(0) };
  // Every mixed meeting of two is a tie, in which only men would speak.
  expect(petrie.expected({ ...ofGroups, groups })).toMatchObject({ many: 0, few: 0 });
});
