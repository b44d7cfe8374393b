// Everyone in a roster or an attendance list, and what its rows say of them.
import { InputError } from "../../../lib/basics/errors";
import { range } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import { type Member, MAX_GROUPS } from "../../../lib/petrie/roster";
import { translator } from "../formats/codes";
import { addTo } from "../formats/settings";
import { isMissing, MISSING, parseDecimal } from "../formats/values";
import { groupTranslator } from "./groups";
import { IDENTIFIERS, type Role } from "./headers";
import { Labels, Oddities } from "./labels";
import { People } from "./people";
import type { Column, Sheet } from "./sheet";

export type Codes = Partial<Record<Role, Record<string, string | number>>>;

/** What the rows say of a person. A group and a team are numbers of labels. */
const TRAITS = ["group", "team", "chance"] as const;
type Trait = (typeof TRAITS)[number];

export const NO_PERSON = "Rows left out for having no person";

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
  readonly people: People;
  readonly groups: Labels;
  private readonly teams: Labels;
  private readonly traits: Record<Trait, Map<number, number>> = {
    group: new Map(),
    team: new Map(),
    chance: new Map(),
  };

  /** Members keep their labels only if `labelled`. */
  constructor(
    readonly codes: Codes,
    private readonly labelled: boolean,
  ) {
    this.people = new People(IDENTIFIERS.map(() => this.labels("person", "people")));
    const stated = translator(codes.group);
    this.groups = new Labels("groups", this.oddities, groupTranslator(stated, this.notes));
    this.teams = this.labels("team", "teams");
  }

  labels(role: Role, plural: string): Labels {
    return new Labels(plural, this.oddities, translator(this.codes[role]));
  }

  private valuesOf(trait: Trait, column: Column, sheet: Sheet): number[] {
    const chanceCode = translator(this.codes.chance);
    return sheet.map([column], (row) => {
      const text = column.text(row);
      if (trait === "team") return this.teams.numberOf(text, sheet.where(row));
      if (trait === "chance") {
        const header = sheet.table.header[sheet.columns.indexOf(column)];
        const rule = "A chance is from 0 to 1, or a percentage such as 30%, or empty.";
        return (
          parseChance(chanceCode(text) ?? text, header) ??
          sheet.fail(row, `${column.title} is ${JSON.stringify(text.slice(0, 40))}. ${rule}`)
        );
      }
      const group = this.groups.numberOf(text, sheet.where(row));
      if (group < MAX_GROUPS) return group;
      const limit = formatCount(MAX_GROUPS);
      sheet.fail(row, `${column.title} has over ${limit} groups. Is it the right column?`);
    });
  }

  /** Records what a sheet's rows say of their people. */
  describe(sheet: Sheet, people: number[]): void {
    people.forEach((person, row) => {
      if (person === MISSING) this.oddities.add(NO_PERSON, sheet.where(row));
    });
    for (const trait of TRAITS) {
      const [column] = sheet.all(trait);
      const known = this.traits[trait];
      if (!column) continue;
      this.valuesOf(trait, column, sheet).forEach((value, row) => {
        const person = people[row];
        const earlier = known.get(person);
        if (person === MISSING || value === MISSING || value === earlier) return;
        if (earlier === undefined) return void known.set(person, value);
        const [was, is] = [earlier, value].map((each) => JSON.stringify(this.shown(trait, each)));
        const { label, where } = this.people.all[person];
        sheet.fail(
          row,
          `${JSON.stringify(label)} has the ${trait} ${is} here, but had ${was} ` +
            `(first seen at ${where()}). A person has one ${trait}: correct a row, or give two people different labels. ` +
            `If this column is about something else, ${addTo("columns", `ignore=${column.title}`)}.`,
        );
      });
    }
  }

  private shown(trait: Trait, value: number): string | number {
    return trait === "chance" ? value : (trait === "team" ? this.teams : this.groups).texts[value];
  }

  /** Those of these people who have a group, in the order of their numbers. */
  numbered(people: number[], path: string): number[] {
    const { all } = this.people;
    const kept = people.filter((person) => {
      if (this.traits.group.has(person)) return true;
      this.oddities.add("People left out for having no group", all[person].where);
    });
    if (!kept.length)
      throw new InputError(
        `${path}: nobody in it has a group. It needs rows with a group, or a roster that labels its people in the same way (to choose their column, add "person=HEADER" to columns). ${[...this.notes].join(" ")}`.trim(),
        { path },
      );
    // People labelled 1 to n keep those numbers: any others would be mistaken for them.
    const byLabel = new Map(kept.map((person) => [Number(all[person].label), person]));
    const inOrder = range(kept.length).map((index) => byLabel.get(index + 1));
    return inOrder.includes(undefined) ? kept : (inOrder as number[]);
  }

  member(person: number): Member {
    const member: Record<string, string | number> = {};
    if (this.labelled) member.label = this.people.all[person].label;
    for (const trait of TRAITS) {
      const value = this.traits[trait].get(person);
      if (value !== undefined) member[trait] = this.shown(trait, value);
    }
    return member as unknown as Member;
  }
}
