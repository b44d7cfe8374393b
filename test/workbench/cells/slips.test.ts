// Each slip is an error that says what to do, and options kept in a const are no slip.
import { join } from "node:path";
import ts from "@tslab/typescript-for-tslab";
import { expect, test } from "vitest";
import { chart, chess, loadGames, petrie, room, save, show } from "../../../workbench";
import { folder, ROOT } from "../../helpers";

const games = chess.simulateGames({ seed: 1, games: 500 });
const group = { size: 5, chances: [0.5] };
const meetings = { meetings: 20, meetingSizes: [3], rule: petrie.rules.anyone };
const model = { groups: { men: group, women: group }, ...meetings };
const run = (changes) => petrie.simulate({ ...model, ...changes }, { seed: 1 });
const rows = [{ person: 1, group: "men", heard: 2 }];
const drawn = { name: "a", title: "A", x: "person", y: "heard" };
const figure = { name: "a", data: [] };
const promise = Promise.resolve();

test.each([
  [
    () => chess.womansView(games, { age: true }),
    /"age" in chess.womansView.*"ages"\?.*bandWidth, level/,
  ],
  [
    () => run({ groups: { men: { ...group, chance: 1 } } }),
    /"chance" in the group "men".*"chances"\?/,
  ],
  [() => run({ meeting: 5 }), /"meeting" in a model.*"meetings"\?/],
  [
    () => petrie.expected({ roster: [{ group: "men", taem: "a" }], ...meetings, withinTeams: 0 }),
    /"taem" in person 1 .*"team"\?/,
  ],
  [
    () => chart([{ table: rows, source: "", serie: "group" }], drawn),
    /"serie" in a layer.*"series"\?/,
  ],
  [() => room(rows, { name: "a", title: "A", picked: { peple: [1] } }), /"people"\?/],
  [() => show(figure, { widht: 90 }), /"widht" in show.*"width"\?/],
  [() => save(figure, { fontsize: 9 }), /"fontSize"\?/],
  [
    () => run({ rule: (room) => room.other > 1 }),
    /"others"\? Choose from: group, own, others, heads/,
  ],
  [() => run({ rule: ({ heads }) => heads.woman > 1 }), /no group "woman".*"women"\?/],
  [() => chess.select(games, (game) => game.herage > 20), /"herAge"\? Choose from: pair, score,/],
  [() => chess.select(chess.count(games), (game) => game.dif > 0), /"diff"\?/],
  [() => chart(rows, { ...drawn, y: "herd" }), /column "herd".*"heard"\?/],
  [() => chart([], { ...drawn, mark: "bars" }), /"line", .* or "histogram".*"bar"\?/],
  [() => chart(rows, { ...drawn, log: "xy" }), /"x", "y" or "both"/],
  [() => chart(rows, { ...drawn, interval: ["heard"] }), /its two ends/],
  [() => show(figure, { preset: "natur" }), /"default", .*"nature"\?/],
  [() => chess.subgroups(games, { by: "age" }), /"share" or a function of a game.*"herAge"\?/],
  [() => chess.regress(games, { terms: () => ({}), outcome: "draws" }), /"ordered" or.*"draw"\?/],
  [() => chess.contrasts([], { groups: [], baseline: "", errorBars: "" }), /"corrected" or/],
  [() => chess.womansView(promise), /an await is missing/],
  [() => petrie.expected(promise), /an await is missing/],
  [() => petrie.expected({ roster: promise, ...meetings }), /an await is missing/],
  [() => chart(promise, drawn), /an await is missing/],
  [() => show(promise), /an await is missing/],
  [() => loadGames(join(folder(), "mine/gone.csv")), /^gone.csv: .*looked in .+[\\/]mine\. /],
])("%s", (slip, message) => expect((async () => slip())()).rejects.toThrow(message));

test("options kept in a const need no `as const`, and a wrong type is still an error", () => {
  const source = `
    import { chart, chess, panels, plot, save, show } from "../dist/workbench";
    const games = chess.simulateGames({ seed: 1, games: 9 });
    const matching = { colour: "white", ages: [20, 40] };
    const split = { ...matching, by: "herAge" };
    const curves = { binWidth: 125, by: "pair" };
    const against = { groups: ["FF"], baseline: "MM", errorBars: "published" };
    const fitted = { terms: ({ diff }: chess.Game) => ({ diff }), outcome: "draw" };
    chess.womansView(games, matching);
    chess.subgroups(games, split);
    chess.regress(games, fitted);
    const table = chess.contrasts(chess.scoreCurves(games, curves), against);
    const layout = { barmode: "stack", xaxis: { type: "log", range: [0, 1] }, shapes: [{ type: "line" }] };
    const look = { name: "a", title: "A", x: "x", y: "y", mark: "bar", log: "y", interval: ["a", "b"], layout };
    const layers = [{ table, source: "ours", mark: "hollow" }];
    const own = { name: "b", data: [{ type: "scatter", mode: "lines", y: [1], line: { dash: "dot" } }], layout };
    const size = { preset: "nature" };
    plot(own);
    show(own, size).then();
    save(own, size).then();
    save(panels([own, chart(layers, look)], { name: "c", title: "C" }), size).then();
    // @ts-expect-error A mark is text.
    chart(table, { ...look, mark: 1 });
    // @ts-expect-error Plotly's names are still checked.
    chart(table, { ...look, layout: { barmod: "stack" } });`;
  const path = join(ROOT, "test/consts.ts").replaceAll("\\", "/");
  const options = {
    strict: true,
    esModuleInterop: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.CommonJS,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? source : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(path));
  expect(
    errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
  ).toEqual([]);
}, 120_000);
