// The R recipe of docs/questions.md, from its own code, on real games.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectNear, folder, notebook, outnumbered, REAL, ROOT, succeed, text } from "../helpers";

test.skipIf(!REAL)("the same woman scores less against men, as fixest finds", async () => {
  const [, recipe, words] = /```r\n(.*?)```\n\n(.*?)\n/s.exec(text(ROOT, "docs/questions.md"));
  const cell = `import { chess, loadGames, save } from "outnumbered";
    save(chess.gameRows(await loadGames("games.csv.gz")), { name: "games" });`;
  const report = `cat("\\n", coef(model)[["facesMan"]], fixest::se(model)[["facesMan"]])`;
  const cwd = folder({ "NOTEBOOK.ipynb": notebook(cell), "recipe.R": recipe + report });
  symlinkSync(join(REAL, "games-events.csv.gz"), join(cwd, "games.csv.gz"));
  await succeed(outnumbered(["init", "."], { cwd }));
  await succeed(outnumbered(["run", "NOTEBOOK.ipynb"], { cwd }));

  const printed = execFileSync("Rscript", ["recipe.R"], { cwd, encoding: "utf8" });
  const [effect, se] = printed.trim().split(/\s+/).slice(-2).map(Number);
  // The reference was worked out from the file without this package, in pandas and in fixest.
  expectNear(effect, -0.016114, 5e-7);
  expectNear(se, 0.0025, 5e-5);
  expect(words).toContain(`−${(-effect).toFixed(3)} points a game`);
  expect(words).toContain(`standard error of ${se.toFixed(4)}`);
});
