// What a reader cannot know from a file, it asks. One error holds all the questions of a load.
import { InputError, type Question } from "../../../lib/basics/errors";
import { addTo } from "./settings";

type Answer = Question["answers"][number];

/** @example byColumn("If it says who came", "attended=Mark") */
export const byColumn = (means: string, ...settings: string[]): Answer => ({
  means,
  option: "columns",
  settings,
});

/** @example byCode("Absent", "attended:S=absent") */
export const byCode = (means: string, ...settings: string[]): Answer => ({
  means,
  option: "codes",
  settings,
});

export const whichColumn = (role: string, headers: string[], replaces?: string): Question => ({
  asks: `Which column holds ${role}?`,
  answers: headers.map((header) => ({ ...byColumn(header, `${role}=${header}`), replaces })),
});

/** Stops the reading if there are questions. The same one, from several files, is asked once. */
export function ask(name: string, questions: Question[], path?: string): void {
  const settingsOf = ({ answers }: Question): string => answers.map((each) => each.settings).join();
  const distinct = questions.filter(
    (question, index) =>
      questions.findIndex((other) => settingsOf(other) === settingsOf(question)) === index,
  );
  if (!distinct.length) return;
  const lines = distinct.flatMap(({ asks, answers }) => [
    `- ${asks.startsWith(name) ? asks.slice(name.length).replace(/^[:,] /, "") : asks}`,
    ...answers.map(({ means, option, settings }) => `    ${means}: ${addTo(option, ...settings)}.`),
  ]);
  const count = distinct.length === 1 ? "one question" : `${distinct.length} questions`;
  throw new InputError([`${name}: the result depends on ${count}.`, ...lines].join("\n"), {
    path,
    questions: distinct,
  });
}
