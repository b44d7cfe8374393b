// The expected counts are worked out by hand from the six games below.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import {
  chart,
  chess,
  danfo,
  compare,
  frame,
  loadGames,
  loadRoster,
  methods,
} from "../../../workbench";
import { modelTable, summarise } from "../../../workbench";
import { originOf, panels, petrie, room, rowsOf, save, sweep, where } from "../../../workbench";
import { host, useHost } from "../../../workbench/cells/host";
import { captionOf, markOf, titleAndNote } from "../../../workbench/figures/caption";

const GAMES = `WhiteScore,pair,wElo,bElo
1,MM,2300,2290
0,MM,2400,2390
0.5,FM,2300,2280
1,MM,1500,1490
0,MF,1600,1590
1,FF,1700,1690
`;
const SELECTED = "games.csv; selected: above 2200 (3 of 6 games)";
const folder = mkdtempSync(join(tmpdir(), "origins-"));
const real = host;
const axes = { name: "curve", title: "Score", x: "middle", y: "score" };
const groups = { men: { size: 4, chances: [0.5, 0] }, women: { size: 2, chances: [0.5] } };
const model = { groups, meetings: 10, meetingSizes: [2, 3], rule: petrie.rules.notOutnumbered };
const curves = (sample) => chess.scoreCurves(sample, { binWidth: 125 });
const noteOf = (table, options = {}) => titleAndNote(chart(table, { ...axes, ...options })).note;
const lost = [{ middle: 1, score: 1 }];
let all;
let strong;
let shown;
let saved;

function paragraph(...things) {
  methods("Ours.", ...things);
  return shown;
}

beforeAll(async () => {
  vi.stubEnv("OUTNUMBERED_OUT", join(folder, "out"));
  vi.spyOn(console, "warn").mockImplementation(() => {});
  useHost({
    ...real,
    display: ({ data }) => (shown = data["text/plain"]),
    saveFigure: async (_, texts) => void (saved = texts),
  });
  writeFileSync(join(folder, "games.csv"), GAMES);
  all = await loadGames(join(folder, "games.csv"));
  strong = chess.select(all, (game) => game.level > 2200, "above 2200");
});

