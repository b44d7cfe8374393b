// Notebook files: finding, reading and writing them.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../lib/basics/errors";
import { PACKAGE_ROOT, projectRoot, writeWhole } from "../cells/node/files";
import { KERNEL_NAME } from "./kernel-spec";
import { type CellMetadata, type Output } from "./messages";

export interface Cell {
  cell_type: string;
  source: string | string[];
  metadata: CellMetadata;
  outputs?: Output[];
  execution_count?: number | null;
}

/** Checksums that tell notebooks of one name apart, and give away no path. */
export interface Source {
  /** Of the way from out/ to its folder. */
  place: string;
  /** Of the text of its cells. */
  cells: string;
}

export interface Notebook {
  cells: Cell[];
  metadata: {
    kernelspec?: { name: string };
    /** The heading that it comes under in the index. */
    subject?: string;
    /** In the copies that a run writes. */
    outnumbered?: {
      failure?: string;
      version?: string;
      source?: Source;
      /** The checksums of the files that it read. */
      data?: { file: string; sha256: string }[];
      /** The parameters cell before `-p` changed it. */
      usualParameters?: string;
    };
  };
}

export const SHIPPED = join(PACKAGE_ROOT, "notebooks");

export const parametersCell = ({ cells }: Notebook): Cell | undefined =>
  cells.find((cell) => cell.metadata?.tags?.includes("parameters"));

export const nameOf = (path: string): string => basename(path, ".ipynb");

export function readNotebook(path: string): Notebook {
  try {
    const notebook = JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
    if (!Array.isArray(notebook?.cells)) throw new Error("it has no cells");
    return { ...notebook, metadata: notebook.metadata ?? {} };
  } catch (error) {
    throw new InputError(
      `${path}: this is not a notebook (${(error as Error).message}). Save it again from Jupyter.`,
    );
  }
}

export function writeNotebook(path: string, notebook: Notebook): void {
  writeWhole(path, `${JSON.stringify(notebook, null, 1)}\n`);
}

const reported = new Set<string>();

export function notebooksIn(folder: string): string[] {
  const names = existsSync(folder)
    ? readdirSync(folder).filter((name) => name.endsWith(".ipynb"))
    : [];
  const ours = (path: string): boolean => {
    try {
      return [KERNEL_NAME, "tslab"].includes(readNotebook(path).metadata.kernelspec?.name ?? "");
    } catch (error) {
      if (!reported.has(path)) console.warn(`Warning: skipping ${(error as Error).message}`);
      reported.add(path);
      return false;
    }
  };
  return names
    .sort()
    .map((name) => join(folder, name))
    .filter(ours);
}

/** The folder of the user's own notebooks, if they have any. */
export function ownNotebooks(): string | undefined {
  const folders = [resolve("notebooks"), process.cwd(), join(projectRoot(), "notebooks")];
  return folders.find((folder) => notebooksIn(folder).length > 0);
}

export function findNotebooks(names: string[]): string[] {
  if (names.length === 0) return notebooksIn(ownNotebooks() ?? SHIPPED);
  const found = names.flatMap((name) => {
    const stats = statSync(name, { throwIfNoEntry: false });
    if (stats?.isFile()) return resolve(name);
    const inside = stats ? notebooksIn(resolve(name)) : [];
    const known = [ownNotebooks() ?? SHIPPED, SHIPPED].map(notebooksIn);
    const begin = known.map((paths) => paths.filter((path) => basename(path).startsWith(name)));
    const matches = [inside, ...begin].find((paths) => paths.length > 0);
    if (matches) return matches;
    throw new InputError(
      `There is no notebook "${name}". Give a path, or one of: ${known[0].map(nameOf).join(", ")}.`,
    );
  });
  return [...new Set(found)];
}
