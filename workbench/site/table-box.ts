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

/**
 * Gives the columns that name a row: the fewest, from the left, that tell all the rows apart.
 * Numbers on the way that tell no more rows apart, such as a group's size, are no part of a name.
 */
function namingColumns([headers = [], ...body]: string[][]): number[] {
  // A row with no label, such as a model's standard errors, belongs to the row above.
  const rows = body.filter(([label]) => label);
  const countNames = (columns: number[]): number =>
    new Set(rows.map((row) => JSON.stringify(columns.map((column) => row[column])))).size;
  const naming: number[] = [];
  for (let column = 0; column < headers.length - 1; column++) {
    const hasWords = rows.some((row) => /^\p{L}/u.test(row[column] ?? ""));
    const tellsMore = countNames([...naming, column]) > countNames(naming);
    if (column === 0 || hasWords || tellsMore) naming.push(column);
    if (countNames(naming) < rows.length) continue;
    const partsBand = / from$/.test(headers[column]) && / to$/.test(headers[column + 1]);
    return partsBand ? [...naming, column + 1] : naming;
  }
  return [0];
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
  return `<div class="scroll table${kind}" data-names="${namingColumns(rows).join(" ")}" style="${size}">${html}</div>`;
}
