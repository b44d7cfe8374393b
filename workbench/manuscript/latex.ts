// Text and tables for pdflatex.
import { warn } from "../../lib/basics/options";
import { DIGIT_SPACE, type Printed, RAISED, SIGN_SPACE } from "./table";

/** Above this many rows, a table may break across pages. */
const ONE_PAGE = 35;

const commands = (characters: string, names: string, form: string): string[][] =>
  names.split(" ").map((name, at) => [characters[at], form.replace("NAME", name)]);

const SPELLINGS = new Map([
  ...[..."{}$&#_%"].map((character) => [character, `\\${character}`]),
  // Brackets and a star would be read as options of the line break before them.
  ...[..."[]*"].map((character) => [character, `{${character}}`]),
  ...commands(
    '\\~^<>|"`',
    "backslash asciitilde asciicircum less greater bar quotedbl asciigrave",
    "\\textNAME{}",
  ),
  ...commands("×÷±≤≥≈≠∞→", "times div pm leq geq approx neq infty rightarrow", "$\\NAME$"),
  ...commands(
    "αβγδεζηθικλμνξπρστυφχψω",
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega",
    "$\\NAME$",
  ),
  ...commands("ΓΔΘΛΞΠΣΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega", "$\\NAME$"),
  ["−", "$-$"],
  [DIGIT_SPACE, "\\hphantom{0}"],
  [SIGN_SPACE, "\\hphantom{$-$}"],
] as [string, string][]);

/** Prints as it was typed. */
export function latexText(text: string): string {
  const spelt = [...text].map((character) => SPELLINGS.get(character) ?? character).join("");
  const result = spelt
    .replace(
      new RegExp(`[${RAISED}]+`, "g"),
      (run) => `$^{${[...run].map((digit) => "0123456789-"[RAISED.indexOf(digit)]).join("")}}$`,
    )
    // Or two hyphens would become a dash, and two apostrophes a quote mark.
    .replace(/([-',])(?=\1)/g, "$1{}")
    .replace(/[\s\p{Cc}]+/gu, " ");
  const foreign = /[^\u0020-\u017f–—‘’“”…€]/u.exec(result);
  if (foreign)
    warn(
      `pdflatex cannot print "${foreign[0]}". Compile that .tex file with XeLaTeX or LuaLaTeX, and a font that has it.`,
    );
  return result;
}

export const latexCaption = (caption: string, name: string): string =>
  `\\caption{${latexText(caption)}}\\label{fig:${name.replace(/[^\w-]/g, "-")}}\n`;

export function latexTable({ name, title, note, columns }: Printed): string {
  const line = (cells: string[]): string => `${cells.map(latexText).join(" & ")} \\\\`;
  const rows = (columns[0]?.cells ?? []).map((_, row) =>
    line(columns.map(({ cells }) => cells[row])),
  );
  const aligned = `{${columns.map(({ isText }) => (isText ? "l" : "r")).join("") || "l"}}`;
  const caption = `\\caption{${latexText(title)}}\\label{tab:${name.replace(/[^\w-]/g, "-")}}`;
  const head = ["\\toprule", line(columns.map(({ header }) => header)), "\\midrule"];
  const foot = note
    ? [`\\par\\smallskip\\noindent\\parbox{\\linewidth}{\\footnotesize ${latexText(note)}}`]
    : [];
  const table =
    rows.length > ONE_PAGE
      ? [
          `\\begin{longtable}${aligned}`,
          `${caption} \\\\`,
          ...head,
          "\\endfirsthead",
          ...head,
          "\\endhead",
          ...rows,
          "\\bottomrule",
          "\\end{longtable}",
          ...foot,
        ]
      : [
          "\\begin{table}[htbp]\n\\centering",
          caption,
          "\\smallskip\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
          ...[`\\begin{tabular}${aligned}`, ...head, ...rows, "\\bottomrule", "\\end{tabular}}"],
          ...foot,
          "\\end{table}",
        ];
  const packages = `% Needs \\usepackage[T1]{fontenc} and \\usepackage{booktabs,${rows.length > ONE_PAGE ? "longtable" : "graphicx"}}`;
  return `${[packages, ...table].join("\n")}\n`;
}
