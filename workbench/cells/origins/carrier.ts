// How a row, a sample or a frame holds its origin, unseen.
import type { Origin } from "./origin";

/** A frame's rows are not objects, so it holds a list of their origins, which nothing changes. */
type Carried = Origin | undefined | (Origin | undefined)[];

/** Gives the row behind each of our views of one. The view has that row's origin. */
export const rowBehind = new WeakMap<object, object>();

export const isObject = (thing: unknown): thing is object =>
  typeof thing === "object" && thing !== null;

/** A constructor that gives back another object makes a subclass put its fields on that one. */
class Existing {
  constructor(thing: object) {
    return thing;
  }
}

/** No printing, copying or comparing sees a private field. A WeakMap is slow for millions of rows. */
export class Carrier extends Existing {
  #carried: Carried;

  static get(thing: unknown): Carried {
    if (!isObject(thing)) return undefined;
    return #carried in thing ? thing.#carried : Carrier.get(rowBehind.get(thing));
  }

  static set(thing: unknown, carried: Carried): void {
    if (!isObject(thing)) return;
    if (#carried in thing) thing.#carried = carried;
    else if (carried) new Carrier(thing).#carried = carried;
  }
}

/** Gives a copy of a row the origin of that row, or a table those of another with the same rows. */
export function sameOrigin<Copy>(copy: Copy, original: object): Copy {
  Carrier.set(copy, Carrier.get(original));
  return copy;
}
