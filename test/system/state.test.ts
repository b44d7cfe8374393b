// A page's address, controls, cells and results agree, and a reader's work is not lost. The expected
// values are small sums, the stored run's, or what `outnumbered run` gives.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { FULL_RUN } from "../full-run";
import { file, folder, notebook, outnumbered, ROOT, succeed } from "../helpers";
import { launch } from "./browser";
import {
  control,
  downloaded,
  edit,
  fileBase,
  launchFirefox,
  opener,
  press,
  results,
  serve,
  set,
  settled,
  STORED,
  type,
} from "./site";

const PARAMETERS = '// Parameters\nlet size = 2; // 1 to 9\nlet extra = 0;\nlet label = "plain";';
const IMPORT = 'import { show } from "outnumbered";';
const CHECK = 'if (size > 7) throw new Error("extra is not to blame");';
const SUM = "show(`${label} ${size + extra}`);";
const SPREADSHEET = join(ROOT, "data/made-up/made-up-spreadsheet.csv");
const counts = (wins, name = "club.csv") =>
  file(`pair,diffLow,diffHigh,wins,draws,losses\nMM,0,125,${wins},20,10\nFM,0,125,3,2,1\n`, name);

/** Runs a small notebook into `out`, where it is sums.html. */
async function publish(out, ...cells) {
  writeFileSync(join(own, "sums.ipynb"), notebook("# Sums", ...cells));
  await succeed(outnumbered(["run", "sums.ipynb", "--out", out], { cwd: own }));
}

const out = folder();
const own = folder();
cpSync(FULL_RUN, out, { recursive: true });
await succeed(outnumbered(["init", "."], { cwd: own }));
await publish(out, PARAMETERS, IMPORT, "## Part", CHECK, SUM);
await publish(join(out, "later"), PARAMETERS, IMPORT, "size++;", SUM);
const browser = await launch();
const server = await serve(out);
afterAll(() => (server.close(), browser.close()));

const open = opener(browser);
const base = fileBase(out);
const sums = `${server.base}sums.html`;
const chess = `${base}02-chess-paper.html`;
const PHONE = { viewport: { width: 390, height: 800 } };

const search = (page) => page.evaluate(() => location.search);
const historyLength = (page) => page.evaluate(() => history.length);
const record = (page, name) =>
  page
    .locator(".record tr", { has: page.getByText(name, { exact: true }) })
    .locator("td")
    .textContent();
const blamed = (page) =>
  page.locator(".control:has(.problem:visible) > label code").allTextContents();
const codes = (page) => page.locator(".cell pre code").allTextContents();
const choose = (page, name, paths) => control(page, name).setInputFiles(paths);

