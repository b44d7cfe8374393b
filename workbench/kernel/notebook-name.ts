// Finds the notebook's path before each cell. Jupyter tells it once, at the start, though notebooks
// are renamed later. VS Code tells it only in its requests.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unescape } from "node:querystring";

/** Other clients send a cell's id too, but only VS Code's is an address. */
export const isFromVsCode = (cellId: unknown): cellId is string =>
  typeof cellId === "string" && cellId.startsWith("vscode-notebook-cell:");

/** Gives the path in an id such as "vscode-notebook-cell:/c%3A/my%20work/study.ipynb#W0sZmlsZQ". */
export function pathInCellId(cellId: string, platform = process.platform): string | undefined {
  const parts = /^[^:]+:(?:\/\/([^/]*))?(.*\.ipynb)(?:[?#].*)?$/.exec(cellId);
  if (!parts) return;
  const [computer, path] = [parts[1] ?? "", parts[2]].map((part) => unescape(part));
  if (/^\/?[a-z]:[\\/]/i.test(path)) return path.replace(/^\//, "").replaceAll("\\", "/");
  // A name such as "wsl+Ubuntu" or "ssh-remote+office" is the computer that the kernel runs on.
  const isShare = platform === "win32" && computer && !computer.includes("+");
  return isShare ? `//${computer}${path}` : path;
}

/** Asks the server that started us, whose address lies beside our connection file. */
async function pathFromServer(connectionFile: string): Promise<string | undefined> {
  // The variable sees past a wrapper script, but on Windows it holds a handle, not a process's number.
  const server = [process.ppid, process.env.JPY_PARENT_PID]
    .map((pid) => join(dirname(connectionFile), `jpserver-${pid}.json`))
    .find(existsSync);
  if (!server) return;
  try {
    const { url, token, root_dir: root } = JSON.parse(readFileSync(server, "utf8"));
    const options = {
      headers: { Authorization: `token ${token}` },
      signal: AbortSignal.timeout(1000),
    };
    const sessions = (await (await fetch(`${url}api/sessions`, options)).json()) as {
      path: string;
      type: string;
      kernel: { id: string };
    }[];
    const own = sessions.find(
      ({ type, kernel }) => type === "notebook" && basename(connectionFile).includes(kernel.id),
    );
    return own && join(root, own.path);
  } catch {
    // The name that it had will do.
  }
}

export async function refreshNotebookName(connectionFile: string, cellId?: unknown): Promise<void> {
  const path = isFromVsCode(cellId) ? pathInCellId(cellId) : await pathFromServer(connectionFile);
  if (path) process.env.JPY_SESSION_NAME = path;
}
