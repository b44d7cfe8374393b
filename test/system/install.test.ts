import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import {
  flags,
  folder,
  notebook,
  NOTEBOOKS,
  printed,
  QUICK,
  ROOT,
  start,
  succeed,
} from "../helpers";
import { quick } from "../notebooks/cells";
import { launch, watchedPage } from "./browser";
import { fileBase, results, settled } from "./site";

// Without what "npm run" leaves in the environment, as in a user's shell.
const env = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^npm_(?!config_(cache|registry|cafile))/.test(name))
    .map((name) => [name, undefined]),
);
const shell = (cwd, command, ...words) => start(command, words, { cwd, env }).done;

/** A copy of what is committed, because packing rebuilds dist/ under the other tests. */
async function clone() {
  const path = folder();
  await succeed(shell(path, "git", "clone", "--quiet", ROOT, "."));
  return path;
}

const sources = {
  async "npm pack"() {
    const path = await clone();
    // The git URL tests a build from nothing. This one borrows the checkout's packages.
    symlinkSync(join(ROOT, "node_modules"), join(path, "node_modules"));
    await succeed(shell(path, "npm", "pack"));
    return join(
      path,
      readdirSync(path).find((name) => name.endsWith(".tgz")),
    );
  },
  "a git URL": async () => `git+${pathToFileURL(await clone())}`,
};

test.concurrent.each(Object.keys(sources))(
  "installed from %s into an empty folder",
  async (kind) => {
    const cwd = folder();
    await succeed(shell(cwd, "npm", "install", await sources[kind]()));
    const { stdout } = await succeed(shell(cwd, "du", "-sB1000000", "node_modules"));
    console.log(`From ${kind}, the package takes ${parseInt(stdout)} MB.`);
    expect(parseInt(stdout)).toBeLessThanOrEqual(280);
    const npx = (where, ...words) => succeed(shell(where, "npx", "--no", "outnumbered", ...words));

    // npm packs a git URL too, so one run of every notebook shows that no file is left out.
    const names = kind === "npm pack" ? NOTEBOOKS : ["02-chess-paper.ipynb"];
    await npx(cwd, "run", ...(kind === "npm pack" ? flags(QUICK) : ["02"]));
    expect(readdirSync(join(cwd, "out/notebooks"))).toEqual(names);
    expect(existsSync(join(cwd, "out/figures/02-chess-paper-mixed.pdf"))).toBe(true);
    expect(existsSync(join(cwd, "node_modules/outnumbered/out"))).toBe(false);

    // Notebooks that simulate nothing at length must show just what is stored in them.
    for (const name of names.filter((name) => !Object.keys(quick(name)).length))
      expect(printed(cwd, "out/notebooks", name)).toBe(printed(ROOT, "notebooks", name));
    if (kind !== "npm pack") return;

    const browser = await launch();
    const { page } = await watchedPage(browser);
    await page.goto(`${fileBase(join(cwd, "out"))}02-chess-paper.html?binWidth=50`);
    await settled(page);
    expect((await results(page)).join()).toContain("[-625,-575,");
    await browser.close();

    await npx(cwd, "new", "study");
    await npx(cwd, "run", "study");
    await succeed(shell(cwd, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "study"));

    await npx(cwd, "init", "my notes");
    writeFileSync(
      join(cwd, "my notes/a.ipynb"),
      notebook(
        'import { frame } from "outnumbered"; const rows = frame([{ a: 1 }]);',
        'import { DataFrame, merge } from "danfojs-node"; const right = new DataFrame([{ a: 1 }]);',
        'const merged = merge({ left: rows, right, on: ["a"], how: "left" }); const by = merged.groupby(["a"]);',
        "// @ts-expect-error\nconst wrong: string = merged.shape[0];",
      ),
    );
    await npx(join(cwd, "my notes"), "run", "a.ipynb");
    const elsewhere = folder();
    await npx(cwd, "init", elsewhere);
    await succeed(shell(elsewhere, "npm", "install"));
    await npx(elsewhere, "run", "06");
    expect(existsSync(join(elsewhere, "out/tables/06-your-own-games-counts.csv"))).toBe(true);

    const program =
      'import { chess } from "outnumbered";\nconsole.log(chess.gamesNeeded({ effect: 0.02, spread: 0.4 }));\n';
    writeFileSync(
      join(cwd, "good.mts"),
      `${program}// @ts-expect-error\nexport const wrong = () => chess.power({ effect: "large" });\n`,
    );
    await succeed(
      shell(
        cwd,
        process.execPath,
        join(ROOT, "node_modules/typescript/bin/tsc"),
        "--strict",
        "--skipLibCheck",
        "--module",
        "node16",
        "good.mts",
      ),
    );
    expect((await succeed(shell(cwd, process.execPath, "good.mjs"))).stdout).toMatch(/3140/);
  },
);
