// Which bytes of PGN's moves belong to the main line. Copies of a game differ in all the others:
// spaces, move numbers, marks such as + and !?, and notes such as $1.

/** What may come just before a byte, for it to count. */
const ANYTHING = 1;
const LETTER = 2;
const NOUGHT = 4;
/** This bit marks a byte that needs no attention beyond being hashed or passed over. */
const PLAIN = 8;

/** How far the bits of what a byte is lie to the left of those of what it must follow. */
export const IS_SHIFT = 4;
export const START = ANYTHING;

function kindOf(character: string): number {
  if (/[\n\r;[{()\x80-\xff]/.test(character)) return 0;
  const kind = (follows: number, is: number): number =>
    PLAIN | follows | ((ANYTHING | is) << IS_SHIFT);
  // Castling is written O-O or 0-0, so only its dashes count.
  if (/[O0]/.test(character)) return kind(0, NOUGHT);
  if (character === "-") return kind(NOUGHT, 0);
  // A digit is a square's rank only after a letter.
  if (/[1-8]/.test(character)) return kind(LETTER, 0);
  return /[a-wA-Z]/.test(character) ? kind(ANYTHING, LETTER) : kind(0, 0);
}

/** By byte: 0 if the scanner must stop at it, and otherwise what it must follow and what it is. */
export const KINDS = new Uint8Array(256).map((_, byte) => kindOf(String.fromCharCode(byte)));
