// Awkward tables in LaTeX and Word. Poppler measures the compiled pages, and pandoc reads Word's.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { modelTable, save, shipped, where } from "../../workbench";
import { folder, ROOT, text } from "../helpers";

const out = folder();
vi.stubEnv("OUTNUMBERED_OUT", out);
const tool = (name, ...words) => execFileSync(name, words, { cwd: out, encoding: "utf8" });
const squeezed = (words) => words.replace(/\s+/g, " ");
const count = (words, part) => words.split(part).length - 1;
const rows = (length, row) => Array.from({ length }, (_, at) => row(at + 1));

const stored = await shipped("twic-regressions.csv");
const model = (name) => where(stored, { model: name, outcome: "score" });
const view = (at) => ({
  games: 62_000 + at,
  effect: -0.0137,
  se: 0.0014,
  seClustered: 0.0021,
  errors: "clustered by player",
  low: -0.0178,
  high: -0.0096,
});
const NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ";
const letters = rows(0x17f - 0xbf, (at) => String.fromCodePoint(0xbf + at));

const TABLES = {
  models: [
    modelTable(
      { "(1)": model("ratings"), "(2)": model("ages"), "(3)": view(0) },
      {
        terms: { d: "Rating difference / 400", woman: "Woman", "woman's effect": "Her effect" },
        stars: true,
        rows: { Ages: [false, true, true] },
      },
    ),
  ],
  twelve: [
    modelTable(Object.fromEntries(rows(12, (at) => [`Check ${at}`, view(at)])), {
      beneath: "interval",
    }),
  ],
  "long-wide": [
    rows(36, (at) => ({
      committee: `Standing committee ${at}`,
      department: "Research and Development",
      heardPerWoman: at,
      heardPerMan: at,
      randomPerWoman: at,
      last: 7771,
    })),
  ],
  "long-paren": [rows(36, (at) => ({ a: at, b: -at })), { columns: { a: "(1)", b: "(2)" } }],
  coefficients: [stored, { note: "Stored estimates." }],
  ids: [[{ fideId: 1000017, games: 3 }], { wide: true }],
  prose: [rows(6, () => ({ words: "Many a word wraps. ".repeat(25), code: "x1".repeat(60) }))],
  empty: [[]],
};
for (const [name, [table, options]] of Object.entries(TABLES)) save(table, { name, ...options });

/** Gives the size in points of each run of text, from the fonts and scales of an unpacked PDF. */
function sizesIn(pdf) {
  const scales = [1];
  const sizes = [];
  const operators = /^(q|Q)$|^([\d.]+) 0 0 [\d.]+ \S+ \S+ cm$|\/F\d+ ([\d.]+) Tf/gm;
  for (const [, state, scale, size] of pdf.matchAll(operators)) {
    if (state === "q") scales.push(scales.at(-1));
    else if (state === "Q") scales.pop();
    else if (scale) scales.push(scales.pop() * scale);
    else sizes.push(size * scales.at(-1));
  }
  return sizes;
}

test.each(["onecolumn", "twocolumn", "12pt"])("no table is cut off or under 7 pt: %s", (kind) => {
  writeFileSync(
    join(out, `${kind}.tex`),
    String.raw`\pdfcompresslevel=0\documentclass[${kind}]{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs,graphicx}
\begin{document}
Tables.
${Object.keys(TABLES)
  .map((name) => `\\input{tables/${name}}`)
  .join("\n")}
\end{document}`,
  );
  const log = tool("pdflatex", "-halt-on-error", "-interaction=nonstopmode", kind);
  if (process.env.OUTNUMBERED_PAPER)
    cpSync(out, process.env.OUTNUMBERED_PAPER, { recursive: true });
  expect(log).not.toMatch(/Overfull|too large/);
  const sizes = sizesIn(readFileSync(join(out, `${kind}.pdf`), "latin1"));
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(7);
  // Some table is shrunk to fit a narrow column, so the measure does see scales.
  if (kind === "twocolumn") expect(Math.min(...sizes)).toBeLessThan(7.9);
  const paper = squeezed(tool("pdftotext", "-layout", `${kind}.pdf`, "-"));
  expect(count(paper, "7771")).toBe(36);
  expect(count(paper, "fitted")).toBe(stored.length);
  for (const words of ["36 −36", "1000017", "62,012", "610,278"]) expect(paper).toContain(words);
});

test("a letter that pdflatex lacks is warned of, and the other Latin letters compile", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  save([{ club: "Ħamrun", games: 3 }], { name: "latin" });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('cannot print "Ħ"'));
  warn.mockClear();
  const others = letters.filter((letter) => !NOT_IN_T1.includes(letter));
  save([{ letters: others.join(" ") }], { name: "letters" });
  expect(warn).not.toHaveBeenCalled();
  warn.mockRestore();
  writeFileSync(
    join(out, "letters.tex"),
    String.raw`\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs,graphicx}
\begin{document}\input{tables/letters}\end{document}`,
  );
  expect(tool("pdflatex", "-halt-on-error", "letters")).toContain("Output written");
});

test("every table in Word lies within the margins, and has all its cells", () => {
  for (const name of Object.keys(TABLES)) {
    const parts = unzipSync(readFileSync(join(out, `tables/${name}.docx`)));
    const xml = strFromU8(parts["word/document.xml"]);
    const room =
      /<w:pgSz w:w="(\d+)"/.exec(xml)[1] - 2 * /<w:pgMar[^>]*w:left="(\d+)"/.exec(xml)[1];
    const widths = [...xml.matchAll(/<w:tblW [^>]*w:w="(\d+)"/g)].map(([, width]) => Number(width));
    expect(widths.length > 0, name).toBe(name !== "empty");
    expect(Math.max(...widths), name).toBeLessThanOrEqual(room);
  }
  const read = (name) =>
    squeezed(tool("pandoc", `tables/${name}.docx`, "-t", "plain", "--wrap=none", "--columns=999"));
  expect(count(read("coefficients"), "fitted")).toBe(stored.length);
  expect(count(read("twelve"), "[−0.0178, −0.0096]")).toBe(12);
  expect(read("models")).toContain("Ages no yes yes Games 610,278 610,278");
});

test("BibTeX finds an author and a title for every source", () => {
  const sources = text(ROOT, "data/sources.bib");
  writeFileSync(join(out, "sources.bib"), sources);
  writeFileSync(join(out, "all.aux"), "\\citation{*}\n\\bibstyle{plain}\n\\bibdata{sources}\n");
  expect(tool("bibtex", "all")).not.toMatch(/Warning|error/);
  const entries = count(text(out, "all.bbl"), "\\bibitem");
  expect([count(sources, "  author = "), count(sources, "  title = ")]).toEqual([entries, entries]);
});
