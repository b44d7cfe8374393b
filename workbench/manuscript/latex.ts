// Text for pdflatex.
import { warn } from "../../lib/basics/options";
import { DIGIT_SPACE, RAISED, SIGN_SPACE } from "./printed";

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
  // The T1 encoding has the Latin letters of Europe, but for these few.
  const foreign = /[ĦħĸĿŀŉŦŧſ]|[^\u0020-\u017f–—‘’“”…€]/u.exec(result);
  if (foreign)
    warn(
      `pdflatex cannot print "${foreign[0]}". Compile that .tex file with XeLaTeX or LuaLaTeX, and a font that has it.`,
    );
  return result;
}

export const latexCaption = (caption: string, name: string): string =>
  `\\caption{${latexText(caption)}}\\label{fig:${name.replace(/[^\w-]/g, "-")}}\n`;
