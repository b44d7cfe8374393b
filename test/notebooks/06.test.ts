// Notebook 06 on small samples: its sentences against its tables.
import { join } from "node:path";
import { expect, test } from "vitest";
import { file } from "../helpers";
import { runCells, STRAY } from "./cells";

test("the made-up club gets no interval, and its thin bins no bars", async () => {
  const { tables, figures, shown, warnings } = await runCells("06");
  const points = tables["from-pgn"];
  for (const { games, low } of points) expect(low === "").toBe(games < 30);
  const { data } = figures["from-pgn"];
  const pale = data.flatMap(({ marker }) => marker.opacity ?? []).filter((opacity) => opacity < 1);
  expect(pale).toHaveLength(points.filter(({ games }) => games < 30).length);
  const bars = data.flatMap(({ error_y }) => error_y?.array ?? []);
  expect(bars).toHaveLength(points.length - pale.length);
  expect(warnings).toMatch(/^[^\n]*no interval for the woman's view[^\n]*\n$/);
  // The released notebook gave 2,700 too.
  expect(shown).toMatch(/too few players or games for an interval[^]*about 2,700 games/);
  expect(shown).not.toMatch(STRAY);
});

test("games by many players get an interval", async () => {
  const { shown } = await runCells("06", { games: "outnumbered:twic-by-level.csv" });
  // As in the released reanalysis.
  expect(shown).toContain("rating difference, is 0.0041 (95% interval 0.0013 to 0.0068)");
});

test("a small file of one's own has its own summary", async () => {
  const { shown } = await runCells("06", { games: join(__dirname, "small-club.csv") });
  expect(shown).toMatch(/small-club\.csv\. Games between men[^]*too few players or games/);
  expect(shown).not.toMatch(STRAY);
});

test("with no mixed games, the figures are saved and the notebook ends calmly", async () => {
  const games = file("WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n0.5,FF,1800,1900\n");
  const { figures, shown } = await runCells("06", { games, binWidth: 25 });
  expect(Object.keys(figures)).toEqual(["from-pgn", "from-spreadsheet", "for-nature"]);
  expect(shown).toMatch(/between a woman and a man: 0;[^]*The notebook ends here/);
});
