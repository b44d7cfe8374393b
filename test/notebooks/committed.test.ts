// Runs every notebook through the kernel, and holds the committed copies to the result.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { FULL_RUN as out, setup } from "../full-run";
import {
  csv,
  expected,
  expectNear,
  folder,
  json,
  nearly,
  NOTEBOOKS,
  outnumbered,
  outputsOf,
  ROOT,
  succeed,
  text,
} from "../helpers";
import { runCells, STRAY } from "./cells";

beforeAll(setup);

/** Text and rounded Plotly JSON: neither PNG bytes nor last digits are the same on every machine. */
function comparable({ output_type, text, data = {} }) {
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);
  const plot = JSON.parse(JSON.stringify(data["application/vnd.plotly.v1+json"] ?? null, rounded));
  return [
    output_type,
    plot,
    ...[text, data["text/plain"], data["text/html"]].map((part) => [part].flat().join("")),
  ];
}

describe.each(NOTEBOOKS)("%s", (name) => {
  test("has current outputs (if not: npm start -- --in-place)", () => {
    expect(outputsOf(ROOT, "notebooks", name).map(comparable)).toEqual(
      outputsOf(out, "notebooks", name).map(comparable),
    );
  });

  test("prints no warning, no path and no stray value", () => {
    const outputs = outputsOf(out, "notebooks", name);
    const warnings = outputs.filter((output) => output.name === "stderr");
    expect(warnings).toEqual([]);
    for (const output of outputs)
      expect(output.text ?? output.data["text/plain"]).not.toMatch(STRAY);
    expect(text(out, "notebooks", name)).not.toContain(ROOT);
  });

  test("has its parameters first, and a summary", () => {
    const [first, ...rest] = json(ROOT, "notebooks", name).cells.filter(
      (cell) => cell.cell_type === "code",
    );
    expect(first.metadata.tags).toEqual(["parameters"]);
    const tags = rest.flatMap(({ metadata }) => metadata.tags ?? []);
    expect(tags).toContain("summary");
    expect(tags).not.toContain("parameters");
  });
});

test("the figures match their snapshots (if they should change: npm test -- -u)", async () => {
  const figures = readdirSync(join(out, "figures")).filter((name) => name.endsWith(".svg"));
  expect(figures.length).toBeGreaterThan(25);
  for (const name of figures) {
    const rounded = text(out, "figures", name).replace(/\d+\.\d{3,}(?![^<>]*<)/g, (number) =>
      Number(number).toFixed(2),
    );
    const inReadme = name === "05-chess-reanalysis-womans-view.svg";
    await expect
      .soft(rounded)
      .toMatchFileSnapshot(inReadme ? "../../docs/womans-view.svg" : `snapshots/${name}`);
  }
});

test("every figure has a caption with the size of its sample, and simulated ones a mark", () => {
  for (const name of readdirSync(join(out, "figures")).filter((name) => name.endsWith(".svg"))) {
    const caption = text(out, "figures", name.replace("svg", "caption.txt"));
    expect(caption, name).toMatch(/Sample: [^.]*\d/);
    expect(caption, name).not.toContain("values drawn");
    const isReal =
      /^02|^05.*(headline|multiverse|readings|womans-view)|^07(?!.*planted)|^09.*by-check|^10(?!.*(shrinking|your))/.test(
        name,
      );
    const mark = /^08.*(real-and-random|yours)/.test(name)
      ? />Real rooms, modelled remarks</
      : />(Simulated data|Model results)</;
    expect(mark.test(text(out, "figures", name)), name).toBe(!isReal);
  }
});

const proseOf = (start) =>
  text(
    ROOT,
    "notebooks",
    NOTEBOOKS.find((name) => name.startsWith(start)),
  );

