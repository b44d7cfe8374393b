// Measures a table from its HTML, so that the styles can fit it to a phone or to paper.

/** The room between two printed columns, in letters. */
const GAP = 2;
/** A sheet holds this many letters across, in the smallest type that is easy to read. */
const MOST_LETTERS = 150;
/** A longer word may be cut in two on paper. */
const LONGEST_WORD = 24;

const textsOf = (html: string): string[][] =>
  (html.match(/<tr\b[^]*?<\/tr>/g) ?? []).map((row) =>
    [...row.matchAll(/<t[dh]\b[^>]*>([^]*?)<\/t[dh]>/g)].map(([, cell]) =>
      cell.replace(/<[^>]*>/g, ""),
    ),
  );

/** Counts the columns that name a row: the fewest, from the left, that tell all the rows apart. */
function countNames([headers = [], ...body]: string[][]): number {
  // A row with no label, such as a model's standard errors, belongs to the row above.
  const rows = body.filter(([label]) => label);
  for (let count = 1; count < headers.length; count++) {
    const names = new Set(rows.map((row) => JSON.stringify(row.slice(0, count))));
    if (names.size < rows.length) continue;
    const partsBand = / from$/.test(headers[count - 1]) && / to$/.test(headers[count]);
    return partsBand ? count + 1 : count;
  }
  return 1;
}

/** Gives the letters that each column needs if its cells wrap at every space. */
function leastWidths(rows: string[][]): number[] {
  return (rows[0] ?? []).map((_, column) => {
    const words = rows.flatMap((row) => (row[column] ?? "").replace(/&\w+;/g, "&").split(" "));
    return Math.max(...words.map(({ length }) => length)) + GAP;
  });
}

/** Puts a table in a box that scrolls on a screen, and shrinks or folds its rows on paper. */
export function tableBox(html: string): string {
  const rows = textsOf(html);
  const widths = leastWidths(rows);
  const letters = widths.reduce((sum, width) => sum + width, 0);
  const widest = Math.min(Math.max(0, ...widths), LONGEST_WORD + GAP);
  const kind = letters > MOST_LETTERS ? " very-wide" : "";
  const size = `--letters:${letters};--widest:${widest}`;
  return `<div class="scroll table${kind}" data-names="${countNames(rows)}" style="${size}">${html}</div>`;
}
