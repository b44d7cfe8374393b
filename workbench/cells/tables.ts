// Tables as HTML and text, rounded.
import { checkOptions } from "../../lib/basics/options";
import { formatCount } from "../../lib/basics/words";
import { escapeText, type Row } from "../figures/figure";
import { columnsOf } from "../figures/numbers";
import { ModelTable } from "../manuscript/models";
import type { Column, Printed } from "../manuscript/printed";
import { printed, TABLE_OPTIONS, type TableOptions } from "../manuscript/table";

/** A longer table shows only this many of its first and last rows. */
const FIRST = 20;
const LAST = 10;

const countRows = ({ columns }: Printed): number => columns[0]?.cells.length ?? 0;

/** Gives a row of the names that code needs, unless the headers say them. The pages leave it out. */
function namesHtml(columns: Column[]): string {
  if (columns.every(({ name, header }) => !name || name === header)) return "";
  const cells = columns.map(
    ({ name = "", align }) =>
      `<th style="text-align:${align};font-weight:normal"><code>${escapeText(name)}</code></th>`,
  );
  return `<tr class="code-names">${cells.join("")}</tr>`;
}

function htmlOf(table: Printed): string {
  const { title, note, columns, footFrom } = table;
  const headers = columns.map(({ name, header, align }) => {
    // On a page, only the tooltip gives the name that code needs.
    const tooltip = name ? ` title="${escapeText(name).replaceAll('"', "&quot;")}"` : "";
    return `<th${tooltip} style="text-align:${align}">${escapeText(header)}</th>`;
  });
  const rows = Array.from({ length: countRows(table) }, (_, row) => {
    const rule = row === footFrom ? ";border-top:1px solid" : "";
    const cells = columns.map(
      ({ align, cells }) => `<td style="text-align:${align}${rule}">${escapeText(cells[row])}</td>`,
    );
    return `<tr>${cells.join("")}</tr>`;
  });
  return [
    "<table>",
    title && `<caption style="caption-side:top">${escapeText(title)}</caption>`,
    `<thead><tr>${headers.join("")}</tr>${namesHtml(columns)}</thead>`,
    `<tbody>${rows.join("\n")}</tbody></table>`,
    note && `<p>${escapeText(note)}</p>`,
  ].join("");
}

function linesOf({ header, align, cells }: Column): string[] {
  const texts = [header, ...cells];
  const width = Math.max(...texts.map(({ length }) => length));
  return texts.map((text) => (align === "left" ? text.padEnd(width) : text.padStart(width)));
}

function textOf({ title, note, columns, footFrom }: Printed): string {
  const padded = columns.map(linesOf);
  const lines = (padded[0] ?? []).map((_, at) => padded.map((texts) => texts[at]).join("  "));
  if (footFrom) lines.splice(footFrom + 1, 0, "-".repeat(lines[0].length));
  return [...(title ? [title] : []), ...lines, note].join("\n").trimEnd();
}

/** Gives the first and last rows, with a note if there are more or none. */
function endRows(rows: Row[], options: TableOptions): Printed {
  // A column that only later rows have is still shown.
  const gaps = Object.fromEntries(columnsOf(rows).map((name) => [name, undefined]));
  const isCut = rows.length > FIRST + LAST;
  const ends = isCut ? [...rows.slice(0, FIRST), ...rows.slice(-LAST)] : rows;
  const shown = ends.map((row) => ({ ...gaps, ...row }));
  const table = printed(shown, options, Boolean(options.columns ?? options.interval));
  if (isCut) for (const { cells } of table.columns) cells.splice(FIRST, 0, "…");
  const notes = [
    rows.length === 0 && "No rows.",
    isCut && `The first ${FIRST} and last ${LAST} of ${formatCount(rows.length)} rows.`,
    table.note,
  ];
  return { ...table, note: notes.filter(Boolean).join(" ") };
}

/** Gives a table as a cell shows it, under readable headers. */
export function tableBundle(
  what: Row[] | ModelTable,
  options: TableOptions,
): Record<string, string> {
  checkOptions<TableOptions>("show of a table", options, TABLE_OPTIONS);
  const table = what instanceof ModelTable ? what.printed(options) : endRows(what, options);
  return { "text/html": htmlOf(table), "text/plain": textOf(table) };
}

/** Gives rows as `console.log` prints them, under the names that code needs. */
export function loggedText(rows: Row[]): string {
  const table = endRows(rows, {});
  const columns = table.columns.map((column) => ({ ...column, header: column.name! }));
  return textOf({ ...table, columns });
}
