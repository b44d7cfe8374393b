// What a point says when it is pointed at.
import { isId, type Letter, looksLikeYears, type Scales } from "./axes";
import { escapeText, isGap, type Row, type Trace } from "../figure";
import { directionOf, type Encoding, endsOf } from "./marks";

/** Half a phone's width, so that a label fits on one side of any point. */
const LINE = /\S.{0,24}(?=\s|$)|\S{25}/gu;

const lines = (text: string): string =>
  (text.match(LINE) ?? []).map((line) => escapeText(line).replaceAll("%{", "%&#123;")).join("<br>");

export function hover(
  rows: Row[],
  encoding: Encoding,
  { series, titles, scales }: { series: string; titles: Record<Letter, string>; scales: Scales },
): Trace {
  const [low, high] = endsOf(encoding);
  const { fixed, measured } = directionOf(scales);
  // Enough digits to tell the ends of the narrowest interval apart.
  const digits = rows.reduce((most, row) => {
    const needed =
      1 +
      Math.ceil(Math.log10(Math.abs(Number(row[high]) / (Number(row[high]) - Number(row[low])))));
    return Number.isFinite(needed) ? Math.min(6, Math.max(most, needed)) : most;
  }, 3);
  const format = (column: string, precision: number, title = ""): string => {
    if (isId(column) || isId(title)) return "~f";
    const values = rows.map((row) => row[column]).filter((value) => !isGap(value));
    const comma = looksLikeYears(values) ? "" : ",";
    const isWhole = values.every((value) => Number(value) % 1 === 0);
    // Plotly may turn whole numbers into shares, so any decimals are kept.
    return comma + (isWhole ? ".3~f" : `.${precision}~r`);
  };
  const part = (letter: Letter, precision: number): string => {
    const title = titles[letter].replace(" (log scale)", "");
    const isNumber = scales[letter].kind === "number";
    const value = isNumber ? `${letter}:${format(encoding[letter], precision, title)}` : letter;
    return `${lines(title)}:<br><b>%{${value}}</b>`;
  };
  const ends = endsOf(encoding)
    .map((column, end) => `%{customdata[${end}]:${format(column, digits)}}`)
    .join(" to ");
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
