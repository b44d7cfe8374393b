// A page says what happened, and takes a reader's files. The expected counts are those of the rows
// that each test writes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { file, folder, notebook, outnumbered, succeed } from "../helpers";
import { launch } from "./browser";
import { control, downloaded, fileBase, opener, press, results, set, settled } from "./site";

const SETTINGS = "let columns: string[] = [];\nlet codes: string[] = [];";
const NOTEBOOKS = {
  notes: [
    "// Parameters\nlet size = 1;",
    'import { needs } from "outnumbered";',
    'if (size > 1) for (const word of ["one", "two"]) console.warn(`Warning: ${word}`);',
    "## Part\n\n" + "Words.\n\n".repeat(60),
    'if (size > 2) console.warn("Warning: three");\nneeds(size < 3, "a smaller size");',
    'if (size > 2) console.warn("Warning: never");',
  ],
  chess: [
    `// Parameters\nlet games = "";\nlet players = "";\nlet spreadsheet = "";\n${SETTINGS}`,
    'import { chess, loadGames, show } from "outnumbered";',
    `const stated = { columns, codes, sharedWith: [games, players, spreadsheet].flat() };
const count = (sample) => \`Between men: \${chess.gamesByPair(sample).MM}\`;
if (games) show(count(await loadGames(games, { players, ...stated })));
if (spreadsheet) show(count(await loadGames(spreadsheet, stated)));`,
  ],
  rooms: [
    `// Parameters\nlet attendance = "";\nlet roster = "";\n${SETTINGS}`,
    'import { loadAttendance, show } from "outnumbered";',
    `if (attendance) {
  const rooms = await loadAttendance(attendance, { roster, columns, codes });
  show(\`Seats: \${rooms.attendance.map((seats) => seats.length)}\`);
}`,
  ],
};
const project = folder();
for (const [name, cells] of Object.entries(NOTEBOOKS))
  writeFileSync(join(project, `${name}.ipynb`), notebook(`# ${name}`, ...cells));
const run = (...words) => outnumbered(["run", ...words], { cwd: project });
await succeed(outnumbered(["init", "."], { cwd: project }));
await succeed(run("notes.ipynb", "chess.ipynb", "rooms.ipynb", "-p", "size=3"));

const browser = await launch();
afterAll(() => browser.close());
const openAt = opener(browser);
const open = (name, options?) => openAt(`${fileBase(join(project, "out"))}${name}.html`, options);

const choose = (page, name, paths) => control(page, name).setInputFiles(paths);
const row = (page, name) => page.locator(".control", { has: control(page, name) });
const status = (page) => page.getByRole("status").textContent();
const shown = async (page) => (await results(page)).filter((text) => /^(Between|Seats)/.test(text));
const expectShown = (page, ...lines) =>
  expect.poll(() => shown(page), { timeout: 20_000 }).toEqual(lines);
const pick = (page, question, answer) => page.getByLabel(question).selectOption(answer);
const table = (score, games, name) =>
  file(
    `wElo,bElo,pair,${score}\n${Array.from({ length: games }, (_, index) => `${1500 + index},1600,MM,1\n`).join("")}`,
    name,
  );

test("on a phone, the status counts warnings and an early end, and its links reach them", async () => {
  const page = await open("notes", { viewport: { width: 390, height: 800 } });
  expect(await status(page)).toMatch(/stored results.* ended early\. 3 warnings/);
  await page.locator(".cell", { hasText: "a smaller size" }).evaluate((cell) => {
    const fold = document.createElement("details");
    cell.replaceWith(fold);
    fold.append(cell);
  });
  for (const [link, words] of [
    ["ended early", "The notebook ends here"],
    ["3 warnings", "Warning: one"],
    ["next", "Warning: three"],
  ]) {
    await page.getByRole("status").getByRole("link", { name: link }).click();
    const { y } = await page.locator(".outputs").getByText(words).boundingBox();
    expect(y).toBeGreaterThan(0);
    expect(y).toBeLessThan((await page.locator("aside").boundingBox()).y);
  }
  await page.locator("aside > details > summary").click();
  await set(page, "size", "2");
  await expect.poll(() => status(page)).toBe("Up to date. 2 warnings.");
  await set(page, "size", "1");
  await expect.poll(() => status(page)).toBe("Up to date.");
});

