// A notebook to start from, and a LaTeX paper that takes all its numbers from it.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { fromHome, PACKAGE_ROOT, projectRoot } from "../cells/node/files";
import { caseless } from "../cells/node/ledger";
import { canImport, linkPackage } from "../kernel/init";
import { nameOf, notebooksIn, ownNotebooks, SHIPPED } from "../kernel/ipynb";

const TEMPLATES = join(PACKAGE_ROOT, "workbench", "cli", "templates");

/** Gives a path from here as one word of any shell. */
function typed(path: string): string {
  const word = relative(".", path).replaceAll(sep, "/") || ".";
  return /^[\p{L}\p{N}_./-]+$/u.test(word) ? word : `"${word}"`;
}

/** Gives the path of both files, without their endings. */
function stemOf(given: string): string {
  const stem = resolve(fromHome(given.replace(/\.(ipynb|tex)$/i, "")));
  if (/[\\/]$/.test(given) || existsSync(stem)) {
    throw new InputError(
      `"${given}" is a folder or another file. Give the notebook a name of its own, such as "study" or "papers/study".`,
    );
  }
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(basename(stem))) {
    throw new InputError(
      `The name "${basename(stem)}" goes into LaTeX and into commands, so it must begin with a letter or a digit, ` +
        'and have only those, _ and -, as in "my-study".',
    );
  }
  return stem;
}

/** Refuses a place from which the notebook would save to another out/ than the paper reads. */
function checkProject(folder: string, root: string): void {
  const way = relative(root, folder);
  const nearest = projectRoot(folder);
  const isOutside = way.split(sep)[0] === ".." || isAbsolute(way);
  const isNested = nearest.length > root.length && existsSync(join(nearest, "package.json"));
  if (isOutside || isNested) {
    throw new InputError(
      `${typed(folder)} is not part of the project that you are in. Go to that folder, and give the name alone.`,
    );
  }
}

/** Refuses to take the place of a file, or of another notebook's results. */
function checkFree(stem: string): void {
  const file = [`${stem}.ipynb`, `${stem}.tex`, `${stem}.pdf`].find(existsSync);
  if (file)
    throw new InputError(`${typed(file)} is in the way. Nothing was written: choose another name.`);
  const namesake = [dirname(stem), ownNotebooks() ?? SHIPPED, SHIPPED]
    .flatMap(notebooksIn)
    .find((path) => caseless(nameOf(path)) === caseless(basename(stem)));
  if (namesake) {
    throw new InputError(
      `There is already a notebook called ${nameOf(namesake)}, and the two would share their files in out/. Choose another name.`,
    );
  }
}

export function newPaper(given: string, { petrie }: { petrie?: boolean }): void {
  const stem = stemOf(given);
  const folder = dirname(stem);
  const name = basename(stem);
  const hasPackage = canImport(process.cwd());
  const root = hasPackage ? projectRoot() : process.cwd();
  checkProject(folder, root);
  checkFree(stem);

  const template = (ending: string): string =>
    readFileSync(join(TEMPLATES, `${petrie ? "petrie" : "chess"}.${ending}`), "utf8").replace(
      /OUT|NAME/g,
      (word) => (word === "NAME" ? name : relative(folder, join(root, "out")).replaceAll(sep, "/")),
    );
  const install = hasPackage ? [] : [linkPackage(root)];
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${stem}.ipynb`, template("ipynb"), { flag: "wx" });
  try {
    writeFileSync(`${stem}.tex`, template("tex"), { flag: "wx" });
  } catch (error) {
    rmSync(`${stem}.ipynb`);
    throw error;
  }

  const steps = [
    ...install,
    `npx outnumbered run ${typed(stem)}`,
    ...(folder === process.cwd() ? [] : [`cd ${typed(folder)}`]),
    `pdflatex ${name}`,
    `pdflatex ${name}`,
  ];
  console.log(`Created ${typed(`${stem}.ipynb`)} and ${typed(`${stem}.tex`)}. To make the paper:`);
  console.log(`\n${steps.map((step) => `  ${step}\n`).join("")}`);
  console.log('The second pdflatex numbers the references. "npx outnumbered lab" edits notebooks.');
  if (ownNotebooks() !== folder)
    console.log("Always give \"run\" this notebook's name: with none, it runs another folder's.");
}
