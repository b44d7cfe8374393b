// Expected cells are rounded by hand, from the rows here and from data/twic-regressions.csv.
import { afterAll, expect, test } from "vitest";
import {
  chess,
  danfo,
  frame,
  methods,
  modelTable,
  save,
  shipped,
  show,
  where,
} from "../../../workbench";
import { useHost } from "../../../workbench/cells/host";
import { nodeHost } from "../../../workbench/cells/node/host";
import { showResult } from "../../../workbench/cells/show";
import { loggedText } from "../../../workbench/cells/tables";

let shown;
let saved;
useHost({
  ...nodeHost,
  display: ({ data }) => (shown = data),
  saveTexts: (_, texts) => (saved = texts),
});
afterAll(() => useHost(nodeHost));

const coefficient = (term, estimate, se, p, more = {}) => ({
  term,
  unit: "log-odds",
  estimate,
  low: estimate - 1.96 * se,
  high: estimate + 1.96 * se,
  p,
  se: se / 2,
  seClustered: se,
  errors: "clustered by player",
  games: 5000,
  ...more,
});
const first = [coefficient("d", 1.23456789, 0.1, 1e-9), coefficient("woman", -0.25, 0.1, 0.012)];
const second = [
  coefficient("d", 0.3, 0.1, 0.003),
  coefficient("rare", 4, NaN, 0, { errors: "none" }),
];
const view = { games: 620, effect: 0.22, se: 0.1, errors: "plain", low: 0.024, high: 0.416 };
const linesOf = (table) => {
  const { columns } = table.printed({});
  return columns[0].cells.map((_, row) => columns.map(({ cells }) => cells[row]).join("|"));
};

test("each estimate has its own kind of error beneath, and stars only with an interval", () => {
  const rows = { Ages: [false, true, true], Years: { B: 2015 } };
  const table = modelTable({ A: first, B: frame(second), C: view }, { stars: true, rows });
  expect(linesOf(table)).toEqual([
    "d|1.23***|0.30**|",
    "|(0.10)|(0.10)|",
    "woman|−0.25*||",
    "|(0.10)||",
    "rare||4.00|",
    "||(–)|",
    "Woman's effect|||0.22*",
    "|||(0.10)",
    "Ages|no|yes|yes",
    "Years||2015|",
    "Games|5,000|5,000|",
    "Mixed games|||620",
    "Errors|clustered by player|clustered by player|plain",
  ]);
  expect(table.printed({}).note).toMatch(/log-odds.*points a game.*parentheses.*too few.*\* p/);
});

test("stored models print chosen terms with intervals, and say where units differ", async () => {
  const stored = await shipped("twic-regressions.csv");
  const ratings = where(stored, { model: "ratings", outcome: "score" });
  const options = { terms: { constant: "White's edge" }, beneath: "interval", digits: 3 };
  expect(linesOf(modelTable({ ratings }, options))).toEqual([
    "White's edge|0.180",
    "|[0.175, 0.184]",
    "Games|610,278",
    "Errors|clustered by player",
  ]);
  const both = modelTable({ "(1)": ratings, "(2)": where(stored, { model: "draws" }) });
  expect(both.printed({}).note).toContain("points a game in (1); chance of a draw in (2)");
  expect(() => modelTable({ all: stored })).toThrow(/more than one row for "constant"/);
});

test("fresh results of both estimators share the row of the woman's effect", () => {
  const games = chess.simulateGames({ seed: 1, games: 10_000 });
  const fit = chess.regress(games, { terms: ({ diff, woman }) => ({ d: diff / 400, woman }) });
  const matched = chess.womansView(games);
  const { rows } = modelTable({ fit, matched }, { terms: ["woman's effect", "elo"] });
  expect(rows.map(({ estimate }) => estimate)).toEqual([
    fit.at(-1).estimate,
    matched.effect,
    matched.elo,
  ]);
});

test.each([
  [[first], {}, /results by name/],
  [{}, {}, /results by name/],
  [{ A: undefined }, {}, /results by name/],
  [{ A: [] }, {}, /"A" has no rows/],
  [{ A: [{ term: "d" }] }, {}, /"A" lacks estimate/],
  [{ A: first }, { terms: ["women"] }, /no term "women"/],
  [{ A: first }, { rows: { Ages: [true, false] } }, /each of the 1 models/],
  [{ A: first }, { rows: { Ages: { B: true } } }, /no model "B"/],
  [{ A: { estimate: 1 } }, {}, /"A" lacks se/],
  [{ A: { estimate: 1, se: -1 } }, {}, /se of the model "A"/],
  [{ A: { estimate: "1", se: 1 } }, {}, /estimate of the model "A"/],
  [{ A: first }, { beneath: "t" }, /beneath/],
  [{ A: first }, { star: true }, /no option "star"/],
])("slip %# is refused by name", (models, options, message) => {
  expect(() => modelTable(models, options)).toThrow(message);
});