test("the README's headline numbers are those of the tables", () => {
  const readme = text(ROOT, "README.md");
  const ratio = (model) =>
    csv(out, "tables/03-petrie-assumptions-exact.csv")
      .find((row) => row.model === model)
      .ratio.toFixed(0);
  expect(readme).toMatch(
    new RegExp(
      `hear ${ratio("Ties fixed")} times.* and ${ratio("Anyone")} times.* gives ${ratio("As published")},`,
    ),
  );
  const [plain, byAge] = csv(out, "tables/05-chess-reanalysis-effects.csv").filter(
    ({ which }) => which === "all mixed",
  );
  const size = (value) => Math.abs(value).toFixed(3);
  expect(readme).toContain(`score ${size(plain.effect)} a game more`);
  expect(readme).toContain(
    `${size(byAge.effect)} less once ages are matched too (95% interval ${size(byAge.high)} to ${size(byAge.low)})`,
  );
  const [least, ...deficits] = csv(out, "tables/09-chess-checks-checks.csv")
    .filter(({ check, unit }) => unit === "points a game" && check !== "Ratings")
    .map(({ effect }) => size(effect))
    .sort();
  const most = deficits.pop();
  expect(deficits).toHaveLength(6);
  for (const source of [readme, ...["05", "07", "09"].map(proseOf)]) {
    expect(source).toContain(`put it at ${deficits[0]} to ${deficits.at(-1)}`);
    for (const doubtful of [least, most]) expect(source).toContain(doubtful);
  }
  const [few, , , many] = csv(out, "tables/07-chess-outnumbered-subgroups.csv").filter(
    ({ by }) => by === "share",
  );
  expect(readme).toContain(
    `${size(few.effect)} a game at events with ${few.group} women, and ${size(many.effect)} at those with ${many.group}`,
  );
  const [everyone] = csv(out, "tables/10-chess-head-count-world.csv");
  expect(readme).toContain(`by ${everyone.gap} rating points`);
  expect(readme).toContain(`would give ${everyone.expected.toFixed(0)}`);
  const [conference, committees] = csv(
    out,
    "tables/08-petrie-real-rooms-real-attendance.csv",
  ).filter(({ rule, group }) => rule === "Not outnumbered" && group === "women");
  const gaps = [conference, committees].map(({ real, random }) => Math.abs(real / random - 1));
  expect(readme).toContain(
    `${committees.realRatio.toFixed(0)} times as much as men, against ${committees.randomRatio.toFixed(0)}`,
  );
  expect(readme).toContain(`within ${Math.ceil(100 * Math.max(...gaps))}% of`);
});

test("08 gives rooms.csv from the shipped conference and committees", () => {
  const table = csv(out, "tables/08-petrie-real-rooms-real-attendance.csv");
  const names = {
    asPublished: "Ties go to men",
    notOutnumbered: "Not outnumbered",
    withAlly: "With an ally",
    anyone: "Anyone",
  };
  const references = expected("rooms.csv").filter(({ file }) => !file.startsWith("school"));
  expect(references).toHaveLength(16);
  for (const { file, rule, mixing, ...wanted } of references) {
    const [men, women] = table.filter(
      (row) => row.rule === names[rule] && row.place.toLowerCase().includes(file.split(/[-.]/)[0]),
    );
    expect([men.people, women.people]).toEqual([wanted.men, wanted.women]);
    expectNear(men[mixing], wanted.perMan, 1e-9);
    expectNear(women[mixing], wanted.perWoman, 1e-9);
    expectNear(women[`${mixing}Ratio`], wanted.ratio, 1e-9);
  }
});

// From the reference values in test/expected and test/petrie.
test("the headline tables are saved at full precision", () => {
  const effects = csv(out, "tables/05-chess-reanalysis-effects.csv").filter(
    ({ which }) => which === "all mixed",
  );
  expectNear(effects[0].effect, 0.00405146211414, 1e-9);
  expectNear(effects[1].effect, -0.0136682448101, 1e-9);
  const ratios = csv(out, "tables/03-petrie-assumptions-exact.csv").filter(({ run }) => run === 1);
  [98.0443, 28.1201, 4, 6.6302, 4, 16].forEach((ratio, index) =>
    expectNear(ratios[index].ratio, ratio, 5e-5),
  );
});

test("the same seed gives the same bytes", async () => {
  const again = folder();
  await succeed(outnumbered(["run", "06", "--out", again]));
  const files = readdirSync(again, { recursive: true }).filter((path) => /06-.*\./.test(path));
  expect(files.length).toBeGreaterThan(20);
  // A page links to its neighbours, and these runs have different ones.
  const bytes = (root, path) =>
    readFileSync(join(root, path), "latin1").replace(/<(header|footer)>.*?<\/\1>/g, "");
  expect(files.filter((path) => bytes(again, path) !== bytes(out, path))).toEqual([]);
});

test("a small simulation gives the same files for one seed, and others for another", async () => {
  const saved = async (seed) => (await runCells("01", { seed, runs: 20 })).texts;
  const first = await saved(3);
  expect(await saved(3)).toEqual(first);
  expect((await saved(4))["tables/run-1.csv"]).not.toEqual(first["tables/run-1.csv"]);
});

const RELEASED = ["2dc3f3f", "39fb1e9"].flatMap((release) => {
  const tables = join(ROOT, "test/release", release, "tables");
  return readdirSync(tables).map((name) => [name, tables]);
});

const LEAGUE = "09-chess-checks-league.csv";

test.each(RELEASED.filter(([name]) => name !== LEAGUE))(
  "%s has the release's rows, labels and all",
  (name, tables) => expect(csv(out, "tables", name)).toEqual(nearly(csv(tables, name))),
);

test("the release's three leagues have the same numbers, year by year", () => {
  const numbersOf = (rows) =>
    rows.map(({ year, effect, se, overrated }) => ({ year, effect, se, overrated }));
  const now = csv(out, "tables/09-chess-checks-league-by-year.csv");
  expect(numbersOf(now.filter(({ world }) => !world.startsWith("Noise")))).toEqual(
    nearly(numbersOf(csv(ROOT, "test/release/39fb1e9/tables", LEAGUE))),
  );
});
