// What to do about the slips that newcomers make most.
import * as chess from "../../lib/chess";
import * as petrie from "../../lib/petrie";
import { RULE_FORM } from "../../lib/petrie/rules";
import * as cells from "../cells";
import { FOR_COLUMNS, FOR_ROWS, insteadOf, type Owner } from "../cells/danfo/advice";

/** TypeScript, WebKit and the other engines each have their own words for an unknown name. */
const UNKNOWN_NAME =
  /^(?:Cannot find name(?:space)? '|No value exists in scope for the shorthand property '|Can't find variable: |(?=\S+ is not defined))([^\s']+)/;

const ROOM_AS_NUMBER =
  /'\(\w+: \w+, .* not assignable to (parameter of )?type 'Rule'|^Operator .* types .*'Room'/;

const FROM_PYTHON = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
  ["len", "table.length"],
  ["print", "show(table) or console.log(value)"],
  ["pd", "frame(rows) for a table, and danfo.readCSV, danfo.merge or danfo.concat"],
  ["np", "column.map(Math.log), or a method such as column.mean()"],
  ["plt", "plot(table, { name, title, x, y })"],
]);

/** The names that cells were to set, had they not failed. */
const leftUnset = new Set<string>();

export function noteUnset(names: Iterable<string>): void {
  for (const name of names) leftUnset.add(name);
}

const importOf = (name: string): string => `import { ${name} } from "outnumbered";`;

function otherMeaning(name: string): string | undefined {
  if (FROM_PYTHON.has(name)) return `If you mean Python's, write ${FROM_PYTHON.get(name)}.`;
  if (Object.hasOwn({ ...cells, chess, petrie }, name))
    return `If no cell imports it, write ${importOf(name)}`;
  for (const [subject, members] of Object.entries({ chess, petrie }))
    if (Object.hasOwn(members, name))
      return `If you mean the package's, write ${subject}.${name}, after ${importOf(subject)}`;
}

function explainUnset(name: string, message: string, line: string): string {
  // A page's worker runs every cell in order, and stops at the first that fails.
  const isPage = "importScripts" in globalThis;
  if (!isPage && leftUnset.has(name))
    return `${name} is not set, because the cell that sets it failed. Mend that cell, and run it again.`;
  const keywords = [...line.matchAll(/[(,]\s*(\w+)\s*=(?![=>])/g)];
  if (keywords.some(([, keyword]) => keyword === name))
    return `An argument has no name here. Put options in braces, as in { ${name}: ... }.`;
  const first = isPage ? "No cell above sets it." : "Run the cells above first.";
  const other = otherMeaning(name) ?? /Did you mean '.*'\?/.exec(message)?.[0] ?? "";
  return `${name} is not set. ${first} ${other}`.trim();
}

/** Gives, for a type error, the advice that the same slip gets where no types are checked. */
function adviceOnTypes(message: string): string | undefined {
  const [, member, owner] =
    /^Property '(\w+)' does not exist on type '(DataFrame|Series|Groupby|Str)'/.exec(message) ?? [];
  if (owner === "Groupby" && !message.includes("Did you mean"))
    return insteadOf(owner, member) ?? `${message} For a column, write .col(["${member}"]).`;
  if (owner) return insteadOf(owner as Owner, member);
  if (message.startsWith("Type 'Series' cannot be used as an index"))
    return `Brackets cannot choose rows here. Write ${FOR_ROWS}.`;
  if (message.startsWith("Type 'string[]' cannot be used as an index"))
    return `Brackets take one name. For several columns, write ${FOR_COLUMNS}, or for groups .col(["age"]).`;
  if (ROOM_AS_NUMBER.test(message)) return RULE_FORM;
}

/** Gives the message of a type error or a failure at this line, with advice if we have any. */
export function explain(message: string, line = ""): string {
  const name = UNKNOWN_NAME.exec(message)?.[1];
  if (name) return explainUnset(name, message, line);
  if (/'Promise<|#<Promise>/.test(message))
    return `${message} An await is missing: put it before the call that gave this promise.`;
  return adviceOnTypes(message) ?? message;
}
