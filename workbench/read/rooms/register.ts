// Everyone in a roster or an attendance list, and what its rows say of them.
import { InputError } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import { type Member, MAX_GROUPS } from "../../../lib/petrie/roster";
import { translator } from "../formats/codes";
import type { CsvScanner } from "../formats/csv";
import { groupTranslator } from "./groups";
import type { Role } from "./headers";
import { Labels, Oddities, placeOf } from "./labels";
import { refuseValue, type Table } from "../formats/table";
import { isMissing, MISSING, parseDecimal } from "../formats/values";

export type Codes = Partial<Record<Role, Record<string, string | number>>>;

export interface Entry {
  group: number;
  team: number;
  chance: number;
  file: string;
  line: number;
}

function parseChance(text: string, header: string): number | undefined {
  if (isMissing(text)) return MISSING;
  const isPercent = text.endsWith("%") || /%|per ?cent/i.test(header);
  const chance = parseDecimal(text.replace(/%$/, ""))! / (isPercent ? 100 : 1);
  return chance >= 0 && chance <= 1 ? chance : undefined;
}

export class Register {
  readonly oddities = new Oddities();
  readonly notes = new Set<string>();
  readonly warnings: string[] = [];
  readonly entries: Entry[] = [];
  readonly people: Labels;
  readonly groups: Labels;
  readonly teams: Labels;
  /** The names of the texts that were read as rosters. */
  readonly rosters = new Set<string>();
  /** Whether those know people by name. */
  byName = false;
  absences = 0;
  private readonly chanceCode: (text: string) => string | undefined;

  /** Messages may be published, so they name a person only if `labelled`. */
  constructor(
    readonly codes: Codes,
    readonly labelled: boolean,
  ) {
    this.people = this.labels("person", "people");
    const stated = translator(codes.group);
    this.groups = new Labels("groups", this.oddities, groupTranslator(stated, this.notes));
    this.teams = this.labels("team", "teams");
    this.chanceCode = translator(codes.chance);
  }

  labels(role: Role, plural: string): Labels {
    return new Labels(plural, this.oddities, translator(this.codes[role]));
  }

  placeOf(person: number): string {
    return `${this.entries[person].file}, line ${this.entries[person].line}`;
  }

  /** Records what the row says of its person, and returns their place; MISSING if it has none. */
  add(table: Table<Role>, row: CsvScanner, label: string): number {
    const { at } = table;
    const person = this.people.numberOf(label, row);
    if (person === MISSING) {
      this.oddities.add("Rows left out for having no person", () => placeOf(row));
      return person;
    }
    const entry = (this.entries[person] ??= {
      group: MISSING,
      team: MISSING,
      chance: MISSING,
      file: row.name,
      line: row.line,
    });
    const state = (role: "group" | "team" | "chance", value: number, labels?: Labels): void => {
      if (entry[role] === MISSING) entry[role] = value;
      if (value === MISSING || value === entry[role]) return;
      const [was, is] = [entry[role], value].map((each) =>
        JSON.stringify(labels?.texts[each] ?? each),
      );
      const who = this.labelled ? JSON.stringify(this.people.texts[person]) : "this person";
      row.fail(
        `${who} has the ${role} ${is} here, but had ${was} ` +
          `(first seen at ${this.placeOf(person)}). A person has one ${role}: correct a row, or give two people different labels.`,
      );
    };
    if (at.group !== undefined) {
      state("group", this.groups.numberOf(row.text(at.group), row), this.groups);
      if (this.groups.texts.length > MAX_GROUPS)
        row.fail(
          `${table.header[at.group]} has over ${formatCount(MAX_GROUPS)} groups. Is it the right column?`,
        );
    }
    if (at.team !== undefined)
      state("team", this.teams.numberOf(row.text(at.team), row), this.teams);
    if (at.chance !== undefined) {
      const text = row.text(at.chance);
      const rule = "A chance is from 0 to 1, or a percentage such as 30%, or empty.";
      state(
        "chance",
        parseChance(this.chanceCode(text) ?? text, table.header[at.chance]) ??
          refuseValue(table, row, at.chance, rule),
      );
    }
    return person;
  }

  /** Those of these people who have a group, in the order of their numbers. */
  numbered(people: number[], path: string): number[] {
    const kept = people.filter((person) => {
      if (this.entries[person].group !== MISSING) return true;
      this.oddities.add("People left out for having no group", () => this.placeOf(person));
    });
    if (!kept.length)
      throw new InputError(
        `${path}: nobody in it has a group. It needs rows with a group, or a roster that labels its people in the same way (to choose their column, add "person=HEADER" to columns). ${[...this.notes].join(" ")}`.trim(),
        { path },
      );
    // People labelled 1 to n keep those numbers: any others would be mistaken for them.
    const byLabel = new Map(kept.map((person) => [Number(this.people.texts[person]), person]));
    const inOrder = range(kept.length).map((index) => byLabel.get(index + 1));
    return inOrder.includes(undefined) ? kept : (inOrder as number[]);
  }

  member(person: number): Member {
    const { group, team, chance } = this.entries[person];
    return {
      ...(this.labelled && { label: this.people.texts[person] }),
      group: this.groups.texts[group],
      ...(team !== MISSING && { team: this.teams.texts[team] }),
      ...(chance !== MISSING && { chance }),
    };
  }
}
