import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { range, total } from "../../../lib/basics/lists";
import { summarise } from "../../../lib/basics/statistics";
import { evolve, expected, expectedByPerson, minutes, mixedAtRandom } from "../../../lib/petrie";
import { rules, runs, simulate } from "../../../lib/petrie";
import { readRooms } from "../../../workbench/read/rooms/rooms";
import { expected as reference, expectNear, REAL, ROOT } from "../../helpers";
import { anyRule, communities } from "./communities";

const tenths = fc.integer({ min: 0, max: 10 }).map((count) => count / 10);
const rosters = (groups) =>
  fc.array(
    fc.record({
      group: fc.constantFrom(...groups),
      team: fc.constantFrom("x", "y", "z", undefined),
      chance: fc.option(tenths, { nil: undefined }),
    }),
    { minLength: 4, maxLength: 12 },
  );
const inTeams = (groups) =>
  fc.record({
    roster: rosters(groups).filter((roster) => roster.some(({ team }) => team)),
    withinTeams: tenths,
    meetings: fc.constant(30),
    meetingSizes: fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }),
  });
const atMeetings = (groups) =>
  rosters(groups).chain((roster) => {
    const people = roster.map((_, index) => index + 1);
    const attendance = fc.array(fc.shuffledSubarray(people, { minLength: 1 }), { maxLength: 12 });
    return fc.record({ roster: fc.constant(roster), attendance });
  });
const KINDS = [
  ["teams", inTeams],
  ["attendance lists", atMeetings],
];

test.each(KINDS)(
  "simulation and exact answer agree for each person and group, in any %s",
  (_, models) => {
    const count = 300;
    const agree = (values, exact) => {
      const { average, sd } = summarise(values);
      // Five errors, since some 1,000 means are checked; the rest allows for events too rare to appear.
      expectNear(average, exact, (5 * sd) / Math.sqrt(count) + 5 / count);
    };
    fc.assert(
      fc.property(models("abc"), anyRule, (rooms, rule) => {
        const model = { ...rooms, rule, chance: 0.3 };
        const each = range(count).map((replicate) => simulate(model, { seed: 1, replicate }));
        for (const { person, heard } of expectedByPerson(model))
          agree(
            each.map((people) => people[person - 1].heard),
            heard,
          );
        const rows = runs(model, { seed: 2, count });
        for (const [name, exact] of Object.entries(expected(model)))
          agree(
            rows.filter(({ group }) => group === name).map(({ perPerson }) => perPerson),
            exact,
          );
      }),
      { numRuns: 60 },
    );
  },
);

test("one team of everyone is Chart's model of random meetings, run for run", () => {
  fc.assert(
    fc.property(communities(), tenths, (atRandom, withinTeams) => {
      const { groups, ...rest } = atRandom;
      const roster = Object.entries(groups).flatMap(([group, { size, chances }]) =>
        range(size).map((member) => ({
          group,
          team: "all",
          chance: chances[member % chances.length],
        })),
      );
      const model = { ...rest, roster, withinTeams };
      expect(minutes(model, { seed: 3 })).toMatchObject(minutes(atRandom, { seed: 3 }));
      expect(runs(model, { seed: 3, count: 2 })).toEqual(runs(atRandom, { seed: 3, count: 2 }));
      expect(expectedByPerson(model)).toMatchObject(
        expectedByPerson(atRandom).map((row) => ({ ...row, heard: expect.closeTo(row.heard, 9) })),
      );
    }),
  );
});

test.each(KINDS)(
  "if anyone may speak at equal chances, the ratio is men over women in any %s",
  (_, models) => {
    fc.assert(
      fc.property(models(["men", "women"]), (rooms) => {
        const roster = rooms.roster.map(({ group, team }) => ({ group, team }));
        const model = { ...rooms, roster, rule: rules.anyone, chance: 0.3 };
        const { men, women } = expected(model);
        fc.pre(men > 0);
        const size = (name) => roster.filter(({ group }) => group === name).length;
        expectNear(women / men, size("men") / size("women"), 1e-9);
      }),
    );
  },
);

test("a team is chosen by its size, a small one sends everyone, and its men never hear men", () => {
  const member = (team, group) => ({ team, group });
  const roster = [
    member("x", "men"),
    member("x", "women"),
    ...range(6).map(() => member("y", "men")),
    member(undefined, "women"),
  ];
  const model = {
    roster,
    withinTeams: 1,
    meetings: 400,
    meetingSizes: [5],
    rule: rules.anyone,
    chance: 1,
  };
  // By hand: team x has 2 of the 8 people in teams, and so a quarter of the meetings.
  expect(expectedByPerson(model).map(({ heard }) => heard)).toEqual([
    100, 100, 0, 0, 0, 0, 0, 0, 0,
  ]);
  const seats = minutes(model, { seed: 1 });
  const held = (team, size) => seats.filter((seat) => seat.team === team).length / size;
  expect(held("x", 2) + held("y", 5)).toBe(400);
  expectNear(held("x", 2), 100, 4 * Math.sqrt(400 * 0.25 * 0.75));
});

