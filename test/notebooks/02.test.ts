// Notebook 02 away from its defaults: its sentences against its tables.
import { join } from "node:path";
import { expect, test } from "vitest";
import { csv, file, nearly, ROOT, text } from "../helpers";
import { runCells, STRAY } from "./cells";

const CLUB = join(__dirname, "small-club.csv");
const ours = (rows) => rows.filter(({ source }) => source === "ours");

test("the frames give the released tables, and the toy games what a hand count does", async () => {
  const { tables, shown, warnings } = await runCells("02");
  for (const name of ["overall", "versus-middle", "pairings"]) {
    const released = csv(ROOT, `test/release/2dc3f3f/tables/02-chess-paper-${name}.csv`);
    expect(tables[name]).toEqual(nearly(released));
  }
  expect(shown).toMatch(/\n *0 +0\.50*\n *125 +[-−]0\.250*\n/);
  // The released notebook's summary.
  expect(shown).toMatch(/a tilt of 0\.0132[^]*0\.0068 \(95% interval 0\.0005 to 0\.0131\)/);
  expect(shown).not.toMatch(STRAY);
  expect(warnings).toBe("");
});

test("it takes other bins, quantiles and the paper's error bars", async () => {
  const changed = { binWidth: 50, quantiles: 4, errorBars: "published" };
  const { tables, shown } = await runCells("02", changed);
  expect(ours(tables.mixed)).toHaveLength(26);
  expect(ours(tables.quantiles)).toEqual(tables.quantiles);
  expect(Math.max(...ours(tables.mixed).map(({ se }) => se))).toBeLessThan(0.001);
  expect(shown).toMatch(/26 of 26[^]*3rd of 4 groups/);
  expect(shown).not.toMatch(STRAY);
});

test("captions and methods follow the selection", async () => {
  const uncomment = (source) => source.replace("// sample =", "sample =");
  const { texts, tables } = await runCells("02", { quantiles: 1 }, uncomment);
  const described = Object.keys(texts).filter((path) => /caption\.txt|methods.*txt/.test(path));
  expect(described).toHaveLength(6);
  for (const path of described) expect(texts[path], path).toContain("mean rating above");
  expect(tables.counts.at(-1).ours / 683_276).toBeCloseTo(0.5, 2);
});

test("a small club gets no bar on a thin bin, and no verdict", async () => {
  const { tables, texts, shown, warnings } = await runCells("02", { games: CLUB });
  const thin = ours(tables.quantiles).filter(({ low }) => low === "");
  expect(warnings).toContain(` ${thin.length} of the points in "quantiles"`);
  const overall = ours(tables.overall);
  for (const { games, low } of overall) expect(low === "").toBe(games < 30);
  const enough = overall.filter(({ games }) => games >= 30);
  expect(shown).toContain(`for an interval: ${enough.length} of 10.`);
  expect(texts["figures/overall.caption.txt"]).toContain("Pale points are thin");
  expect(shown).toMatch(/White scores 0\.\d+ \(95%[^]*cannot be judged: 10 of his 10 bins/);
  expect(shown).not.toMatch(/flatter|steeper/);
  expect(shown).not.toMatch(STRAY);
});

test("games with no sexes get three figures and their methods", async () => {
  const games = file(text(CLUB).replace("whiteSex,blackSex", "first,second"));
  const { figures, tables, texts, shown } = await runCells("02", { games, quantiles: 2 });
  expect(Object.keys(figures)).toEqual(["overall", "quantiles", "versus-middle"]);
  expect(tables.counts).toBeUndefined();
  expect(texts["methods/methods.txt"]).toContain("We read 150 games");
  expect(shown).toMatch(/ends here, because the rest needs games between a woman and a man/);
});

test("one group and no games between women leave gaps, not zeros", async () => {
  const games = file("WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n0,MM,2110,2000\n1,FM,1800,1900\n");
  const { tables, shown } = await runCells("02", { games, quantiles: 1 });
  expect(new Set(ours(tables.pairings).map(({ value }) => value))).toEqual(new Set([""]));
  expect(shown).toContain("no figure 3");
  expect((await runCells("02", { games })).shown).toContain("or fewer quantiles");
});

test("a width that the counts cannot give is refused by name", async () => {
  await expect(runCells("02", { binWidth: 30 })).rejects.toThrow(/binWidth is 30/);
});
