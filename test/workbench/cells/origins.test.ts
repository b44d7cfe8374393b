// The expected counts are worked out by hand from the six games below.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
import { originOf, panels, petrie, room, save, sweep, where } from "../../../workbench";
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
    "games.csv; the cases differ in the games selected",
  );
  expect(noteOf(compare("case", [curves(strong), lost], (rows) => rows))).toBe("");
});

test("danfojs' own steps keep a selection in the note", () => {
  const table = frame(curves(strong));
  const means = table.query(table.games.gt(0)).groupby(["middle"]).col(["games"]).sum();
  const merged = danfo.merge({ left: means, right: table, on: ["middle"], how: "inner" });
  expect(noteOf(merged.sortValues("score"))).toBe(`${SELECTED}.`);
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
  expect(noteOf(curves(counts.filter(({ pair }) => pair === "MM")))).toBe("");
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
