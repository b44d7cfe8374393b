// The pages run the notebooks' own cells. What `outnumbered run` gives is the expected value.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { FULL_RUN } from "../full-run";
import { file, flags, folder, notebook, outnumbered, printed, succeed, text } from "../helpers";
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
} from "./site";

const CHANGES = {
  "01-petrie-blog": { men: "23", runs: "50", meetingSizes: "2, 3, 9" },
  "02-chess-paper": { binWidth: "50", errorBars: "published" },
  "03-petrie-assumptions": { men: "23", runs: "50", meetingSizes: "2, 3, 9" },
  "04-petrie-interventions": { men: "23", runs: "50", meetingSizes: "2, 3, 9", periods: "3" },
  "05-chess-reanalysis": { binWidth: "50", effect: "0.02", studies: "5", simulatedGames: "50000" },
  "07-chess-outnumbered": { simulatedGames: "50000", shareEdges: "0.1", scarcity: "0.02" },
  "08-petrie-real-rooms": { withinTeams: "0.5", chance: "0.6", meetingSizes: "2, 3, 9" },
  "09-chess-checks": { handicap: "60", leaguePlayers: "1000" },
  "10-chess-head-count": { best: "5", federation: "RUS" },
};
const settings = flags(Object.assign({}, ...Object.values(CHANGES)));

const out = folder();
const changed = folder();
const own = folder();
cpSync(FULL_RUN, out, { recursive: true });
await succeed(outnumbered(["run", ...Object.keys(CHANGES), "--out", changed, ...settings]));
await succeed(outnumbered(["init", "."], { cwd: own }));
writeFileSync(
  join(own, "mine.ipynb"),
  notebook(
    "# Mine",
    '// Parameters\nlet label = "plain";\nlet size = 2; // 1 to 9',
    'import { chart, show } from "outnumbered";\nconst twice = () => 2 * later;\nvar later = size;\ntype Unused = string;',
    'const result = `${label} ${twice()}`;\nshow(result);\nconsole.log({ size });\nchart([{ x: label, y: size }], { name: "own", title: label, x: "x", y: "y", series: "x" })',
  ),
);
writeFileSync(
  join(own, "ending.ipynb"),
  notebook(
    "# Ending",
    "// Parameters\nlet women = 2;",
    '// Summary\nimport { needs, show } from "outnumbered";\nshow("First finding.");',
    "#### At the defaults, there are two.",
    'needs(women > 0, "a woman");',
    "## Later part",
    '// Summary\nshow("Second finding.");',
  ),
);
await succeed(outnumbered(["run", "mine.ipynb", "ending.ipynb", "--out", out], { cwd: own }));
await succeed(
  outnumbered(["run", "ending.ipynb", "-p", "women=0", "--out", changed], { cwd: own }),
);
const browser = await launch();
const base = fileBase(out);
const server = await serve(out);
afterAll(() => (server.close(), browser.close()));

const open = opener(browser);
const stored = async (root, name) =>
  results(await open(`${fileBase(root)}${name}.html`, { javaScriptEnabled: false }));
const summary = (page) => page.locator(".summary").textContent();

async function change(address, name) {
  const page = await open(`${address}${name}.html`);
  for (const [parameter, value] of Object.entries(CHANGES[name])) await set(page, parameter, value);
  await settled(page);
  expect(await results(page)).toEqual(await stored(changed, name));
  expect(await page.locator(".control.changed").count()).toBe(Object.keys(CHANGES[name]).length);
  return page;
}

test.each(Object.keys(CHANGES))("%s gives what run gives after a change", async (name) => {
  await change(base, name);
});

test.each(["01-petrie-blog", "02-chess-paper"])(
  "from a sub-path of a server, %s gives what run gives, changed and then reset",
  async (name) => {
    const page = await change(server.base, name);
    await press(page, "Reset");
    await settled(page, STORED);
    expect(await results(page)).toEqual(await stored(out, name));
    expect([
      await page.locator(".stale, .control.changed").count(),
      new URL(page.url()).search,
    ]).toEqual([0, ""]);
  },
);

test("quick changes end on the last, whose address gives the same page", async () => {
  const page = await open(`${base}01-petrie-blog.html`);
  const slider = page.getByRole("slider", { name: "Slider for men", exact: true });
  for (const men of [50, 60, 70, 80, 90, 100, 110, 120]) {
    await slider.fill(String(men));
    await page.waitForTimeout(men * 3);
  }
  await settled(page);
  expect(await summary(page)).toContain("120 men");
  const shared = await open(page.url());
  await settled(shared);
  expect(await results(shared)).toEqual(await results(page));
});

