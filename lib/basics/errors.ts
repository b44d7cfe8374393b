/** A mistake that the user can mend. It is shown without a stack trace. */
export class InputError extends Error {
  override name = "InputError";
}

/**
 * Throws an InputError that names a value and says what it should have been.
 * @example
 * refuse("meetings", -1, "positive"); // meetings must be positive, but is -1.
 */
export function refuse(name: string, value: unknown, wanted: string): never {
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  throw new InputError(`${name} must be ${wanted}, but is ${shown}.`);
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
