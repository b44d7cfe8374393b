import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  BIN,
  folder,
  isRunning,
  json,
  notebook,
  outnumbered,
  outputsOf,
  printed,
  ROOT,
  start,
  succeed,
} from "../helpers";
import { launch, watchedPage } from "./browser";

const PLOT = "application/vnd.plotly.v1+json";

async function project() {
  const cwd = folder();
  await succeed(outnumbered(["init", "."], { cwd }));
  return cwd;
}

test("in JupyterLab, a changed parameter redraws the figures as a fresh run would", async () => {
  const [cwd, HOME] = [await project(), folder()];
  const { child, seen, done } = start(
    process.execPath,
    [BIN, "lab", "--no-browser", "--expose-app-in-browser"],
    { cwd, env: { HOME } },
  );
  const browser = await launch();
  try {
    const [, address, token] = await vi.waitFor(
      () => [.../(http:\/\/127.0.0.1:\d+)\/lab\?token=(\w+)/.exec(seen.stderr)],
      120_000,
    );
    await vi.waitFor(
      async () => expect((await fetch(`${address}/api/contents`)).status).toBe(403),
      60_000,
    );
    const { page, outside } = await watchedPage(browser, {
      viewport: { width: 1300, height: 1000 },
    });
    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.goto(`${address}/lab/tree/02-chess-paper.ipynb?token=${token}`);
    await page.getByText("Outnumbered (TypeScript) | Idle").waitFor();

    const command = (name) =>
      page.evaluate((id) => window.jupyterapp.commands.execute(id).then(() => {}), name);
    const cellWith = (code) =>
      page.evaluate((part) => {
        const { content } = window.jupyterapp.shell.currentWidget;
        content.activeCellIndex = content.widgets.findIndex(({ model }) =>
          model.sharedModel.source.includes(part),
        );
        return content.scrollToItem(content.activeCellIndex, "start");
      }, code);
    const figure = page.locator(".jp-Cell.jp-mod-active .js-plotly-plot");
    const points = figure.locator(".scatterlayer .trace").first().locator(".point");

    await command("notebook:run-all-cells");
    await cellWith("const paperOverall");
    await expect.poll(() => points.count()).toBe(10);

    await cellWith("// Parameters");
    await page.locator(".jp-Cell.jp-mod-active .cm-line span", { hasText: /^125$/ }).dblclick();
    await page.keyboard.type("50");
    await command("notebook:run-all-below");
    await cellWith("const paperOverall");
    await expect.poll(() => points.count()).toBe(26);
    await points.nth(13).hover({ force: true });
    await expect.poll(() => figure.locator(".hovertext").textContent()).toMatch(/\(25, 0\.5/);
    if (process.env.OUTNUMBERED_SCREENSHOT)
      await page.screenshot({ path: process.env.OUTNUMBERED_SCREENSHOT });

    await command("docmanager:save");
    const fresh = folder();
    await succeed(outnumbered(["run", "02", "-p", "binWidth=50", "--out", fresh]));
    const results = (root) =>
      outputsOf(root, "notebooks/02-chess-paper.ipynb")
        .map(({ data }) => data?.[PLOT] ?? [data?.["text/plain"] ?? ""].flat().join(""))
        .filter(Boolean);
    expect(results(cwd)).toEqual(results(fresh));
    const record = (root) => json(root, "records/02-chess-paper.json");
    expect(record(join(cwd, "out"))).toMatchObject(record(fresh));
    expect([
      outside,
      asked.filter((url) => /api\/(news|update)/.test(url)),
      readdirSync(HOME),
    ]).toEqual([[], [], []]);
  } finally {
    await browser.close();
    child.kill();
    await done;
  }
});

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
  const [cwd, env] = [await project(), { JUPYTER_DATA_DIR: folder() }];
  await succeed(outnumbered(["kernel", "install"], { env }));
  const convert = (path) =>
    start("jupyter", ["nbconvert", "--execute", "--to", "notebook", "--output", "again", path], {
      env,
    }).done;
  await succeed(convert(join(cwd, "notebooks/01-petrie-blog.ipynb")));
  const squeezed = (...path) => printed(...path).replace(/\s+/g, " ");
  expect(squeezed(cwd, "notebooks/again.ipynb")).toBe(
    squeezed(ROOT, "notebooks/01-petrie-blog.ipynb"),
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
  await outnumbered(["run", "bad.ipynb", "06", "--out", "."], { cwd });
  const paths = [ROOT, cwd].flatMap((root) =>
    readdirSync(join(root, "notebooks"))
      .filter((name) => name.endsWith(".ipynb"))
      .map((name) => join(root, "notebooks", name)),
  );
  expect(paths).toHaveLength(8);
  const script =
    "import json, sys, nbformat\nfor path in sys.argv[1:]: nbformat.validate(json.load(open(path)))";
  await succeed(start("python", ["-W", "error::FutureWarning", "-c", script, ...paths]).done);
});
