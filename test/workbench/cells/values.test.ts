import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { chess, inWords, loadGames, petrie, saveValues, say, where } from "../../../workbench";
import { expected, expectNear, folder, json } from "../../helpers";
import { blog } from "../../lib/petrie/blog";

let out;
beforeEach(() => {
  vi.stubEnv("OUTNUMBERED_OUT", (out = folder()));
  vi.stubEnv("JPY_SESSION_NAME", join(out, "study.ipynb"));
  vi.spyOn(console, "warn").mockImplementation(() => {});
});
afterEach(() => vi.restoreAllMocks());

function saved(values) {
  saveValues(values);
  return json(out, "values/study-values.json");
}

test("an estimate has the precision of games-womans-view.csv, and its origin is recorded", async () => {
  const sample = await loadGames("outnumbered:twic-by-age.csv");
  const view = chess.womansView(sample, { ages: true });
  const { games, effect } = saved({ games: view.games, effect: view });
  const pandas = expected("games-womans-view.csv").find(({ match }) => match === "ages");
  expect(games).toEqual({ value: pandas.games, text: "62,019" });
  expectNear(effect.estimate.value, pandas.effect, 1e-12);
  expect(effect).toMatchObject({
    text: "−0.0137 (95% interval −0.0165 to −0.0108)",
    low: { value: view.low, text: "−0.0165" },
    interval: { text: "−0.0165 to −0.0108" },
  });
  const record = json(out, "records/study.json");
  expect(Object.keys(record)).toEqual(["values/study-values.tex", "values/study-values.json"]);
  expect(record["values/study-values.tex"].origin.join(" ")).toMatch(/Week in Chess.*bands of age/);
});

test("a regression's row and a ratio of means each give their own estimate", () => {
  const games = chess.simulateGames({ seed: 1, games: 5000 });
  const fit = chess.regress(games, { terms: ({ diff, woman }) => ({ d: diff / 400, woman }) });
  const row = fit.find(({ term }) => term === "woman");
  const ratio = petrie.ratioOfMeans(petrie.runs(blog(), { seed: 1, count: 20 }), "women", "men");
  const values = saved({ row, table: where(fit, { term: "woman" }), ratio });
  expect(values.row.estimate.value).toBe(row.estimate);
  expect(values.table).toEqual(values.row);
  expect(values.ratio.text).toBe(inWords(ratio, "ratio"));
});

test("any number comes back whole, with the words of say", () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  fc.assert(
    fc.property(number, (value) => {
      expect(saved({ a: value }).a).toEqual({ value, text: say.text`${value}` });
    }),
  );
});

test("years and seeds have no comma, and amounts keep theirs", () => {
  const values = saved({ first_year: 2012, seed: 12345, gamesPerYear: 2012, meanYears: 12.345 });
  expect(Object.values(values).map(({ text }) => text)).toEqual(["2012", "12345", "2,012", "12.3"]);
});

test("a gap is null, with a warning that names it", () => {
  const thin = { estimate: 0.5, low: NaN, high: NaN };
  const values = saved({ a: NaN, b: Infinity, c: undefined, d: say.text`About ${NaN}.`, thin });
  for (const name of "abcd") expect(values[name]).toEqual({ value: null, text: null });
  expect(values.thin).toMatchObject({ text: null, estimate: { value: 0.5, text: "0.5" } });
  expect(console.warn).toHaveBeenCalledWith(expect.stringMatching(/a, b, c, d, thin, thin.low/));
});

test.each([
  [{ a: { effect: 1, mean: 1.5, low: 0, high: 2 } }, /does not tell an estimate/],
  [{ a: { gap: 1, low: 0, high: 2 } }, /name the three/],
  [{ a: { gap: 1, mean: 7, low: 0, high: 2 } }, /mean lies outside/],
  [{ a: { estimate: 1, low: 2, high: 0 } }, /a.low must be at most/],
  [{ a: { estimate: "1", low: 0, high: 2 } }, /a.estimate must be a number/],
  [{ a: [{ estimate: 1 }, { estimate: 2 }] }, /has 2 rows/],
  [{ a: [1, 2, 3] }, /"a"/],
  [{ a: true }, /a number, a text or an estimate/],
  [{ a: Promise.resolve(1) }, /await is missing/],
  [{ "a}b": 1 }, /letters, digits/],
  [{ "a.low": 1 }, /letters, digits/],
  [{ n: 1, N: 2 }, /"N" differs from another only/],
  [[1], /by name/],
  [undefined, /by name/],
])("%j is refused, and nothing is written", (values, message) => {
  expect(() => saveValues(values)).toThrow(message);
  expect(readdirSync(out)).toEqual([]);
});
