// The notebooks on the real games, which only some machines have.
import { join } from "node:path";
import { expect, test } from "vitest";
import { groupBy } from "../../lib/basics/lists";
import { gameRows, womansView } from "../../lib/chess";
import { readGames } from "../../workbench/read/chess/games";
import { csv, expectNear, nearly, REAL, ROOT } from "../helpers";
import { quick, runCells } from "./cells";

test.skipIf(!REAL)("on games with ids, 05's tables by age have clustered errors", async () => {
  const { tables } = await runCells("05", { ...quick("05"), games: join(REAL, "games.csv.gz") });
  for (const name of ["by-her-age", "young-men"]) {
    const onCounts = csv(ROOT, `test/release/2dc3f3f/tables/05-chess-reanalysis-${name}.csv`);
    expect(tables[name]).toMatchObject(
      nearly(
        onCounts.map(({ games, effect }) => ({ games, effect, errors: "clustered by player" })),
      ),
    );
  }
});

test.skipIf(!REAL)("the stored regressions are what 07 fits to the real games", async () => {
  const games = join(REAL, "games-events.csv.gz");
  const { tables } = await runCells("07", { ...quick("07"), games });
  expect(tables.regressions).toEqual(nearly(csv(ROOT, "data/twic-regressions.csv")));
});

test.skipIf(!REAL)("the stored checks are what 09 makes of the real games", async () => {
  const games = join(REAL, "games-events.csv.gz");
  const { tables } = await runCells("09", { ...quick("09"), games });
  expect(tables.checks).toEqual(nearly(csv(ROOT, "data/twic-checks.csv")));
});

// From a separate program, with pandas.
test.skipIf(!REAL)(
  "activity away from women's events gives the deficit that 09 states",
  async () => {
    const { sample } = await readGames([join(REAL, "games-events.csv.gz")], {});
    const seats = gameRows(sample).flatMap(({ event, pair, whiteId, blackId }) =>
      [whiteId, blackId].map((id, side) => ({ event, id, isWoman: pair[side] === "F" })),
    );
    const open = [...groupBy(seats, ({ event }) => event).values()]
      .filter((own) => own.filter(({ isWoman }) => isWoman).length < 0.9 * own.length)
      .flat();
    const inAll = groupBy(open, ({ id }) => id);
    const atEvent = groupBy(open, ({ id, event }) => `${id} ${event}`);
    const also = ["whiteId", "blackId"].map((side) => ({
      by: (game) =>
        (inAll.get(game[side])?.length ?? 0) -
        (atEvent.get(`${game[side]} ${game.event}`)?.length ?? 0),
      edges: [0, 9, 30, 100],
    }));
    const view = womansView(sample, { ages: [12, 15, 18, 21, 25, 30, 40, 50, 60], also });
    expect(view.games).toBe(53_182);
    expectNear(view.effect, -0.017398, 5e-7);
  },
);
