// Names that users give to people, groups, teams and meetings, and a count of what is odd in them.
import { InputError } from "../../../lib/basics/errors";
import { formatCount } from "../../../lib/basics/words";
import { isUndecoded, STATE_ENCODING } from "../formats/decode";
import { labelKey } from "../formats/label-key";
import { isMissing, MISSING } from "../formats/values";

/** Gives a file and a line. It is called only when there is something to say. */
export type Where = () => string;

/** How often each thing happened, and where it first did. */
export class Oddities {
  private readonly seen = new Map<string, { count: number; first: string }>();

  add(what: string, where: Where): void {
    const known = this.seen.get(what);
    if (known) known.count++;
    else this.seen.set(what, { count: 1, first: where() });
  }

  count(what: string): number {
    return this.seen.get(what)?.count ?? 0;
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
  private readonly byKey = new Map<string, number>();
  private readonly loose = new Set<string>();

  constructor(
    private readonly plural: string,
    private readonly oddities: Oddities,
    private readonly translate: (text: string) => string | undefined,
  ) {}

  /** Gives a label's number, if it has been met. */
  find(text = ""): number | undefined {
    return this.byKey.get(labelKey(this.translate(text) ?? text));
  }

  /** Gives a label's number, or MISSING. What is odd in it is counted, unless it `isSpare`. */
  numberOf(written: string, where: Where, isSpare = false): number {
    const note = (what: string): void => void (isSpare || this.oddities.add(what, where));
    const meaning = this.translate(written);
    const text = meaning ?? written;
    if (isUndecoded(text))
      throw new InputError(`${where()}: a label cannot be decoded. ${STATE_ENCODING}`.trim());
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
