// What tables of players have in common, whether they give ratings or only sexes and birthdays.
import type { Question } from "../../../lib/basics/errors";
import { formatCount } from "../../../lib/basics/words";
import { translator } from "../formats/codes";
import type { CsvScanner } from "../formats/csv";
import { byCode } from "../formats/questions";
import { addTo } from "../formats/settings";
import { refuseValue, type Table } from "../formats/table";
import { MAN, MISSING, parseSex, parseWhole, parseYear, WOMAN } from "../formats/values";

export const PLAYER_HEADERS = {
  id: ["fideid", "id", "idnumber", "playerid"],
  sex: ["sex", "gender"],
  birthYear: [
    "birthyear",
    "yearofbirth",
    "born",
    "birthday",
    "bday",
    "birthdate",
    "dateofbirth",
    "dob",
  ],
};

/** Databases and spreadsheets put a date in this year, or before it, for an unknown birthday. */
export const PLACEHOLDER_YEAR = 1900;

type Codes<Role extends string> = Partial<Record<Role, Record<string, string | number>>>;

/** Reads the cells of a table of players by their roles, and notes what they leave in doubt. */
export class ListCells<Role extends string> {
  private readonly sexes = new Set<number>();
  /** By role, how often each text came that no code explains: unknown sexes, and whole birthdays. */
  private readonly texts = { sex: new Map<string, number>(), born: new Map<string, number>() };
  readonly sex: (row: CsvScanner) => number;
  readonly birthYear: (row: CsvScanner) => number;

  constructor(
    private readonly table: Table<Role | "sex" | "birthYear">,
    private readonly codes: Codes<Role | "sex" | "birthYear"> = {},
  ) {
    const note = (texts: Map<string, number>, text: string): unknown =>
      texts.set(text.trim(), (texts.get(text.trim()) ?? 0) + 1);
    this.sex = this.reader("sex", "A sex is M or F, or empty.", (text, isCoded) => {
      const sex = parseSex(text);
      if (sex === MISSING && !isCoded) note(this.texts.sex, text);
      if (sex !== undefined) this.sexes.add(sex);
      return sex;
    });
    const rule = "A birth year has four digits, or is empty.";
    this.birthYear = this.reader("birthYear", rule, (text, isCoded) => {
      const year = parseYear(text);
      const isDay = year! > PLACEHOLDER_YEAR && text.length > 4 && parseWhole(text) !== year;
      if (isDay && !isCoded) note(this.texts.born, text);
      return year;
    });
  }

  /** Gives a function that reads a role's value from a row. A column that is not there is empty. */
  reader<Value>(
    role: Role | "sex" | "birthYear",
    rule: string,
    parse: (text: string, isCoded: boolean, line: number) => Value | undefined,
  ): (row: CsvScanner) => Value {
    const column = this.table.at[role];
    const meaningOf = translator(this.codes[role]);
    const remedy = ["birthYear", "flag"].includes(role)
      ? `${rule} To pass over this column, ${addTo("columns", `${role}=`)}.`
      : `${rule} If it is a code, ${addTo("codes", `${role}:CODE=MEANING`)}.`;
    return (row) => {
      const text = column === undefined ? "" : row.text(column);
      const meaning = meaningOf(text);
      return (
        parse(meaning ?? text, meaning !== undefined, row.line) ??
        refuseValue(this.table, row, column!, remedy)
      );
    };
  }

  /** Call it when the table is read. */
  questions(): Question[] {
    return [...this.aboutUnmarked(), ...this.aboutBirthdays()];
  }

  /** Some lists mark only one sex. */
  private aboutUnmarked(): Question[] {
    if (this.sexes.has(MAN) === this.sexes.has(WOMAN)) return [];
    const [marked, other, code] = this.sexes.has(WOMAN)
      ? ["women", "A man", "M"]
      : ["men", "A woman", "F"];
    const header = this.table.header[this.table.at.sex!];
    return [...this.texts.sex.keys()].map((text) => ({
      asks: `"${header}" marks only ${marked}. What does ${text ? `"${text}"` : "an empty cell"} mean?`,
      answers: [byCode(other, `sex:${text}=${code}`), byCode("Unknown", `sex:${text}=?`)],
    }));
  }

  /** A birthday that is far commoner than any other may stand for none. */
  private aboutBirthdays(): Question[] {
    const [[text, most] = ["", 0], [, next] = ["", 0]] = [...this.texts.born].sort(
      (a, b) => b[1] - a[1],
    );
    if (next === 0 || most < 4 * next) return [];
    const header = this.table.header[this.table.at.birthYear!];
    return [
      {
        asks: `"${header}" is ${text} for ${formatCount(most)} players. Is that their birthday?`,
        answers: [
          byCode("It stands for none", `birthYear:${text}=`),
          byCode("It is", `birthYear:${text}=${parseYear(text)}`),
        ],
      },
    ];
  }
}
