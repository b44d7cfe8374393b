// A file's own codes, such as 0 and 1 for the sexes.
import { parseDecimal } from "./values";

/** Codes match in any case, and numbers by value: 1.0 is the code 1. */
const spelling = (text: string): string => {
  const plain = text.trim();
  return String(parseDecimal(plain) ?? plain.toLowerCase());
};

/** Gives a code's meaning, and nothing for other text. */
export function translator(
  meanings: Record<string, string | number> = {},
): (text: string) => string | undefined {
  const known = new Map(
    Object.entries(meanings).map(([code, meaning]) => [spelling(code), String(meaning)]),
  );
  return (text) => (known.size ? known.get(spelling(text)) : undefined);
}
