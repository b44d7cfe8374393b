// The notebooks away from their defaults.
import { expect, test } from "vitest";
import { file } from "../helpers";
import { quick, runCells, STRAY } from "./cells";

const run = (name, parameters) => runCells(name, { ...quick(name), ...parameters });
const ours = (rows) => rows.filter(({ source }) => source === "ours");
const RAW = /\b(NaN|undefined|Infinity)\b/;

test("04 takes any head count", async () => {
  const { shown } = await run("04", { men: 17, women: 3, meetings: 400, seed: 9, periods: 3 });
  expect(shown).not.toMatch(STRAY);
});

test.each(["04"])("with no women, %s says that it leaves sentences out", async (name) => {
  const { shown } = await run(name, { women: 0, runs: 5, meetings: 40 });
  expect(shown).toMatch(STRAY);
  expect(shown).not.toMatch(RAW);
});

test("the chess notebook takes other bins, quantiles and the paper's error bars", async () => {
  const { tables, shown } = await run("02", { binWidth: 50, quantiles: 4, errorBars: "published" });
  expect(ours(tables.mixed)).toHaveLength(26);
  expect(ours(tables.quantiles)).toEqual(tables.quantiles);
  expect(Math.max(...ours(tables.mixed).map(({ se }) => se))).toBeLessThan(0.001);
  expect(shown).not.toMatch(STRAY);
});

test("a few games, with none for some pairings, give gaps and warnings", async () => {
  const games = file(
    "WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n0,MM,2110,2000\n0.5,FF,1800,1900\n",
  );
  const { tables, warnings, shown } = await run("02", { games });
  expect(warnings).toMatch(/no FM or MF games[^]*gaps, not zeros/);
  expect(new Set(ours(tables.mixed).map(({ value }) => value))).toEqual(new Set([""]));
  expect(shown).toContain("A sentence is left out");
  for (const name of ["05", "06", "07"])
    expect((await run(name, { games })).shown).not.toMatch(RAW);
});

test("07 takes counts in format 1, and never shows the stored estimates as theirs", async () => {
  const { shown } = await run("07", { games: "outnumbered:twic-by-age.csv" });
  expect(shown).toMatch(/no years or shares[^]*62,019 mixed games is −0.0137[^]*needs the games/);
  expect(shown).not.toContain("stored");
});

const STAFF =
  "name,group,team\nPerson A,red,x\nPerson B,red,x\nPerson C,blue,x\nPerson D,green,y\n";

test("08 takes a list with a roster, in any groups, and shows no labels unless asked", async () => {
  const attendance = file(
    "meeting,name\n1,Person A\n1,Person B\n1,Person C\n2,Person C\n2,Person D\n",
  );
  const result = await run("08", { attendance, roster: file(STAFF), chance: 0.5 });
  // By hand: blue hears two reds and then green, and green hears blue.
  expect(result.tables.yours.slice(0, 3)).toMatchObject([
    { group: "red", real: 0 },
    { group: "blue", real: 1.5 },
    { group: "green", real: 0.5 },
  ]);
  expect(result.tables.yours.map(({ rule }) => rule)).not.toContain("Ties go to men");
  expect(JSON.stringify(result)).not.toContain("Person C");
});

test("08 takes a roster alone as teams, and any made-up organisation", async () => {
  const { tables, figures, shown } = await run("08", {
    roster: file(STAFF),
    labels: true,
    withinTeams: 1,
    meetingSizes: [3],
    meetings: 100,
    menByTeam: [5, 4],
    womenByTeam: [0, 0],
  });
  // By hand: three meetings in four are all of team x, where blue hears both reds.
  expect(tables["yours-by-person"][2]).toMatchObject({
    label: "Person C",
    heard: expect.closeTo(75 * 2 * 0.3, 9),
  });
  expect(figures["yours-exposure"].simulated).toBe(
    "Roster as given, modelled meetings and remarks",
  );
  expect(shown).not.toMatch(RAW);
});

test.each([
  ["08", { womenByTeam: [1, 2] }, /womenByTeam each need a whole number/],
  ["07", { ageEdges: [20] }, /edge at 20, but these counts have only/],
  ["04", { runs: 1e9 }, /count of runs of 20 periods must be/],
  ["02", { binWidth: 30 }, /binWidth is 30/],
])("notebook %s refuses %j by name", async (name, parameters, message) => {
  await expect(run(name, parameters)).rejects.toThrow(message);
});
