// Rows as HTML and text, rounded.
import { formatCount } from "../../basics/words";
import { escapeText, isGap, type Row, textOf } from "../figures/figure";
import { columnsOf } from "./frame";

const MOST_SHOWN = 30;

/** One number of decimals for the column: all that it has, or some three digits of a typical value. */
function formatColumn(values: unknown[]): string[] {
  const sizes = values
    .filter((value): value is number => Number.isFinite(value) && value !== 0)
    .map(Math.abs);
  const [least, typical] = [sizes.sort((a, b) => a - b)[0], sizes[sizes.length >> 1]];
  const placesFor = (size: number, digits: number): number =>
    digits - 1 - Math.floor(Math.log10(size));
  const decimals =
    [0, 1, 2].find((places) =>
      sizes.every((size) => Math.abs(size - Number(size.toFixed(places))) < 1e-9),
    ) ??
    Math.min(
      7,
      Math.max(2, placesFor(typical, typical < 0.01 ? 2 : 3), Math.min(4, placesFor(least, 2))),
    );
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const format = new Intl.NumberFormat("en-US", {
    ...digits,
    useGrouping: sizes.at(-1)! >= 10_000,
  });
  return values.map((value) => {
    if (isGap(value)) return "–";
    if (typeof value !== "number") return textOf(value);
    // Zero means zero.
    return value && !/[1-9∞]/.test(format.format(value))
      ? value.toExponential(1)
      : format.format(value + 0);
  });
}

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
