// What a cell means. Each parser gives a number, MISSING, or undefined for text it cannot read.

export const MISSING = -1;
export const MAN = 0;
export const WOMAN = 1;

export const isMissing = (text: string): boolean =>
  /^(|#?n\/?a|<na>|nan|null|none|\\n|[-–—]+|\?+|\.|unknown)$/i.test(text.trim());

/** A whole number, as people and spreadsheets write it: 2143, 2143.0, 2143,0, 2,143, 2.143E+03. */
export function parseWhole(text: string): number | undefined {
  const plain = text
    .trim()
    .replace(/^'|^="(.*)"$/, "$1")
    .replace("−", "-");
  const grouped = /^([+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?$/.exec(plain);
  const value = grouped ? Number(grouped[1].replaceAll(grouped[2], "")) : parseDecimal(plain);
  return Number.isSafeInteger(value) ? value : undefined;
}

export function parseDecimal(text: string): number | undefined {
  const plain = text.trim().replace("−", "-").replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}

export function parseSex(text: string): number | undefined {
  const plain = text.trim();
  if (/^(m|male|man)$/i.test(plain)) return MAN;
  if (/^(f|w|female|woman)$/i.test(plain)) return WOMAN;
  return isMissing(plain) || /^[ux]$/i.test(plain) ? MISSING : undefined;
}

/** The year in a date or birthday, if it has four digits. */
export function parseYear(text: string): number | undefined {
  const year = /(?<!\d)(1[4-9]\d\d|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)/.exec(
    String(parseWhole(text) ?? text),
  );
  if (year) return Number(year[1]);
  return isMissing(text) || /^[0?\s./-]*$/.test(text) ? MISSING : undefined;
}

/** In English and German. */
const MONTHS = "jan feb m(?:[aä]r|rz) apr ma[yi] jun jul aug sep o[ck]t nov de[cz]"
  .split(" ")
  .map((start) => new RegExp(`(?<![a-z])${start}`, "i"));

/** 100 x the year + the month, which is 0 where it is absent or, as in 01/02/2024, could be either. */
export function parseMonth(text: string): number | undefined {
  text = text.trim();
  // A spreadsheet's date without its format: days, with 1970 starting at 25569.
  if (/^\d{5}$/.test(text)) text = new Date((Number(text) - 25569) * 86_400_000).toISOString();
  const year = parseYear(text);
  if (!(year! > 0)) return year;
  const named = MONTHS.findIndex((month) => month.test(text)) + 1;
  const first = named || (/^\d{4}[./-]?(\d\d?)/.exec(text) ?? /^(\d\d?)[./-]\d{4}/.exec(text))?.[1];
  const last = /^(\d\d?)[./-](\d\d?)[./-]\d{4}/.exec(text)?.slice(1).map(Number) ?? [0];
  return 100 * year! + (first ? Number(first) : Math.max(...last) > 12 ? Math.min(...last) : 0);
}

/** An id in one spelling, whether a spreadsheet wrote 100013 or 100013.0. Empty if missing: ChessBase writes -1. */
export function parseId(text: string): string {
  if (/^[1-9]\d*$/.test(text)) return text;
  return isMissing(text) || parseWhole(text) === -1 ? "" : String((parseWhole(text) ?? text) || "");
}
