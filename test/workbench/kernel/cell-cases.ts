// Cells, and what the last of them gives if all share one set of variables, as in IPython. The
// kernel and the pages must both pass these.
import { SLIPS } from "./slip-cases";

const IMPORTS = 'import { chart, frame, plot, rowsOf, save, show, where } from "outnumbered";';
const PEOPLE = "const people = frame([{ age: 20 }, { age: 30 }, { age: 50 }]);";
const FIGURE = '{ name: "line", data: [{ y: [1, 2] }] }';

export const SHARED = [
  [[IMPORTS, PEOPLE, "people && !people.age.gt(25).iat(0) ? people.age.length : 0"], "3"],
  [["let a = 1; const f = () => a", "a = 2", "f()"], "2"],
  [
    ["function h() { return 1 } function g() { return h() }", "function h() { return 2 }", "g()"],
    "2",
  ],
  [["let a = 0; function b() { a++ }", "b(); b()", "a"], "2"],
  [["let a = 0; function b() { a++ }", "a = 100; b()", "a"], "101"],
  [["const a = 1", "const f = () => a", "const a = 2; f()"], "2"],
  [["let a = 0; for (a of [1, 2, 3]) {}", "a"], "3"],
  [["var a = 1", "var a = a + 1", "a"], "2"],
  [["var i = 9, last = 9; for (var i = 0; i < 3; i++) { var last = i }", "i + last"], "5"],
  [["let a = 1", "let a", "String(a)"], "undefined"],
  [["const a = 1; { const a = 5; } for (const a of [7]);", "a"], "1"],
  [
    [
      "const a = 1",
      "const { a, b: [c = 3] } = { a: 2, b: [] }",
      "const { a: own } = { a }; own + c",
    ],
    "5",
  ],
  [["const early = later(); function later() { return 4 }", "early + later.name"], "4later"],
  [["class A { n = 1 } const make = () => new A().n", "class A { n = 2 }", "make()"], "2"],
  [["enum S { A, B, C }", "enum S { A, B }", '"C" in S'], "false"],
  [["class C { static a = 2 }", "class C { static a = 10; static b = C.a * 2 }", "C.b"], "20"],
  [["if (true) { var inBlock = 12 }", "inBlock"], "12"],
  [["{ men: 12 }"], "{ men: 12 }"],
  [["const men = 3, women = 1", "// Both.\n{ men, women };"], "{ men: 3, women: 1 }"],
  [["let a = 1", "{ a = 2 }", "a"], "2"],
  [["`\nnamespace N {`.length"], "14"],
  [
    [
      "class Box { #v = 1; private w = 1; get v() { return this.#v } }",
      "const unbox = (box: Box) => box.v",
      "class Box { #v = 2; private w = 1; get v() { return this.#v } } unbox(new Box())",
    ],
    "2",
  ],
  [["enum Side { White, Black }", "Side[1]"], "Black"],
  [["const a = await Promise.resolve(1)", "const f = async () => a + (await 1)", "await f()"], "2"],
  [
    [
      "async function* two() { yield 1; yield 2 } let sum = 0",
      "for await (const n of two()) sum += n",
      "sum",
    ],
    "3",
  ],
  [
    [
      "await 0\nconst a = 1\nclass A { n = a }\nenum E { X = 2 }\nif (a) var v = f()\nfunction f() { return 3 }\nconst e = 4\nnew A().n + E.X + v + e // The sum.",
    ],
    "10",
  ],
  [["const name = 1; const close = 2; const fetch = 3", "name + close + fetch"], "6"],
  [['const { chess } = await import("outnumbered")', "chess.bins(625).length"], "2"],
  [[IMPORTS, 'let df = frame([{ a: 2 }, { a: 1 }]); df = df.sortValues("a")', "df.shape[0]"], "2"],
  [[IMPORTS, "console.log(frame([{ a: 2 }]))"], "a\n2"],
  [
    [
      'import { DataFrame, merge } from "danfojs-node"',
      'const left = new DataFrame([{ a: "x_y", b: "z" }, { b: "y_z", a: "x" }])',
      'merge({ left, right: left, on: ["a", "b"], how: "inner" }).shape[0]',
    ],
    "2",
  ],
  [
    [
      'import { chess, frame, petrie } from "outnumbered"',
      'const chances = frame([{ a: 0.5 }]).column("a"); const men = { size: 2, chances }',
      "const model: petrie.Model = { groups: { men, women: men }, rule: petrie.rules.notOutnumbered, meetingSizes: chances.mul(4), meetings: 1 }",
      "const counts = frame(chess.count(chess.simulateGames({ seed: 1, games: 500 }), { binWidth: 625 }))",
      // There are two bins. A woman is in half of the meetings, and two in three of hers are with a man.
      "`${chess.scoreCurves(counts, { binWidth: 625 }).length} ${petrie.expected({ ...model, groups: { men, women: men } }).women.toFixed(3)}`",
    ],
    "2 0.167",
  ],
  [[IMPORTS, `try { await show(${FIGURE}, { width: -1 }) } catch {} "caught"`], "caught"],
];

/** Cells whose last must fail, with this traceback. */
export const FAILING = [
  [
    ["const rows = []", "\nrows[0].missing"],
    /^TypeError: .*\n {2}line 2 of this cell: rows\[0\].missing$/,
  ],
  [["const a = 1;\nconst b = (;"], /line 2 of this cell: const b = \(;$/],
  [["const a = 1;\nMath.max(a, 2\n\n"], /line 2 of this cell: Math.max\(a, 2$/],
  [["if (Date.now()) {\n  Date.now();\n"], /line 2 of this cell: Date.now\(\);$/],
  [["const a = 1;\nexport default a;"], /line 2 of this cell: export default a;$/],
  [["const a = 1;\nimport.meta.url;"], /line 2 of this cell: import.meta.url;$/],
  [['1;\nnamespace N { console.log("ran") }'], /cannot hold a namespace.*\n {2}line 2 of/],
  [["const b = a + 1;\nconst a = 1;"], /before[^]*line 1 of this cell/],
  [["say`Hello`"], /say is not set.*cells? above.* write import \{ say \} from "outnumbered";/],
  [["womansView([])"], /cells? above.*write chess.womansView, after import \{ chess \}/],
  [[IMPORTS, PEOPLE, "people.age > 25"], /not one value.*\.gt\(25\)/],
  [[IMPORTS, PEOPLE, "rowsOf(people)[0].agee"], /Did you mean "age"/],
  [[IMPORTS, PEOPLE, "where(people, (row) => (row.age = 30))"], /read.only property 'age'/],
  [[IMPORTS, PEOPLE, "people.age + 1"], /not one value/],
  [[IMPORTS, PEOPLE, "people.age[0]"], /write \.iat\(0\)/],
  [[IMPORTS, PEOPLE, "people.query(people.age.gt(25) && people.age.lt(40))"], /a\.and\(b\)/],
  [[IMPORTS, `show(${FIGURE}, { width: -1 }); 1`], /width .* must be/],
  [
    [IMPORTS, `[1].forEach(async () => { await null; await show(${FIGURE}, { width: -1 }) })`],
    /width .* must be/,
  ],
  [
    [IMPORTS, `\nawait show(${FIGURE}, { width: -1 })`],
    /width .* must be.*\n {2}line 2 of this cell: await show/,
  ],
  ...SLIPS,
];

/** The last of these cells starts two figures and awaits neither. Both must be its outputs, in order. */
export const UNAWAITED = [
  IMPORTS,
  `const figure = ${FIGURE}; for (const name of ["first", "second"]) { figure.name = name; show(figure); }`,
];