test("a cell that loops for ever can be stopped, or replaced by a newer change", async () => {
  const page = await open(`${base}mine.html`);
  await edit(page, "const result", "while (size === 2);\nshow(`Size ${size}`);");
  await page.locator(".cell:not(:has(.stale))").nth(1).waitFor();
  await press(page, "Stop");
  await settled(page, /^Stopped/);
  await press(page, "Run again");
  await page.locator(".cell:not(:has(.stale))").nth(1).waitFor();
  await set(page, "size", "3");
  await settled(page);
  expect(await results(page)).toEqual(["Size 3"]);
});

test("markup and code in an address stay text", async () => {
  const label = '"; self.close(); <img src=x onerror=alert(1)> <a href="x">${1}</a>';
  const page = await open(
    `${base}mine.html?${new URLSearchParams({ label, size: "1);<b>", cell: "alert(1)" })}`,
  );
  await settled(page);
  expect((await results(page)).slice(0, 2)).toEqual([`${label} 4`, "{ size: 2 }\n"]);
  await expect.poll(() => page.locator(".gtitle").textContent()).toContain("<img src=x");
  expect(await page.getByRole("alert").textContent()).toBe('size must be a number, not "1);<b>".');
  expect(await page.locator("img, aside b, .outputs a").count()).toBe(0);
});

test("a chosen file is read as run reads it, and its markup stays text", async () => {
  const rows = ["MM\t-125\t0\t30\t20\t10", "FM\t-125\t0\t3\t2\t1", "MM\t0\t125\t9\t8\t7"];
  const content = (lines) =>
    Buffer.from(
      `\ufeff${["pair\tdiffLow\tdiffHigh\twins\tdraws\tlosses", ...lines].join("\r\n")}`,
      "utf16le",
    );
  const games = file(content(rows), "<img src=x onerror=alert(1)>.csv");
  const expected = folder();
  await succeed(
    outnumbered(["run", "02", "--out", expected, "-p", `games=${games}`, "-p", "quantiles=1"]),
  );
  const page = await open(`${base}02-chess-paper.html?quantiles=1`);
  await control(page, "games").setInputFiles(games);
  await settled(page);
  expect(await results(page)).toEqual(await stored(expected, "02-chess-paper"));
  await expect.poll(() => page.locator(".gtitle").first().textContent()).toContain("<img src=x");
  expect(page.url()).not.toContain("games");

  await control(page, "games").setInputFiles(file(content(["<b>x</b>\t0\t125\t1\t1\t1"])));
  await settled(page, /failed/);
  expect(await page.getByRole("alert").textContent()).toContain(
    'games.csv, line 2: pair is "<b>x</b>"',
  );
  expect(await page.locator("img, aside b, .failure b").count()).toBe(0);
});

test("a chosen roster, and then an attendance list, give what run gives", async () => {
  const files = {
    roster: file(
      `person;group;team\n${[..."abcdefghij"].map((name, index) => `${name};${index % 3 ? "<i>" : "two"};${index % 2}\n`).join("")}`,
      "staff.csv",
    ),
    attendance: file("meeting,person\n1,a\n1,b\n1,c\n2,a\n2,d\n2,e\n", "list.csv"),
  };
  const page = await open(`${base}08-petrie-real-rooms.html`);
  const given = [];
  for (const [name, path] of Object.entries(files)) {
    const expected = folder();
    given.push("-p", `${name}=${path}`);
    await succeed(outnumbered(["run", "08", "--out", expected, ...given]));
    await control(page, name).setInputFiles(path);
    await settled(page);
    expect(await results(page)).toEqual(await stored(expected, "08-petrie-real-rooms"));
  }
});

test("the runtime waits until it is needed, and a bad value loses nothing", async () => {
  const page = await open(`${base}02-chess-paper.html`);
  const before = await results(page);
  expect(await page.locator("script[src*=runtime]").count()).toBe(0);
  await set(page, "binWidth", "30");
  await settled(page, /failed/);
  expect(
    await page.locator(".control", { hasText: "binWidth" }).getByRole("alert").textContent(),
  ).toMatch(/^binWidth is 30, but these counts/);
  expect(await results(page)).toEqual(before);
  expect([
    await page.locator(".stale figure").count(),
    await page.locator(".files:visible").count(),
  ]).toEqual([6, 0]);
  await set(page, "binWidth", "250");
  await settled(page);
  expect(await page.locator(".problem:visible").count()).toBe(0);
});

