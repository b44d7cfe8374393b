// Notebook files: finding, reading and writing them.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../lib/basics/errors";
import type { Display } from "../cells/host";
import { PACKAGE_ROOT, projectRoot, writeWhole } from "../cells/node/files";
import { KERNEL_NAME } from "./kernel-spec";
import { type CellMetadata, isFigure, type Output } from "./messages";

export interface Cell {
  cell_type: string;
  source: string | string[];
  metadata: CellMetadata;
  outputs?: Output[];
  execution_count?: number | null;
  attachments?: Record<string, Display["data"]>;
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
    kernelspec?: { name?: string; language?: string };
    language_info?: { name?: string };
    /** The heading that it comes under in the index. */
    subject?: string;
    /** Markdown for the index: what stands under that heading, and under its answer's headline. */
    introduction?: string;
    finding?: string;
    /** The parameters whose sliders its page opens with, each with a label that may hold a `{parameter}`. */
    sliders?: Record<string, string>;
    /** The checksum of the code that its fixed prose was written for. */
    proseFor?: string;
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

export const hasTag = (cell: Cell, tag: string): boolean => !!cell.metadata?.tags?.includes(tag);

export const parametersCell = ({ cells }: Notebook): Cell | undefined =>
  cells.find((cell) => hasTag(cell, "parameters"));

/** Gives "players" for a cell tagged `for:players`, and "" for a cell with no such tag. */
export const fileOf = ({ metadata }: Cell): string =>
  metadata?.tags?.find((tag) => tag.startsWith("for:"))?.slice("for:".length) ?? "";

/** Gives the figure of the cell tagged `lead` for this file. With no such tag, the first serves. */
export function leadFigureOf({ cells }: Notebook, file = ""): Display | undefined {
  const leads = cells.filter((cell) => hasTag(cell, "lead"));
  return (leads.length ? leads.filter((cell) => fileOf(cell) === file) : cells)
    .flatMap(({ outputs = [] }) => outputs)
    .find(isFigure);
}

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

/** Tells whether a notebook has run in our kernel, or names no other kernel or language. */
function isOurs({ metadata: { outnumbered, kernelspec, language_info } }: Notebook): boolean {
  if (outnumbered) return true;
  if (kernelspec?.name) return [KERNEL_NAME, "tslab"].includes(kernelspec.name);
  return (kernelspec?.language || language_info?.name || "typescript") === "typescript";
}

const reported = new Set<string>();

export function notebooksIn(folder: string): string[] {
  const names = existsSync(folder)
    ? readdirSync(folder).filter((name) => name.endsWith(".ipynb"))
    : [];
  const ours = (path: string): boolean => {
    try {
      return isOurs(readNotebook(path));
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
    const named = existsSync(`${name}.ipynb`) ? [resolve(`${name}.ipynb`)] : [];
    const known = [ownNotebooks() ?? SHIPPED, SHIPPED].map(notebooksIn);
    const begin = known.map((paths) => paths.filter((path) => basename(path).startsWith(name)));
    const matches = [inside, named, ...begin].find((paths) => paths.length > 0);
    if (matches) return matches;
    throw new InputError(
      `There is no notebook "${name}". Give a path, or one of: ${known[0].map(nameOf).join(", ")}.`,
    );
  });
  return [...new Set(found)];
}
