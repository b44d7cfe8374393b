// The marks that say whether someone came.
import type { Question } from "../../../lib/basics/errors";
import { groupBy } from "../../../lib/basics/lists";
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
    /^(p|present|attended|here|checked.in|in.person|remote|online|(host|panelist|attendee) details)$/,
  expected: /^(attending|accepted)$/,
  late: /^(l|late|tardy|left early)$/,
  absent:
    /^(a|abs|absent|no.?show|(did not|didn.t|not) (attend(ed|ing)?|present)|e|(un)?excused|apologies|sick|declined|cancell?ed)$/,
};
export type Mark = keyof typeof MARKS;

/** What a known mark says. A colon or a remark after it, as in "P (2/2)", changes nothing. */
export function markOf(text: string): Mark | undefined {
  const key = labelKey(text.replace(/(?<=\S) *(\(.*\)|:)$/, ""));
  return (Object.keys(MARKS) as Mark[]).find((mark) => MARKS[mark].test(key));
}

export const saysCame = (mark: Mark): boolean => mark !== "no" && mark !== "absent";

/** Whether it is a whole word for an absence, which unlike "A" can hardly mean anything else. */
export const isApology = (text: string): boolean =>
  /^\p{L}[\p{L} ]/u.test(text) && markOf(text) === "absent";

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
    if (unknown.filter((other) => other.column === column).length > MOST_MARKS) {
      const asks = `${sheet.name}: "${column.title}" has too many values to be marks.`;
      return [...questions, { asks, answers: [ignore] }];
    }
    const asks = `${where}: the mark "${text}" under "${column.title}" is not known.`;
    const { answers } = whetherCame(asks, text);
    const isOnce = unknown.filter((other) => other.text === text).length === 1;
    questions.push({ asks, answers: isOnce ? [...answers, ignore] : answers });
  }
  // Beside a tick, a cross may be an absence. Beside "checked in", so may "attending".
  const unsure = found.filter(
    ({ text, mark, isStated }) => !isStated && (labelKey(text) === "x" || mark === "expected"),
  );
  if (some(["yes", "present"], "x"))
    for (const [, [{ text, where }]] of groupBy(unsure, ({ text }) => labelKey(text))) {
      const asks = `${where}: beside another mark for those who came, "${text}" may mean either.`;
      questions.push(whetherCame(asks, text));
    }
  const empty = found.find(({ text, isStated }) => text === "" && !isStated);
  if (!empty || isOfAbsence) return questions;
  const isAnyPresent = some(["yes", "present", "expected"], "");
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
