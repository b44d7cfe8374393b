// Columns and codes as people type them: in the flags of `tally`, and in a notebook's parameters.
import { InputError, refuse } from "../../../lib/basics/errors";

/** An option as an object, or as a list of what was typed. */
export type Typed<Options> = {
  [Name in keyof Options]: Options[Name] | (Name extends "columns" | "codes" ? string[] : never);
};

/** Each is "role=header". A role that is set more than once gets a list. */
export function readColumns(texts: string[]): Record<string, string | string[]> {
  const columns: Record<string, string | string[]> = Object.create(null);
  for (const text of texts) {
    const [, role, header] =
      /^\s*(\w+)\s*=(.*)$/s.exec(text) ??
      refuse("A column", text, "written role=header, as score=Points or person=#1");
    columns[role] = role in columns ? [columns[role], header].flat() : header;
  }
  return { ...columns };
}

/** Each is "role:code=meaning". The code may hold colons and equals signs, as 1:0 and = do. */
export function readCodes(texts: string[]): Record<string, Record<string, string>> {
  const codes: Record<string, Record<string, string>> = Object.create(null);
  for (const text of texts) {
    const [, role, code, meaning] =
      /^(\w+):(.*)=(.*)$/s.exec(text) ??
      refuse("A code", text, "written role:code=meaning, as whiteSex:1=F");
    if (Object.hasOwn(codes[role] ?? {}, code))
      throw new InputError(`The code ${role}:${code} is set twice. Set it once.`);
    codes[role] = { ...codes[role], [code]: meaning };
  }
  return { ...codes };
}

export function checkRoles(options: object, roles: string[]): void {
  for (const role of Object.keys(options)) {
    if (!roles.includes(role)) refuse("A column's role", role, `one of ${roles.join(", ")}`);
  }
}

/** Gives the same options, with any typed columns and codes as objects. */
export function untyped<Options extends { columns?: object; codes?: object }>(
  options: Typed<Options>,
): Options {
  const { columns, codes } = options ?? {};
  if (!Array.isArray(columns) && !Array.isArray(codes)) return options as Options;
  return {
    ...options,
    columns: Array.isArray(columns) ? readColumns(columns) : columns,
    codes: Array.isArray(codes) ? readCodes(codes) : codes,
  } as Options;
}

/**
 * Words a remedy so that it holds for a page's control, a notebook's parameter and a loader's option.
 * @example addTo("columns", "score=Points") // add "score=Points" to columns
 */
export const addTo = (option: "columns" | "codes", ...settings: string[]): string =>
  `add ${settings.map((setting) => JSON.stringify(setting)).join(", ")} to ${option}`;

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const REMEDY = new RegExp(`add ((?:${QUOTED.source}(?:, )?)+) to (column|code)s`, "g");

/** Rewords a message's remedies as the flags of `tally`. */
export const withFlags = (message: string): string =>
  message.replace(REMEDY, (_, settings: string, flag: string) => {
    const flags = settings.match(QUOTED)!.map((setting) => `--${flag} ${setting}`);
    return `add ${flags.join(" ")}`;
  });
