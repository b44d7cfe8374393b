// Where a sample or a result came from.

/** The short words are phrases for a note, and the long ones sentences for a methods paragraph. */
export interface Origin {
  /** Such as "The Week in Chess". It is empty if unknown. */
  source: string;
  /** Each of the sources, if `source` speaks of several. */
  sources?: string[];
  /** The origins that this sums up, if it speaks of several cases. */
  cases?: Origin[];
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
  /** Whether the rows were worked out from the data, even if no sentence says how. */
  isWorkedOut?: boolean;
  /** How many rows were given this origin, to tell a part of them from the whole. */
  rows?: number;
  /** What a sentence calls the case or the model that these rows belong to. */
  name?: string;
}

export const UNKNOWN: Origin = { source: "", steps: [], data: [], method: [] };
export const SIMULATED = "Simulated data";
export const MODELLED = "Model results";

/** Starts the last sentence on counts that a cell has filtered or changed. */
export const EDITED = "We edited the counts";

export const isKnown = (origin?: Origin): boolean =>
  Boolean(origin?.source || origin?.data.length || origin?.method.length);

export const sourcesOf = ({ source, sources }: Origin): string[] => sources ?? [source];

export const isResult = ({ isWorkedOut, method }: Origin): boolean =>
  isWorkedOut || method.length > 0;

/** Gives the origin of a result that was worked out, in this way, from something with this origin. */
export const resultOf = (origin: Origin | undefined, ...method: string[]): Origin | undefined =>
  origin && {
    ...origin,
    method: [...origin.method, ...method],
    isWorkedOut: true,
    held: undefined,
    rows: undefined,
  };

/** For some of a module's functions: the origin of a result, from it and the call's arguments. */
export type Describers<Module> = {
  [Name in keyof Module]?: Module[Name] extends (...given: infer Given) => infer Result
    ? (result: Result, ...given: Given) => Origin | undefined
    : never;
};
