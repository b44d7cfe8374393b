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

/** Gathers one column. Each different value is held once, and a game has its number. */
export class Keeper {
  /** Whether any game had the column or tag, even if empty. */
  isFound = false;
  /** The mark that the latest file would use between thousands. */
  thousands: "," | "." = ",";
  private of = new Uint32Array(1024);
  /** Number 0 stands for a missing value. */
  private readonly texts = [""];
  private readonly byText = new Map<string, number>();

  constructor(readonly name: string) {}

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

  /** Gives each value as a number, or undefined where it is none. */
  private numbers(): (number | undefined)[] {
    const { texts, thousands } = this;
    // 1,500 is thousands, unless a value such as 1,5 shows that the mark is decimal here.
    const isGrouped = texts.every(
      (text) => !text.includes(thousands) || /^[+-]?[1-9]\d{0,2}([.,]\d{3})+$/.test(text),
    );
    return texts.map((text) => {
      if (!text) return NaN;
      if (isGrouped && text.includes(thousands)) return parseWhole(text);
      return parseDecimal(text) ?? parseWhole(text);
    });
  }

  /** Gives the column, as numbers if all its values are, and a sentence that says which it is. */
  finish(size: number): { column: KeptColumn; note: string } {
    const { name, texts } = this;
    if (size > 0 && !this.isFound)
      throw new InputError(`keep has "${name}", but no game has such a tag. Check its spelling.`);
    const of = this.of.slice(0, size);
    const numbers = this.numbers();
    const word = texts[numbers.indexOf(undefined)];
    const gaps = formatCount(of.reduce((sum, number) => sum + Number(number === 0), 0));
    const kind = word ? `text, such as ${JSON.stringify(word.slice(0, 40))}` : "numbers";
    const note = `Kept ${name} as ${kind}. Games without it: ${gaps}.`;
    if (!word) return { column: { of, values: numbers as number[] }, note };
    // Spellings of one label all become the first.
    const firsts = new Map<string, string>();
    const values = texts.map((text) => {
      const key = labelKey(text);
      if (!firsts.has(key)) firsts.set(key, text);
      return firsts.get(key)!;
    });
    return { column: { of, values }, note };
  }
}
