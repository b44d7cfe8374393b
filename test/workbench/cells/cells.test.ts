import { createHash } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import * as everything from "../../../workbench";
import { chart, chess, frame, loadGames, published, save, show, sweep } from "../../../workbench";
import { projectRoot } from "../../../workbench/cells/node/files";
import { session } from "../../../workbench/cells/node/session";
import { toCsv } from "../../../workbench/cells/csv";
import { csv, expected, file, folder, json, text } from "../../helpers";

let shown, out, warn;
beforeEach(() => {
  [shown, out] = [[], folder()];
  Object.assign(session, {
    display: (message) => shown.push(message),
    parameters: {},
    checksums: new Map(),
  });
  vi.stubEnv("OUTNUMBERED_OUT", out).stubEnv("JPY_SESSION_NAME", "study.ipynb");
  warn = vi.spyOn(console, "warn").mockImplementation(() => {});
});
afterEach(() => vi.restoreAllMocks());

const GAMES = "WhiteScore,pair,wElo,bElo\n1,MM,2100,2000\n";
const figure = (y = 2) =>
  chart(
    [
      { x: 1, y: 1 / 3 },
      { x: 2, y },
    ],
    { name: "line", title: "A line", x: "x", y: "y" },
  );

test("a hand-made figure is saved with its numbers, point by point", async () => {
  const data = [
    { name: "rise", x: [1, 2], y: [10, 1 / 3] },
    { type: "bar", x: ["a"], y: [-5] },
    { type: "histogram", x: [7, 8] },
  ];
  await save({ name: "own", data });
  expect(text(out, "tables/study-own.csv")).toBe(
    "series,x,y\nrise,1,10\nrise,2,0.3333333333333333\ntrace 1,a,-5\ntrace 2,7,\ntrace 2,8,\n",
  );
});

test("the public surface is what was promised", () => {
  const names = (part) => Object.keys(part).sort().join(" ");
  expect(names(everything)).toBe(
    "chart chess compare danfo frame inWords loadAttendance loadGames loadRatings loadRoster methods modelTable needs originOf panels petrie plot published room rowsOf save saveValues say shipped show storedOrFresh summarise sweep where",
  );
  expect(names(chess)).toBe(
    "ageSplines bins contents contrasts count firstRows gameRows gamesByPair gamesNeeded headCount multiverse power recast regress scoreCurves select simulateGames simulateLeague simulateRatings subgroups womansCurve womansView",
  );
  expect(names(everything.petrie)).toBe(
    "evenGroup evolve expected expectedByPerson histories impliedChances meanChance minutes mixedAtRandom ownRule ratioOfMeans rules runs simulate",
  );
});

test("a frame takes fields by name, and shows as a table in which text stays text", () => {
  show(
    frame([
      { name: "<b>", value: 0.123456 },
      { value: NaN, name: "a&b" },
    ]),
  );
  expect(shown[0].data["text/html"].replace(/ style="[^"]*"/g, "")).toContain(
    "<tr><td>&lt;b&gt;</td><td>0.123</td></tr>\n<tr><td>a&amp;b</td><td>–</td></tr>",
  );
  show("<script>");
  expect(shown[1].data["text/html"]).toContain("&lt;script&gt;");
});

test("a long table says how much of it is shown", () => {
  show(sweep(1200, (index) => ({ index })));
  expect(shown.at(-1).data["text/plain"]).toMatch(
    /\b19\s+…\s+1,?190\s[^]*1,?199\nThe first 20 and last 10 of 1,200 rows\.$/,
  );
  show(sweep(30, (index) => ({ index })));
  expect(shown.at(-1).data["text/plain"]).not.toMatch(/…|rows/);
});

test("CSV keeps full precision, quotes what needs it, and starts no formula", () => {
  const [row] = parse(toCsv([{ a: -1 / 3, b: 'x,"y"\nz', c: "=1+1", d: NaN }]), { columns: true });
  expect(row).toEqual({ a: "-0.3333333333333333", b: 'x,"y"\nz', c: "'=1+1", d: "" });
});

test("a figure shows as Plotly JSON and PNG, and gaps come with a warning", async () => {
  await show(figure());
  expect(Object.keys(shown[0].data).sort()).toEqual([
    "application/vnd.plotly.v1+json",
    "image/png",
    "text/plain",
  ]);
  expect(warn).not.toHaveBeenCalled();
  await show(figure(NaN));
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("gaps, not zeros"));
});

test("save writes each format, the numbers, and what they were made from", async () => {
  session.parameters = { seed: 7 };
  await loadGames(file(GAMES));
  await save(figure(), { preset: "plos" });
  expect(readdirSync(join(out, "figures"))).toEqual(
    ["caption.tex", "caption.txt", "pdf", "png", "svg", "tiff"].map(
      (ending) => `study-line.${ending}`,
    ),
  );
  expect(csv(out, "tables/study-line.csv")[0]).toEqual({ x: 1, y: 1 / 3 });
  const data = [{ file: "games.csv", sha256: createHash("sha256").update(GAMES).digest("hex") }];
  expect(json(out, "records/study.json")["figures/study-line.pdf"]).toMatchObject({
    seed: 7,
    parameters: { seed: 7 },
    data,
    version: json("package.json").version,
  });
});

