// Where samples and results came from. It is kept beside them, so that their columns stay as they are.

/** The short words are phrases for a note, and the long ones sentences for a methods paragraph. */
export interface Origin {
  /** Such as "The Week in Chess". It is empty if unknown. */
  source: string;
  /** Each selection or other change of the games, in short words. */
  steps: string[];
  /** What an estimator did unasked, in short words. */
  defaults?: string[];
  /** A model's rule, in short words. */
  rule?: string;
  /** Such as "62,453 games in all". */
  size?: string;
  /** The mark that a figure gets, if the numbers were not observed. */
  mark?: string;
  /** Sentences on the data or the model. */
  data: string[];
  /** Sentences on what was done with them. */
  method: string[];
  /** A sample has this, to tell whether it has been edited since. A result does not. */
  held?: { games: number; checksum: number };
}

export const UNKNOWN: Origin = { source: "", steps: [], data: [], method: [] };
export const SIMULATED = "Simulated data";
export const MODELLED = "Model results";

const known = new WeakMap<object, { origin: Origin; rows: number }>();

const rowsIn = (thing: unknown): number => (Array.isArray(thing) ? thing.length : 0);

/** Notes the origin of a thing, and gives the thing back. */
export function remember<Thing>(thing: Thing, origin: Origin | undefined): Thing {
  if (origin && typeof thing === "object" && thing)
    known.set(thing, { origin, rows: rowsIn(thing) });
  return thing;
}

/** Gives a thing's origin, or for a list of results the one that they share. */
export function recall(thing: unknown): Origin | undefined {
  const entry = known.get(thing as object);
  // Rows that were added later could have come from anywhere.
  if (entry) return rowsIn(thing) > entry.rows ? undefined : entry.origin;
  return Array.isArray(thing) && known.has(thing[0]) ? shared(thing.map(recall)) : undefined;
}

/** Gives the origin of a result that was worked out, in this way, from something with this origin. */
export const resultOf = (origin: Origin | undefined, ...method: string[]): Origin | undefined =>
  origin && { ...origin, method: [...origin.method, ...method], held: undefined };

/** More sentences than this would be a list of cases, and no description. */
const MOST_SENTENCES = 8;

/** Gives what is true of all these origins, or nothing if one of them is unknown. */
export function shared(given: (Origin | undefined)[]): Origin | undefined {
  if (!given.length || given.includes(undefined)) return;
  const origins = given as Origin[];
  const [first] = origins;
  const same = (field: "source" | "rule" | "size" | "mark"): string | undefined =>
    origins.every((origin) => origin[field] === first[field]) ? first[field] : undefined;
  const common = (field: "steps" | "data" | "method"): string[] =>
    first[field].filter((text) => origins.every((origin) => origin[field].includes(text)));
  const sentences = (field: "data" | "method"): string[] => {
    const all = [...new Set(origins.flatMap((origin) => origin[field]))];
    return all.length > MOST_SENTENCES ? common(field) : all;
  };
  const steps = common("steps");
  const data = sentences("data");
  if (origins.some((origin) => origin.steps.length > steps.length)) {
    steps.push("the cases differ in the games selected");
    data.push("The cases differ in the games selected.");
  }
  const done = origins.flatMap(({ defaults }) => defaults ?? []);
  const defaults = [...new Set(done)].map((phrase) =>
    origins.every((origin) => origin.defaults?.includes(phrase))
      ? phrase
      : `in some cases ${phrase.replace(/^in some cases /, "")}`,
  );
  const marked = origins.filter(({ mark }) => mark).length;
  const mixedMark = marked === origins.length ? MODELLED : "Partly simulated data";
  return {
    source: same("source") ?? "",
    steps,
    defaults: [...new Set(defaults)],
    rule: same("rule"),
    size: same("size"),
    mark: marked ? (same("mark") ?? mixedMark) : undefined,
    data,
    method: sentences("method"),
  };
}

/** For some of a module's functions: the origin of a result, from it and the call's arguments. */
export type Describers<Module> = {
  [Name in keyof Module]?: Module[Name] extends (...given: infer Given) => infer Result
    ? (result: Result, ...given: Given) => Origin | undefined
    : never;
};