test("after a change, downloads are of the new numbers, and none is a stored file", async () => {
  const page = await open(`${base}02-chess-paper.html?binWidth=50&errorBars=published`);
  await settled(page);
  const link = (ending) => page.locator(`[data-path$="02-chess-paper-mixed.${ending}"]`);
  expect(String(await downloaded(page, link("csv")))).toBe(
    text(changed, "tables/02-chess-paper-mixed.csv"),
  );
  expect(String(await downloaded(page, link("svg")))).toContain("our bins: 50 points");
  expect((await downloaded(page, link("png"))).readUInt32BE(16)).toBe(2250);
  expect(String(await downloaded(page, link("caption.txt")))).toBe(
    text(changed, "figures/02-chess-paper-mixed.caption.txt"),
  );
  expect(await page.locator(".files a").count()).toBe(0);
});

test("values from run -p are marked against the defaults, which Reset brings back", async () => {
  const page = await open(`${fileBase(changed)}02-chess-paper.html`);
  expect(await page.locator(".mark:not(:empty)").allTextContents()).toEqual([
    "changed from 125",
    "changed from corrected",
  ]);
  await press(page, "Reset");
  await settled(page);
  expect(await results(page)).toEqual(await stored(out, "02-chess-paper"));
});

test("an edited notebook can be downloaded and run, and its errors name their line", async () => {
  const page = await open(`${base}mine.html?size=7`);
  await edit(
    page,
    "const result",
    'show(`Edited ${twice()}`);\n\nif (size < 5) JSON.parse("null").missing;',
  );
  await settled(page);
  writeFileSync(
    join(own, "edited.ipynb"),
    await downloaded(page, page.getByRole("button", { name: "Download the notebook" })),
  );
  await succeed(outnumbered(["run", "edited.ipynb"], { cwd: own }));
  expect(printed(own, "out/notebooks/edited.ipynb")).toBe("Edited 14");
  await set(page, "size", "1");
  await settled(page, /failed/);
  expect(await page.locator(".failure").textContent()).toContain(
    "line 3 of this cell: if (size < 5)",
  );
});

test("needs ends a page and a run alike, and prose about the defaults is then marked", async () => {
  const seen = async (page) => [
    await summary(page),
    await page.getByText("Not about this run").isVisible(),
    await page.getByText("the rest needs a woman").isVisible(),
    await page.getByRole("heading", { name: "Later part" }).isVisible(),
  ];
  const whole = ["First finding.Second finding.", false, false, true];
  const ended = ["First finding.", true, true, false];
  const page = await open(`${base}ending.html`);
  expect(await seen(page)).toEqual(whole);
  await set(page, "women", "0");
  await settled(page);
  expect(await seen(page)).toEqual(ended);

  expect(text(changed, "notebooks/ending.ipynb")).toContain("**Not about this run");
  const stored = await open(`${fileBase(changed)}ending.html`);
  expect(await seen(stored)).toEqual(ended);
  await press(stored, "Reset");
  await settled(stored);
  expect(await seen(stored)).toEqual(whole);
});

test("a notebook that needs Node stays static, and says how to run it", async () => {
  writeFileSync(
    join(own, "node.ipynb"),
    notebook(
      "# Node",
      "// Parameters\nlet size = 2;",
      'import { EOL } from "node:os";\nEOL.length;',
    ),
  );
  await succeed(outnumbered(["run", "node.ipynb", "--out", out], { cwd: own }));
  const page = await open(`${base}node.html`);
  expect(await page.locator("aside").count()).toBe(0);
  expect(await page.locator(".notice").textContent()).toMatch(
    /needs the package node:os.*where Outnumbered is installed/,
  );
});

test("a change of parameter works in Firefox too", async () => {
  const firefox = await launchFirefox();
  try {
    const page = await firefox.newPage();
    await page.goto(`${base}02-chess-paper.html?errorBars=published`);
    await page.click('[id="parameter:binWidth"]', { count: 3 });
    await page.keyboard.type("50\n");
    const tables = () =>
      page.$$eval(".outputs table", (all) => all.map(({ textContent }) => textContent));
    const wanted = await (
      await open(`${fileBase(changed)}02-chess-paper.html`)
    )
      .locator(".outputs table")
      .allTextContents();
    await expect.poll(tables).toEqual(wanted);
    await expect.poll(() => page.$$eval(".cartesianlayer", (all) => all.length)).toBe(6);
  } finally {
    await firefox.close();
  }
});
