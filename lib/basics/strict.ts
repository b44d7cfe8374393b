import { unknownName } from "./errors";

/** JavaScript and common libraries read these from any object, to find out what it is. */
const PROBES = /^(then|toJSON|inspect|href|length|nodeType|asymmetricMatch|[$@_].*)$/;

/** Tells whether a name that an object lacks is read by a program, and so is no slip. */
export const isProbe = (name: string | symbol): boolean =>
  typeof name === "symbol" || PROBES.test(name);

/**
 * Gives a view of an object in which reading a field that does not exist is an error.
 * The error lists the `valid` names, which by default are the object's own. An `optional` one
 * may be absent.
 * @example
 * strict({ heard: 3 }, "column").herd; // There is no column "herd". Did you mean "heard"? ...
 */
export function strict<Fields extends object>(
  object: Fields,
  what: string,
  valid?: string[],
  optional = valid,
): Fields {
  return new Proxy(object, {
    get(target, name, receiver) {
      if (typeof name === "symbol" || name in target || PROBES.test(name)) {
        return Reflect.get(target, name, receiver);
      }
      if (optional?.includes(name)) return undefined;
      return unknownName(what, name, valid ?? Object.keys(receiver));
    },
  });
}

/**
 * Gives a prototype that makes objects as strict as `strict` does. Only a missing field gets as far
 * as the prototype, so reading a real one costs nothing more.
 */
export const strictPrototype = (what: string, optional?: string[]): object =>
  Object.create(strict({}, what, undefined, optional));
