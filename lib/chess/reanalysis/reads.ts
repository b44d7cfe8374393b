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

/** Gives the same function, except that it adds each trait that it reads to `read`. */
export function watching<Answer>(
  ask: (game: Game) => Answer,
  read: Set<Trait>,
): (game: Game) => Answer {
  const watcher: ProxyHandler<Game> = {
    get(game, field) {
      if (TRAITS.has(field)) read.add(TRAITS.get(field)!);
      return game[field as string];
    },
  };
  return (game) => ask(new Proxy(game, watcher));
}
