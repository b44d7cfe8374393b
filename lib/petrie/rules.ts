// Who may make a remark in a room.
import { InputError, refuse } from "../basics/errors";
import { strictPrototype } from "../basics/strict";

/** A room is a meeting as one of the groups in it sees it. */
export interface Room {
  /** The group that may or may not speak. */
  group: string;
  /** Its members in the room. */
  own: number;
  /** Everyone else in the room. */
  others: number;
  /** Every group's head count. */
  heads: Record<string, number>;
}

/**
 * A rule tells whether a group may speak. It is given the `group`, its `own` members in the room,
 * the `others` there, and every group's `heads`. It must depend on these alone, because its answers
 * are remembered.
 * @example
 * const twoToOne: petrie.Rule = ({ own, others }) => own >= 2 * others;
 */
export type Rule = (room: Room) => boolean;

/** This is the advice for a rule that takes its room for a number. */
export const RULE_FORM =
  "A rule is given one room, so put its names in braces: ({ own, others }) => own >= others.";

/** Refuses anything but a function of one room. */
export function checkRule(rule: Rule, name = "rule"): void {
  if (typeof rule !== "function") refuse(name, rule, "a function, such as petrie.rules.anyone");
  if (rule.length > 1) throw new InputError(RULE_FORM);
}

/** The usual English names for a group of men. */
export const MEN = /^(m|males?|m[ae]n)$/i;

/**
 * These are the rules from David Chart's post and from the comments on it.
 *
 * - `notOutnumbered`: whoever is not outnumbered may speak, so in a tie both sides.
 * - `asPublished`: the same, but in a tie only the group called "men", "male" or "M".
 * - `withAlly`: whoever has another member of their group present.
 * - `anyone`: everyone.
 * @example petrie.expected({ ...model, rule: petrie.rules.withAlly });
 */
export const rules: Record<"asPublished" | "notOutnumbered" | "withAlly" | "anyone", Rule> = {
  /** The blog's script: not outnumbered, but in a tie only the group called "men", "male" or "M". */
  asPublished: ({ group, own, others }) => own > others || (own === others && MEN.test(group)),
  /** The blog's text: not outnumbered, so in a tie both sides. */
  notOutnumbered: ({ own, others }) => own >= others,
  /** Whoever has another member of their group present. */
  withAlly: ({ own }) => own >= 2,
  anyone: () => true,
};

const described = new WeakMap<Rule, string>([
  [
    rules.asPublished,
    "the rule of Chart's script (the outnumbered are silent, and in a tie only men speak)",
  ],
  [rules.notOutnumbered, "the rule of Chart's text (the outnumbered are silent)"],
  [rules.withAlly, "the rule that only those with an ally present speak"],
  [rules.anyone, "the rule that anyone may speak"],
]);

/** Gives what notes and methods call a rule. */
export const wordsOfRule = (rule: Rule): string =>
  described.get(rule) ?? "a rule of the author's own";

/**
 * Gives a rule of your own, with the words by which notes and methods describe it.
 * @example
 * petrie.ownRule(({ own, others }) => own >= 2 * others, "only a majority of two to one speaks");
 */
export function ownRule(test: Rule, words: string): Rule {
  checkRule(test, "The test in petrie.ownRule");
  if (typeof words !== "string" || !words.trim())
    refuse("The second argument of petrie.ownRule", words, "words that say who may speak");
  const rule: Rule = (room) => test(room);
  described.set(rule, `a rule of the author's own (${words.trim()})`);
  return rule;
}

/** Each pair is a group, as an index into the groups' names, and its number of people. */
export type HeadCounts = [group: number, count: number][];

/** With these as prototypes, a rule that reads a mistyped name gets an error. */
const ONLY_FIELDS = Object.assign(strictPrototype("field"), {
  // JavaScript would take the room in `(own) => own >= 2` for NaN, and so nobody would speak.
  [Symbol.toPrimitive](): never {
    throw new InputError(RULE_FORM);
  },
});
const ONLY_GROUPS = strictPrototype("group");

/** Gives the rule's answer for a room, and refuses any answer but true or false. */
export function maySpeak(rule: Rule, room: Room): boolean {
  const answer = rule(Object.setPrototypeOf(room, ONLY_FIELDS));
  return typeof answer === "boolean" ? answer : refuse("rule's answer", answer, "true or false");
}

/** Gives a room whose head counts are made only if the rule looks at them. */
export const lazyRoom = (
  group: string,
  own: number,
  others: number,
  countHeads: () => Room["heads"],
): Room => ({
  group,
  own,
  others,
  get heads() {
    return countHeads();
  },
});

/** With more groups than this, making every head count costs more than putting it off. */
const FEW_GROUPS = 12;

/**
 * Tells, for each group in `present`, whether it may speak. The answer is false, and the rule is
 * not asked, for a group that is absent or has the room to itself.
 */
export function whoMaySpeak(rule: Rule, names: string[], present: HeadCounts): boolean[] {
  const size = present.reduce((sum, [, count]) => sum + count, 0);
  let heads: Room["heads"] | undefined;
  const countHeads = (): Room["heads"] => {
    if (heads) return heads;
    const counts = names.map((name): [string, number] => [name, 0]);
    for (const [group, count] of present) counts[group][1] = count;
    heads = Object.setPrototypeOf(Object.fromEntries(counts), ONLY_GROUPS) as Room["heads"];
    return heads;
  };
  return present.map(([index, own]) => {
    if (own === 0 || own === size) return false;
    const group = names[index];
    const others = size - own;
    if (names.length > FEW_GROUPS) return maySpeak(rule, lazyRoom(group, own, others, countHeads));
    return maySpeak(rule, { group, own, others, heads: countHeads() });
  });
}

/** Gives the head count of each group among these people, in the order in which they appear. */
export function headsAmong(people: ArrayLike<number>, groupOf: Int32Array): HeadCounts {
  const heads: HeadCounts = [];
  for (let seat = 0; seat < people.length; seat++) {
    const group = groupOf[people[seat]];
    const known = heads.find((count) => count[0] === group);
    if (known) known[1]++;
    else heads.push([group, 1]);
  }
  return heads;
}
