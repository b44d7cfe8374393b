import { refuse } from "../basics/errors";

/** A meeting, as one of the groups in it sees it. */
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

/** Who may speak. It must depend on the room alone: its answers are remembered. */
export type Rule = (room: Room) => boolean;

export const rules: Record<"asPublished" | "notOutnumbered" | "withAlly" | "anyone", Rule> = {
  /** The blog's script: not outnumbered, but in a tie only the group called "men". */
  asPublished: ({ group, own, others }) => own > others || (own === others && group === "men"),
  /** The blog's text: not outnumbered, so in a tie both sides. */
  notOutnumbered: ({ own, others }) => own >= others,
  /** Whoever has another member of their group present. */
  withAlly: ({ own }) => own >= 2,
  anyone: () => true,
};

/** Groups by their places among the names, each with its head count. */
export type Present = [group: number, count: number][];

/** The head counts are made only if the rule looks at them, since groups may be many. */
export function maySpeak(
  rule: Rule,
  group: string,
  own: number,
  others: number,
  count: () => Room["heads"],
): boolean {
  const answer = rule({
    group,
    own,
    others,
    get heads() {
      return count();
    },
  });
  return typeof answer === "boolean" ? answer : refuse("rule's answer", answer, "true or false");
}

/** Asks the rule about each group. Absent groups and those with no audience are not asked. */
export function whoMaySpeak(rule: Rule, names: string[], present: Present): boolean[] {
  const size = present.reduce((sum, [, count]) => sum + count, 0);
  let heads: Room["heads"] | undefined;
  const count = (): Room["heads"] =>
    (heads ??= Object.fromEntries([
      ...names.map((name) => [name, 0]),
      ...present.map(([group, own]) => [names[group], own]),
    ]));
  return present.map(
    ([group, own]) => own > 0 && own < size && maySpeak(rule, names[group], own, size - own, count),
  );
}

/** The head counts of these people, who belong to these groups. */
export function headsAmong(people: Iterable<number>, groupOf: Int32Array): Present {
  const heads = new Map<number, number>();
  for (const person of people) heads.set(groupOf[person], (heads.get(groupOf[person]) ?? 0) + 1);
  return [...heads];
}
