// What an author does with the files. The effects are those of test/expected/games-womans-view.csv.
import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { chart, chess, panels, petrie, room, save } from "../../workbench";
import { drawSvg } from "../../workbench/figures/export/svg";
import { pageFor, PRESETS } from "../../workbench/figures/sizes";
import { flags, folder, outnumbered, succeed, text } from "../helpers";
import { blog } from "../lib/petrie/blog";
import { quick } from "../notebooks/cells";
import { labelFaults, launch } from "./browser";

const out = folder();
const tool = (name, ...words) => execFileSync(name, words, { cwd: out, encoding: "utf8" });
const squeezed = (words) => words.replace(/\s+/g, " ");
const SERIF = ["Regular", "Bold"].map((face) =>
  tool("fc-match", "-f", "%{file}", `Liberation Serif:style=${face}`),
);
const LABEL = "[a]_b 5% R&D \\emph{x} #1 ~^$ <i> --";
const EFFECTS = ["62,453 0.0041 (0.0013 to 0.0068)", "62,019 −0.0137 (−0.0165 to −0.0108)"];

await succeed(
  outnumbered([
    "run",
    "05",
    "--out",
    out,
    "--preset",
    "nature-wide",
    "--submission",
    "--font",
    SERIF[0],
    "--font",
    SERIF[1],
    ...flags(quick("05")),
  ]),
);
vi.stubEnv("OUTNUMBERED_OUT", out);
save([{ [LABEL]: LABEL, p: 1e-9, tiny: 2e-12 }], { name: "odd", title: LABEL, note: LABEL });
save(
  Array.from({ length: 80 }, (_, row) => ({ row: `Row ${row}.` })),
  { name: "long" },
);
const browser = await launch();
afterAll(() => browser.close());

test("a paper compiles from the saved table, figure, caption, methods and sources", () => {
  writeFileSync(
    join(out, "paper.tex"),
    String.raw`\documentclass{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs,graphicx,longtable}
\begin{document}
\input{methods/05-chess-reanalysis-methods} See Table~\ref{tab:effects} and \cite{stafford2016}.\nocite{*}
\input{tables/05-chess-reanalysis-effects}
\begin{figure}[htbp]\includegraphics[width=\linewidth]{figures/05-chess-reanalysis-headline.pdf}
\input{figures/05-chess-reanalysis-headline.caption.tex}\end{figure}
\input{tables/odd}\clearpage\input{tables/long}
\bibliographystyle{plain}\bibliography{outnumbered}
\end{document}`,
  );
  const latex = () => tool("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper");
  latex();
  tool("bibtex", "paper");
  latex();
  expect(latex()).not.toMatch(/undefined|Overfull/);
  if (process.env.OUTNUMBERED_PAPER)
    cpSync(out, process.env.OUTNUMBERED_PAPER, { recursive: true });
  const paper = squeezed(tool("pdftotext", "-layout", "paper.pdf", "-"));
  for (const words of [
    ...EFFECTS,
    "< .001",
    "Row 79.",
    "See Table 1",
    "(b) By her age.",
    "1,313",
    "The Petrie multiplier. Blog post",
  ])
    expect(paper).toContain(words);
  // The label wraps in its cells, so it is read in the order of writing, not across the page.
  expect(squeezed(tool("pdftotext", "-raw", "paper.pdf", "-")).split(LABEL)).toHaveLength(5);
});

test("Word's tables hold the same numbers and words", () => {
  const read = (name) =>
    squeezed(tool("pandoc", `tables/${name}.docx`, "-t", "plain", "--wrap=none", "--columns=999"));
  const note = "intervals are 95% (games taken as independent)";
  for (const words of [...EFFECTS, "Matched on Games Number Points a game", note])
    expect(read("05-chess-reanalysis-effects")).toContain(words);
  expect(read("odd").split(LABEL)).toHaveLength(5);
  expect(read("odd")).toContain("< .001 2.0 × 10");
});

test("the author's font is embedded, and the submission form has no title", () => {
  const figure = "figures/05-chess-reanalysis-headline";
  const fonts = tool("pdffonts", `${figure}.pdf`).trim().split("\n").slice(2);
  expect(fonts).toEqual(Array(2).fill(expect.stringMatching(/LiberationSerif.* yes +yes +yes/)));
  expect(text(out, `${figure}.svg`)).toContain("font-family: 'Liberation Serif',");
  expect(tool("pdftotext", `${figure}.pdf`, "-")).not.toMatch(/Women against men|Week in Chess/);
  expect(text(out, `${figure}.caption.txt`)).toMatch(/^Women against men.*Week in Chess.*62,453/);
});

const games = chess.simulateGames({ seed: 1, games: 200_000 });
const curves = (by, title) =>
  chart(chess.scoreCurves(games, { binWidth: 125, by }), {
    name: title,
    title,
    note: "Simulated games.",
    x: "middle",
    y: "score",
    series: "group",
    interval: true,
    xTitle: "White's rating minus Black's",
    yTitle: "White's mean score in the bin",
  });
const rules = Object.entries(petrie.rules).map(([rule, speaks]) => ({
  rule,
  heard: petrie.expected({ ...blog(), rule: speaks }).men,
}));
const bars = (axes) =>
  chart(rules, {
    name: "rules",
    title: "What a man hears under each of the four rules",
    mark: "bar",
    ...axes,
  });
const GRIDS = {
  "two that agree": [curves("pair", "By pairing"), curves("pair", "Again")],
  "two that do not": [
    curves("pair", "By pairing"),
    room(petrie.simulate(blog(), { seed: 1 }), { name: "room", title: "The room" }),
  ],
  four: [
    curves("pair", "By pairing"),
    bars({ x: "heard", y: "rule" }),
    bars({ x: "rule", y: "heard" }),
    { name: "own", data: [{ y: [0.0001, 12000] }] },
  ],
};

test.each(Object.keys(PRESETS))(
  "no label of two or four panels is clipped or overlaps, at %s",
  async (preset) => {
    const page = await browser.newPage();
    for (const [name, figures] of Object.entries(GRIDS)) {
      for (const more of [{}, { submission: true }, { font: SERIF }]) {
        const size = pageFor({ preset, ...more });
        const { svg, height } = await drawSvg(
          panels(figures, { name, title: "Several views of the same thing" }),
          size,
        );
        await page.setContent(svg);
        expect
          .soft(await page.locator("svg").evaluate(labelFaults), `${name} ${JSON.stringify(more)}`)
          .toEqual([]);
        expect(height).toBeLessThanOrEqual(size.tallest);
        if (process.env.OUTNUMBERED_PAPER && !more.font)
          await page
            .locator("svg")
            .screenshot({
              path: join(
                process.env.OUTNUMBERED_PAPER,
                `${preset} ${name} ${!!more.submission}.png`,
              ),
            });
      }
    }
    await page.close();
  },
);
