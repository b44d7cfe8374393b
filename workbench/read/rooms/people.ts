// Which person a row is about, by whichever of id, address and name its file shares with the others.
import type { Question } from "../../../lib/basics/errors";
import { labelKey } from "../formats/label-key";
import { byColumn } from "../formats/questions";
import { isMissing, MISSING } from "../formats/values";
import { type Identifier, IDENTIFIERS } from "./headers";
import type { Labels, Where } from "./labels";
import type { Column, Sheet } from "./sheet";

/** For each of IDENTIFIERS, the number of a label, or MISSING. */
type Keys = number[];

const NUMBER = IDENTIFIERS.indexOf("number");
const NAME = IDENTIFIERS.indexOf("name");
const ADDRESS = IDENTIFIERS.indexOf("address");

export interface Person {
  label: string;
  where: Where;
  keys: Keys;
  isInRoster: boolean;
}

/** A row's text for an identifier. A name may be in two columns. */
function textOf(sheet: Sheet, identifier: Identifier, row: number): string {
  const text = sheet.parts[identifier]?.[0]?.text(row) ?? "";
  // Meet masks outsiders' addresses, and Forms has one word for all. The name must tell them apart.
  if (identifier === "address" && sheet.parts.name && /\*\*|^anonymous$/i.test(text)) return "";
  const surname = identifier === "name" && sheet.parts.surname?.[0]?.text(row);
  const isWhole = !surname || text.endsWith(` ${surname}`) || text.startsWith(`${surname},`);
  return isWhole ? text : `${text} ${surname}`.trim();
}

export const whichIdentifier = (asks: string, sheet: Sheet): Question => ({
  asks,
  answers: sheet
    .all(...IDENTIFIERS)
    .map(({ title }) => byColumn(`To go by "${title}" alone`, `person=${title}`)),
});

const areUnlike = (key: number, other: number): boolean =>
  key !== other && key !== MISSING && other !== MISSING;

const numbersRows = ({ texts, cells }: Column): boolean =>
  texts.length === cells.length &&
  texts.every((text, row) => Number(text) === Number(texts[0]) + row);

/** A number, and the name or else the address that stands beside it. */
interface Pair {
  number: string;
  name: string;
  sheet: Sheet;
  row: number;
}

function pairsIn(sheet: Sheet): Pair[] {
  const other = IDENTIFIERS.filter((each) => each !== "number" && sheet.parts[each]).at(-1)!;
  const pairs: Pair[] = [];
  sheet.map(sheet.all("number", other, "surname"), (row) => {
    const number = labelKey(textOf(sheet, "number", row));
    const name = labelKey(textOf(sheet, other, row));
    if (name && !isMissing(number))
      pairs.push({ number: other + number, name: other + name, sheet, row });
  });
  return pairs;
}

/** The pairs whose `key` first went with another `value`. `first` remembers those. */
function clashes(
  pairs: Pair[],
  key: "number" | "name",
  value: "number" | "name",
  first: Map<string, string>,
): Pair[] {
  for (const pair of pairs) if (!first.has(pair[key])) first.set(pair[key], pair[value]);
  return pairs.filter((pair) => first.get(pair[key]) !== pair[value]);
}

export class People {
  readonly all: Person[] = [];
  readonly questions: Question[] = [];
  /** For each identifier and each of its labels, the people who have it. */
  private readonly holders: number[][][] = IDENTIFIERS.map(() => []);
  /** The matches that rest on a name, which a later row may show to be shared. */
  private readonly byName: { name: number; sheet: Sheet; row: number }[] = [];
  /** The name or address that went with each number, in the tables whose numbers count. */
  private readonly numbered = new Map<string, string>();

  constructor(private readonly labels: Labels[]) {}

  has(text = ""): boolean {
    return this.labels.some((labels) => labels.find(text) !== undefined);
  }

  /**
   * A header such as "ID" may be a person's, a row's or a meeting's. Beside another identifier, it
   * keeps its role only where each number goes with one person, in all these tables.
   */
  checkNumbers(sheets: Sheet[], isRoster: boolean): void {
    const doubtful = sheets.filter(
      (sheet) => sheet.parts.number && sheet.all(...IDENTIFIERS).length > 1,
    );
    const pairs = doubtful.flatMap(pairsIn);
    const twoNames = clashes(pairs, "number", "name", this.numbered);
    const twoNumbers = clashes(pairs, "name", "number", new Map());
    const countsRows = ({ parts }: Sheet): boolean => numbersRows(parts.number![0]);
    const ask = (problem: string, found: Pair[]): void => {
      // With an id or an address as well, the number decides nothing.
      const pair = found.find(({ sheet }) => sheet.all(...IDENTIFIERS).length === 2);
      if (!pair || isRoster) return;
      const { sheet, row } = pair;
      const asks = `${sheet.where(row)()}: ${problem} "${sheet.all("number")[0].title}".`;
      this.questions.push(whichIdentifier(asks, sheet));
    };
    const repeats = ({ sheet }: Pair): boolean =>
      sheet.all("number")[0].texts.length < sheet.lines.length;

    // Where most numbers go with one name, the rest are more likely slips than signs of another use.
    const areFew = twoNames.length < new Set(pairs.map(({ number }) => number)).size / 2;
    if (!twoNames.length) ask("one name has two values of", twoNumbers.filter(repeats));
    else if (areFew && !doubtful.every(countsRows)) ask("two names have one value of", twoNames);

    const withTwoNumbers = new Set(twoNumbers.map(({ sheet }) => sheet));
    for (const sheet of doubtful)
      if (twoNames.length || (!isRoster && (withTwoNumbers.has(sheet) || countsRows(sheet))))
        delete sheet.parts.number;
  }

