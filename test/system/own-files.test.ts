// A reader's own files in the pages. What `outnumbered run` gives is the expected value.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import sharp from "sharp";
import { afterAll, afterEach, expect, test } from "vitest";
import { FULL_RUN } from "../full-run";
import { file, flags, folder, notebook, outnumbered, ROOT, succeed, text } from "../helpers";
import { launch, watchedPage } from "./browser";
import { control, fileBase, results, set, settled } from "./site";

const OWN_GAMES = "06-your-own-games";
const MADE_UP = join(ROOT, "data", "made-up");
const PGN = text(MADE_UP, "made-up-games.pgn");
const SHEET = text(MADE_UP, "made-up-spreadsheet.csv");
/** Each row is an id, a sex and a year of birth. */
const PLAYERS = text(MADE_UP, "made-up-players.csv")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(",").filter((_, column) => column !== 1));

// Each differs from the shipped file, so that a page which ignored it would fail.
const games = file(PGN.slice(PGN.indexOf("[Event ", PGN.length / 3)), "club.pgn");
const sheet = file(
  SHEET.replace("Points", "Punkte").split("\n").slice(0, 400).join("\n"),
  "league.csv",
);
const listed = PLAYERS.slice(3);
const table = file(`fideId,sex,birthYear\n${listed.join("\n")}\n`, "members.csv");
const fideText = file(
  [
    ["ID Number", "Name", "Fed Sex B-day"],
    ...listed.map(([id, sex, born]) => [id, `Player ${id}`, `ENG ${sex}   ${born}`]),
  ]
    .map(([id, name, rest]) => `${id.padEnd(15)}${name.padEnd(61)}${rest}\n`)
    .join(""),
  "players_list.txt",
);
// A real list is far longer than the 4 MB that one element may take.
const others = Array.from({ length: 70_000 }, (_, index) => [900_000_000 + index, "M", 1990]);
const fideXml = file(
  `<playerslist>\n${[...others, ...listed].map(([id, sex, born]) => `<player><fideid>${id}</fideid><sex>${sex}</sex><birthday>${born}</birthday></player>\n`).join("")}</playerslist>\n`,
  "players_list.xml",
);

const out = folder();
cpSync(FULL_RUN, out, { recursive: true });
const browser = await launch();
afterAll(() => browser.close());

const watched = [];
afterEach(async () => {
  for (const { page, errors, outside } of watched.splice(0)) {
    await page.close();
    expect([errors, outside]).toEqual([[], []]);
  }
});

async function open(root, address, options = {}) {
  watched.push(await watchedPage(browser, { viewport: { width: 1280, height: 900 }, ...options }));
  const { page } = watched.at(-1);
  await page.goto(fileBase(root) + address);
  return page;
}

async function resultsOfRun(name, parameters) {
  const root = folder();
  await succeed(outnumbered(["run", name, "--out", root, ...flags(parameters)]));
  return results(await open(root, `${name}.html`, { javaScriptEnabled: false }));
}

/** Waits for a failure that has these words, and gives all that the page says is wrong. */
async function complaint(page, words) {
  await page.locator(".problem", { hasText: words }).first().waitFor();
  return (await page.locator(".problem:visible").allTextContents()).join("\n");
}

test.each([
  ["the made-up files", {}, { binWidth: "100" }],
  ["games alone", { games }, {}],
  ["a player list alone", { players: table }, {}],
  ["PGN and FIDE's text", { games, players: fideText }, {}],
  ["a table as games", { games: sheet }, { columns: "score=Punkte" }],
  [
    "a spreadsheet alone, in an encoding of its own",
    { spreadsheet: file(Buffer.from(text(sheet), "utf16le"), "wide.csv") },
    { columns: "score=Punkte", encoding: "utf-16le" },
  ],
  [
    "PGN, FIDE's XML and a spreadsheet",
    { games, players: fideXml, spreadsheet: sheet },
    { columns: "score=Punkte" },
  ],
])("06 gives what run gives for %s", async (_, files, values) => {
  const expected = await resultsOfRun(OWN_GAMES, { ...files, ...values });
  const page = await open(out, `${OWN_GAMES}.html`);
  expect(await results(page)).not.toEqual(expected);
  for (const [name, value] of Object.entries(values)) await set(page, name, value);
  for (const [name, path] of Object.entries(files)) await control(page, name).setInputFiles(path);
  await settled(page);
  expect(await results(page)).toEqual(expected);
});

