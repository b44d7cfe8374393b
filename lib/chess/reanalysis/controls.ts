// Further things to match on, beyond rating difference, level and ages.
import { refuse } from "../../basics/errors";
import { checkOptions } from "../../basics/options";
import { bandOf, checkEdges } from "../bands";
import type { Game } from "./game";

/**
 * A control is something more that a game between men must share with a mixed game.
 * @example { by: "level", edges: [1800, 2000, 2200, 2400] }
 * @example { by: (game) => game.whiteNextChange - game.blackNextChange, edges: [-25, 0, 25] }
 */
export interface Control {
  /** A field of a game, or a function of one. A game for which it is unknown is left out. */
  by: string | ((game: Game) => number | string | boolean);
  /** These cut numbers into bands, closed on the right. Without them, values must be equal. */
  edges?: readonly number[];
  /** What `by` gives, in words for the methods. */
  words?: string;
}

/** Games for which any control is unknown get this number. */
export const UNKNOWN_CONTROL = 0;

/** Gives a function from a game to its band or value of one control, or to NaN if it is unknown. */
function readerOf(control: Control): (game: Game) => unknown {
  checkOptions("also", control, { by: "any", edges: "a list", words: "text" });
  const { by, edges: given } = control;
  if (typeof by !== "string" && typeof by !== "function")
    refuse("by, in also,", by, "a field of a game, or a function of one");
  const edges = given && checkEdges("The edges in also", given, [-Infinity, Infinity], false);
  return (game) => {
    const value = typeof by === "string" ? game[by] : by(game);
    if (value === "" || Number.isNaN(value)) return NaN;
    if (typeof value === "number") return edges ? bandOf(edges, value) : value;
    if (!edges && (typeof value === "string" || typeof value === "boolean")) return value;
    const wanted = edges ? "a number, since it has edges" : "a number, text, or true or false";
    return refuse("What by gives, in also,", value, wanted);
  };
}

/** A branch leads on by the value of the next control. The last holds its combination's number. */
interface Branch {
  next: Map<unknown, Branch>;
  number?: number;
}

/** Gives a function that gives two games the same number if they agree on all the controls. */
export function numberByControls(controls: readonly Control[]): (game: Game) => number {
  const readers = controls.map(readerOf);
  const root: Branch = { next: new Map() };
  let combinations = 0;
  return (game) => {
    let branch = root;
    for (const read of readers) {
      const value = read(game);
      if (Number.isNaN(value)) return UNKNOWN_CONTROL;
      if (!branch.next.has(value)) branch.next.set(value, { next: new Map() });
      branch = branch.next.get(value)!;
    }
    return (branch.number ??= ++combinations);
  };
}
