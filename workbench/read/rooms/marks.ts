// The marks that say whether someone came.
import type { Question } from "../../../lib/basics/errors";
import { translator } from "../formats/codes";
import { labelKey } from "../formats/label-key";
import { byCode, byColumn } from "../formats/questions";
import type { Register } from "./register";
import type { Column, Sheet } from "./sheet";

/** Yes and no answer the header, so under "Absent" they mean the opposite. */
const MARKS = {
  yes: /^(y|yes|true|1|x|[✓✔☑✅√]\uFE0F?)$/,
  no: /^(n|no|false|0|[-–—☐]|)$/,
  present:
    /^(p|present|attended|attending|here|checked.in|accepted|in.person|remote|online|(host|panelist|attendee) details)$/,
  late: /^(l|late|tardy|left early)$/,
  absent:
    /^(a|abs|absent|no.?show|(did not|didn.t|not) (attend(ed|ing)?|present)|e|(un)?excused|apologies|sick|declined|cancell?ed)$/,
};
export type Mark = keyof typeof MARKS;

/** What a known mark says. A remark in brackets after it, as in "P (2/2)", changes nothing. */
export function markOf(text: string): Mark | undefined {
  const key = labelKey(text.replace(/(?<=\S) *\(.*\)$/, ""));
  return (Object.keys(MARKS) as Mark[]).find((mark) => MARKS[mark].test(key));
}

export const saysCame = (mark: Mark): boolean => mark !== "no" && mark !== "absent";

/** A column with more distinct values than this holds no marks. */
export const MOST_MARKS = 12;

/** What a text means as a mark, by the user's codes or else by its words. */
export const meaningOf = (text: string, { codes }: Register): Mark | undefined =>
  markOf(translator(codes.attended)(text) ?? text);

export const whetherCame = (asks: string, mark: string): Question => ({
  asks,
  answers: [
    byCode("If they came", `attended:${mark}=present`),
    byCode("If they did not", `attended:${mark}=absent`),
  ],
});

/** For each row, whether its person came. A mark that is not known counts so until it is explained. */
export function cameBy(column: Column, sheet: Sheet, register: Register): boolean[] {
  const isOpposite = sheet.all("absent").includes(column);
  return sheet.map([column], (row) => {
    const mark = meaningOf(column.text(row), register) ?? "present";
    return saysCame(mark) !== (isOpposite && (mark === "yes" || mark === "no"));
  });
}

/** Asks about the marks of these columns that are unknown, or that the others make doubtful. */
export function aboutMarks(columns: Column[], sheet: Sheet, register: Register): Question[] {
  const stated = translator(register.codes.attended);
  const found = columns.flatMap((column) =>
    column.texts.map((text, place) => ({
      column,
      text,
      mark: meaningOf(text, register),
      isStated: stated(text) !== undefined,
      where: sheet.where(column.firstRows[place])(),
    })),
  );
  const some = (marks: Mark[], but: string): boolean =>
    found.some(({ text, mark }) => marks.includes(mark!) && labelKey(text) !== but);
  const unknown = found.filter(({ mark }) => !mark);
  const isOfAbsence = columns.every((column) => sheet.all("absent").includes(column));
  const questions: Question[] = [];

  for (const { column, text, where } of unknown) {
    const ignore = byColumn("If the column does not say who came", `ignore=${column.title}`);
    const isPrivate = !register.labelled && (register.people.has(text) || text.includes("@"));
    const isMark = unknown.filter((other) => other.column === column).length <= MOST_MARKS;
    const shown = isPrivate ? "…" : text;
    const { asks, answers }: Question = isMark
      ? whetherCame(`${where}: the mark "${shown}" under "${column.title}" is not known.`, shown)
      : { asks: `${sheet.name}: "${column.title}" has too many values to be marks.`, answers: [] };
    const isOnce = unknown.filter((other) => other.text === text).length === 1;
    questions.push({ asks, answers: isOnce || !isMark ? [...answers, ignore] : answers });
    if (!isMark) return questions;
  }
  const cross = found.find(({ text, isStated }) => labelKey(text) === "x" && !isStated);
  if (cross && some(["yes", "present"], "x"))
    questions.push(
      whetherCame(
        `${cross.where}: beside another mark for those who came, "x" may mean either.`,
        "x",
      ),
    );
  const empty = found.find(({ text, isStated }) => text === "" && !isStated);
  if (!empty || isOfAbsence) return questions;
  const isAnyPresent = some(["yes", "present"], "");
  // An unknown mark may yet turn out to be the one for those who came.
  if (!isAnyPresent && !unknown.length)
    questions.push(
      whetherCame(
        `${empty.where}: nobody is marked present, so an empty cell may mean either.`,
        "",
      ),
    );
  else if (some(["no", "absent"], ""))
    register.warnings.push(
      `${empty.where}: empty cells are taken as absent, though other absences are marked.`,
    );
  return questions;
}
