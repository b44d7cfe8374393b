// Plain JavaScript, and objects built in an earlier cell, reach us with no check of their types.
import { refuse } from "./errors";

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

export type Kinds<Options> = Record<keyof Options, keyof typeof KINDS>;

const warned = new Set<string>();

/** Once for a stretch of work, so that a loop does not repeat it a thousand times. */
export function warn(text: string): void {
  if (warned.has(text)) return;
  if (warned.size === 0) void Promise.resolve().then(() => warned.clear());
  warned.add(text);
  console.warn(`Warning: ${text}`);
}

/** Refuses a value of the wrong type. An unknown option is only a warning: programs may pass extras. */
export function checkOptions<Options>(
  owner: string,
  options: Options,
  kinds: Kinds<Options>,
): void {
  const valid = Object.keys(kinds);
  const wanted = `an object with some of ${valid.join(", ")}`;
  // As in samples.map(chess.count), which passes each index.
  if (typeof options === "number") return warn(`${owner} ignores a number: it takes ${wanted}.`);
  if (!options || !KINDS["an object"](options)) refuse(`The options of ${owner}`, options, wanted);
  for (const [name, value] of Object.entries(options)) {
    const kind = valid.includes(name) && kinds[name as keyof Options];
    if (!kind) warn(`${owner} ignores "${name}". Its options are ${valid.join(", ")}.`);
    else if (value !== undefined && value !== null && !KINDS[kind](value))
      refuse(`${name}, in ${owner},`, value, kind);
  }
}
