// The control of a parameter that is a path: its files, and a menu for each question about them.
import type { Question } from "../../../../lib/basics/errors";
import { isSample } from "../../../read/formats/made-up";
import type { Fault } from "./blame";
import type { Control } from "./controls";
import { button, download, loadAsset, make, setText } from "./dom";
import { addsUp, type Parameter, type State } from "./state";

const ACCEPTED = ".pgn,.csv,.tsv,.txt,.xml";

/** Offers a question's answers, and adds the one that is picked to `columns` or `codes`. */
function menuFor({ asks, answers }: Question, parameter: Parameter, state: State): Node[] {
  const offered = answers.filter(({ option }) => Array.isArray(state.values.get(option)));
  if (!offered.length) return [];
  const options = offered.map(({ means }, place) => make("option", { value: `${place}` }, means));
  const menu = make("select", {}, make("option", { value: "" }, "Pick one"), ...options);
  menu.onchange = () => {
    if (menu.value) state.pick(parameter, offered[Number(menu.value)]);
  };
  return [make("label", { className: "headers" }, asks, menu)];
}

function fileLine(parameter: Parameter, path: string, state: State): HTMLElement {
  if (!state.pathsOf(parameter).includes(path)) return make("li", {}, path);
  const remove = button("Remove", () => state.remove(parameter, path));
  remove.ariaLabel = `Remove ${path}`;
  const canGo = state.files.has(path) || state.changed.includes(parameter);
  return make("li", {}, path, " ", canGo ? remove : "");
}

/** Offers the parameter's sample. From file://, only a script can hand a file over. */
export function sampleLine({ sample }: Parameter): HTMLElement[] {
  if (!sample) return [];
  const trouble = make("span", { role: "alert", hidden: true });
  const offer = (name: string): HTMLElement =>
    button(name, () =>
      loadAsset(`data/made-up/${name}.js`).then(
        (text) => download(name, new Blob([text!])),
        ({ message }) => setText(trouble, ` ${message}`),
      ),
    );
  const { file, goesWith } = sample;
  const more = goesWith
    ? [" With it, choose ", offer(goesWith.file), " as ", make("code", {}, goesWith.parameter), "."]
    : [];
  const words = ["Download a made-up sample: ", offer(file), ".", ...more, trouble];
  return [make("small", { className: "sample" }, ...words)];
}

/** Says which files are pooled, and what the next choice will do to them. */
function wordsAbout(parameter: Parameter, paths: string[]): string {
  const pooled = paths.length > 1 ? `These ${paths.length} files are read together. ` : "";
  if (!addsUp(parameter))
    return paths.length ? `${pooled}Choosing again replaces ${pooled ? "them all" : "it"}.` : "";
  if (paths.some(isSample)) return `${pooled}Your own files will replace the sample.`;
  return `${pooled}Each file that you choose is added, and replaces only one of the same name.`;
}

export function makeChooser(parameter: Parameter, state: State): Control {
  const input = make("input", { type: "file", accept: ACCEPTED, multiple: true });
  const list = make("ul", { className: "chosen" });
  const effect = make("small", { className: "effect" });
  const question = make("div");
  input.onchange = () => {
    const files = [...input.files!];
    // The same file can then be chosen again, once it has been mended.
    input.value = "";
    if (files.length) state.choose(parameter, files);
  };

  let shown = "";
  function show(fault?: Fault): void {
    // Making the same buttons afresh would take the focus from them.
    const now = JSON.stringify([state.inputs.values[parameter.name], fault?.questions]);
    if (now === shown) return;
    shown = now;
    const paths = ([state.values.get(parameter.name)].flat() as string[]).filter(Boolean);
    const lines = paths.map((path) => fileLine(parameter, path, state));
    list.replaceChildren(...(lines.length ? lines : [make("li", {}, "No file")]));
    setText(effect, wordsAbout(parameter, state.pathsOf(parameter)));
    question.replaceChildren(
      ...(fault?.questions ?? []).flatMap((each) => menuFor(each, parameter, state)),
    );
  }
  return { input, parts: [make("div", {}, input), list, effect, question], show };
}
