// The control of a parameter that is a path: its files, and a menu for each question about them.
import type { Question } from "../../../../lib/basics/errors";
import type { Fault } from "./blame";
import type { Control } from "./controls";
import { button, make } from "./dom";
import { asText, type Parameter, type State } from "./state";

const ACCEPTED = ".pgn,.csv,.tsv,.txt,.xml";

/** Offers a question's answers, and adds the one that is picked to `columns` or `codes`. */
function menuFor({ asks, answers }: Question, state: State): Node[] {
  const holderOf = (option: string): Parameter | undefined =>
    state.parameters.find(({ name, value }) => name === option && Array.isArray(value));
  const offered = answers.filter(({ option }) => holderOf(option));
  if (!offered.length) return [];
  const options = offered.map(({ means }, place) => make("option", { value: `${place}` }, means));
  const menu = make("select", {}, make("option", { value: "" }, "Pick one"), ...options);
  menu.onchange = () => {
    if (!menu.value) return;
    const { option, settings, replaces } = offered[Number(menu.value)];
    const others = (state.values.get(option) as string[]).filter(
      (setting) => setting !== replaces && !settings.includes(setting),
    );
    state.set(holderOf(option)!, asText([...others, ...settings]));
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

export function makeChooser(parameter: Parameter, state: State): Control {
  const input = make("input", { type: "file", accept: ACCEPTED, multiple: true });
  const list = make("ul", { className: "chosen" });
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
    question.replaceChildren(...(fault?.questions ?? []).flatMap((each) => menuFor(each, state)));
  }
  return { input, parts: [make("div", {}, input), list, question], show };
}
