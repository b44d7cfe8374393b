// In the made-up games here, sex has no effect, so the right answer is 0 by construction.
import seedrandom from "seedrandom";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { chess, compare, loadGames, originOf } from "../../../../workbench";
import { recall } from "../../../../workbench/cells/origins/memory";
import { file } from "../../../helpers";

const { count, multiverse, select, subgroups, womansCurve, womansView } = chess;
let warn;
beforeEach(() => {
  vi.spyOn(console, "log").mockImplementation(() => {});
  warn = vi.spyOn(console, "warn").mockImplementation(() => {});
});
afterEach(() => vi.restoreAllMocks());

const methodOf = (result) => recall(result).method.join(" ");
const load = (more, rows) =>
  loadGames(file([`wElo,bElo,WhiteScore,pair,${more}`, ...rows].join("\n")));
const errorsFromZero = ({ effect, se }) => Math.abs(effect) / se;

function madeUp(more, size, row) {
  const random = seedrandom("faults");
  const pick = (list) => list[Math.floor(random() * list.length)];
  const tools = {
    random,
    pick,
    pair: () => pick(["MM", "MM", "FM", "MF"]),
    rating: (from, span) => from + Math.floor(random() * span),
    score: (lead) => Number(random() < 1 / (1 + 10 ** (-lead / 400))),
  };
  return load(
    more,
    Array.from({ length: size }, () => row(tools).join()),
  );
}

const underratedJuniors = () =>
  madeUp("whiteAge,blackAge", 60_000, ({ rating, pick, score, pair }) => {
    const [white, black] = [rating(1600, 400), rating(1600, 400)];
    const ages = [pick([14, 35]), pick([14, 35])];
    const lead = white - black + 80 * ((ages[0] < 18) - (ages[1] < 18));
    return [white, black, score(lead), pair(), ...ages];
  });

const mixedGamesComeLater = (early, late) =>
  madeUp("date", 100_000, ({ random, rating, score, pair }) => {
    const sexes = pair();
    const isLate = random() < (sexes === "MM" ? 0.3 : 0.7);
    const [white, black] = [...sexes].map((sex) => rating(sex === "M" ? 1350 : 1200, 600));
    const listed = (old) => (isLate ? Math.round(old + 0.4 * (2000 - old)) : old);
    return [listed(white), listed(black), score(white - black), sexes, isLate ? late : early];
  });

test("a split by a function of age finds no gradient where there is none", async () => {
  const games = await underratedJuniors();
  const by = (game) => game.herAge > 20;
  for (const sample of [games, count(games, { ages: true })]) {
    const rows = subgroups(sample, { by });
    expect(rows).toEqual(subgroups(sample, { by, ages: true }));
    for (const row of rows) expect(errorsFromZero(row)).toBeLessThan(3);
    expect(originOf(rows)).toContain("matched on the ages, which the split uses");
    expect(methodOf(rows)).toMatch(/bands of age\. We matched on the ages/);
    const old = subgroups(sample, { by, ages: false });
    for (const row of old) expect(errorsFromZero(row)).toBeGreaterThan(5);
    expect(originOf(old) + methodOf(old)).not.toContain("the split uses");
  }
});

test.each([
  ["the difference alone", (game) => game.diff > 0, false, false],
  ["the level", (game) => game.level > 0, false, true],
  ["an age in a few games", (game) => game.diff > 350 && game.hisAge > 20, true, false],
  ["both", ({ level, blackAge }) => level > 0 && blackAge > 20, true, true],
])("a function that reads %s is matched on just that", async (_, by, ages, level) => {
  const games = await underratedJuniors();
  for (const sample of [games, count(games, { ages: true, levels: 5 })])
    expect(subgroups(sample, { by })).toEqual(subgroups(sample, { by, ages, level }));
});

test("a rating counts as the level, and counts without quintiles use their own bands", async () => {
  const games = await underratedJuniors();
  const by = (game) => game.whiteRating > 1800;
  expect(subgroups(games, { by })).toEqual(subgroups(games, { by, level: true }));
  const halves = count(games, { levels: 2 });
  const edge = Math.min(...halves.map(({ levelHigh }) => levelHigh));
  const effects = (options) => subgroups(halves, options).map(({ effect }) => effect);
  expect(effects({ by: (game) => game.level > edge })).toEqual(
    effects({ by: "level", edges: [edge] }),
  );
});

