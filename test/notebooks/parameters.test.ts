// The notebooks away from their defaults.
import { expect, test } from "vitest";
import { file } from "../helpers";
import { quick, runCells, STRAY } from "./cells";

const run = (name, parameters) => runCells(name, { ...quick(name), ...parameters });
const ours = (rows) => rows.filter(({ source }) => source === "ours");
const RAW = /\b(NaN|undefined|Infinity)\b/;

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

test.each([
  ["07", { ageEdges: [20] }, /edge at 20, but these counts have only/],
  ["02", { binWidth: 30 }, /binWidth is 30/],
])("notebook %s refuses %j by name", async (name, parameters, message) => {
  await expect(run(name, parameters)).rejects.toThrow(message);
});
