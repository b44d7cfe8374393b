// A user's day in real JupyterLab.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { BIN, folder, json, notebook, outnumbered, outputsOf, start, succeed } from "../helpers";
import { labelFaults, launch, watchedPage } from "./browser";

const PLOT = "application/vnd.plotly.v1+json";
const cwd = folder();
const HOME = folder();
await succeed(outnumbered(["init", "."], { cwd }));
const lab = start(process.execPath, [BIN, "lab", "--no-browser", "--expose-app-in-browser"], {
  cwd,
  env: { HOME },
});
const browser = await launch();
afterAll(async () => {
  await browser.close();
  lab.child.kill();
  await lab.done;
});
const [, address, token] = await vi.waitFor(
  () => [.../(http:\/\/127.0.0.1:\d+)\/lab\?token=(\w+)/.exec(lab.seen.stderr)],
  120_000,
);
await vi.waitFor(
  async () => expect((await fetch(`${address}/api/contents`)).status).toBe(403),
  60_000,
);

let workspaces = 0;

/** Opens a notebook, which is first written if its cells are given. */
async function open(name, ...cells) {
  if (cells.length) writeFileSync(join(cwd, "notebooks", name), notebook(...cells));
  const { page, outside } = await watchedPage(browser, { viewport: { width: 1300, height: 1600 } });
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(
    `${address}/lab/workspaces/${++workspaces}/tree/notebooks/${name}?token=${token}`,
  );
  const status = page.getByText(/Outnumbered \(TypeScript\) \| \w+/);
  await expect.poll(() => status.textContent()).toMatch(/Idle/);
  const command = (id) =>
    page.evaluate(
      (id) =>
        window.jupyterapp.commands.execute(id).then(
          () => {},
          () => {},
        ),
      id,
    );
  const goTo = (code) =>
    page.evaluate((part) => {
      const { content } = window.jupyterapp.shell.currentWidget;
      content.activeCellIndex = content.widgets.findIndex(({ model }) =>
        model.sharedModel.source.includes(part),
      );
      return content.scrollToItem(content.activeCellIndex, "start");
    }, code);
  const output = (index) => page.locator(".jp-CodeCell").nth(index).locator(".jp-OutputArea");
  return { page, outside, asked, status, command, goTo, output };
}

const FIGURE =
  'chart([{ x: 1, y: 2 }, { x: 2, y: 3 }], { name: "line", title: "A title that is far too long for a narrow window to hold on one line", x: "x", y: "y" })';

test("on a fresh kernel, a changed parameter and a run from there down give what `run` gives", async () => {
  const { page, outside, asked, command, goTo } = await open("02-chess-paper.ipynb");
  await goTo("// Parameters");
  await page.locator(".jp-Cell.jp-mod-active .cm-line span", { hasText: /^125$/ }).dblclick();
  await page.keyboard.type("50");
  await command("notebook:run-all-below");
  await goTo('name: "overall"');
  const figure = page.locator(".jp-Cell.jp-mod-active .js-plotly-plot");
  const points = figure.locator(".scatterlayer .trace").first().locator(".point");
  await expect.poll(() => points.count()).toBe(26);
  await points.nth(13).hover({ force: true });
  await expect.poll(() => figure.locator(".hovertext").textContent()).toMatch(/25.*0\.5/);
  if (process.env.OUTNUMBERED_SCREENSHOT)
    await page.screenshot({ path: process.env.OUTNUMBERED_SCREENSHOT });

  await command("docmanager:save");
  const fresh = folder();
  await succeed(outnumbered(["run", "02", "-p", "binWidth=50", "--out", fresh]));
  const results = (root) =>
    outputsOf(root, "notebooks/02-chess-paper.ipynb")
      .map(
        ({ data, metadata }) =>
          metadata?.outnumbered?.saved ??
          data?.[PLOT] ??
          [data?.["text/plain"] ?? ""].flat().join(""),
      )
      .filter(Boolean);
  expect(results(cwd)).toEqual(results(fresh));
  const record = (root) => json(root, "records/02-chess-paper.json");
  expect(record(join(cwd, "out"))).toMatchObject(record(fresh));
  expect([
    outside,
    asked.filter((url) => /api\/(news|update)/.test(url)),
    readdirSync(HOME),
  ]).toEqual([[], [], []]);
  await page.close();
});

