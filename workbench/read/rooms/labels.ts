// Names that users give to people, groups, teams and meetings, and a count of what is odd in them.
import { formatCount } from "../../../lib/basics/words";
import type { CsvScanner } from "../formats/csv";
import { isUndecoded, STATE_ENCODING } from "../formats/decode";
import { labelKey } from "../formats/label-key";
import { isMissing, MISSING } from "../formats/values";

export const placeOf = (row: CsvScanner): string => `${row.name}, line ${row.line}`;

/** How often each thing happened, and where it first did. */
export class Oddities {
  private readonly seen = new Map<string, { count: number; first: string }>();

  add(what: string, where: () => string): void {
    const known = this.seen.get(what);
    if (known) known.count++;
    else this.seen.set(what, { count: 1, first: where() });
  }

  lines(): string[] {
    return [...this.seen].map(
      ([what, { count, first }]) => `${what}: ${formatCount(count)} (first at ${first}).`,
    );
  }
}

/** Labels alike but for accents, punctuation or markup may be one mistyped, or two. */
const looseKeyOf = (key: string): string =>
  key
    .normalize("NFD")
    .replace(/<\/?\w+>|&\w+;|\p{Cc}\[\d+m|[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, "");

/** Na, Nan and Null are also people's names. */
const isBlank = (text: string): boolean => isMissing(text) && !/^(Na|Nan|Null)$/.test(text);

/** Numbers one column's labels from 0, as they appear. */
export class Labels {
  /** Each label as it was first written. */
  readonly texts: string[] = [];
  private readonly byText = new Map<string, number>();
  private readonly byKey = new Map<string, number>();
  private readonly loose = new Set<string>();

  constructor(
    private readonly plural: string,
    private readonly oddities: Oddities,
    private readonly translate: (text: string) => string | undefined,
  ) {}

  numberOf(text: string, row: CsvScanner): number {
    let number = this.byText.get(text);
    if (number === undefined) this.byText.set(text, (number = this.meet(text, row)));
    return number;
  }

  has(text = ""): boolean {
    return this.byKey.has(labelKey(this.translate(text) ?? text));
  }

  private meet(written: string, row: CsvScanner): number {
    const note = (what: string): void => this.oddities.add(what, () => placeOf(row));
    const meaning = this.translate(written);
    const text = meaning ?? written;
    if (isUndecoded(text)) row.fail(`a label cannot be decoded. ${STATE_ENCODING}`.trim());
    if (meaning === undefined ? isBlank(text) : meaning === "") {
      if (text) note(`Words for ${this.plural} taken as missing, such as "NA" or "none"`);
      return MISSING;
    }
    const key = labelKey(text);
    const known = this.byKey.get(key);
    if (known !== undefined) {
      if (text !== this.texts[known])
        note(
          `Labels of ${this.plural} joined to another that differs only in case, spacing or format`,
        );
      return known;
    }
    if (/\p{L}/u.test(key) && this.loose.size === this.loose.add(looseKeyOf(key)).size)
      note(
        `Labels of ${this.plural} kept apart from another that differs only in punctuation or accents`,
      );
    this.byKey.set(key, this.texts.length);
    return this.texts.push(text) - 1;
  }
}
