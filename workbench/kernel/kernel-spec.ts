// How Jupyter finds our kernel.
import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT, writeWhole } from "../cells/node/files";

export const KERNEL_NAME = "outnumbered";
export const KERNEL_COMMAND = [
  process.execPath,
  join(PACKAGE_ROOT, "dist/workbench/kernel/kernel.js"),
];

/** Packages whose types appear in our API, and so in the variables of cells. */
export const TYPED = ["plotly.js-dist-min"];

const specFolder = (jupyterData: string): string => join(jupyterData, "kernels", KERNEL_NAME);

export function writeKernelSpec(jupyterData: string): void {
  const spec = {
    argv: [...KERNEL_COMMAND, "{connection_file}"],
    display_name: "Outnumbered (TypeScript)",
    language: "typescript",
    interrupt_mode: "message",
  };
  writeWhole(join(specFolder(jupyterData), "kernel.json"), JSON.stringify(spec, null, 2));
}

/** Where Jupyter and VS Code look for a user's kernels. */
function userData(): string {
  const { JUPYTER_DATA_DIR, APPDATA, XDG_DATA_HOME } = process.env;
  if (JUPYTER_DATA_DIR) return JUPYTER_DATA_DIR;
  if (process.platform === "darwin") return join(homedir(), "Library", "Jupyter");
  if (process.platform === "win32" && APPDATA) return join(APPDATA, "jupyter");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "jupyter");
}

export function installKernel(): void {
  writeKernelSpec(userData());
  console.log(`Registered ${specFolder(userData())}. Undo this with "outnumbered kernel remove".`);
}

export function removeKernel(): void {
  const folder = specFolder(userData());
  const message = existsSync(folder) ? `Removed ${folder}.` : "The kernel was not registered.";
  rmSync(folder, { recursive: true, force: true });
  console.log(message);
}
