import { refuse } from "../../lib/basics/errors";
import { checkOptions } from "../../lib/basics/options";
import { captionOf, sentence } from "../figures/caption";
import { type Figure, type Loose, numbersOf, oneLine } from "../figures/figure";
import { SIZE_OPTIONS, type SizeOptions } from "../figures/sizes";
import { latexCaption } from "../manuscript/latex";
import { latexTable } from "../manuscript/latex-table";
import { ModelTable } from "../manuscript/models";
import { printed, TABLE_OPTIONS, type TableOptions } from "../manuscript/table";
import { toCsv } from "./csv";
import { isTable, rowsOf, type Table } from "./frame";
import { host } from "./host";
import { labelsFor, type SampleOption } from "./origins";
import { checkFigure, copyOf } from "./show";

/** A longer table is data, which no manuscript would print. */
const MOST_PRINTED = 200;

export function checkName(name: unknown): string {
  if (typeof name === "string" && /^[\p{L}\p{N}_][\p{L}\p{N}_ .+-]*$/u.test(name)) return name;
  refuse("name", name, 'a file name without a folder, such as "my-figure"');
}

function saveTable(
  table: Table | ModelTable,
  options: TableOptions & SampleOption & { name?: string },
): void {
  const isModels = table instanceof ModelTable;
  const rows = isModels ? table.rows : rowsOf(table);
  checkOptions("save of a table", options, TABLE_OPTIONS);
  const { name: given, sample, ...style } = options;
  const name = checkName(given);
  const labels = labelsFor([{ table: rows }], options);
  const size = typeof sample === "string" && sample && sentence(`Sample: ${sample}`);
  const texts = { "tables/*.csv": toCsv(rows) };
  if (!isModels && rows.length > MOST_PRINTED) {
    if (Object.values(style).some((value) => value !== undefined))
      refuse("A table for LaTeX and Word", rows.length, `of at most ${MOST_PRINTED} rows`);
    return host.saveTexts(name, texts, undefined, labels.origin);
  }
  style.note = oneLine(labels.note, size);
  const form = isModels ? table.printed(style) : printed(rows, style);
  form.title ||= name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
  host.saveTexts(name, { ...texts, "tables/*.tex": latexTable(name, form) }, form, labels.origin);
}

async function saveFigure(figure: Figure, options: SizeOptions & { name?: string }): Promise<void> {
  checkOptions("save of a figure", options, { name: "any", ...SIZE_OPTIONS });
  const { name = figure.name, ...size } = options;
  checkName(name);
  const caption = captionOf(figure);
  const texts = {
    "figures/*.caption.txt": `${caption}\n`,
    "figures/*.caption.tex": latexCaption(caption, name),
    "tables/*.csv": toCsv(numbersOf(figure)),
  };
  return host.saveFigure(name, texts, copyOf(figure), size);
}

// One signature, because TypeScript answers a slip in either of two with a complaint about both.
/**
 * Saves a figure under out/figures as SVG, PDF and PNG, with its caption, and its numbers under
 * out/tables; await it. Saves a table as CSV at full precision and, up to 200 rows, for LaTeX and
 * Word. The options from `width` to `preset` are for a figure, and `sample` and those from `title`
 * on for a table. The flags of `outnumbered run` change the defaults of `preset`, `submission` and
 * `font`.
 * @example
 * await save(figure, { name: "scores", preset: "nature", submission: true });
 * save(curves, { name: "curves", columns: ["group", "middle", "score"], digits: 3 });
 */
export function save<What extends Table | ModelTable | Loose<Figure>>(
  what: What,
  options: SizeOptions &
    TableOptions &
    SampleOption & {
      /**
       * Names the files.
       * @defaultValue a figure's own; required for a table
       */
      name?: string;
    } = {},
): What extends Table | ModelTable ? void : Promise<void> {
  return (
    isTable(what) || what instanceof ModelTable
      ? saveTable(what, options)
      : saveFigure(checkFigure(what), options)
  ) as never;
}
