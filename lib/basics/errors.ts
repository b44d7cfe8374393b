/** What a file leaves in doubt, and for each answer the settings that give it. */
export interface Question {
  asks: string;
  answers: {
    means: string;
    option: "columns" | "codes";
    settings: string[];
    /** A mistaken setting, which this answer takes the place of. */
    replaces?: string;
  }[];
}

/** What a mistake in a file is about, for a program that offers a remedy of its own. */
export interface Problem {
  /** The file, as the reader was given it. */
  path?: string;
  questions?: Question[];
}

/** A mistake that the user can mend. It is shown without a stack trace. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    message: string,
    public problem?: Problem,
  ) {
    super(message);
  }
}

/** Gives the name of the file that an error is about, with the line if known, and nothing that is in it. */
export function placeInFile(error: Error): string | undefined {
  const path = (error as InputError).problem?.path;
  if (!path) return;
  const name = path.split(/[\\/]/).filter(Boolean).at(-1);
  // The line follows the path, or begins the first question about the file.
  const rest = error.message.startsWith(path) ? error.message.slice(path.length) : "";
  const line = /^(?:, |: [^"\n]*\n- )line (\d+):/.exec(rest)?.[1];
  return line ? `${name}, line ${line}` : name;
}

/**
 * Throws an InputError that names a value and says what it should have been.
 * @example
 * refuse("meetings", -1, "positive"); // meetings must be positive, but is -1.
 */
export function refuse(name: string, value: unknown, wanted: string): never {
  checkAwaited(name, value);
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  throw new InputError(`${name} must be ${wanted}, but is ${shown}.`);
}

/** Refuses a promise, which is what a load gives if its `await` is left out. */
export function checkAwaited(name: string, value: unknown): void {
  if (typeof (value as Promise<unknown> | undefined)?.then !== "function") return;
  throw new InputError(
    `${name} is still a promise: an await is missing. Put await before the call that gave it, as in await loadGames(...).`,
  );
}

/** Refuses anything but a whole number from `min` to `max`, both included. */
export function checkWhole(name: string, value: number, min: number, max = Infinity): void {
  const limits = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  if (!Number.isInteger(value) || value < min || value > max) {
    refuse(name, value, `a whole number ${limits}`);
  }
}

/** Refuses anything but a number from `min` to `max`, both included. */
export function checkBetween(name: string, value: number, min: number, max: number): void {
  if (typeof value !== "number" || !(value >= min && value <= max)) {
    refuse(name, value, `a number from ${min} to ${max}`);
  }
}

/** Counts the letters to add, drop, change or swap with a neighbour to turn one word into another. */
function editDistance(from: string, to: string): number {
  const edits = [Array.from({ length: to.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= from.length; i++) {
    edits.push([i]);
    for (let j = 1; j <= to.length; j++) {
      const changed = edits[i - 1][j - 1] + (from[i - 1] === to[j - 1] ? 0 : 1);
      const isSwap = i > 1 && j > 1 && from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      const swapped = isSwap ? edits[i - 2][j - 2] + 1 : Infinity;
      edits[i][j] = Math.min(changed, swapped, edits[i - 1][j] + 1, edits[i][j - 1] + 1);
    }
  }
  return edits[from.length][to.length];
}

/** Gives the valid name most like `name`, ignoring case, if at most this share of letters differs. */
export function nearest(name: string, valid: readonly string[], share = 0.5): string | undefined {
  const unlikeness = valid.map(
    (other) =>
      editDistance(name.toLowerCase(), other.toLowerCase()) /
      Math.max(name.length, other.length, 1),
  );
  const least = Math.min(...unlikeness);
  return least <= share ? valid[unlikeness.indexOf(least)] : undefined;
}

function suggestion(name: unknown, valid: readonly string[]): string {
  const near = nearest(String(name), valid);
  return near === undefined ? "" : ` Did you mean "${near}"?`;
}

/**
 * Gives `value` if it is one of the choices, and otherwise throws an error that lists them.
 * `otherwise` describes any other kind of value that the caller takes.
 */
export function checkChoice<Valid extends string>(
  name: string,
  value: unknown,
  valid: readonly Valid[],
  otherwise?: string,
): Valid {
  if (valid.includes(value as Valid)) return value as Valid;
  const choices = [...valid.map((choice) => `"${choice}"`), ...(otherwise ? [otherwise] : [])];
  const listed = [choices.slice(0, -1).join(", "), choices.at(-1)].filter(Boolean).join(" or ");
  throw new InputError(
    `${name} must be ${listed}, but is ${JSON.stringify(value)}.${suggestion(value, valid)}`,
  );
}

/**
 * Throws an InputError that lists the valid names, and suggests the nearest if one is near.
 * `owner` says where the name was looked for.
 * @example
 * unknownName("column", "herd", ["group", "heard"]);
 * // There is no column "herd". Did you mean "heard"? Choose from: group, heard.
 */
export function unknownName(
  what: string,
  name: string,
  valid: readonly string[],
  owner?: string,
): never {
  const place = owner ? ` in ${owner}` : "";
  const choices = valid.length > 0 ? `Choose from: ${valid.join(", ")}.` : "There are none at all.";
  throw new InputError(
    `There is no ${what} "${String(name)}"${place}.${suggestion(name, valid)} ${choices}`,
  );
}