test("02 takes the made-up spreadsheet, once its error's advice is followed", async () => {
  const path = join(MADE_UP, "made-up-spreadsheet.csv");
  const page = await open(out, "02-chess-paper.html");
  await control(page, "games").setInputFiles(path);
  const message = await complaint(page, "no column for score");
  expect(message).not.toMatch(/tally|columns: |-p |--column/);
  expect(await control(page, "columns").isVisible()).toBe(true);
  await set(page, "columns", /add (".*?") to columns/.exec(message)[1].replace("HEADER", "Points"));
  await settled(page);
  expect(await results(page)).toEqual(
    await resultsOfRun("02-chess-paper", { games: path, columns: "score=Points" }),
  );
});

test("08 offers a menu for each question about a list, and then gives what run gives", async () => {
  const path = file("meeting,name,sex,Mark\n1,P1,F,P\n1,P2,M,A\n1,P3,M,Q\n1,P4,M,P\n", "list.csv");
  const page = await open(out, "08-petrie-real-rooms.html");
  await control(page, "attendance").setInputFiles(path);
  await page.getByLabel('"Mark" has a few values').selectOption("If it says who came");
  await page.getByLabel('the mark "Q"').selectOption("If they did not");
  await settled(page);
  const settings = { attendance: path, columns: "attended=Mark", codes: "attended:Q=absent" };
  expect(await results(page)).toEqual(await resultsOfRun("08-petrie-real-rooms", settings));
});

test("a file that a page cannot read is refused with what to do", async () => {
  const zip = zipSync({ "club.pgn": Buffer.from(PGN) });
  const page = await open(out, `${OWN_GAMES}.html`);
  for (const [name, content, remedy] of [
    ["club.pgn.gz", gzipSync(PGN), "Unpack it"],
    ["club.zip", zip, "Unpack it"],
    ["league.xlsx", zip, "Save its sheet as CSV"],
    ["club.cbh", Buffer.alloc(100), "such as CSV or PGN"],
    ["empty.pgn", "", "it is empty"],
  ]) {
    await control(page, "games").setInputFiles(file(content, name));
    expect(await complaint(page, `${name}: `)).toContain(remedy);
  }
});

test("a PNG made in a page has the size and the resolution of run's", async () => {
  const own = folder();
  const sizes = ["", 'preset: "nature"', "width: 100, height: 77, dpi: 150"];
  writeFileSync(
    join(own, "sizes.ipynb"),
    notebook(
      "# Sizes",
      "// Parameters\nlet top = 2;",
      'import { chart, save } from "outnumbered";\nconst figure = chart([{ x: 1, y: 1 }, { x: 2, y: top }], { name: "line", title: "A line", x: "x", y: "y" });',
      ...sizes.map((size, index) => `await save(figure, { name: "size-${index}", ${size} });`),
    ),
  );
  await succeed(outnumbered(["init", "."], { cwd: own }));
  await succeed(outnumbered(["run", "sizes.ipynb", "--out", out], { cwd: own }));
  const page = await open(out, "sizes.html?top=3");
  await settled(page);
  for (const index of sizes.keys()) {
    const path = `figures/sizes-size-${index}.png`;
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.locator(`[data-path="${path}"]`).click(),
    ]);
    const png = readFileSync(await download.path());
    const { width, height, density } = await sharp(join(out, path)).metadata();
    expect(await sharp(png).metadata()).toMatchObject({ width, height, density });
    expect((await sharp(png).stats()).entropy).toBeGreaterThan(0);
  }
});