test("save says what it wrote, and when it replaces a figure of another size", async () => {
  await save(figure());
  await save(figure(), { preset: "nature" });
  const [first, second] = shown.map(({ data }) => data["text/plain"]);
  expect(first).toBe(
    "Saved out/figures/study-line.svg, .pdf, .png, .caption.txt, .caption.tex, out/tables/study-line.csv.",
  );
  expect(second).toMatch(/At 89 × \d+ mm, 6.5 pt, 600 dpi, it replaces one of 190.5 × /);
});

test("a save that fails writes nothing", async () => {
  await expect(save({ ...figure(), layout: { barmod: "stack" } })).rejects.toThrow(/barmod/);
  expect(() => save([{ a: 1 }], { name: "../up" })).toThrow(/name must be/);
  expect(readdirSync(out)).toEqual([]);
});

test("output never goes inside node_modules", () => {
  const project = folder({ "package.json": "{}", "node_modules/outnumbered/package.json": "{}" });
  expect(projectRoot(join(project, "node_modules/outnumbered/notebooks"))).toBe(project);
});

test("a file is read again only if it has changed, and reported every time", async () => {
  const path = file(GAMES);
  const first = await loadGames(path);
  expect(await loadGames(path)).toBe(first);
  writeFileSync(path, `${GAMES}0,FF,2000,2000\n`);
  expect((await loadGames(path)).size).toBe(2);
  expect(shown.map(({ data }) => /read: (\d)/.exec(data["text/plain"])[1])).toEqual([
    "1",
    "1",
    "2",
  ]);
});

test("the options of a load are checked", async () => {
  await expect(loadGames(file(GAMES), { classicalOnly: "no" })).rejects.toThrow(/true or false/);
});

test("saved counts open again, unknown ages and all", async () => {
  const games = chess.simulateGames({ seed: 1, games: 2000 });
  games.ages.white[0] = 0;
  const counts = chess.count(games, { levels: 5, ages: true });
  save(counts, { name: "counts" });
  expect(await loadGames(join(out, "tables/study-counts.csv"))).toEqual(counts);
});

test("slow work shows progress, and clears it", () => {
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => now);
  expect(sweep([1, 2], (value) => ((now += 1000), [value, value]))).toEqual([1, 1, 2, 2]);
  expect(shown.map(({ data }) => data["text/plain"])).toEqual(["Working through 2 steps: 50%", ""]);
});

test("the shipped published points are the measured ones", async () => {
  const paper = await published("paper");
  const values = (curve, group) =>
    paper.filter((row) => row.curve === curve && row.group === group).map(({ value }) => value);
  const columns = {
    all: ["score", "all"],
    quintile3: ["score", "3rd"],
    quintile1Minus3: ["minus 3rd", "1st"],
    quintile5Minus3: ["minus 3rd", "5th"],
    fmMfMinusMm: ["minus MM", "FM+MF"],
    ffMinusMm: ["minus MM", "FF"],
  };
  for (const [column, key] of Object.entries(columns))
    expect(values(...key)).toEqual(expected("paper-published.csv").map((row) => row[column]));
});

const plain = (table) => (
  show(table),
  shown.at(-1).data["text/plain"].replace(/ +/g, " ").replace(/^ | $/gm, "")
);
const people = () =>
  frame([
    { who: "a", heard: 1 },
    { who: "b", heard: 0 },
    { who: "c", heard: 1 },
  ]);

test("an index that labels the rows is shown and saved, and plain row numbers are not", () => {
  expect(plain(people())).toBe("Who Heard\na 1\nb 0\nc 1");
  expect(plain(people().setIndex({ column: "who", drop: true }))).toBe(
    "Index Heard\na 1\nb 0\nc 1",
  );
  expect(plain(people().setIndex({ column: "who" }))).toBe(plain(people()));
  expect(plain(people().column("heard").valueCounts())).toBe("Index Value\n0 1\n1 2");
  save(people().describe(), { name: "summary" });
  expect(csv(out, "tables/study-summary.csv").slice(0, 2)).toEqual([
    { index: "count", heard: 3 },
    { index: "mean", heard: 2 / 3 },
  ]);
});

test("only zero is shown as zero", () => {
  expect(plain([{ p: 1.3e-23 }, { p: 0 }, { p: -0 }])).toBe("p\n1.3e-23\n0\n0");
  expect(plain([0.5, 0.00002, -0.00002, 0.5, 0.5])).toBe(
    "Value\n0.5000\n2.0e-5\n-2.0e-5\n0.5000\n0.5000",
  );
});

test("dates and nested values are written out, and a list of figures is refused", () => {
  expect(toCsv([{ day: new Date("2024-03-01"), inner: { a: 1 } }])).toBe(
    'day,inner\n2024-03-01,"{""a"":1}"\n',
  );
  for (const list of [[figure(), figure()], [people()]]) {
    expect(() => save(list, { name: "all" })).toThrow(/one at a time/);
    expect(() => show(list)).toThrow(/one at a time/);
  }
  expect(readdirSync(out)).toEqual([]);
});

test("a file's name in a note never costs the figure", async () => {
  await save(
    chart([{ x: 1, y: 1 }], { name: "own", title: "Mine", note: "From 棋.csv", x: "x", y: "y" }),
  );
  expect(text(out, "figures/study-own.svg")).toContain("From [U+68CB].csv");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('no "棋"'));
});