describe("a pick", () => {
  test("goes with its file, comes back with it, and leaves what was typed", async () => {
    const page = await open("chess");
    const columns = () => control(page, "columns").inputValue();
    await page.getByText("How to read your files").click();
    await set(page, "columns", "pair=pair");
    await choose(page, "games", table("Points", 2, "club.csv"));
    await pick(page, "Which column holds score?", "Points");
    await expectShown(page, "Between men: 2");
    expect(page.url()).not.toContain("Points");
    for (const leave of [
      () => press(page, "Remove club.csv"),
      () => choose(page, "games", table("Result", 3, "other.csv")),
      () => choose(page, "games", table("Result", 3, "club.csv")),
    ]) {
      await leave();
      await expect.poll(columns).toBe('["pair=pair"]');
      await settled(page);
      await page.goBack();
      await expect.poll(columns).toBe('["pair=pair","score=Points"]');
      await settled(page);
      await expectShown(page, "Between men: 2");
    }
  });

  test("for one table is no error in another, in a page or in run, but a typo is", async () => {
    const files = { games: table("Points", 2, "a.csv"), spreadsheet: table("Punkte", 3, "b.csv") };
    const page = await open("chess");
    await choose(page, "games", files.games);
    await pick(page, "Which column holds score?", "Points");
    await settled(page);
    await choose(page, "spreadsheet", files.spreadsheet);
    await pick(page, "Which column holds score?", "Punkte");
    await expectShown(page, "Between men: 2", "Between men: 3");
    await set(page, "columns", "score=Points, score=Punkte, date=Tpyo");
    await settled(page, /no column "Tpyo" for date, here or in the other tables/);

    const values = Object.entries(files).map((pair) => pair.join("="));
    const flags = [...values, "columns=score=Points,score=Punkte"].flatMap((each) => ["-p", each]);
    await succeed(run("chess.ipynb", "--out", "both", ...flags));
    expect(readFileSync(join(project, "both/chess.html"), "utf8")).toMatch(/men: 2[^]*men: 3/);
  });

  test("for a list holds when a roster joins it", async () => {
    const page = await open("rooms");
    await choose(page, "attendance", file("meeting,Who,sex\n1,P1,F\n1,P2,M\n1,P3,M\n", "list.csv"));
    await pick(page, "Which column holds person?", "Who");
    await expectShown(page, "Seats: 3");
    await choose(page, "roster", file("Wer,sex\nP1,F\nP2,M\nP3,M\nP4,F\n", "staff.csv"));
    await pick(page, "Which column holds person?", "Wer");
    await settled(page);
    await expectShown(page, "Seats: 3");
  });
});

test("reports add up, and games do not", async () => {
  const report = (name, seats) =>
    file(["name,sex", ...["P1,F", "P2,M", "P3,M", "P4,F"].slice(0, seats), ""].join("\n"), name);
  const page = await open("rooms");
  await choose(page, "attendance", file("name,sex\nP1,F\nP9,M\n", "made-up-attendance.csv"));
  await choose(page, "attendance", report("first.csv", 2));
  await choose(page, "attendance", report("second.csv", 3));
  await expectShown(page, "Seats: 2,3");
  expect(await row(page, "attendance").textContent()).toContain("These 2 files are read together");
  await choose(page, "attendance", report("first.csv", 4));
  await expectShown(page, "Seats: 4,3");
  await press(page, "Remove second.csv");
  await expectShown(page, "Seats: 4");

  const chess = await open("chess");
  await choose(chess, "games", table("Result", 2, "a.csv"));
  expect(await row(chess, "games").textContent()).toContain("Choosing again replaces it.");
  await choose(chess, "games", table("Result", 3, "b.csv"));
  await expectShown(chess, "Between men: 3");
});

test.each([
  ["chess", "games", ["games"]],
  ["chess", "spreadsheet", ["spreadsheet"]],
  ["chess", "players", ["players", "games"]],
  ["rooms", "attendance", ["attendance"]],
  ["rooms", "roster", ["roster", "attendance"]],
])("in a reader's notebook on %s, the sample for %s runs", async (name, parameter, takers) => {
  const page = await open(name);
  const links = await row(page, parameter).locator(".sample button").all();
  expect(links).toHaveLength(takers.length);
  for (const [place, link] of links.entries())
    await choose(page, takers[place], file(await downloaded(page, link), await link.textContent()));
  await settled(page);
  expect((await shown(page)).join()).toMatch(/: [1-9]/);
});
