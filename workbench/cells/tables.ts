// Rows as HTML and text, rounded.
import { formatCount } from "../../lib/basics/words";
import { escapeText, type Row } from "../figures/figure";
import { columnsOf, formatColumn } from "../figures/numbers";

const MOST_SHOWN = 30;

export function tableBundle(rows: Row[]): Record<string, string> {
  const shown = rows.slice(0, MOST_SHOWN);
  const columns = columnsOf(rows).map((name) => {
    const texts = [name, ...formatColumn(shown.map((row) => row[name]))];
    const isText = shown.some((row) => typeof row[name] === "string");
    return { texts, isText, width: Math.max(...texts.map((text) => text.length)) };
  });
  const lines = Array.from({ length: shown.length + 1 }, (_, line) => line);
  const html = lines.map((line) => {
    const tag = line ? "td" : "th";
    const cells = columns.map(
      ({ texts, isText }) =>
        `<${tag} style="text-align:${isText ? "left" : "right"}">${escapeText(texts[line])}</${tag}>`,
    );
    return `<tr>${cells.join("")}</tr>`;
  });
  const plain = lines.map((line) =>
    columns
      .map(({ texts, isText, width }) => texts[line][isText ? "padEnd" : "padStart"](width))
      .join("  "),
  );
  const more =
    rows.length > shown.length
      ? `The first ${shown.length} of ${formatCount(rows.length)} rows.`
      : "";
  const note = rows.length ? more : "No rows.";
  return {
    "text/html": `<table><thead>${html[0]}</thead><tbody>${html.slice(1).join("\n")}</tbody></table>${note && `<p>${note}</p>`}`,
    "text/plain": [...plain, note].join("\n").trimEnd(),
  };
}
