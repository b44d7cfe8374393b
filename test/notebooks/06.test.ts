// Notebook 06 on small samples: its sentences against its tables.
import { join } from "node:path";
import { expect, test } from "vitest";
import { file, ROOT, text } from "../helpers";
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
  expect(warnings).toBe("");
  // The released notebook gave 2,700 too.
  expect(shown).toMatch(/too few players or games for an interval[^]*about 2,700 games/);
  expect(shown).not.toMatch(STRAY);
});

test("the same games as a file of one's own get the same finding, and the warning", async () => {
  const [games, players] = ["made-up-games.pgn", "made-up-players.csv"].map((name) =>
    file(text(ROOT, "data/made-up", name), name),
  );
  const findingIn = ({ shown }) => /Games between men.*for an interval\./.exec(shown)[0];
  const own = await runCells("06", { games, players });
  expect(findingIn(own)).toBe(findingIn(await runCells("06")));
  expect(own.warnings).toContain("no interval for the woman's view");
});

test("a spreadsheet has a finding of its own, even if the games end the notebook", async () => {
  const games = file("WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n");
  const rows = ["1,MM", "0,MM", "1,FM"].map((start) => `${start},2010,2000\n`).join("");
  const spreadsheet = file(`WhiteScore,pair,wElo,bElo\n${rows}`, "league.csv");
  const { shown } = await runCells("06", { games, spreadsheet });
  // By hand: she scores 1 where the men's mean is a half.
  expect(shown).toMatch(
    /league\.csv\. Games between men: 2;.* is 0\.5 points a game\. That cannot/,
  );
});

test.each([
  ["too far apart", "1,MM,2900,2000\n1,FM,2900,2000\n"],
  ["unlike the men's", "1,MM,2100,2000\n1,FM,1800,2000\n"],
])("games that are %s get no estimate", async (_, rows) => {
  const spreadsheet = file(`WhiteScore,pair,wElo,bElo\n${rows}`);
  const { shown } = await runCells("06", { spreadsheet });
  expect(shown).toContain("has men's games to compare with");
  expect(shown).not.toMatch(STRAY);
});

test("games by many players get an interval", async () => {
  const { shown } = await runCells("06", { games: "outnumbered:twic-by-level.csv" });
  // As in the released reanalysis.
  expect(shown).toContain("(games compared: 62,453), is 0.0041 (95% interval 0.0013 to 0.0068)");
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

test("two tables with different headers both load", async () => {
  const table = (score) =>
    `${score},pair,wElo,bElo\n1,MM,2010,2000\n0,MM,2010,2000\n1,FM,2010,2000\n`;
  const games = file(table("Outcome of it"), "club.csv");
  const spreadsheet = file(table("Points"), "league.csv");
  const columns = ["score=Outcome of it", "score=Points"];
  const { shown } = await runCells("06", { games, spreadsheet, columns });
  for (const name of ["club", "league"])
    expect(shown).toContain(`${name}.csv. Games between men: 2;`);
  await expect(
    runCells("06", { games, spreadsheet, columns: [...columns, "date=Dya"] }),
  ).rejects.toThrow(/Dya/);
});
