// The words for groups, and what the report says of the groups that were found.
import { groupBy } from "../../../lib/basics/lists";
import { formatCount } from "../../../lib/basics/words";
import type { Member } from "../../../lib/petrie/roster";
import { MEN } from "../../../lib/petrie/rules";
import { labelKey } from "../formats/label-key";

const WOMEN = /^(f|w|females?|wom[ae]n)$/i;
const NON_ANSWER =
  /\b(prefer\w*|rather|cho+se) not\b|(not|n.t) (wish|want) to\b|^(i )?decline|^(not |un)(specified|stated|disclosed|given|provided|reported|declared|known)$|^(no (answer|response)|refused|withheld)$/;

/** A non-answer is no group, and the usual words for one sex join under the first. Stated codes come first. */
export function groupTranslator(
  stated: (text: string) => string | undefined,
  notes: Set<string>,
): (text: string) => string | undefined {
  const firstWords = new Map<RegExp, string>();
  return (text) => {
    const meaning = stated(text);
    const key = labelKey(meaning ?? text);
    const sex = [MEN, WOMEN].find((words) => words.test(key));
    if (!sex) return meaning ?? (NON_ANSWER.test(key) ? "" : undefined);
    if (!firstWords.has(sex)) firstWords.set(sex, meaning ?? (key.endsWith("men") ? key : text));
    const word = meaning ?? firstWords.get(sex)!;
    if (labelKey(word) !== key) notes.add(`The group "${text}" is read as "${word}".`);
    return word;
  };
}

/** The groups after the two largest are small if they hold no more than this share of the people. */
const SMALL = 0.25;

/** Someone of a third group counts against both of the others, which is easily overlooked. */
function aboutThirdGroups(roster: Member[], attendance: number[][], largest: string[]): string[] {
  const rest = roster.filter(({ group }) => !largest.includes(group)).length;
  if (rest === 0 || rest > SMALL * roster.length) return [];
  const changed = attendance.filter((present) => {
    const [one, other] = largest.map(
      (name) => present.filter((person) => roster[person - 1].group === name).length,
    );
    const most = Math.max(one, other);
    return one > 0 && other > 0 && most < present.length - most;
  }).length;
  if (attendance.length && !changed) return [];
  const effect = changed
    ? `change who may speak at ${formatCount(changed)} of the meetings`
    : "can change who may speak";
  return [
    `People outside the two largest groups (${formatCount(rest)}) ${effect}, by leaving both outnumbered. ` +
      'If their label is no real group, leave them out: add "group:LABEL=" to codes.',
  ];
}

export function aboutGroups(roster: Member[], attendance: number[][], warnings: string[]): string {
  const groups = [...groupBy(roster, ({ group }) => group)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const largest = groups.slice(0, 2).map(([name]) => name);
  warnings.push(...aboutThirdGroups(roster, attendance, largest));
  if (groups.length === 1) warnings.push("Everyone is in one group, so no remark can be heard.");
  const some = groups.slice(0, 10).map(([name, { length }]) => `${name}: ${formatCount(length)}`);
  const more = groups.length > 10 ? `; and ${groups.length - 10} more groups` : "";
  return `People: ${formatCount(roster.length)} (${some.join("; ")}${more}).`;
}
