// What several commands take from the shell.
import { fstatSync, ftruncateSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { InputError, refuse } from "../../lib/basics/errors";

/** Each is "name=value", where the value may hold more equals signs. A name may come again. */
export function readSettings(texts: string[]): Map<string, string[]> {
  const settings = new Map<string, string[]>();
  for (const text of texts) {
    const [, name, value] =
      /^\s*([^=]+?)\s*=(.*)$/s.exec(text) ?? refuse("A setting", text, "written name=value");
    settings.set(name, [...(settings.get(name) ?? []), value]);
  }
  return settings;
}

/** Exiting, rather than dying of the signal, runs the handlers that tidy up. */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** All of the text or none: to a file, Node's stdout ignores a write that stops half-way. */
export function print(text: string): void {
  const before = fstatSync(process.stdout.fd);
  if (!before.isFile()) return void process.stdout.write(text);
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    ftruncateSync(process.stdout.fd, before.size);
    throw unprinted(error as Error);
  }
}

export const unprinted = ({ code }: NodeJS.ErrnoException): InputError =>
  new InputError(
    `The output cannot be written (${code}). Check the space on its disk, then try again.`,
  );