test("mixed at random, meetings keep the sizes that small teams gave them", () => {
  const roster = range(30).map((person) => ({
    team: person % 10,
    group: person < 20 ? "men" : "women",
  }));
  const model = {
    roster,
    withinTeams: 0.8,
    meetings: 100,
    meetingSizes: [2, 8],
    rule: rules.anyone,
    chance: 1,
  };
  // By hand: half the meetings have 2 people, four in ten a team's 3, and one in ten 8.
  const pairs = 0.5 * 2 * 1 + 0.4 * 3 * 2 + 0.1 * 8 * 7;
  expectNear(expected(mixedAtRandom(model)).women, (100 * pairs * 20) / (30 * 29), 1e-9);
});

test("with certain remarks, a list's one run is its exact answer, among 500 groups too", () => {
  const roster = range(1500).map((person) => ({ group: `group ${person % 500}` }));
  const attendance = range(2000).map((meeting) =>
    [0, 500, 7, 11].map((step) => 1 + ((meeting + step) % 1500)),
  );
  const model = { roster, attendance, rule: rules.withAlly, chance: 1 };
  const people = simulate(model, { seed: 1 });
  expect(people).toEqual(expectedByPerson(model));
  // By hand: at each meeting, two allies are heard by two others.
  expect(total(people.map(({ heard }) => heard))).toBe(2000 * 4);
  const random = mixedAtRandom({ ...model, rule: rules.anyone });
  expectNear(expected(random)["group 0"], (2000 * 4 * 3 * 1497) / (1500 * 1499), 1e-9);
});

test.for([
  ["congress.csv", join(ROOT, "data/congress-committees.csv")],
  ...["conference-iccss17.csv.gz", "school.csv.gz"].map((name) => [
    name,
    REAL && join(REAL, "rooms", name),
  ]),
])("%s gives rooms.csv", async ([name, path], { skip }) => {
  if (!path) skip();
  const { roster, attendance, warnings } = await readRooms([path], []);
  const rows = reference("rooms.csv").filter(({ file }) => file === name);
  expect([rows.length, warnings]).toEqual([8, []]);
  for (const { men, women, meetings, rule, mixing, perWoman, perMan, ratio } of rows) {
    expect([roster.length, attendance.length]).toEqual([men + women, meetings]);
    const model = { roster, attendance, rule: rules[rule], chance: 0.3 };
    const heard = expected(mixing === "real" ? model : mixedAtRandom(model));
    expectNear(heard.women, perWoman, 1e-9);
    expectNear(heard.men, perMan, 1e-9);
    expectNear(heard.women / heard.men, ratio, 1e-9);
  }
});

const pair = { roster: [{ group: "a" }, { group: "b" }], rule: rules.anyone, chance: 0.3 };
const teams = { meetings: 5, meetingSizes: [2], withinTeams: 0 };

test.each([
  [
    { attendance: [[0, 1]] },
    /Each person at meeting 1 must be a whole number from 1 to 2, but is 0/,
  ],
  [{ attendance: [[1], [2, 2]] }, /Meeting 2 has person 2 twice/],
  [{ attendance: [{ meeting: 1, person: 1 }] }, /Meeting 1 must be a list of people's numbers/],
  [{ attendance: [[1]], chance: undefined }, /Person 1 has no chance/],
  [{ attendance: [[1]], roster: [{ group: "a", chance: 30 }] }, /chance of person 1 must be/],
  [{ attendance: [[1]], roster: [{ team: "x" }] }, /group of person 1/],
  [{ ...teams, withinTeams: 80 }, /withinTeams must be a number from 0 to 1/],
  [{ ...teams, withinTeams: 0.5 }, /Nobody in the roster has a team/],
  [{ ...teams, meetingSizes: [3] }, /meeting of 3, but there are only 2 people/],
])("a bad model is refused: %j", (rest, message) => {
  expect(() => expected({ ...pair, ...rest })).toThrow(message);
  expect(() => simulate({ ...pair, ...rest }, { seed: 1 })).toThrow(message);
});

test("what needs groups says how to get them from a roster", () => {
  expect(() => evolve({ ...pair, ...teams }, { seed: 1, periods: 1 })).toThrow(/mixedAtRandom/);
});
