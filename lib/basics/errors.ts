/** A mistake that the user can mend. It is shown without a stack trace. */
export class InputError extends Error {
  override name = "InputError";
}

export function refuse(name: string, value: unknown, wanted: string): never {
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  throw new InputError(`${name} must be ${wanted}, but is ${shown}.`);
}

export function checkWhole(name: string, value: number, least: number, most = Infinity): void {
  const limits = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  if (!Number.isInteger(value) || value < least || value > most) {
    refuse(name, value, `a whole number ${limits}`);
  }
}

export function checkBetween(name: string, value: number, least: number, most: number): void {
  if (typeof value !== "number" || !(value >= least && value <= most)) {
    refuse(name, value, `a number from ${least} to ${most}`);
  }
}
