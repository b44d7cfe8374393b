// The notebooks away from their defaults.
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  csv,
  expectNear,
  file,
  folder,
  outnumbered,
  printed,
  REAL,
  ROOT,
  succeed,
  text,
} from "../helpers";

const QUICK = ["simulatedGames=100000", "studies=5"];

async function run(names, settings, outcome = succeed) {
  const out = folder();
  return {
    out,
    ...(await outcome(
      outnumbered([
        "run",
        ...names,
        "--out",
        out,
        ...settings.flatMap((setting) => ["-p", setting]),
      ]),
    )),
  };
}

test("the Petrie notebooks take any head count", async () => {
  const { out } = await run(
    ["01", "03", "04"],
    ["men=17", "women=3", "meetings=40", "runs=20", "periods=3", "seed=9"],
  );
  expect(printed(out, "notebooks/01-petrie-blog.ipynb")).toMatch(/women +3 +0\.80/);
  expect(printed(out, "notebooks/01-petrie-blog.ipynb")).toMatch(
    /times as\s+many.*not equally sexist/,
  );
  // With anyone speaking and equal means, the ratio is that of the head counts.
  expectNear(
    csv(out, "tables/03-petrie-assumptions-exact.csv").find(({ model }) => model === "Anyone")
      .ratio,
    17 / 3,
    1e-9,
  );
});

test("with no women, no sentence states a ratio", async () => {
  const { out } = await run(["01", "03", "04"], ["women=0", "runs=5", "periods=2", "meetings=40"]);
  for (const name of ["01-petrie-blog", "03-petrie-assumptions", "04-petrie-interventions"]) {
    expect(printed(out, `notebooks/${name}.ipynb`)).not.toMatch(/\b(NaN|undefined|Infinity)\b/);
    expect(printed(out, `notebooks/${name}.ipynb`)).toContain("A sentence is left out");
  }
});

test("the chess notebook takes other bins, quantiles and the paper's error bars", async () => {
  const { out } = await run(["02"], ["binWidth=50", "quantiles=4", "errorBars=published"]);
  const ours = csv(out, "tables/02-chess-paper-mixed.csv").filter(
    ({ source }) => source === "ours",
  );
  expect(ours).toHaveLength(26);
  expect(text(out, "figures/02-chess-paper-quantiles.svg")).not.toContain("Published");
  expect(Math.max(...ours.map(({ se }) => se))).toBeLessThan(0.001);
});

test("a few games, with none for some pairings, give gaps and warnings", async () => {
  const games = file(
    "WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n0,MM,2110,2000\n0.5,FF,1800,1900\n",
  );
  const { out, stderr } = await run(["02", "05", "06", "07"], [`games=${games}`, ...QUICK]);
  expect(stderr).toMatch(/no FM or MF games[^]*gaps, not zeros/);
  expect(
    new Set(
      csv(out, "tables/02-chess-paper-mixed.csv")
        .filter(({ source }) => source === "ours")
        .map(({ value }) => value),
    ),
  ).toEqual(new Set([""]));
  for (const name of [
    "02-chess-paper",
    "05-chess-reanalysis",
    "06-your-own-games",
    "07-chess-outnumbered",
  ]) {
    expect(printed(out, `notebooks/${name}.ipynb`)).not.toMatch(/\b(NaN|undefined)\b/);
  }
});

test("07 takes counts in format 1, and never shows the stored estimates as theirs", async () => {
  const { out } = await run(["07"], ["games=outnumbered:twic-by-age.csv", "simulatedGames=50000"]);
  const shown = printed(out, "notebooks/07-chess-outnumbered.ipynb");
  expect(shown).toMatch(/no years or shares[^]*62,019 mixed games is −0.0137[^]*needs the games/);
  expect(shown).not.toContain("stored");
});

test.skipIf(!REAL)("on games with ids, 05's tables by age have clustered errors", async () => {
  const { out } = await run(["05"], [`games=${join(REAL, "games.csv.gz")}`, ...QUICK]);
  for (const name of ["by-her-age", "young-men"]) {
    const file = `tables/05-chess-reanalysis-${name}.csv`;
    expect(csv(out, file)).toMatchObject(
      csv(ROOT, "test/release/0b15cdc", file).map(({ games, effect }) => ({
        games,
        effect: expect.closeTo(effect, 9),
        errors: "clustered by player",
      })),
    );
  }
});

const STAFF =
  "name,group,team\nPerson A,red,x\nPerson B,red,x\nPerson C,blue,x\nPerson D,green,y\n";

test("08 takes a list with a roster, in any groups, and shows no labels unless asked", async () => {
  const attendance = file(
    "meeting,name\n1,Person A\n1,Person B\n1,Person C\n2,Person C\n2,Person D\n",
  );
  const files = [`attendance=${attendance}`, `roster=${file(STAFF)}`, "chance=0.5"];
  const { out } = await run(["08"], files);
  // By hand: blue hears two reds and then green, and green hears blue.
  const table = csv(out, "tables/08-petrie-real-rooms-yours.csv");
  expect(table.slice(0, 3)).toMatchObject([
    { group: "red", real: 0 },
    { group: "blue", real: 1.5 },
    { group: "green", real: 0.5 },
  ]);
  expect(table.map(({ rule }) => rule)).not.toContain("Ties go to men");
  for (const path of [
    "08-petrie-real-rooms.html",
    "tables/08-petrie-real-rooms-yours-by-person.csv",
  ])
    expect(text(out, path)).not.toContain("Person C");
});

test("08 takes a roster alone as teams, and any made-up organisation", async () => {
  const { out } = await run(
    ["08"],
    [
      `roster=${file(STAFF)}`,
      "labels=true",
      "withinTeams=1",
      "meetingSizes=3",
      "meetings=100",
      "menByTeam=5,4",
      "womenByTeam=0,0",
    ],
  );
  // By hand: three meetings in four are all of team x, where blue hears both reds.
  expect(csv(out, "tables/08-petrie-real-rooms-yours-by-person.csv")[2]).toMatchObject({
    label: "Person C",
    heard: expect.closeTo(75 * 2 * 0.3, 9),
  });
  expect(text(out, "figures/08-petrie-real-rooms-yours-exposure.svg")).toContain(
    ">Roster as given, modelled meetings and remarks<",
  );
  expect(printed(out, "notebooks/08-petrie-real-rooms.ipynb")).not.toMatch(
    /\b(NaN|undefined|Infinity)\b/,
  );
});

test.each([
  ["08", "womenByTeam=1,2", /womenByTeam each need a whole number/],
  ["07", "ageEdges=20", /edge at 20, but these counts have only/],
  ["01", "meetingSizes=[2,60]", /meetingSizes has a meeting of 60/],
  ["01", "womenChances=1.5", /chances of women[^]*womenChances=1.5/],
  ["01", "runs=1e9", /count of runs must be a whole number from 1 to/],
  ["04", "runs=1e9", /count of runs of 20 periods must be/],
  ["01", "meetings=1e12", /meetings is 1,000,000,000,000/],
  ["02", "binWidth=30", /binWidth is 30/],
])("notebook %s refuses %s by name", async (name, setting, message) => {
  expect(await run([name], [setting], (result) => result)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});
