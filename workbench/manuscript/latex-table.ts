// A table as LaTeX floats that fit a page of one column or two, with no text under 7 points.
// A long table is several floats, because longtable does not work on a two-column page.
import { range, total } from "../../lib/basics/lists";
import { warn } from "../../lib/basics/options";
import { latexText } from "./latex";
import { type Printed, staysWithNext } from "./printed";
import { leastWidth, linesOf, LONGEST_WORD, partsOf, sized, type Sized, widthOf } from "./widths";

/** The ems that fit at 7 points, with some to spare, in a column of 80 mm and a text of 120 mm. */
const COLUMN = 30;
const TEXT = 45;
/** The ems that a text of 120 mm holds with no shrinking. */
const TEXT_AT_EASE = 38;
/** The lines of a table that a text 190 mm high holds, with some to spare. */
const PAGE_LINES = 46;
/** What the rules of a block, and the space after it, take in lines. */
const RULE_LINES = 3;
/** LaTeX can keep only so many floats waiting for a page. */
const MOST_WAITING = 16;

const RAGGED = { left: "\\raggedright", right: "\\raggedleft", center: "\\centering" };

/** A `tabular` that fits a page: some of a table's rows, in some of its columns. */
interface Block {
  columns: Sized[];
  rows: number[];
  lines: number;
}

function cellText(text: string, { width, align }: Sized, anchor: "t" | "b"): string {
  if (widthOf(text) <= width + 1e-9) return latexText(text);
  const words = text.split(/\s+/).map((word) =>
    widthOf(word) > LONGEST_WORD
      ? word
          .match(/.{1,4}/gu)!
          .map(latexText)
          .join("\\allowbreak{}")
      : latexText(word),
  );
  const box = `\\parbox[${anchor}]{${(width * 1.03).toFixed(1)}em}`;
  return `${box}{${RAGGED[align]}\\strut ${words.join(" ")}\\strut}`;
}

function tabular({ columns, rows }: Block, { footFrom }: Printed): string {
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  return [
    `\\begin{tabular}{${columns.map(({ align }) => align[0]).join("") || "l"}}`,
    "\\toprule",
    line(columns.map((column) => cellText(column.header, column, "b"))),
    ...rows.flatMap((row, at) => [
      ...(at === 0 || row === footFrom ? ["\\midrule"] : []),
      line(columns.map((column) => cellText(column.cells[row], column, "t"))),
    ]),
    "\\bottomrule",
    "\\end{tabular}",
  ].join("\n");
}

/** Cuts these columns into blocks of at most `most` lines, each under the headers. */
function blocksOf(columns: Sized[], table: Printed, most: number): Block[] {
  const height = (textIn: (column: Sized) => string): number =>
    Math.max(1, ...columns.map((column) => linesOf(textIn(column), column.width + 1e-9)));
  const head = height(({ header }) => header) + RULE_LINES;
  const heights = range(columns[0]?.cells.length ?? 0).map((row) =>
    height(({ cells }) => cells[row]),
  );
  const blocks: Block[] = [{ columns, rows: [], lines: head }];
  heights.forEach((lines, row) => {
    const needed = lines + (staysWithNext(table, row) ? heights[row + 1] : 0);
    if (head + needed > PAGE_LINES) {
      warn(`Row ${row + 1} of "${table.title}" is too tall for a page in LaTeX. Shorten its text.`);
    }
    const isFull = blocks.at(-1)!.rows.length > 0 && blocks.at(-1)!.lines + needed > most;
    if (isFull) blocks.push({ columns, rows: [], lines: head });
    blocks.at(-1)!.rows.push(row);
    blocks.at(-1)!.lines += lines;
  });
  return blocks;
}

/** Gives the blocks of each float. Those that fit on one page stand one above the other. */
function floatsOf(table: Printed, isWide: boolean): Block[][] {
  // A caption's and a note's lines are taller than the table's, and hold fewer of its ems.
  const across = isWide ? 28 : 19;
  const words = 1.3 * (linesOf(table.title, across) + linesOf(table.note, 1.2 * across));
  const most = Math.max(15, PAGE_LINES - words);
  const blocks = partsOf(table.columns, TEXT).flatMap((part) =>
    blocksOf(sized(part, isWide ? TEXT_AT_EASE : COLUMN), table, most),
  );
  const floats: Block[][] = [];
  for (const block of blocks) {
    const last = floats.at(-1);
    if (last && total([...last, block].map(({ lines }) => lines)) <= most) last.push(block);
    else floats.push([block]);
  }
  return floats;
}

/** Gives the text of a .tex file, whose label is `tab:` and the name. */
export function latexTable(name: string, table: Printed): string {
  const label = `tab:${name.replace(/[^\w-]/g, "-")}`;
  const isWide = Boolean(table.wide) || leastWidth(table.columns) > COLUMN;
  // On a page of one column, `table*` is the same as `table`.
  const environment = isWide ? "table*" : "table";
  const floats = floatsOf(table, isWide).flatMap((blocks, at, all) => [
    ...(at > 0 && at % MOST_WAITING === 0 ? ["\\clearpage"] : []),
    `\\begin{${environment}}[htbp]`,
    "\\centering",
    at === 0
      ? `\\caption{${latexText(table.title)}}\\label{${label}}`
      : "\\tablename~\\thetable, continued\\par",
    "\\smallskip\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    "\\fontsize{9}{11}\\selectfont\\setlength{\\tabcolsep}{0.5em}%",
    ...(blocks.length === 1
      ? [`${tabular(blocks[0], table)}}`]
      : [
          "\\begin{tabular}{@{}l@{}}",
          blocks.map((block) => tabular(block, table)).join(" \\\\ \\noalign{\\medskip}\n"),
          "\\end{tabular}}",
        ]),
    ...(table.note && at === all.length - 1
      ? [`\\par\\smallskip\\noindent\\parbox{\\linewidth}{\\footnotesize ${latexText(table.note)}}`]
      : []),
    `\\end{${environment}}`,
  ]);
  const packages = "% Needs \\usepackage[T1]{fontenc} and \\usepackage{booktabs,graphicx}";
  return `${[packages, ...floats].join("\n")}\n`;
}
