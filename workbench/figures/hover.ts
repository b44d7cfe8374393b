// What a point says when it is pointed at.
import type { Kind } from "./axes";
import { escapeText, type Row, type Trace } from "./figure";
import { type Encoding, endsOf } from "./marks";

/** Half a phone's width, so that a label fits on one side of any point. */
const LINE = /\S.{0,24}(?=\s|$)|\S{25}/gu;

const lines = (text: string): string =>
  (text.match(LINE) ?? []).map((line) => escapeText(line).replaceAll("%{", "%&#123;")).join("<br>");

export function hover(
  rows: Row[],
  encoding: Encoding,
  {
    series,
    titles,
    kinds,
  }: { series: string; titles: { x: string; y: string }; kinds: { x: Kind; y: Kind } },
): Trace {
  const [low, high] = endsOf(encoding);
  const [fixed, measured] = kinds.y === "text" ? (["y", "x"] as const) : (["x", "y"] as const);
  // Enough digits to tell the ends of the narrowest interval apart.
  const digits = rows.reduce((most, row) => {
    const needed =
      1 +
      Math.ceil(Math.log10(Math.abs(Number(row[high]) / (Number(row[high]) - Number(row[low])))));
    return Number.isFinite(needed) ? Math.min(6, Math.max(most, needed)) : most;
  }, 3);
  const value = (name: string, kind: Kind, precision: number): string =>
    kind === "number" ? `%{${name}:,.${precision}~r}` : `%{${name}}`;
  const part = (letter: "x" | "y", precision: number): string =>
    `${lines(titles[letter].replace(" (log scale)", ""))}:<br><b>${value(letter, kinds[letter], precision)}</b>`;
  const ends = [0, 1].map((end) => value(`customdata[${end}]`, "number", digits)).join(" to ");
  const parts = [
    series && `<i>${lines(series)}</i>`,
    part(fixed, 5),
    part(measured, digits),
    low && `interval:<br>${ends}`,
  ];
  return {
    hovertemplate: `${parts.filter(Boolean).join("<br>")}<extra></extra>`,
    ...(low && {
      customdata: rows.map((row) =>
        [row[low], row[high]].map((end) => (Number.isFinite(end) ? (end as number) : null)),
      ),
    }),
  };
}