test("last expressions are displayed, figures fit a narrow window, and the HTML export is whole", async () => {
  const { page, command, output } = await open(
    "shown.ipynb",
    "# Heading\n\nSome prose. <script>alert(1)</script>",
    'import { chart, frame } from "outnumbered"; const rows = [{ who: "a", heard: 3 }]; frame(rows)',
    'frame(rows).column("heard")',
    "rows",
    FIGURE,
  );
  await command("notebook:run-all-cells");
  for (const index of [0, 1, 2])
    await expect.poll(() => output(index).locator("td").last().textContent()).toBe("3");
  const figure = output(3).locator(".svg-container");
  await expect.poll(async () => (await figure.boundingBox()).width).toBe(720);
  await page.setViewportSize({ width: 760, height: 1600 });
  await expect.poll(async () => (await figure.boundingBox()).width).toBeLessThan(480);
  const { x, width } = await figure.boundingBox();
  expect(x + width).toBeLessThanOrEqual(760);
  expect(await figure.evaluate(labelFaults)).toEqual([]);

  await command("docmanager:save");
  // What "Save and Export Notebook As > HTML" asks for with its default answer.
  const html = await (
    await fetch(`${address}/nbconvert/html/notebooks/shown.ipynb?sanitize_html=true&token=${token}`)
  ).text();
  expect(html).toMatch(
    /<h1[^>]*>Heading[^]*<p>Some prose[^]*<th[^>]*>Who<\/th>[^]*<img [^>]*base64/,
  );
  expect(html.match(/&lt;\/?\w+/g)).toEqual(["&lt;script", "&lt;/script"]);
  await page.close();
});

test("saved files are named after the notebook as it is now called, and open from their link", async () => {
  for (const name of ["first", "second"]) {
    const { page, command, output } = await open(
      "Untitled.ipynb",
      `import { chart, save } from "outnumbered"; await save(${FIGURE}); await save(${FIGURE}, { preset: "nature" });`,
    );
    await page.evaluate(
      (to) => window.jupyterapp.shell.currentWidget.context.rename(to),
      `${name}.ipynb`,
    );
    await expect
      .poll(async () => (await fetch(`${address}/api/sessions?token=${token}`)).text())
      .toContain(`${name}.ipynb`);
    await command("notebook:run-all-cells");
    await expect
      .poll(() => output(0).textContent())
      .toMatch(/Saved out\/figures.*replaces one of 190.5/);
    expect(existsSync(join(cwd, `out/figures/${name}-line.pdf`))).toBe(true);
    await output(0).getByText(`out/tables/${name}-line.csv`).first().click();
    await page.locator(".lm-TabBar-tabLabel", { hasText: `${name}-line.csv` }).waitFor();
    await page.close();
  }
  expect(
    readdirSync(join(cwd, "out/figures")).filter((name) => name.startsWith("Untitled")),
  ).toEqual([]);
});

test("links download Word and TIFF files, and show the latest export", async () => {
  const figure = '{ name: "line", data: [{ y: [1, 2] }] }';
  const { page, command, goTo, output } = await open(
    "links.ipynb",
    `import { save } from "outnumbered"; save([{ a: 1 }], { name: "rows" }); await save(${figure}, { preset: "plos" });`,
    `await save(${figure}, { preset: "nature" });`,
  );
  const link = (cell, ending) => output(cell).locator(`a[href*="/files/"]`, { hasText: ending });
  await goTo("plos");
  await command("notebook:run-cell");
  for (const [ending, path] of [
    [".docx", "tables/links-rows.docx"],
    [".tiff", "figures/links-line.tiff"],
  ]) {
    await expect.poll(() => link(0, ending).count()).toBe(1);
    const [download] = await Promise.all([page.waitForEvent("download"), link(0, ending).click()]);
    expect(download.suggestedFilename()).toBe(path.split("/")[1]);
    expect(readFileSync(await download.path())).toEqual(readFileSync(join(cwd, "out", path)));
  }

  const shownWidth = () =>
    page.locator(".jp-ImageViewer img").evaluate((image) => image.naturalWidth);
  await link(0, ".png").click();
  // 132 mm at 300 dpi, and then 89 mm at 600 dpi.
  await expect.poll(shownWidth).toBe(1559);
  await page.locator(".lm-TabBar-tabLabel", { hasText: "links.ipynb" }).click();
  await goTo("nature");
  await command("notebook:run-cell");
  await expect.poll(() => link(1, ".png").count()).toBe(1);
  await link(1, ".png").click();
  await expect.poll(shownWidth).toBe(2102);
  expect(existsSync(join(cwd, "out/figures/links-line.tiff"))).toBe(false);
  await page.close();
});

