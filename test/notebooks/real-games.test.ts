// The notebooks on the real games, which only some machines have.
import { join } from "node:path";
import { expect, test } from "vitest";
import { csv, nearly, REAL, ROOT } from "../helpers";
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
