// When two names of a person, a group, a meeting or an event are the same.
import { parseWhole } from "./values";

/** Case, spacing and a number's format make no new label. */
export function labelKey(text: string): string {
  if (/^[1-9]\d*$/.test(text)) return text;
  const plain = text
    .replace(/[\0\u200B\uFEFF]/g, "")
    .trim()
    .normalize("NFKC");
  return String(parseWhole(plain) ?? plain.replace(/\s+/g, " ").toLowerCase());
}