describe("never stale", () => {
  test.each([
    ["the disk", base],
    ["a server, with doubled slashes", server.base.replace("/course/", "//course//")],
  ])("from %s, Back and Forward restore the values across a Contents link", async (_, root) => {
    const page = await open(`${root}01-petrie-blog.html?runs=100`);
    async function expectWomen(women, query) {
      await expect.poll(() => control(page, "women").inputValue()).toBe(women);
      await settled(page);
      expect(await search(page)).toBe(query);
      expect(await record(page, "women")).toBe(women);
      expect((await codes(page))[0]).toContain(`let women = ${women};`);
      expect(await page.locator(".summary").textContent()).toContain(`${women} women`);
    }
    await set(page, "women", "20");
    await page.getByText("Contents", { exact: true }).click();
    await page.getByRole("navigation", { name: "Contents" }).getByRole("link").nth(1).click();
    await set(page, "women", "30");
    await expectWomen("30", "?women=30&runs=100");
    await page.goBack();
    await expectWomen("20", "?women=20&runs=100");
    await page.goBack();
    await page.goBack();
    await expectWomen("10", "?runs=100");
    await page.goForward();
    await expectWomen("20", "?women=20&runs=100");
  });

  test("a slider that is dragged, or moved by a held key, makes one entry in the history", async () => {
    const page = await open(sums);
    const before = await historyLength(page);
    const { x, y, width, height } = await page.getByRole("slider").boundingBox();
    await page.mouse.move(x + width / 6, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width, y + height / 2, { steps: 20 });
    await page.mouse.up();
    expect([await search(page), await historyLength(page)]).toEqual(["?size=9", before + 1]);
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("ArrowLeft");
    await page.keyboard.up("ArrowLeft");
    await settled(page);
    expect([await search(page), await historyLength(page)]).toEqual(["?size=5", before + 2]);
    expect(await results(page)).toEqual(["plain 5"]);
  });

  test("a refused value leaves the address, and Reset clears its box", async () => {
    const page = await open(`${sums}?size=x&extra=1`);
    await settled(page);
    expect([await search(page), await blamed(page)]).toEqual(["?extra=1", ["size"]]);
    await press(page, "Reset");
    expect([await control(page, "size").inputValue(), await blamed(page)]).toEqual(["2", []]);
  });

  test("a cell that was typed in is marked as not run, on paper too", async () => {
    const page = await open(sums);
    await type(page, "show(`", "show(`${size * 10}`);");
    await set(page, "size", "3");
    await settled(page, /^Your edits to cell 4 have not been run/);
    expect(await results(page)).toEqual(["plain 3"]);
    expect(await page.locator(".not-run:visible").count()).toBe(1);
    expect(await page.locator(".on-paper").textContent()).toMatch(/cell 4 have not been run/);
    await press(page, "Run my edits");
    await settled(page);
    expect([await results(page), await page.locator(".not-run:visible").count()]).toEqual([
      ["30"],
      0,
    ]);
    expect(await page.locator(".on-paper").isVisible()).toBe(false);
    await page.emulateMedia({ media: "print" });
    expect(await page.getByText("a reader has edited cell 4").isVisible()).toBe(true);
  });

  test("values typed into the parameters cell reach the panel and the address", async () => {
    const page = await open(sums);
    await edit(page, "let size", PARAMETERS.replace("2;", "5;").replace('"plain"', "'mine'"));
    await settled(page);
    expect([await search(page), await control(page, "size").inputValue()]).toEqual([
      "?size=5&label=mine",
      "5",
    ]);
    expect(await results(page)).toEqual(["mine 5"]);
    await press(page, "Reset");
    expect([await search(page), (await codes(page))[0], await results(page)]).toEqual([
      "",
      PARAMETERS,
      ["plain 2"],
    ]);
  });

  test("other code there takes the values from the panel and the address, until Back or Reset", async () => {
    const page = await open(`${sums}?size=3`);
    await edit(page, "let size", `${PARAMETERS}\nsize *= 3;`);
    await settled(page);
    expect([await search(page), await control(page, "size").isVisible()]).toEqual(["", false]);
    expect(await results(page)).toEqual(["6\n", "plain 6"]);
    expect(await record(page, "Set by edited code")).toContain("size *= 3;");
    await page.goBack();
    await settled(page, /cell 1 have not been run/);
    expect([await control(page, "size").inputValue(), await results(page)]).toEqual([
      "3",
      ["plain 3"],
    ]);
    await press(page, "Run my edits");
    await settled(page);
    await press(page, "Reset");
    await settled(page, STORED);
    expect([(await codes(page))[0], await control(page, "size").isVisible()]).toEqual([
      PARAMETERS,
      true,
    ]);
  });

  test("Reset brings back the stored figures, links and checksums", async () => {
    const page = await open(chess);
    const seen = async () => [
      await page.locator('a[href$=".pdf"]:visible, a[href$=".docx"]:visible').count(),
      await page.locator(".about").innerText(),
      await results(page),
    ];
    const before = await seen();
    expect(before[0]).toBeGreaterThan(5);
    await set(page, "binWidth", "50");
    await settled(page);
    expect([(await seen())[0], await record(page, "binWidth")]).toEqual([0, "50"]);
    expect(await page.locator(".about").innerText()).not.toContain("SHA-256");
    await press(page, "Reset");
    expect(await seen()).toEqual(before);
    await expect.poll(() => page.locator(".cartesianlayer").count()).toBe(6);
  });
});

