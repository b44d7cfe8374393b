import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { FULL_RUN } from "../full-run";
import {
  BIN,
  folder,
  isRunning,
  notebook,
  NOTEBOOKS,
  outnumbered,
  printed,
  ROOT,
  start,
  succeed,
} from "../helpers";
import { launch, watchedPage } from "./browser";

async function project() {
  const cwd = folder();
  await succeed(outnumbered(["init", "."], { cwd }));
  return cwd;
}

test("closing the lab's terminal ends a kernel, even a busy one", async () => {
  const cwd = await project();
  const { child, seen } = start(process.execPath, [BIN, "lab", "--no-browser"], {
    cwd,
    detached: true,
  });
  const [, address, token] = await vi.waitFor(
    () => [.../(http:\/\/127.0.0.1:\d+)\/lab\?token=(\w+)/.exec(seen.stderr)],
    120_000,
  );
  const browser = await launch();
  const { page } = await watchedPage(browser);
  await vi.waitFor(() => page.goto(`${address}/lab?token=${token}`), 60_000);
  const pid = await page.evaluate(async (token) => {
    const { id } = await (await fetch(`/api/kernels?token=${token}`, { method: "POST" })).json();
    const socket = new WebSocket(`ws://${location.host}/api/kernels/${id}/channels?token=${token}`);
    const header = { msg_id: "1", msg_type: "execute_request", session: "test", version: "5.3" };
    const content = { code: "console.log(process.pid); for (;;);" };
    socket.onopen = () =>
      socket.send(
        JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content }),
      );
    return new Promise((resolve) => {
      socket.onmessage = ({ data }) =>
        Number(JSON.parse(data).content.text) && resolve(Number(JSON.parse(data).content.text));
    });
  }, token);
  await browser.close();
  expect(isRunning(pid)).toBe(true);
  process.kill(-child.pid, "SIGHUP");
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("nbconvert runs a notebook with our kernel, and reports a failure", async () => {
  const cwd = await project();
  const env = { JUPYTER_DATA_DIR: folder() };
  await succeed(outnumbered(["kernel", "install"], { env }));
  const convert = (path) =>
    start("jupyter", ["nbconvert", "--execute", "--to", "notebook", "--output", "again", path], {
      env,
    }).done;
  await succeed(convert(join(cwd, "notebooks/02-chess-paper.ipynb")));
  // nbconvert does not tell a kernel the notebook's name, so the saved files' names differ.
  const squeezed = (...path) =>
    printed(...path)
      .replace(/^Saved .*/gm, "")
      .replace(/\s+/g, " ");
  expect(squeezed(cwd, "notebooks/again.ipynb")).toBe(
    squeezed(ROOT, "notebooks/02-chess-paper.ipynb"),
  );
  const failing = join(
    folder({ "bad.ipynb": notebook('throw new RangeError("too" + " far")') }),
    "bad.ipynb",
  );
  expect(await convert(failing)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("RangeError: too far"),
  });
});

test("every notebook is valid nbformat, as committed and as written to out/", async () => {
  const cwd = folder({ "bad.ipynb": notebook("console.log(1); throw 2") });
  await outnumbered(["run", "bad.ipynb", "--out", "."], { cwd });
  const paths = [ROOT, FULL_RUN, cwd].flatMap((root) =>
    readdirSync(join(root, "notebooks"))
      .filter((name) => name.endsWith(".ipynb"))
      .map((name) => join(root, "notebooks", name)),
  );
  expect(paths).toHaveLength(2 * NOTEBOOKS.length + 1);
  const script =
    "import json, sys, nbformat\nfor path in sys.argv[1:]: nbformat.validate(json.load(open(path)))";
  await succeed(start("python", ["-W", "error::FutureWarning", "-c", script, ...paths]).done);
});
