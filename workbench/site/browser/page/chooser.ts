// The control of a parameter that is a path: its files, and a menu for a column that was not found.
import type { Fault } from "./blame";
import type { Control } from "./controls";
import { button, make } from "./dom";
import { asText, type Parameter, type State } from "./state";

const ACCEPTED = ".pgn,.csv,.tsv,.txt,.xml";

/** Offers the file's headers, and notes the one that is picked in the parameter `columns`. */
function headerMenu({ role, headers }: NonNullable<Fault["missing"]>, state: State): Node[] {
  const columns = state.parameters.find(({ name }) => name === "columns");
  if (!Array.isArray(columns?.value)) return [];
  const options = headers.filter(Boolean).map((value) => make("option", { value }, value));
  const menu = make("select", {}, make("option", { value: "" }, "Pick a header"), ...options);
  menu.onchange = () => {
    const others = (state.values.get("columns") as unknown[]).filter(
      (pair) => String(pair).split("=")[0].trim() !== role,
    );
    if (menu.value) state.set(columns, asText([...others, `${role}=${menu.value}`]));
  };
  return [make("label", { className: "headers" }, `Which column holds ${role}?`, menu)];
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
    const now = JSON.stringify([state.inputs.values[parameter.name], fault?.missing]);
    if (now === shown) return;
    shown = now;
    const paths = ([state.values.get(parameter.name)].flat() as string[]).filter(Boolean);
    const lines = paths.map((path) => fileLine(parameter, path, state));
    list.replaceChildren(...(lines.length ? lines : [make("li", {}, "No file")]));
    question.replaceChildren(...(fault?.missing ? headerMenu(fault.missing, state) : []));
  }
  return { input, parts: [make("div", {}, input), list, question], show };
}
