// Jupyter tells a kernel its notebook's name once, at the start. Notebooks are renamed later.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Asks the server that started us, whose address lies beside our connection file. */
export async function refreshNotebookName(connectionFile: string): Promise<void> {
  const server = join(dirname(connectionFile), `jpserver-${process.env.JPY_PARENT_PID}.json`);
  if (!existsSync(server)) return;
  try {
    const { url, token } = JSON.parse(readFileSync(server, "utf8"));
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
    if (own) process.env.JPY_SESSION_NAME = own.path;
  } catch {
    // The name that it had will do.
  }
}
