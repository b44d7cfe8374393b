// Notebook 08 on a reader's own files, and away from its defaults.
import { join } from "node:path";
import { expect, test } from "vitest";
import { file } from "../helpers";
import { runCells, STRAY } from "./cells";

const run = (parameters) => runCells("08", parameters);
const words = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

const STAFF =
  "name,group,team\nPerson A,red,x\nPerson B,red,x\nPerson C,blue,x\nPerson D,green,y\n";
const LIST = "meeting,name\n1,Person A\n1,Person B\n1,Person C\n2,Person C\n2,Person D\n";
const own = () => ({ attendance: file(LIST, "list.csv"), roster: file(STAFF, "staff.csv") });

test("a reader's list gets its own answer and figure, and nothing about Congress", async () => {
  const { tables, shown } = await run({ ...own(), chance: 0.5 });
  // By hand: blue hears two reds and then green, and green hears blue.
  expect(tables.yours.slice(0, 3)).toMatchObject([
    { group: "red", real: 0 },
    { group: "blue", real: 1.5 },
    { group: "green", real: 0.5 },
  ]);
  const [red, blue, green] = tables.yours.map(({ random }) => words(random));
  expect(shown).toContain("That is from list.csv, staff.csv; nobody is marked absent.");
  expect(shown).toContain(
    `red (a group of 2), 0 (${red}); blue (a group of 1), 1.5 (${blue}); green (a group of 1), 0.5 (${green}).`,
  );
  expect(shown).toContain("What the average member of a group can expect to hear");
  expect(tables.yours.map(({ rule }) => rule)).not.toContain("Ties go to men");
  expect(shown).not.toMatch(/Congress|conference|made-up/);
  expect(shown).not.toMatch(STRAY);
});

test("what was left out stands beside the answer, and in the captions and methods", async () => {
  const marked = "meeting,name,present\n1,Person A,y\n1,Person B,n\n1,Person C,y\n1,Person E,y\n";
  const { shown, texts } = await run({ ...own(), attendance: file(marked, "list.csv") });
  const leftOut = "1 absence and 1 of 3 people for having no group";
  expect(shown).toContain(`That is from list.csv, staff.csv; left out: ${leftOut}.`);
  expect(shown).toContain(`in 1 listed meeting; left out: ${leftOut};`);
  expect(texts["methods/methods.txt"]).toContain(`We left out ${leftOut}.`);
});

test("single people are drawn and listed only on request, and named only on another", async () => {
  const unasked = await run({ ...own(), labels: true });
  expect(Object.keys(unasked.tables)).toEqual(["yours"]);
  expect(unasked.shown).not.toContain("What each person can expect to hear");
  const numbered = await run({ ...own(), byPerson: true });
  expect(Object.keys(numbered.tables)).toEqual(["yours", "yours-by-person", "yours-exposure"]);
  expect(Object.keys(numbered.tables["yours-by-person"][0])[0]).toBe("Our numbering (not an id)");
  expect(numbered.shown).toContain("What each person can expect to hear");
  expect(numbered.shown).toContain("Our numbering (not an id)");
  expect(JSON.stringify([unasked, numbered])).not.toContain("Person C");
});

test("a roster alone is taken as teams", async () => {
  const { tables, figures } = await run({
    roster: file(STAFF),
    byPerson: true,
    labels: true,
    withinTeams: 1,
    meetingSizes: [3],
    meetings: 100,
  });
  // By hand: three meetings in four are all of team x, where blue hears both reds.
  expect(tables["yours-by-person"][2]).toMatchObject({
    label: "Person C",
    heard: expect.closeTo(75 * 2 * 0.3, 9),
  });
  expect(figures["yours-exposure"].simulated).toBe("Model results");
});

test("a team of five has meetings no larger than itself, and is told so", async () => {
  const { shown, tables, texts } = await run({ roster: join(__dirname, "roster-of-five.csv") });
  expect(shown).toContain("said. A model of 3 M and 2 F (from roster-of-five.csv)");
  expect(tables.yours.map(({ rule }) => rule)).toContain("Ties go to men");
  expect(shown).toContain("none is larger than the roster of 5.");
  expect(texts["methods/methods.txt"]).toContain("the list 2, 2, 2, 3, 3, 4, 5, 5, 5, 5,");
  expect(shown).not.toMatch(STRAY);
});

test("a staff list with no teams is told what to choose next, and either choice works", async () => {
  const roster = file("name,group\nPerson A,red\nPerson B,red\nPerson C,blue\nPerson D,green\n");
  await expect(run({ roster })).rejects.toThrow(/choose .* as attendance.*set withinTeams to 0/);
  for (const choice of [{ attendance: file(LIST) }, { withinTeams: 0 }])
    expect((await run({ roster, ...choice })).shown).toContain("red (a group of 2)");
});

test("the summary gives the tables' numbers for teams that never mix", async () => {
  const teams = { menByTeam: [9, 0], womenByTeam: [0, 12], withinTeams: 1, chance: 1 };
  const { shown, tables } = await run(teams);
  const [mixed] = tables["within-teams"];
  expect(shown).toContain(`within teams, they come to 0 (${words(mixed.perWoman)} at random).`);
  const [conference, congress] = tables["real-attendance"].filter(
    ({ rule, group }) => rule === "Not outnumbered" && group === "women",
  );
  expect(shown).toContain(
    `${words(conference.real)} at a real conference (${words(conference.random)} in random`,
  );
  expect(shown).toContain(
    `${words(congress.realRatio)} times a man's figure (${words(congress.randomRatio)} times at random)`,
  );
  expect(shown).not.toMatch(/your meetings|average member/);
  expect(shown).not.toMatch(STRAY);
});

test("teams that do not pair up are refused by name", async () => {
  await expect(run({ womenByTeam: [1, 2] })).rejects.toThrow(/womenByTeam each need a whole/);
});
