// Further controls, other outcomes, and the players' records.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { count, select, simulateGames, subgroups, womansView } from "../../../../lib/chess";
import { readGames } from "../../../../workbench/read/chess/games";
import { csv, expected, expectNear, file, ROOT } from "../../../helpers";

// real-games.test.ts holds the stored table to what notebook 09 makes of the games.
test("the stored checks are pandas' in games-checks.csv, errors included", () => {
  const stored = csv(ROOT, "data/twic-checks.csv");
  const references = expected("games-checks.csv");
  expect(stored).toHaveLength(references.length);
  references.forEach((reference, at) => {
    for (const column of ["games", "effect", "se", "seClustered"])
      expectNear(stored[at][column], reference[column], 1e-9, `${reference.check} ${column}`);
  });
});

const simulated = simulateGames({ seed: 1, games: 30_000, youth: 100 });

test("a win, a draw and a loss add up to nothing, and to the score", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom("both", "white", "black"), (seed, colour) => {
      const games = simulateGames({ seed, games: 5000, effect: -0.05 });
      const [score, win, draw, loss] = ["score", "win", "draw", "loss"].map(
        (outcome) => womansView(games, { outcome, colour }).effect,
      );
      expectNear(win + draw + loss, 0, 1e-12);
      expectNear(win + draw / 2, score, 1e-12);
    }),
    { numRuns: 15 },
  );
});

test("ages as further controls give what ages give, on games and on counts", () => {
  const edges = [15, 20, 30, 50];
  const also = ["whiteAge", "blackAge"].map((by) => ({ by, edges }));
  const { games, effect, se } = womansView(simulated, { ages: true });
  for (const sample of [simulated, count(simulated, { ages: true })]) {
    expect(womansView(sample, { also })).toMatchObject({
      games,
      effect: expect.closeTo(effect, 12),
      se: expect.closeTo(se, 12),
    });
  }
});

test("a split by her age or by level matches on it, unless told not to", () => {
  const split = (options) => subgroups(simulated, options);
  expect(split({ by: "herAge" })).toEqual(split({ by: "herAge", ages: true }));
  expect(split({ by: "level" })).toEqual(split({ by: "level", level: true }));
  expect(split({ by: "level" })).not.toEqual(split({ by: "level", level: false }));
  // Sex does nothing in these games, but the young are underrated.
  expect(split({ by: "herAge", ages: false })[0].low).toBeGreaterThan(0);
  expect(split({ by: "herAge" })[0].low).toBeLessThan(0);
});

test.each([
  [{ also: { by: "herAge", edges: [20] } }, /unknown in every game between men/],
  [{ also: { by: "levl" } }, /level/],
  [{ also: { by: "pair", edges: [1] } }, /a number, since it has edges/],
  [{ also: { by: () => {} } }, /What by gives/],
  [{ also: { by: "level", edges: [2000, 1800] } }, /edges/],
  [{ also: "level" }, /also/],
  [{ also: { by: "whiteLastChange" } }, /years|dates/],
  [{ outcome: "wins" }, /win/],
])("%o is refused", (options, message) => {
  expect(() => womansView(simulated, options)).toThrow(message);
});

test("edges that put every game in one band get a warning", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  womansView(simulated, { also: { by: "level", edges: [2000] } });
  expect(warn).not.toHaveBeenCalled();
  womansView(simulated, { also: { by: "level", edges: [0.05, 0.1] } });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("changes nothing"));
  warn.mockRestore();
});

test("records worked by hand, which a selection keeps", async () => {
  const { sample } = await readGames([
    file(`WhiteScore,pair,wElo,bElo,whiteId,blackId,date,event
1,MM,2000,1900,1,2,2014-03-01,Spring
0,MM,1800,2020,3,1,2014-03-02,Spring
1,MM,2050,1950,1,2,2015-06-01,Summer
0,MM,2100,1700,1,4,2016-09-01,Autumn
`),
  ]);
  function records(games, colour) {
    const found = [];
    const fields = ["GamesElsewhere", "LastChange", "NextChange"];
    select(games, (game) => found.push(fields.map((field) => game[colour + field])));
    return found;
  }
  expect(records(sample, "white")).toEqual([
    [2, NaN, 50],
    [0, NaN, NaN],
    [3, 40, 50],
    [3, 50, NaN],
  ]);
  const summer = select(sample, (game) => game.event === "Summer");
  expect(records(summer, "black")).toEqual([[1, 50, NaN]]);
});
