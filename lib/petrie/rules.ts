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

export function maySpeak(rule: Rule, room: Room): boolean {
  const answer = rule(room);
  return typeof answer === "boolean" ? answer : refuse("rule's answer", answer, "true or false");
}

/** A room whose head counts are made only if the rule looks at them. */
export const lazyRoom = (
  group: string,
  own: number,
  others: number,
  count: () => Room["heads"],
): Room => ({
  group,
  own,
  others,
  get heads() {
    return count();
  },
});

/** With more groups than this, making every head count costs more than putting it off. */
const FEW = 12;

/** Asks the rule about each group. Absent groups and those with no audience are not asked. */
export function whoMaySpeak(rule: Rule, names: string[], present: Present): boolean[] {
  const size = present.reduce((sum, [, count]) => sum + count, 0);
  let made: Room["heads"] | undefined;
  const count = (): Room["heads"] => {
    if (made) return made;
    const counts = names.map((name): [string, number] => [name, 0]);
    for (const [group, own] of present) counts[group][1] = own;
    return (made = Object.fromEntries(counts));
  };
  const heads = names.length <= FEW && count();
  return present.map(([index, own]) => {
    if (own === 0 || own === size) return false;
    const group = names[index];
    const others = size - own;
    return maySpeak(
      rule,
      heads ? { group, own, others, heads } : lazyRoom(group, own, others, count),
    );
  });
}

/** The head counts of these people, who belong to these groups. */
export function headsAmong(people: ArrayLike<number>, groupOf: Int32Array): Present {
  const heads: Present = [];
  for (let seat = 0; seat < people.length; seat++) {
    const group = groupOf[people[seat]];
    const known = heads.find((count) => count[0] === group);
    if (known) known[1]++;
    else heads.push([group, 1]);
  }
  return heads;
}
