import { InputError } from "../../lib/basics/errors";
import { oneLine } from "../figures/figure";
import { latexText } from "../manuscript/latex";
import { host } from "./host";
import { originIn, sentencesOf } from "./origins";
import { checkName } from "./save";
import { show } from "./show";

/**
 * Shows a methods paragraph, and saves it under out/methods. Before your text, it describes each of
 * these samples, models, rules, results and tables of models. After it, it gives the software's
 * version. A second paragraph needs a name of its own, as a last argument such as
 * `{ name: "methods-ages" }`.
 * @example methods("We chose the bins before we saw the games.", sample, curves);
 */
export function methods(text: string, ...things: (object | undefined)[]): void {
  if (typeof text !== "string") {
    throw new InputError(
      'methods takes your own text first, even if it is empty, as in methods("", sample).',
    );
  }
  const last: { name?: unknown } = things.at(-1) ?? {};
  const isName = !Array.isArray(last) && Object.keys(last).join() === "name";
  const name = isName ? checkName((things.pop() as typeof last).name) : "methods";
  const origins = things.flatMap((thing, at) =>
    thing ? originIn(thing, `Argument ${at + 2} of methods`) : [],
  );
  const paragraph = oneLine(...sentencesOf(origins), text, `We used Outnumbered ${host.version}.`);
  show(paragraph);
  host.saveTexts(name, {
    "methods/*.txt": `${paragraph}\n`,
    "methods/*.tex": `${latexText(paragraph)}\n`,
  });
}