afterAll(() => {
  useHost(real);
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

test("a selection reaches the note, the caption and its label, with no option", async () => {
  await save(chart(curves(strong), axes));
  expect(saved["figures/*.caption.txt"]).toBe(`Score. ${SELECTED}. Sample: 3 games in all.\n`);
  expect(saved["figures/*.caption.tex"]).toMatch(/\}\\label\{fig:curve\}\n$/);
  expect(markOf(chart(curves(strong), axes))).toBe("");
});

test("a selection with no words still has its counts, after any earlier one", () => {
  expect(originOf(chess.select(strong, (game) => game.mixed))).toBe(
    `${SELECTED}; selected: by a test of the author's own (1 of 3 games)`,
  );
  expect(() => chess.select(all, () => true, 3)).toThrow(/third argument/);
});

test("an author's note is kept, and hides nothing", () => {
  expect(noteOf(curves(strong), { note: "From games.csv", sample: "some" })).toBe(
    "From games.csv. Selected: above 2200 (3 of 6 games).",
  );
  expect(noteOf(curves(strong), { note: `${SELECTED}.` })).toBe(`${SELECTED}.`);
  expect(noteOf(curves(strong), { sample: all })).toBe(`${SELECTED}.`);
});

test("frame, where, compare, sweep and count pass on what is true of all", () => {
  const tables = [
    where(frame(curves(strong), { extra: 1 }), { group: "all" }),
    compare("case", [1, 2], () => curves(strong)),
    sweep(2, () => curves(chess.count(strong))),
    curves(frame(chess.count(strong))),
  ];
  for (const table of tables) expect(originOf(table)).toBe(SELECTED);
  expect(originOf(compare("which", { all, strong }, curves))).toBe(
    `games.csv; for "strong", selected: above 2200 (3 of 6 games)`,
  );
  expect(noteOf(compare("case", [curves(strong), lost], (rows) => rows))).toBe(
    "From games.csv and an unrecorded source; for some values, selected: above 2200 (3 of 6 games).",
  );
});

test("danfojs' own steps keep a selection in the note", () => {
  const table = frame(curves(strong));
  const means = table.query(table.games.gt(0)).groupby(["middle"]).col(["games"]).sum();
  const merged = danfo.merge({ left: means, right: table, on: ["middle"], how: "inner" });
  expect(noteOf(merged.sortValues("score"))).toBe(`${SELECTED}.`);
  const left = frame([{ group: "all", label: "All" }]);
  expect(originOf(danfo.merge({ left, right: table, on: ["group"] }))).toBe(SELECTED);
});

test("sample says what was lost, and each layer speaks for itself", () => {
  expect(noteOf(lost, { sample: strong })).toBe(`${SELECTED}.`);
  expect(() => noteOf(lost, { sample: lost })).toThrow(/sample does not say where it came from/);
  const layers = [
    { table: curves(strong), source: "ours" },
    { table: lost, source: "published" },
  ];
  expect(noteOf(layers)).toBe(`Ours: ${SELECTED}.`);
});

test("edited counts are never described as the original", () => {
  const counts = chess.count(all);
  expect(originOf(where(counts, { pair: "MM" }))).toBe("games.csv; edited by hand (3 games)");
  expect(noteOf(curves(counts.filter(({ pair }) => pair === "MM")))).toBe(
    "games.csv; edited by hand (3 games).",
  );
  expect(originOf(compare("pair", ["MM"], (pair) => where(counts, { pair })))).toMatch(/by hand/);
  counts[0].pair = "FF";
  expect(noteOf(curves(counts))).toBe("games.csv; edited by hand (6 games).");
  expect(originOf(chess.recast(all, () => "MM"))).toMatch(/sexes reassigned/);
});

test("a caption with no sample says nothing of one", () => {
  const figure = chart(lost, axes);
  expect(captionOf(figure)).toBe("Score.");
  expect(captionOf(panels([figure], { name: "both", title: "Both" }))).toBe("Both. (a) Score.");
});

test("a table's note and record have the selection, and no folder", () => {
  save(lost, { name: "table", sample: strong });
  const read = (path) => readFileSync(join(folder, "out", path), "utf8");
  const record = read("records/unnamed.json");
  expect(read("tables/table.csv").trim().split(/\r?\n/)).toEqual(["middle,score", "1,1"]);
  expect(read("tables/table.tex")).toContain("above 2200 (3 of 6 games)");
  expect(JSON.parse(record)["tables/table.csv"].origin).toEqual([
    "We read 6 games (games.csv), and kept them all.",
    "We selected 3 of 6 games (above 2200), and left out 3.",
  ]);
  expect(record).not.toContain(folder);
});

test("simulations and models get their marks", () => {
  const games = chess.simulateGames({ seed: 1, games: 50 });
  expect(chart(curves(games), axes).simulated).toBe("Simulated data");
  expect(markOf(chart(lost, { ...axes, sample: model }))).toBe("Model results");
  const people = room(petrie.expectedByPerson(model), { name: "room", title: "Room" });
  expect(markOf(people)).toBe("Model results");
  expect(captionOf(people)).toContain("A model of 4 men and 2 women in 10 random meetings");
});

test("a rule of one's own is never Chart's", () => {
  const rule = ({ own }) => own > 2;
  expect(originOf(model)).toContain("Chart's text");
  expect(paragraph(petrie.expected({ ...model, rule }))).not.toContain("Chart");
  expect(originOf(rule)).toBe("a rule of the author's own");
  const named = petrie.ownRule(petrie.rules.anyone, "all speak");
  expect(originOf(named)).toBe("a rule of the author's own (all speak)");
  expect(originOf(petrie.rules.anyone)).toBe("the rule that anyone may speak");
  const byRule = compare("rule", petrie.rules, (rule) => petrie.expected({ ...model, rule }));
  expect(originOf(byRule)).toBe("a model of 4 men and 2 women in 10 random meetings");
});

test("every kind of model describes itself", async () => {
  writeFileSync(join(folder, "staff.csv"), "person,group,team\n1,men,A\n2,men,A\n3,women,B\n");
  const people = { roster: await loadRoster(join(folder, "staff.csv")), chance: 0.3 };
  const { rule, meetings, meetingSizes } = model;
  expect(originOf({ ...people, rule, meetings, meetingSizes, withinTeams: 0.8 })).toContain(
    "(from staff.csv) in 10 meetings, 80% of them within teams",
  );
  expect(originOf({ ...people, rule, attendance: [[1, 3]] })).toContain("in 1 listed meeting;");
  expect(originOf({ groups, remarks: 7 })).toMatch(/with a quota of 7 remarks$/);
  const text = paragraph(model, petrie.runs(model, { seed: 1, count: 5 }));
  expect(text.match(/0.25 for men and 0.5 for women/g)).toHaveLength(1);
  expect(text).toContain("We simulated 5 runs (seed 1). Ours.");
  const educate = { group: "men", by: 0.5 };
  expect(paragraph(petrie.evolve(model, { seed: 1, periods: 2, educate }))).toContain("cut by 50%");
});

test("estimators say what they matched on, and which errors they have", () => {
  const games = chess.simulateGames({ seed: 1, games: 5000, effect: -0.03 });
  const view = chess.womansView(games, { bandWidth: 50, ages: [20] });
  expect(paragraph(view)).toMatch(/-0.03 points.*bands of 50 .*cut at 20.*as independent/);
  expect(paragraph(chess.womansView(all))).toContain("there is no interval");
  expect(paragraph(chess.womansCurve(games, { binWidth: 125 }))).not.toContain("bands of age");
  expect(paragraph(chess.subgroups(games, { by: "herAge" }))).toContain("split by her age");
  const fit = chess.regress(games, { terms: ({ woman }) => ({ woman }), outcome: "draw" });
  expect(paragraph(fit)).toContain("drawn to 5,000 games, with the terms constant, woman,");
  const byPair = chess.scoreCurves(strong, { binWidth: 125, by: "pair" });
  const options = { groups: ["FM+MF"], baseline: "MM", errorBars: "published" };
  expect(paragraph(chess.contrasts(frame(byPair), options))).toMatch(/left out 3.*125.*too short/);
  expect(paragraph(all)).toMatch(
    /^We read 6 games \(games.csv\), and kept them all. Ours. We used/,
  );
});

test("rows keep their mark and selection through any chain of picking, sorting and copying", () => {
  const games = chess.simulateGames({ seed: 1, games: 500 });
  const curve = curves(chess.select(games, (game) => game.mixed, "mixed"));
  const steps = [
    (rows) => rows.filter((_, at) => at !== 1),
    (rows) => rows.slice(0, 6),
    (rows) => [...rows].sort((a, b) => b.middle - a.middle),
    (rows) => [...frame(rows, { extra: 1 })],
    (rows) => rowsOf(new danfo.DataFrame(rows).sortValues("middle").head(5)),
    (rows) => sweep(rows, (row) => row),
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...steps), { maxLength: 5 }), (chain) => {
      const rows = chain.reduce((own, step) => step(own), curve);
      const figure = chart(rows, axes);
      expect(figure.simulated).toBe("Simulated data");
      expect(captionOf(figure)).toContain("selected: mixed");
      expect(figure.sample.includes("only some")).toBe(rows.length < curve.length);
      expect(paragraph(rows)).toMatch(/^We simulated 500 games.*\(mixed\)/);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("rows of two origins say so, and each has its own again when they part", () => {
  const real = curves(strong);
  const simulated = curves(chess.simulateGames({ seed: 1, games: 50 }));
  const frames = [frame(real), frame(simulated)];
  const joined = [real.concat(simulated), danfo.concat({ dfList: frames, axis: 0 })];
  for (const both of [...joined, frames[0].append(frames[1])]) {
    expect(originOf(both)).toMatch(
      /^from games.csv and simulated games; for some values, selected/,
    );
    expect(originOf(frame(both).head(real.length))).toBe(SELECTED);
    expect(originOf([...both].slice(real.length))).toBe("simulated games");
  }
  const figure = chart([...simulated, ...lost], axes);
  expect([figure.simulated, figure.sample]).toEqual(["Partly simulated data", undefined]);
});

test("to select counts leaves the origin of the whole as it was", () => {
  const counts = chess.count(all);
  expect(originOf(chess.select(counts, (game) => game.mixed))).toContain("(2 of 6 games)");
  expect(originOf(counts)).toBe("games.csv");
  expect(originOf(chess.gameRows(all).slice(0, 2))).toBe("games.csv; selected: 2 rows from 6");
});

test("a row shows nothing of its origin", () => {
  const [row] = curves(strong);
  const copy = Object.fromEntries(Object.entries(row));
  expect(row).toStrictEqual(copy);
  expect(inspect(row, { showHidden: true })).toBe(inspect(copy));
});

test("methods say once what cases share, and name the cases for the rest", () => {
  const games = chess.simulateGames({ seed: 1, games: 5000 });
  const cases = { A: false, B: true, C: true };
  const text = paragraph(
    compare("case", cases, (ages) => chess.womansCurve(games, { binWidth: 125, ages })),
  );
  for (const words of ["We simulated", "We compared", "in each bin", "bands of age"])
    expect(text.split(words)).toHaveLength(2);
  expect(text).toMatch(/For "A", games were matched.*For "B" and "C", games [^.]*bands of age/);
});

const captionFor = (table, column) => captionOf(chart(table, { ...axes, x: column, y: column }));

test("among three models, each is followed by its own chances", () => {
  const models = [0.1, 0.2, 0.1].map((chance, at) => ({
    ...model,
    groups: { men: { size: 4 + at, chances: [chance] }, women: groups.women },
  }));
  const results = sweep(models, (each) => petrie.expected(each));
  for (const things of [models, [results], [models[0], results]]) {
    expect(
      paragraph(...things)
        .match(/\d men|0.\d for men/g)
        .join(),
    ).toBe("4 men,0.1 for men,5 men,0.2 for men,6 men,0.1 for men");
  }
});

test("a selection that only one result has is not told as true of all", () => {
  expect(paragraph(curves(all), curves(strong))).toContain("In one case, we selected 3 of 6");
  expect(paragraph(all, strong, curves(strong))).toContain("kept them all. We selected 3 of 6");
  const simulated = chess.simulateGames({ seed: 1, games: 50 });
  expect(paragraph(curves(all), simulated, curves(strong))).toMatch(/3 of 6.*We simulated 50/);
});

test("to pick rows of data is to select, and to pick results is not", () => {
  const rows = frame(chess.gameRows(all));
  expect(originOf(rows.groupby(["pair"]).getGroup(["MM"]))).toBe(
    "games.csv; selected: 3 rows from 6",
  );
  const means = rows.groupby(["pair"]).col(["score"]).mean();
  for (const table of [means, summarise(rows, { of: "score", by: ["pair"] })])
    expect(originOf(table.head(1))).toBe("games.csv");
  const cases = compare("first", [1, 2, 3, 4], (count) => rows.head(count));
  expect(originOf(cases)).toBe("games.csv; the cases differ in what was selected");
});

test("sums and columns of counts never have NaN games", () => {
  const counts = frame(chess.count(all));
  const wins = (table) => table.groupby(["pair"]).col(["wins"]).sum();
  expect(captionFor(wins(counts), "wins_sum")).toBe("Score. games.csv. Sample: 6 games in all.");
  expect(originOf(wins(where(counts, { pair: "MM" })))).toBe("games.csv; edited by hand (3 games)");
  expect(originOf(counts.loc({ columns: ["wins"] }))).toBe("games.csv");
});

test("a column, and cases that are all empty, keep their origin", () => {
  const table = frame(curves(strong));
  expect(originOf(table.score)).toBe(SELECTED);
  expect(originOf(table.games.valueCounts())).toBe(SELECTED);
  expect(originOf(table.T)).toBe(SELECTED);
  const { score } = frame(chess.gameRows(all)).head(2);
  expect(originOf(new danfo.DataFrame({ score }))).toBe("games.csv; selected: 2 rows from 6");
  expect(originOf(compare("case", [1, 2], () => where(table, () => false)))).toBe(SELECTED);
  const mixed = compare("case", { numbers: [1, 2], table }, (rows) => rows);
  expect(originOf(where(mixed, { case: "table" }))).toBe(SELECTED);
});

test("a frame's rows keep their own origins in any order", () => {
  const simulated = curves(chess.simulateGames({ seed: 1, games: 50 }));
  const both = frame([
    ...frame(curves(strong), { real: true }),
    ...frame(simulated, { real: false }),
  ]);
  const sorted = both.sortValues("score").sortValues("middle", { ascending: false });
  sorted.sortValues("games", { inplace: true });
  sorted.twice = sorted.games.mul(2);
  expect(originOf(where(sorted, { real: true }))).toBe(SELECTED);
  expect(originOf(where(sorted, { real: false }))).toBe("simulated games");
});

test("simulations with their own seeds are not told as one sample", () => {
  const runs = (seeds) => sweep(seeds, (seed) => petrie.simulate(model, { seed }));
  expect(captionFor(runs([1, 2]), "heard")).toMatch(/1 run of 6 people in each case.$/);
  expect(captionFor(runs([1, 1]), "heard")).toMatch(/1 run of 6 people.$/);
});

test("a model table refuses an interval that runs backwards", () => {
  expect(() => modelTable({ Own: { estimate: 1, low: 2, high: 0 } })).toThrow(/at most its high/);
});

test("a table that takes in a column of another source says so, by every way in", () => {
  const real = () => frame(curves(strong)).head(1);
  const { score } = frame(curves(chess.simulateGames({ seed: 1, games: 50 }))).head(1);
  const set = (table, name) => Object.assign(table, { [name]: score });
  const inPlace = real();
  inPlace.addColumn("other", score, { inplace: true });
  const tables = [
    frame(real(), { other: score }),
    frame(real(), { gap: real().score.sub(score) }),
    frame(real(), { gap: score.sub(real().score).add(score) }),
    real().addColumn("other", score),
    inPlace,
    new danfo.DataFrame({ middle: real().middle, score }),
    ...["other", "score", "count"].map((name) => set(real(), name)),
  ];
  for (const table of tables) {
    expect(chart(table, axes).simulated).toBe("Partly simulated data");
    expect(originOf(table)).toMatch(/^from games.csv and simulated games; /);
    expect(paragraph(table)).toMatch(/We read 6 games.*We simulated 50 games/);
  }
  expect(chart(frame(lost, { score }), axes).simulated).toBe("Simulated data");
  const own = real();
  expect(originOf(frame(own, { points: own.score.mul(own.games) }))).toBe(SELECTED);
});

test("the difference of two selections names both, once", () => {
  const weak = chess.select(all, (game) => game.level <= 2200, "up to 2200");
  const scoreOf = (sample) => frame(curves(sample)).head(1).score;
  const both =
    "games.csv; for some values, selected: above 2200 (3 of 6 games); " +
    "for some values, selected: up to 2200 (3 of 6 games)";
  const gap = scoreOf(strong).sub(scoreOf(weak));
  expect(originOf(gap)).toBe(both);
  expect(originOf(gap.div(scoreOf(weak)).add(scoreOf(all)))).toBe(both);
  expect(originOf(scoreOf(all).sub(scoreOf(strong)))).toBe(
    "games.csv; for some values, selected: above 2200 (3 of 6 games)",
  );
  expect(originOf(scoreOf(strong).sub(scoreOf(strong)))).toBe(SELECTED);
});

test("the difference of two rules or methods is not told as the first alone", () => {
  const heard = (rule) => frame(petrie.simulate({ ...model, rule }, { seed: 1 })).heard;
  const gap = heard(petrie.rules.notOutnumbered).sub(heard(petrie.rules.asPublished));
  expect(originOf(gap)).toBe("a model of 4 men and 2 women in 10 random meetings");
  expect(paragraph(gap)).toMatch(/rule of Chart's text.*rule of Chart's script/);
  const scoreOf = (binWidth) => frame(chess.scoreCurves(all, { binWidth })).head(1).score;
  expect(paragraph(scoreOf(125).sub(scoreOf(25)))).toMatch(/bins of 125 points.*bins of 25 points/);
});

test("methods without its text says what to write, and prints no table as a paragraph", () => {
  expect(() => methods(frame(curves(strong)))).toThrow('methods("", sample)');
});

test("sums by hand add nothing to a result of their sample, but two parts of it are both told", () => {
  const counts = frame(chess.count(all));
  const winsOf = (pair) => where(counts, { pair }).groupby(["pair"]).col(["wins"]).sum().wins_sum;
  const gamesOf = (pair) => frame(curves(where(counts, { pair }))).head(1).games;
  expect(originOf(frame(frame(curves(all)).head(1), { wins: winsOf("MM") }))).toBe("games.csv");
  expect(originOf(gamesOf("MM").sub(gamesOf("FF")))).toMatch(/\(3 games\).*\(1 game\)/);
});
