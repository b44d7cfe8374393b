// The requests are those that VS Code's Jupyter extension makes in its cellExecution.ts.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Kernel } from "../../../workbench/kernel/client";
import { pathInCellId, refreshNotebookName } from "../../../workbench/kernel/notebook-name";
import { contents, folder, outnumbered, succeed, text } from "../../helpers";

afterEach(() => vi.unstubAllEnvs());

/** Run All: one cell at a time, until a reply is an error. */
async function runInVsCode(path, cells) {
  const kernel = new Kernel();
  onTestFinished(kernel.stop);
  await kernel.start(dirname(path), { JPY_SESSION_NAME: undefined });
  const statuses = [];
  const shown = [];
  for (const [index, code] of cells.entries()) {
    const cellId = `vscode-notebook-cell:${pathToFileURL(path).pathname}#W${index}sZmlsZQ%3D%3D`;
    const { status } = await kernel.request(
      "execute_request",
      { code, silent: false, stop_on_error: false, allow_stdin: true, store_history: true },
      { metadata: { cellId }, timeout: 120, listener: (message) => shown.push(message) },
    );
    statuses.push(status);
    if (status === "error") break;
  }
  kernel.stop();
  return { statuses, shown };
}

test("in VS Code each notebook keeps its files, and needs ends the run", async () => {
  const paths = ["2025/my study.ipynb", "2025/other.ipynb", "2026/my study.ipynb"];
  const cwd = folder(Object.fromEntries(paths.map((path) => [path, ""])));
  await succeed(outnumbered(["init", "."], { cwd }));
  for (const [index, path] of paths.entries()) {
    const { statuses, shown } = await runInVsCode(join(cwd, path), [
      'import { needs, save } from "outnumbered"; save([{ index: -1 }], { name: "a" });',
      `save([{ index: ${index} }], { name: "a" });`,
      'needs(false, "more games");',
      'save([{ index: 9 }], { name: "after" });',
    ]);
    expect(statuses).toEqual(["ok", "ok", "error"]);
    expect(shown.filter(({ type }) => type === "error")).toEqual([]);
    expect(JSON.stringify(shown)).toContain("the rest needs more games");
    expect(JSON.stringify(shown).includes("now in out/kept/1")).toBe(index === 2);
  }
  const out = join(cwd, "out");
  const saved = ["kept/1/tables/my study-a.csv", "tables/other-a.csv", "tables/my study-a.csv"];
  expect(saved.map((path) => text(out, path))).toEqual(["index\n0\n", "index\n1\n", "index\n2\n"]);
  expect(readdirSync(join(out, "kept"))).toEqual(["1"]);
  expect(JSON.stringify(contents(out))).not.toContain("outnumbered test");
});

test.each([
  ["/home/a/caf%C3%A9%20%231.ipynb#W0sZmlsZQ%3D%3D", "linux", "/home/a/café #1.ipynb"],
  ["/home/a/50% more.ipynb#ch0000001", "linux", "/home/a/50% more.ipynb"],
  ["/c%3A/My%20work/study.ipynb#X10sZmlsZQ%3D%3D", "win32", "c:/My work/study.ipynb"],
  ["C:\\work\\study.ipynb#W0", "win32", "C:/work/study.ipynb"],
  ["//server/share/study.ipynb#W0", "win32", "//server/share/study.ipynb"],
  ["//wsl%2Bubuntu/home/a/study.ipynb#W0", "linux", "/home/a/study.ipynb"],
  ["//ssh-remote%2Boffice/c%3A/study.ipynb#W0", "win32", "c:/study.ipynb"],
  ["Untitled-1.ipynb?jupyter-notebook#W0", "linux", "Untitled-1.ipynb"],
  ["/Interactive-1.interactive#W0", "linux", undefined],
])("VS Code's cell %s names its notebook", (address, platform, path) => {
  expect(pathInCellId(`vscode-notebook-cell:${address}`, platform)).toBe(path);
});

test("a renamed notebook is found though JPY_PARENT_PID holds a handle, as on Windows", async () => {
  const sessions = [{ path: "2026/renamed.ipynb", type: "notebook", kernel: { id: "abc" } }];
  const server = createServer((_, response) => response.end(JSON.stringify(sessions)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const root = folder();
  const about = { url: `http://127.0.0.1:${server.address().port}/`, token: "", root_dir: root };
  const runtime = folder({ [`jpserver-${process.ppid}.json`]: JSON.stringify(about) });
  vi.stubEnv("JPY_PARENT_PID", "0").stubEnv("JPY_SESSION_NAME", "Untitled.ipynb");
  await refreshNotebookName(join(runtime, "kernel-abc.json"), "an-id-from-jupyterlab");
  expect(process.env.JPY_SESSION_NAME).toBe(join(root, "2026/renamed.ipynb"));
});