test("queued work is Busy with one moving bar, and Stop is one word", async () => {
  const { page, command, output, status } = await open(
    "busy.ipynb",
    'import { petrie } from "outnumbered"; await new Promise((done) => setTimeout(done, 1000));',
    "const model = { groups: { all: { size: 9, chances: [0] } }, meetings: 1e5, meetingSizes: [2], rule: petrie.rules.anyone }; petrie.runs(model, { seed: 1, count: 100 }); petrie.runs(model, { seed: 1, count: 20000 });",
  );
  const running = command("notebook:run-all-cells");
  await expect.poll(() => output(1).textContent()).toMatch(/Simulating runs: [12]%/);
  await expect.poll(() => output(1).textContent()).toMatch(/Simulating runs: [34]%/);
  expect([await output(1).locator("progress").count(), await status.textContent()]).toEqual([
    1,
    expect.stringMatching(/Busy/),
  ]);
  await command("notebook:interrupt-kernel");
  await running;
  await expect.poll(async () => (await output(1).innerText()).trim()).toBe("Interrupted.");
  await expect.poll(() => status.textContent()).toMatch(/Idle/);
  await page.close();
});

test("errors are short and point at the cell, and Shift-Tab works inside brackets", async () => {
  const { page, command, goTo, output } = await open(
    "slips.ipynb",
    'import { chess, save } from "outnumbered";',
    "const rows = [];\n\nrows[0].missing;",
    'await save({ name: "a", data: [] }, { preset: "natur" });',
    "chess.womansView([], {  })",
  );
  for (const code of ["import", "rows[0]", "natur"]) {
    await goTo(code);
    await command("notebook:run-cell");
  }
  expect((await output(1).innerText()).trim()).toMatch(
    /^TypeError: .*\n {2}line 3 of this cell: rows\[0\].missing;$/,
  );
  expect((await output(2).innerText()).trim()).toMatch(
    /preset must be "default", .*, but is "natur"\. Did you mean "nature"\?/,
  );
  await page.locator(".cm-line", { hasText: "womansView" }).click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Shift+Tab"])
    await page.keyboard.press(key);
  await expect
    .poll(() => page.locator(".jp-Tooltip").textContent())
    .toMatch(/womansView\(sample[^]*women score against men/);
  await page.close();
});

test("Tab knows a table's columns, Shift-Tab its methods and our options, and it shows both ends", async () => {
  const { page, command, goTo, output } = await open(
    "help.ipynb",
    'import { chess, frame, sweep } from "outnumbered"; const people = frame(sweep(40, (person) => ({ person, heard: 2 * person, se: 1 }))); people',
    "// Type here.",
  );
  const picture = async (name) => {
    const path = process.env.OUTNUMBERED_SCREENSHOT;
    if (path) await page.screenshot({ path: path.replace(/\.png$/, `-${name}.png`) });
  };
  await goTo("import");
  await command("notebook:run-cell");
  await expect
    .poll(() => output(0).locator("thead code").allInnerTexts())
    .toEqual(["person", "heard", "se"]);
  expect(await output(0).locator("tr").last().innerText()).toMatch(/39\s+78/);

  const editor = page.locator(".jp-CodeCell .cm-content").nth(1);
  const type = async (code, key) => {
    await editor.click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type(code, { delay: 30 });
    await page.keyboard.press(key);
  };
  const offered = () => page.locator(".jp-Completer-item:visible code").allInnerTexts();
  await type("people.he", "Tab");
  await expect.poll(offered).toEqual(expect.arrayContaining(["heard", "head"]));
  await picture("tab");
  await page.keyboard.press("Escape");
  await type('people["hea', "Tab");
  await expect.poll(offered).toEqual(["heard"]);
  await picture("quotes");
  await page.keyboard.press("Enter");
  await expect.poll(() => editor.innerText()).toMatch(/^people\["heard/);
  for (const [code, help] of [
    ["people.heard.mean(", /Gives the mean\. Gaps are skipped/],
    ["chess.womansView(", /bandWidth \(default: 25\)[^]*Example:/],
  ]) {
    await page.keyboard.press("Escape");
    await type(code, "Shift+Tab");
    await expect.poll(() => page.locator(".jp-Tooltip").textContent()).toMatch(help);
  }
  await picture("help");
  await page.close();
});