test("a table of models shows as a cell's last value, and its CSV keeps every digit", async () => {
  const table = modelTable({ "<b>": first }, { rows: { Ages: ["yes"] } });
  await showResult(table, () => expect.unreachable());
  expect(shown["text/html"]).toMatch(/&lt;b&gt;<\/th>[^]*border-top[^>]*>Ages/);
  save(table, { name: "models", digits: 1, wide: true });
  expect(saved["tables/*.csv"]).toMatch(/^model,term,.*,Ages\n<b>,d,log-odds,1\.23456789,.*,yes\n/);
  expect(saved["tables/*.tex"]).toMatch(/begin\{table\*\}[^]*d & 1\.2 [^]*midrule\nAges/);
});

test("a shown table has readable headers with the code's names at hand, and takes save's options", () => {
  const rows = [{ ...view, 'a"b': 1 }];
  show(rows);
  expect(shown["text/html"]).toMatch(/<th title="se"[^>]*>Standard error<.*title="a&quot;b"/);
  expect(loggedText(rows)).toMatch(/^games +effect +se +errors +low +high/);
  const options = { name: "view", columns: { effect: "Points" }, digits: 1 };
  show(rows, options);
  save(rows, options);
  expect(shown["text/plain"].trim()).toBe("Points\n0.2 (0.0 to 0.4)");
  expect(saved["tables/*.tex"]).toContain("0.2 (0.0 to 0.4)");
});

test("sorting leaves no column of row numbers in the CSV", () => {
  save(frame([{ a: 3 }, { a: 1 }, { a: 2 }]).sortValues("a"), { name: "sorted" });
  expect(saved["tables/*.csv"]).toBe("a\n1\n2\n3\n");
});

test("a row of one's own never stands under the wrong model", () => {
  const headersOf = (table) => table.printed({}).columns.map(({ header }) => header);
  const models = { All: view, 2019: view };
  const rows = { Ages: [false, true] };
  expect(() => modelTable(models, { rows })).toThrow(/by model, as \{ "2019": …, "All": … \}.*Map/);
  const byName = modelTable(models, { rows: { Ages: { All: false, 2019: true } } });
  expect(headersOf(byName)).toEqual(["", "2019", "All"]);
  expect(linesOf(byName)).toContain("Ages|yes|no");
  const inOrder = modelTable(
    new Map([
      ["All", view],
      [2019, view],
    ]),
    { rows },
  );
  expect(headersOf(inOrder)).toEqual(["", "All", "2019"]);
  expect(linesOf(inOrder)).toContain("Ages|no|yes");
});

test("names that are whole numbers keep their own labels in other tables", () => {
  const rows = [{ All: 1, 2019: 2 }];
  show(rows, {
    columns: new Map([
      ["All", "Ever"],
      [2019, "Then"],
    ]),
  });
  expect(shown["text/plain"]).toMatch(/Ever +Then\n +1 +2/);
  expect(() => new danfo.DataFrame(rows, { columns: ["a", "b"] })).toThrow(/by position/);
});

test("each column names its sample, and methods name the columns", () => {
  const games = chess.simulateGames({ seed: 1, games: 5000 });
  const strong = chess.select(games, (game) => game.level > 2000, "above 2000");
  const [All, Strong] = [games, strong].map((sample) => chess.womansView(sample));
  const table = modelTable({ All, Strong });
  expect(linesOf(table)).toContain("Sample|all games|above 2000");
  expect(linesOf(modelTable({ A: Strong, B: Strong })).join()).not.toContain("Sample");
  methods("", table);
  expect(shown["text/plain"]).toMatch(/For "Strong", we selected [^.]*\(above 2000\)/);
  const mixed = modelTable({ All, Mine: { estimate: 0.1, se: 0.1 } });
  expect(linesOf(mixed)).toContain("Sample|simulated games|not recorded");
  methods("", mixed);
  expect(shown["text/plain"]).toMatch(/^For "All", we simulated.*For "All", the 95% intervals/);
});

test("an estimate and its error are enough, and the notes claim no more", () => {
  // With z = 2.5, a table of the normal distribution gives p = .012.
  const Mine = { estimate: 0.25, se: 0.1 };
  expect(linesOf(modelTable({ Mine }, { stars: true }))).toEqual(["Estimate|0.25*", "|(0.10)"]);
  expect(modelTable({ Mine }).printed({}).note).toBe("Standard errors are in parentheses.");
  const both = modelTable({ A: first, Mine }, { stars: true });
  expect(linesOf(both)).toContain("Errors|clustered by player|not stated");
  expect(both.printed({}).note).toMatch(/log-odds in A\..*In Mine, p is .* normal/);
  const ends = modelTable({ Mine: { effect: 1, low: 0.5, high: 2 } }, { stars: true });
  expect(ends.printed({}).note).toMatch(/^Intervals are in square brackets.*p is not known/);
});

test("too few digits never make 0 of an error, or of an estimate that is not 0", () => {
  const A = [coefficient("small", 0.004, 0.001, 0.0001), coefficient("nil", 0.001, 0.1, 0.99)];
  expect(linesOf(modelTable({ A }, { stars: true, digits: 2 })).slice(0, 4)).toEqual([
    "small|0.004***",
    "|(0.001)",
    "nil|0.00",
    "|(0.10)",
  ]);
  show(A, { columns: ["estimate"], digits: 2 });
  expect(shown["text/plain"]).toContain("(0.002 to 0.006)");
});
