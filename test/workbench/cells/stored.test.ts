import { expect, test } from "vitest";
import { chess, loadGames, storedOrFresh } from "../../../workbench";
import { file, ROOT, text } from "../../helpers";

const estimates = (sample) => storedOrFresh(sample, "twic-regressions.csv", () => [{ own: 1 }]);
const ours = await loadGames("outnumbered:twic-by-level.csv");

test("the shipped counts get the stored estimates, and games get their own", async () => {
  expect((await estimates(ours)).source.unique().values).toEqual(["stored"]);
  const fresh = await estimates(chess.simulateGames({ seed: 1, games: 10 }));
  expect(fresh.values).toEqual([[1, "fitted"]]);
});

test("counts that are the reader's, selected or edited never get the stored estimates", async () => {
  const own = await loadGames(file(text(ROOT, "data/twic-by-level.csv")));
  const edited = await loadGames("outnumbered:twic-by-level.csv");
  edited[0].wins++;
  for (const counts of [own, edited, chess.select(ours, ({ diff }) => diff > 0)])
    await expect(estimates(counts)).rejects.toThrow(/needs the games themselves/);
});
