// Finds out whether a function of a game reads the players' ages or their level.
import type { Game } from "./game";

export type Trait = "ages" | "level";

/** One player's rating tells the level too. The difference of the two, `diff`, does not. */
const TRAITS = new Map<string | symbol, Trait>([
  ["whiteAge", "ages"],
  ["blackAge", "ages"],
  ["herAge", "ages"],
  ["hisAge", "ages"],
  ["level", "level"],
  ["whiteRating", "level"],
  ["blackRating", "level"],
]);

/** This is thrown to stop the work, which must start again with a match on the trait. */
export class TraitRead {
  constructor(readonly trait: Trait) {}
}

/** Gives the same function, except that it throws a `TraitRead` once it has read such a trait. */
export function watching<Answer>(
  ask: (game: Game) => Answer,
  traits: Trait[],
): (game: Game) => Answer {
  if (traits.length === 0) return ask;
  let read: Trait | undefined;
  const watcher: ProxyHandler<Game> = {
    get(game, field) {
      const value = game[field as string];
      const trait = TRAITS.get(field);
      if (trait && traits.includes(trait)) read = trait;
      return value;
    },
  };
  return (game) => {
    const answer = ask(new Proxy(game, watcher));
    if (read) throw new TraitRead(read);
    return answer;
  };
}
