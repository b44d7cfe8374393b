// Plain JavaScript, and objects built in an earlier cell, reach us with no check of their types.
import { checkAwaited, refuse, unknownName } from "./errors";

const KINDS = {
  "a number": (value: unknown) => typeof value === "number",
  "true or false": (value: unknown) => typeof value === "boolean",
  "true or false, or a list of edges": (value: unknown) =>
    typeof value === "boolean" || Array.isArray(value),
  text: (value: unknown) => typeof value === "string",
  "a list": Array.isArray,
  "an object": (value: unknown) => typeof value === "object" && !Array.isArray(value),
  /** For values that are checked where they are used. */
  any: () => true,
};

/** Names the kind of value that each option takes. */
export type Kinds<Options> = Record<keyof Options, keyof typeof KINDS>;

/**
 * An option that is one of a few words takes any text, because TypeScript widens the words in an
 * object kept in a `const`. Editors still offer the words, and `checkChoice` refuses any other.
 */
export type Choice<Words extends string> = Words | (string & {});

const warned = new Set<string>();

/**
 * Prints a warning, but only once until the running code ends, so that a loop does not repeat it.
 */
export function warn(text: string): void {
  if (warned.has(text)) return;
  if (warned.size === 0) void Promise.resolve().then(() => warned.clear());
  warned.add(text);
  console.warn(`Warning: ${text}`);
}

/**
 * Refuses options that are not an object, or that hold an unknown name or a value of the wrong
 * kind. The messages name `owner`, which is what takes the options.
 * @example
 * checkOptions("petrie.runs", options, { seed: "any", count: "a number" });
 */
export function checkOptions<Options>(
  owner: string,
  options: Options,
  kinds: Kinds<Options>,
): void {
  checkAwaited(`What was given to ${owner}`, options);
  const valid = Object.keys(kinds);
  if (!options || !KINDS["an object"](options)) {
    const wanted = `an object with some of ${valid.join(", ")}, written as in { ${valid[0]}: ... }`;
    refuse(`The options of ${owner}`, options, wanted);
  }
  for (const [name, value] of Object.entries(options)) {
    const kind = valid.includes(name) && kinds[name as keyof Options];
    if (!kind) unknownName("option", name, valid, owner.replace(/^A /, "a "));
    if (value !== undefined && value !== null && !KINDS[kind](value))
      refuse(`${name}, in ${owner},`, value, kind);
  }
}
