// The notebooks away from their defaults.
import { expect, test } from "vitest";
import { file } from "../helpers";
import { quick, runCells } from "./cells";

const run = (name, parameters) => runCells(name, { ...quick(name), ...parameters });
const RAW = /\b(NaN|undefined|Infinity)\b/;

test("a few games, with none for some pairings, print no raw value", async () => {
  const games = file(
    "WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n0,MM,2110,2000\n0.5,FF,1800,1900\n",
  );
  for (const name of ["05", "07"]) expect((await run(name, { games })).shown).not.toMatch(RAW);
});

test("07 takes counts in format 1, and never shows the stored estimates as theirs", async () => {
  const { shown } = await run("07", { games: "outnumbered:twic-by-age.csv" });
  expect(shown).toMatch(/no years or shares[^]*62,019 mixed games is −0.0137[^]*needs the games/);
  expect(shown).not.toContain("stored");
});

test.each([["07", { ageEdges: [20] }, /edge at 20, but these counts have only/]])(
  "notebook %s refuses %j by name",
  async (name, parameters, message) => {
    await expect(run(name, parameters)).rejects.toThrow(message);
  },
);
