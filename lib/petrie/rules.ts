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

/** Asks the rule about each group. Absent groups and those with no audience are not asked. */
export function whoMaySpeak(rule: Rule, names: string[], counts: ArrayLike<number>): boolean[] {
  const heads = Object.fromEntries(names.map((name, index) => [name, counts[index]]));
  const present = names.reduce((sum, name) => sum + heads[name], 0);
  return names.map((group) => {
    const own = heads[group];
    if (own === 0 || own === present) return false;
    const answer = rule({ group, own, others: present - own, heads });
    return typeof answer === "boolean" ? answer : refuse("rule's answer", answer, "true or false");
  });
}
