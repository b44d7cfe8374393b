// The marks that say whether someone came.
import { InputError } from "../../../lib/basics/errors";
import { translator } from "../formats/codes";
import type { CsvScanner } from "../formats/csv";
import { labelKey } from "../formats/label-key";
import type { Table } from "../formats/table";
import { ABSENCES, headerOf, type Role } from "./headers";
import { placeOf } from "./labels";
import type { Register } from "./register";
import { addTo } from "../formats/settings";

// These answer the header, so under "Absent" they mean the opposite.
const YES = /^(y|yes|true|1|x|[✓✔☑✅√]\uFE0F?)$/;
const NO = /^(n|no|false|0|[-–—☐]|)$/;
const PRESENT = /^(p|present|attended|attending|here|checked.in|accepted|in.person|remote|online)$/;
const LATE = /^(l|late|tardy|left early)$/;
export const ABSENT = /^(absent|no.?show|(did not|didn.t|not) (attend(ed|ing)?|present))$/;
const EXCUSED = /^(a|abs|e|(un)?excused|apologies|sick|declined|cancell?ed)$/;

export const mayMeanPresent = (mark: string): boolean => YES.test(mark) || PRESENT.test(mark);

const remedy = (mark: string): string =>
  `Say what it means: ${addTo("codes", `attended:${mark}=present`)}, or the same with "absent".`;

export interface Marks {
  came(row: CsvScanner, column: number): boolean;
  /** Checks what only the table's marks together can show. */
  finish(): void;
}

export function marksOf(table: Table<Role>, register: Register): Marks {
  const translate = translator(register.codes.attended);
  const asksAbsence = ABSENCES.includes(headerOf(table, "attended"));
  const meanings = new Map<string, boolean>();
  /** Where each mark that `codes` does not explain first stands. */
  const places = new Map<string, string>();

  function meet(text: string, row: CsvScanner, column: number): boolean {
    const stated = translate(text);
    const mark = labelKey(stated ?? text);
    if (stated === undefined && !places.has(mark)) places.set(mark, placeOf(row));
    if (PRESENT.test(mark) || LATE.test(mark)) return true;
    if (ABSENT.test(mark) || EXCUSED.test(mark)) return false;
    if (YES.test(mark) || NO.test(mark)) return YES.test(mark) !== asksAbsence;
    const isPrivate = !register.labelled && (register.people.has(text) || text.includes("@"));
    const shown = isPrivate ? "…" : text.slice(0, 20);
    const role = column === table.at.attended ? "attended" : "date";
    row.fail(
      `the mark ${JSON.stringify(shown)} in column ${column + 1} is not known. ${remedy(shown)} ` +
        `If that column does not say who came, add "${role}=" to columns.`,
    );
  }

  return {
    came(row, column) {
      const text = row.text(column);
      if (!meanings.has(text)) meanings.set(text, meet(text, row, column));
      return meanings.get(text)!;
    },
    finish() {
      const others = [...places.keys()].filter((mark) => mark !== "x" && mark !== "");
      if (places.has("x") && others.some(mayMeanPresent))
        throw new InputError(
          `${places.get("x")}: beside another mark for those who came, "x" may mean either. ${remedy("x")}`,
        );
      if (!places.has("") || asksAbsence) return;
      if (!others.some((mark) => NO.test(mark) || ABSENT.test(mark) || EXCUSED.test(mark))) return;
      if (![...meanings].some(([text, came]) => came && !LATE.test(labelKey(text))))
        throw new InputError(
          `${places.get("")}: only absences are marked, so an empty cell may mean either. ${remedy("")}`,
        );
      register.warnings.push(
        `${places.get("")}: empty cells are taken as absent, though other absences are marked.`,
      );
    },
  };
}
