// The further columns, or PGN tags, that a user asks to keep.
import { InputError, refuse } from "../../../lib/basics/errors";
import { formatCount } from "../../../lib/basics/words";
import type { KeptColumn } from "../../../lib/chess/games";
import { isTakenField } from "../../../lib/chess/reanalysis/game";
import { labelKey } from "../formats/label-key";
import { simplify } from "../formats/table";
import { isMissing, parseDecimal, parseWhole } from "../formats/values";

export function checkKeep(names: readonly string[]): void {
  for (const name of names) {
    if (typeof name !== "string" || !simplify(name))
      refuse("keep", names, 'a list of headers or PGN tags, such as ["federation", "round"]');
    if (isTakenField(name)) {
      throw new InputError(
        `keep cannot have "${name}", since every game has a field of that name. Leave it out, ` +
          `or write "${name.toUpperCase()}" to keep the column as it is written.`,
      );
    }
    if (names.filter((other) => simplify(other) === simplify(name)).length > 1)
      throw new InputError(`keep has "${name}" twice. Give it once.`);
  }
}

/** As spreadsheets write them in English, German and French. */
const TRUE = /^(true|wahr|vrai)$/i;
const FALSE = /^(false|falsch|faux)$/i;

/** PGN writes the tenth board of round 3 as 3.10. */
const ROUND_AND_BOARD = /^(\d+)(?:[.,](?:\d+|\?))+$/;

/** No column of decimals has both 3.1 and 3.10, and never a 0 after the point. */
function showsBoards(texts: string[]): boolean {
  const all = new Set(texts);
  return (
    texts.every((text) => /^\d+(\.[1-9]\d*)*$/.test(text)) &&
    texts.some((text) => /\.1$/.test(text) && all.has(`${text}0`))
  );
}

/** Gives each value of one file as a number, or undefined where it is none. */
function numbersOf(texts: string[], thousands: string): (number | undefined)[] {
  // 1,500 is thousands, unless a value such as 1,5 shows that the mark is decimal here.
  const isGrouped = texts.every(
    (text) => !text.includes(thousands) || /^[+-]?[1-9]\d{0,2}([.,]\d{3})+$/.test(text),
  );
  return texts.map((text) =>
    isGrouped && text.includes(thousands)
      ? parseWhole(text)
      : (parseDecimal(text) ?? parseWhole(text)),
  );
}

/** Gathers one column. Each different value of a file is held once, and a game has its number. */
export class Keeper {
  /** Whether any game had the column or tag, even if empty. */
  isFound = false;
  /** Each file's first place in `texts`, and the mark that it would use between thousands. */
  private readonly files: { from: number; thousands: "," | "." }[] = [];
  private of = new Uint32Array(1024);
  /** Number 0 stands for a missing value. */
  private readonly texts = [""];
  private readonly byText = new Map<string, number>();

  constructor(readonly name: string) {}

  startFile(thousands: "," | "."): void {
    this.files.push({ from: this.texts.length, thousands });
    this.byText.clear();
  }

  /** Forgets every game so far. */
  clear(): void {
    this.of.fill(0);
    this.texts.length = 1;
    const { thousands } = this.files.splice(0).at(-1)!;
    this.isFound = false;
    this.startFile(thousands);
  }

  set(game: number, text: string | undefined): void {
    if (game >= this.of.length) {
      const larger = new Uint32Array(4 * game);
      larger.set(this.of);
      this.of = larger;
    }
    if (text === undefined) return;
    this.isFound = true;
    this.of[game] = this.byText.get(text) ?? this.meet(text);
  }

  private meet(slice: string): number {
    // A copy, because a slice would keep the whole chunk of the file alive.
    const text = Buffer.from(slice).toString();
    const number = isMissing(text) ? 0 : this.texts.push(text.trim()) - 1;
    this.byText.set(text, number);
    return number;
  }

  /** Gives the column, and a sentence that says what kind of values it has. */
  finish(size: number): { column: KeptColumn; note: string } {
    if (size > 0 && !this.isFound) {
      throw new InputError(
        `keep has "${this.name}", but no game has such a tag. Check its spelling.`,
      );
    }
    const of = this.of.slice(0, size);
    const gaps = formatCount(of.reduce((sum, number) => sum + Number(number === 0), 0));
    const { kind, values } = this.values();
    return {
      column: { of, values },
      note: `Kept ${this.name} as ${kind}. Games without it: ${gaps}.`,
    };
  }

  private values(): { kind: string; values: KeptColumn["values"] } {
    const { texts, files } = this;
    const given = texts.slice(1);
    if (given.length && given.every((text) => TRUE.test(text) || FALSE.test(text)))
      return { kind: "true or false", values: [NaN, ...given.map((text) => TRUE.test(text))] };
    const isRound = simplify(this.name) === "round" || showsBoards(given);
    const plain = isRound ? texts.map((text) => text.replace(ROUND_AND_BOARD, "$1")) : texts;
    const numbers = [
      NaN,
      ...files.flatMap(({ from, thousands }, file) =>
        numbersOf(plain.slice(from, files[file + 1]?.from), thousands),
      ),
    ];
    const word = texts[numbers.indexOf(undefined)];
    if (!word) {
      const hasBoards = isRound && given.some((text) => /[.,]0*[1-9]/.test(text));
      const kind = hasBoards ? "numbers of rounds, without their boards" : "numbers";
      return { kind, values: numbers as number[] };
    }
    // Spellings of one label all become the first.
    const firsts = new Map<string, string>();
    const values = plain.map((text) => {
      const key = labelKey(text);
      if (!firsts.has(key)) firsts.set(key, text);
      return firsts.get(key)!;
    });
    return { kind: `text, such as ${JSON.stringify(word.slice(0, 40))}`, values };
  }
}
