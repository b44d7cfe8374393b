// What to do about the slips that newcomers make most.
import * as chess from "../../lib/chess";
import * as petrie from "../../lib/petrie";
import * as cells from "../cells";

const importOf = (name: string): string => `import { ${name} } from "outnumbered";`;

function howToImport(name: string): string | undefined {
  if (Object.hasOwn({ ...cells, chess, petrie }, name)) return `Import it: ${importOf(name)}`;
  for (const [subject, members] of Object.entries({ chess, petrie }))
    if (Object.hasOwn(members, name)) return `Write ${subject}.${name}, after ${importOf(subject)}`;
}

/** Gives the message of a type error or a failure, with advice if we have any. */
export function explain(message: string): string {
  const name = /^Cannot find name '(\w+)'|^(\w+) is not defined/
    .exec(message)
    ?.slice(1)
    .find(Boolean);
  if (name) {
    const advice = howToImport(name);
    return advice ? `${name} is not defined. ${advice}` : message;
  }
  return /'Promise<|#<Promise>/.test(message)
    ? `${message} An await is missing: put it before the call that gave this promise.`
    : message;
}
