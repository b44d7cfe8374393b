// Named values for LaTeX, as one file that needs no package.
import { latexText } from "./latex";

// `\result` expands to its text, so that it works in bookmarks. Some classes put a title in capitals
// before they expand it, so each name is also defined in capitals. Definitions are global, so that
// a group can hold a prefix.
const MACROS = String.raw`\ifdefined\outnumbered@save\else
  \@ifdefinable\result{\gdef\result#1{%
    \ifcsname outnumbered:\detokenize{#1}\endcsname
      \csname outnumbered:\detokenize{#1}\endcsname
    \else
      \outnumbered@stop{There is no result "\detokenize{#1}". Check its spelling, or give it to
        saveValues and run the notebook again}%
    \fi}}%
  \protected\gdef\outnumbered@stop#1{\PackageError{outnumbered}{#1}{}\textbf{??}}%
  \protected\gdef\outnumbered@text#1{\ifmmode\expandafter\textnormal\else\expandafter\@firstofone\fi{#1}}%
  \providecommand\pdfstringdefPreHook{}%
  \g@addto@macro\pdfstringdefPreHook{\let\outnumbered@text\@firstofone}%
  \gdef\outnumbered@define#1#2{%
    \ifcsname outnumbered:#1\endcsname
      \expandafter\xdef\csname outnumbered:#1\endcsname{%
        \outnumbered@stop{The result "#1" was read from two files. Rename one, or
          read its file as {\string\def\string\resultprefix{other.}\string\input{...}}}}%
    \else
      \expandafter\gdef\csname outnumbered:#1\endcsname{#2}%
    \fi}%
  \gdef\outnumbered@save#1#2{%
    \edef\outnumbered@name{\ifdefined\resultprefix\detokenize\expandafter{\resultprefix}\fi\detokenize{#1}}%
    \uppercase\expandafter{\expandafter\def\expandafter\outnumbered@upper\expandafter{\outnumbered@name}}%
    \outnumbered@define\outnumbered@name{#2}%
    \ifx\outnumbered@upper\outnumbered@name\else\outnumbered@define\outnumbered@upper{#2}\fi}%
  \gdef\outnumbered@value#1#2{\outnumbered@save{#1}{{\outnumbered@text{#2}}}}%
  \gdef\outnumbered@gap#1{\outnumbered@save{#1}{\outnumbered@stop{The result "\detokenize{#1}"
    does not exist with the notebook's parameters and data}}}%
\fi`;

/** A bookmark cannot hold a dollar sign that opens a formula. */
const withoutDollars = (latex: string): string =>
  latex.replace(/(?<!\\)\$(.+?)\$/g, "\\ensuremath{$1}");

/** Gives the text of a .tex file that defines `\result` for these names. A gap is null. */
export function latexValues(texts: [name: string, text: string | null][]): string {
  const values = texts.map(([name, text]) =>
    text === null
      ? `\\outnumbered@gap{${name}}%`
      : `\\outnumbered@value{${name}}{${withoutDollars(latexText(text))}}%`,
  );
  return [
    "% Written by saveValues. After \\input of this file, \\result{NAME} prints a value.",
    "\\begingroup\\makeatletter",
    MACROS,
    ...values,
    "\\endgroup\n",
  ].join("\n");
}