  /** Gives each row's person, as a place in `all`, or MISSING. */
  of(sheet: Sheet, isRoster: boolean): number[] {
    const given = IDENTIFIERS.flatMap((each, rank) => (sheet.parts[each] ? [rank] : []));
    return sheet.map(sheet.all(...IDENTIFIERS, "surname"), (row) => {
      const where = sheet.where(row);
      const keys = IDENTIFIERS.map(() => MISSING);
      let isSpare = false;
      for (const usual of given) {
        const text = textOf(sheet, IDENTIFIERS[usual], row);
        const rank = given.length === 1 && !isRoster ? this.rankOf(text, usual) : usual;
        keys[rank] = this.labels[rank].numberOf(text, where, isSpare);
        isSpare ||= rank !== NUMBER && keys[rank] !== MISSING;
      }
      if (keys.every((key) => key === MISSING)) return MISSING;
      const person = this.match(keys, sheet, row, isRoster) ?? this.add(keys, where, isRoster);
      this.learn(person, keys);
      return person;
    });
  }

  /** A table's only column of people may hold what another table calls an id or an address. */
  private rankOf(text: string, usual: number): number {
    const isKnown = (rank: number): boolean =>
      this.holders[rank].length > 0 && this.labels[rank].find(text) !== undefined;
    if (this.holders.every((some, rank) => rank === usual || !some.length) || isKnown(usual))
      return usual;
    return [...IDENTIFIERS.keys()].find(isKnown) ?? usual;
  }

  /** Goes by the surest identifier that someone shares, unless a surer one tells the two apart. */
  private match(keys: Keys, sheet: Sheet, row: number, isRoster: boolean): number | undefined {
    const doubt = (what: string, other: number): void => {
      const asks = `${sheet.where(row)()}: ${what} ${this.all[other].where()}. If neither answer fits, correct one of the rows.`;
      if (!this.questions.length) this.questions.push(whichIdentifier(asks, sheet));
    };
    const inRoster = (rank: number): number[] =>
      isRoster ? [] : (this.holders[rank][keys[rank]] ?? []).filter((p) => this.all[p].isInRoster);

    for (const rank of IDENTIFIERS.keys()) {
      const differs = (key: number, surer: number): boolean =>
        surer < rank && areUnlike(key, keys[surer]);
      const [person, rival] = (this.holders[rank][keys[rank]] ?? []).filter(
        (holder) => !this.all[holder].keys.some(differs),
      );
      if (person === undefined) continue;
      if (rival !== undefined)
        doubt("this could be either of two people, such as the one at", rival);
      else if (isRoster && rank === ADDRESS && areUnlike(keys[NAME], this.all[person].keys[NAME]))
        doubt("this address has another name at", person);
      else if (rank === NAME && !keys.slice(0, NAME).some((key) => key !== MISSING))
        this.byName.push({ name: keys[NAME], sheet, row });
      for (const other of [ADDRESS, NAME].filter((each) => each > rank).map(inRoster))
        if (other.length && !other.includes(person))
          doubt("this row names two people of the roster, one of them at", other[0]);
      return person;
    }
    const [namesake] = [ADDRESS, NAME].flatMap(inRoster);
    if (namesake !== undefined)
      doubt("this row agrees only in part with the roster's at", namesake);
  }

  private add(keys: Keys, where: Where, isInRoster: boolean): number {
    const texts = keys.map((key, rank) => this.labels[rank].texts[key]);
    const [id, address, number, name] = texts;
    const isNamesake = number !== undefined && this.holders[NAME][keys[NAME]] !== undefined;
    const label = id ?? address ?? (isNamesake ? `${name} (${number})` : (name ?? number));
    return this.all.push({ label, where, keys: [...keys], isInRoster }) - 1;
  }

  private learn(person: number, keys: Keys): void {
    keys.forEach((key, rank) => {
      if (key === MISSING) return;
      if (this.all[person].keys[rank] === MISSING) this.all[person].keys[rank] = key;
      const holders = (this.holders[rank][key] ??= []);
      if (!holders.includes(person)) holders.push(person);
    });
  }

  /** Call it when all rows are matched. */
  checkNames(): void {
    const shared = this.byName.find(({ name }) => this.holders[NAME][name].length > 1);
    if (!shared || this.questions.length) return;
    const { sheet, row } = shared;
    const asks = `${sheet.where(row)()}: two people have this name, and the row has nothing else to go by. Add their id or address.`;
    this.questions.push(whichIdentifier(asks, sheet));
  }
}