describe("nothing lost", () => {
  const LOOP = "while (true);";

  test("edits survive a reload and another page, wait to be run, and can be undone", async () => {
    const page = await open(sums);
    await type(page, "show(`", 'show("Mine");');
    await edit(page, "size > 7", LOOP);
    await page.reload();
    await page.goto(`${server.base}index.html`);
    await page.goto(sums);
    await settled(page, /^Your edits to cells 3 and 4 have not been run/);
    expect(await page.locator(".cell.changed pre code:visible").allTextContents()).toEqual([
      LOOP,
      'show("Mine");',
    ]);
    await page.getByRole("button", { name: "Undo my edits" }).first().click();
    await page.reload();
    await press(page, "Run my edits");
    await settled(page);
    expect([await results(page), await search(page)]).toEqual([["Mine"], ""]);
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Undo all my edits");
    await page.reload();
    expect(await codes(page)).toEqual([PARAMETERS, IMPORT, CHECK, SUM]);
  });

  test("edits stay with their site, and with their cell when the notebook changes", async () => {
    const page = await open(sums);
    await type(page, "size > 7", "// My check");
    await type(page, "show(`", "// My sum");
    await page.goto(`${server.base}later/sums.html`);
    expect(await page.locator(".cell.changed, .stray").count()).toBe(0);

    const republished = readFileSync(join(out, "later/sums.html"));
    await page.route(sums, (route) =>
      route.fulfill({ body: republished, contentType: "text/html" }),
    );
    await page.goto(sums);
    expect(await codes(page)).toEqual([PARAMETERS, IMPORT, "size++;", "// My sum"]);
    expect(await page.locator(".stray pre").allTextContents()).toEqual(["// My check"]);
    await press(page, "Drop this edit");
    await page.reload();
    expect([await page.locator(".stray").count(), (await codes(page))[3]]).toEqual([
      0,
      "// My sum",
    ]);
  });

  test("when the storage is full, edits still run, and the page says that it cannot keep them", async () => {
    const page = await open(sums);
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(String(size), "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
    await edit(page, "show(`", 'show("Mine");');
    await settled(page);
    expect(await results(page)).toEqual(["Mine"]);
    expect(await page.getByRole("alert").textContent()).toMatch(/cannot keep your edits/);
  });

  test("after a reload the page asks for its file, which can be removed on its own", async () => {
    const games = counts(30);
    const page = await open(`${chess}?quantiles=1`);
    await choose(page, "games", games);
    await settled(page);
    const before = await results(page);
    await page.locator(".anchor").first().click();
    await page.reload();
    await settled(page, /^Choose club.csv again/);
    expect([await blamed(page), page.url().includes("club")]).toEqual([["games"], false]);
    expect(await page.locator(".outputs:not(.stale)").count()).toBe(0);
    await choose(page, "games", games);
    await settled(page);
    expect(await results(page)).toEqual(before);
    await press(page, "Remove club.csv");
    await settled(page);
    expect([await search(page), await record(page, "games")]).toEqual([
      "?quantiles=1",
      '"outnumbered:twic-by-level.csv"',
    ]);
    await page.goBack();
    await expect.poll(() => results(page)).toEqual(before);
  });

  test("in Firefox too, Back restores a value, and a reload keeps an edit and asks for a file", async () => {
    const firefox = await launchFirefox();
    try {
      const page = await firefox.newPage();
      const text = (selector) => page.$eval(selector, ({ textContent }) => textContent);
      const sum = () => text(".cell:last-of-type .outputs");
      async function setSize(size) {
        await page.click('[id="parameter:size"]', { count: 3 });
        await page.keyboard.type(`${size}\n`);
        await expect.poll(sum).toBe(`plain ${size}`);
      }
      for (const address of [sums, `${base}sums.html`]) {
        await page.goto(address);
        await setSize(3);
        await page.click(".anchor");
        await setSize(4);
        await page.evaluate(() => history.back());
        await expect.poll(sum).toBe("plain 3");
        await page.click(".cell:last-of-type summary");
        await page.click(".cell:last-of-type button");
        await page.keyboard.type("/* Mine */");
        await page.reload();
        await expect.poll(sum).toBe("plain 3");
        expect(await page.$eval('[id="parameter:size"]', ({ value }) => value)).toBe("3");
        expect(await text(".cell.changed code")).toContain("/* Mine */");
      }
      await page.goto(chess);
      await (await page.$('[id="parameter:games"]')).uploadFile(counts(30));
      await expect.poll(() => text(".chosen")).toContain("club.csv");
      await page.click(".anchor");
      await page.click(".anchor");
      await page.reload();
      expect(await text("[role=status]")).toMatch(/^Choose club.csv again/);
    } finally {
      await firefox.close();
    }
  });
});

describe("errors in their place", () => {
  test("the one changed value is blamed, and stays so while others change", async () => {
    const page = await open(sums);
    for (const [name, value] of Object.entries({ size: "8", extra: "1" })) {
      await set(page, name, value);
      await settled(page, /^Cell 3 failed: extra is not to blame/);
      expect(await blamed(page)).toEqual(["size"]);
    }
    await set(page, "size", "3");
    await settled(page);
    expect(await page.locator(".problem:visible").count()).toBe(0);
  });

  test("no control is blamed for two changes at once, or for an edit", async () => {
    const page = await open(`${sums}?size=8&extra=1`);
    await settled(page, /failed/);
    expect(await blamed(page)).toEqual([]);
    await press(page, "Reset");
    await edit(page, "size > 7", "size = 8; size.no.such;");
    await set(page, "size", "3");
    await settled(page, /failed/);
    expect([await blamed(page), await page.locator(".failure").count()]).toEqual([[], 1]);
  });

  test("on a phone, the status gives the reason and leads to the cell", async () => {
    const page = await open(chess, PHONE);
    await page.locator("aside > details > summary").click();
    await set(page, "binWidth", "30");
    await settled(page, /failed: binWidth is 30/);
    await page.getByRole("status").getByRole("link").click();
    const failure = await page.locator(".failure").boundingBox();
    expect(failure.y).toBeGreaterThan(0);
    expect(failure.y + failure.height).toBeLessThan((await page.locator("aside").boundingBox()).y);
  });

  test("a file's error shows at its chooser, whatever else has changed", async () => {
    const page = await open(`${chess}?binWidth=30`);
    await choose(page, "games", counts("many"));
    await set(page, "quantiles", "1");
    await settled(page, /failed: club.csv/);
    expect(await blamed(page)).toEqual(["games"]);
  });
});

describe("your own files", () => {
  test("a chooser has its hint, and takes several files, which go one at a time", async () => {
    const page = await open(`${chess}?quantiles=1`);
    expect(await page.locator(".control", { has: control(page, "games") }).textContent()).toContain(
      "a table of games, or PGN",
    );
    expect(await control(page, "games").getAttribute("accept")).toContain(".pgn");
    await choose(page, "games", [counts(30, "a.csv"), counts(40, "b.csv")]);
    expect(await record(page, "games")).toBe('["a.csv","b.csv"]');
    await press(page, "Remove a.csv");
    await settled(page);
    expect(await record(page, "games")).toBe('"b.csv"');
  });

  /** Runs a notebook in a project that holds `files`, and gives its results. */
  async function resultsOfRun(name, files) {
    const project = folder(files);
    await succeed(outnumbered(["init", "."], { cwd: project }));
    await succeed(outnumbered(["run", `${name}.ipynb`], { cwd: project }));
    return results(await open(`${fileBase(join(project, "out"))}${name}.html`));
  }

  test("a menu names a spreadsheet's column, and the downloaded notebook gives what the page showed", async () => {
    const name = "the club's games.csv";
    const files = { [name]: readFileSync(SPREADSHEET) };
    const page = await open(`${chess}?quantiles=1&binWidth=250`);
    await choose(page, "games", join(folder(files), name));
    await page.getByLabel("Which column holds score?").selectOption("Points");
    await settled(page);

    const [, imports] = await codes(page);
    await edit(page, imports, `${imports}\nconsole.log("Mine", binWidth);`);
    await settled(page);
    const button = page.getByRole("button", { name: "Download the notebook" });
    files["my-02-chess-paper.ipynb"] = await downloaded(page, button);
    expect(await results(page)).toContain("Mine 250\n");
    expect(await resultsOfRun("my-02-chess-paper", files)).toEqual(await results(page));
  });
});
