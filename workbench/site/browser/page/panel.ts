// The panel of parameters: for each, its label, its control, its hint, and what is wrong with it.
import { complaintAbout, isPath } from "../../../kernel/parameter-values";
import type { Fault } from "./blame";
import { makeChooser, sampleLine } from "./chooser";
import { makeControl } from "./controls";
import { make, setText } from "./dom";
import { asText, type Parameter, type State } from "./state";

export interface Panel {
  element: HTMLElement;
  show(fault?: Fault): void;
}

/** Most readers never need these, so they stay folded until one is changed, or an error names it. */
const FOLDED = ["columns", "codes", "encoding"];

/** Gives what is wrong with a parameter before anything runs. */
function objectionTo(parameter: Parameter, state: State): string | undefined {
  const refused = state.refusals.get(parameter.name);
  if (refused !== undefined) return complaintAbout(parameter, refused);
  const missing = state.pathsOf(parameter).filter((path) => state.missingPaths.includes(path));
  return missing.length ? `Choose ${missing.join(" and ")} again.` : undefined;
}

function makeRow(parameter: Parameter, state: State): Panel {
  const { name, hint, usual, shape } = parameter;
  const isFile = isPath(parameter) && !(typeof shape === "object" && "choices" in shape);
  const control = (isFile ? makeChooser : makeControl)(parameter, state);
  const id = `parameter:${name}`;
  const mark = make("span", { className: "mark" });
  // The comment's first sentence is the label, and any more is a hint.
  const [label, ...more] = hint.split(/(?<!\b[a-z])\. /);
  const help = make("small", { id: `${id}:hint` }, more.join(". "));
  const complaint = make("p", { className: "problem", role: "alert", id: `${id}:problem` });
  control.input.id = id;
  control.input.setAttribute("aria-describedby", `${help.id} ${complaint.id}`);
  const element = make(
    "div",
    { className: "control" },
    make("label", { htmlFor: id }, label.replace(/\.$/, ""), " ", make("code", {}, name)),
    mark,
    ...control.parts,
    help,
    ...(isFile ? sampleLine(parameter) : []),
    isFile ? make("small", {}, "Your files stay in this browser.") : "",
    complaint,
  );

  function show(fault?: Fault): void {
    const own = fault?.name === name ? fault : undefined;
    const isChanged = state.changed.includes(parameter);
    const message = objectionTo(parameter, state) ?? own?.message ?? "";
    control.show(own);
    control.input.ariaInvalid = String(!!message);
    element.classList.toggle("changed", isChanged);
    setText(mark, isChanged ? `changed from ${asText(usual) || "none"}` : "");
    setText(complaint, message);
  }
  return { element, show };
}

export function makePanel(state: State): Panel {
  const rows = state.parameters.map((parameter) => makeRow(parameter, state));
  const elementsOf = (isFolded: boolean): HTMLElement[] =>
    rows
      .filter((_, index) => FOLDED.includes(state.parameters[index].name) === isFolded)
      .map((row) => row.element);
  const title = make("summary", {}, "How to read your files");
  const fold = make("details", { hidden: !elementsOf(true).length }, title, ...elementsOf(true));
  const controls = make("fieldset", { ariaLabel: "Parameters" }, ...elementsOf(false), fold);
  const note = make(
    "p",
    {},
    "Your code in the parameters cell sets the values, so neither this panel nor the address has them. Reset undoes that edit.",
  );
  let wasInUse = false;
  function show(fault?: Fault): void {
    controls.hidden = state.isSetByCode;
    note.hidden = !state.isSetByCode;
    for (const row of rows) row.show(fault);
    const isAdvised = FOLDED.some((name) => fault?.message.includes(name));
    const isInUse = isAdvised || !!fold.querySelector('.changed, [aria-invalid="true"]');
    if (isInUse && !wasInUse) fold.open = true;
    wasInUse = isInUse;
  }
  return { element: make("div", {}, controls, note), show };
}