test.each([
  ["2023-05-01", "2025-05-01"],
  ["2024-02-29", "2024-03-01"],
  ["2023", "2024"],
])("games of %s are not compared with those of %s", async (early, late) => {
  const games = await mixedGamesComeLater(early, late);
  const samples = [games, select(games, (game) => game.whiteRating % 5 > 0)];
  if (!early.startsWith("2024")) samples.push(count(games, { years: true }));
  for (const sample of samples) {
    const view = womansView(sample);
    const old = womansView(sample, { eras: false });
    expect(errorsFromZero(view)).toBeLessThan(3);
    expect(errorsFromZero(old)).toBeGreaterThan(4);
    expect(originOf(old) + methodOf(old)).not.toContain("March 2024");
    const curve = womansCurve(sample, { binWidth: 625 });
    const groups = subgroups(sample, { by: () => "all" });
    const pooled = curve.reduce((sum, bin) => sum + bin.games * bin.effect, 0) / view.games;
    expect(pooled).toBeCloseTo(view.effect, 12);
    expect(groups[0].effect).toBe(view.effect);
    const all = multiverse(sample);
    expect(all.map(({ effect }) => effect)).toContain(view.effect);
    expect(multiverse(sample, { eras: false }).map(({ effect }) => effect)).toContain(old.effect);
    for (const result of [view, curve, groups, all]) {
      expect(originOf(result)).toContain("the side of FIDE's change of March 2024");
      expect(methodOf(result)).toContain("on the same side of March 2024");
      expect(methodOf(result).includes("may come from both")).toBe(late === "2024");
    }
  }
});

/** At each date, men score this much as White against men, and a woman with White wins. */
const dated = (scores) =>
  load(
    "date",
    Object.entries(scores).flatMap(([date, score]) =>
      [`${score},MM`, `${score},MM`, "1,FM"].map((game) => `1800,1800,${game},${date}`),
    ),
  );

test("2024 with no month, and no date at all, each have a baseline of their own", async () => {
  const games = await dated({ "2024-01-05": 0, "2025-01-05": 0, 2024: 0.5, "": 1 });
  const rows = subgroups(games, { by: "year" });
  // Worked out by hand: 1 - 0 and 1 - 0.5 in 2024, 1 - 0 in 2025, and 1 - 1 with no date.
  expect(rows.map(({ effect }) => effect)).toEqual([0.75, 1, 0]);
  expect(methodOf(rows)).toMatch(/may come from both\. Games with no date were compared/);
});

test("games on one side are all compared, with the undated and in an open band", async () => {
  const early = await dated({ 2011: 0, "2019-05-01": 0.5, "": 1 });
  const late = await dated({ "2024-03-01": 0, 2026: 0.5, "": 1 });
  for (const sample of [early, late, count(early, { years: [2017] })]) {
    const rows = subgroups(sample, { by: "year" });
    expect(rows.map(({ effect }) => effect)).toEqual([0.5, 0.5, 0.5]);
    expect(originOf(rows) + methodOf(rows)).not.toContain("March 2024");
  }
});

test("a caption of several cases says what holds of only some", async () => {
  const games = await dated({ 2023: 0, 2025: 1 });
  const cases = compare("eras", { apart: true, pooled: false }, (eras) =>
    womansView(games, { eras }),
  );
  expect(originOf(cases)).toBe(
    "games.csv; in some cases matched on the side of FIDE's change of March 2024",
  );
});

test.each([
  ["womansView", (sample, also) => womansView(sample, { also })],
  ["womansCurve", (sample, also) => womansCurve(sample, { also, binWidth: 125 })],
  ["subgroups", (sample, also) => subgroups(sample, { also, by: "herAge", ages: false })],
  ["multiverse", (sample) => multiverse(sample)],
])("%s warns if it leaves out over a tenth of the mixed games", async (name, estimate) => {
  for (const lost of [1, 2]) {
    const games = await load("whiteAge,blackAge", [
      ...Array(2).fill("1800,1800,1,MM,30,30"),
      ...Array(10 - lost).fill("1800,1800,1,FM,30,30"),
      ...Array(lost).fill(`1900,1900,1,FM,14,30`),
    ]);
    warn.mockClear();
    const result = estimate(games, { by: "level" });
    const words = name === "multiverse" ? "over a tenth" : "2 of the 10 mixed games";
    const warnings = warn.mock.calls.join();
    expect(warnings.includes("Matching leaves out")).toBe(lost === 2);
    expect(warnings.includes(words)).toBe(lost === 2);
    expect(originOf(result).includes("over a tenth")).toBe(lost === 2);
  }
});
