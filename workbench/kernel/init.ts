import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { PACKAGE_ROOT } from "../cells/node/files";
import { notebooksIn, SHIPPED } from "./ipynb";
import { TYPED } from "./kernel-spec";

/** Whether cells in this folder could import us. */
export function canImport(folder: string): boolean {
  if (existsSync(join(folder, "node_modules", "outnumbered"))) return true;
  return folder !== dirname(folder) && canImport(dirname(folder));
}

function create(path: string, make: (path: string) => void): void {
  const exists = existsSync(path);
  if (!exists) make(path);
  console.log(`${exists ? "Kept your" : "Created"} ${relative(".", path)}`);
}

/** Links a folder to this copy of the package. Gives the npm command that adds our own there. */
export function linkPackage(folder: string): string {
  const links = new Map([["outnumbered", PACKAGE_ROOT]]);
  for (const name of TYPED) links.set(name, dirname(require.resolve(`${name}/package.json`)));
  const sources = [...links].map(([name, path]) => [name, `file:${path.replaceAll("\\", "/")}`]);
  const manifest = {
    private: true,
    scripts: { start: "outnumbered run", lab: "outnumbered lab" },
    dependencies: Object.fromEntries(sources),
  };
  // A package.json of the user's does not list us, so npm must be told what to add.
  const unlisted = existsSync(join(folder, "package.json")) ? sources : [];
  create(join(folder, "package.json"), (path) =>
    writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`, { flag: "wx" }),
  );
  // The links that "npm install" would make, so that the notebooks run at once.
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const [name, path] of links) {
    const link = join(folder, "node_modules", name);
    if (!existsSync(link)) symlinkSync(path, link, "junction");
  }
  return ["npm install", ...unlisted.map(([, source]) => `"${source}"`)].join(" ");
}

export function init(name: string): void {
  const folder = resolve(name);
  mkdirSync(join(folder, "notebooks"), { recursive: true });
  for (const source of notebooksIn(SHIPPED)) {
    create(join(folder, "notebooks", basename(source)), (path) =>
      copyFileSync(source, path, constants.COPYFILE_EXCL),
    );
  }
  if (!canImport(folder))
    console.log(
      `In that folder, run this once for the outnumbered command: ${linkPackage(folder)}`,
    );
  console.log(
    'There, "npx outnumbered lab" opens the notebooks and "npx outnumbered run" runs them.',
  );
}
