// The worked answer of docs/figures.md, from its own code to its own paper.
import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { csv, folder, notebook, outnumbered, ROOT, succeed, text } from "../helpers";
import { simulatedGames } from "../simulated-games";

test("the answer to a referee compiles into a two-column paper", async () => {
  const [, cell, paper] = /## An answer to a referee.*?```ts\n(.*?)```.*?```latex\n(.*?)```/s.exec(
    text(ROOT, "docs/figures.md"),
  );
  const games = simulatedGames(150_000);
  const cwd = folder({ "referee.ipynb": notebook(cell), "games.csv": games });
  await succeed(outnumbered(["init", "."], { cwd }));
  await succeed(outnumbered(["run", "referee.ipynb"], { cwd }));

  const out = join(cwd, "out");
  const tool = (name, ...words) => execFileSync(name, words, { cwd: out, encoding: "utf8" });
  const latex = () => tool("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper");
  writeFileSync(join(out, "paper.tex"), paper);
  latex();
  expect(latex()).not.toMatch(/undefined|Overfull/);
  if (process.env.OUTNUMBERED_PAPER)
    cpSync(out, process.env.OUTNUMBERED_PAPER, { recursive: true });

  // Counted from the file's text, without the package.
  const kept = games
    .split("\n")
    .map((line) => line.split(",").map(Number))
    .filter(([, , white, black]) => (white + black) / 2 > 2200)
    .length.toLocaleString("en-US");
  for (const path of [
    "figures/referee-mixed.caption.txt",
    "tables/referee-models.tex",
    "methods/referee-methods.txt",
  ])
    expect(text(out, path), path).toMatch(new RegExp(`${kept} of 150,000 games`));
  const words = tool("pdftotext", "paper.pdf", "-").replace(/\s+/g, " ");
  const woman = csv(out, "tables/referee-models.csv").findLast(({ term }) => term === "woman");
  for (const part of [
    "See Figure 1 and Table 1",
    "equal ratings",
    "Ages",
    Math.abs(woman.estimate).toFixed(3),
  ])
    expect(words).toContain(part);
});
