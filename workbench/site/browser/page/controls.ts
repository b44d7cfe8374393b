// The box, menu or slider of one parameter. What it gives is text, to be checked like `run -p`'s.
import { parseValue } from "../../../kernel/parameter-values";
import type { Fault } from "./blame";
import { make } from "./dom";
import { asText, type Parameter, type State } from "./state";

export interface Control {
  input: HTMLElement;
  /** The input, and all that goes with it. */
  parts: HTMLElement[];
  /** Brings it in line with the state. */
  show(fault?: Fault): void;
}

/** Typing waits for a pause of this many ms, so that 120 is not first run as 1 and 12. */
const PAUSE = 600;

function inputFor({ shape, range }: Parameter): HTMLInputElement | HTMLSelectElement {
  if (shape === "number")
    return make("input", { type: "number", step: range ? String(range.step) : "any" });
  const listed = typeof shape === "object" && "choices" in shape ? shape.choices : undefined;
  const choices = shape === "boolean" ? [false, true] : listed;
  if (!choices) return make("input", { type: "text", spellcheck: false });
  const options = choices.map(String).map((value) => make("option", { value }, value));
  return make("select", {}, ...options);
}

function sliderFor({ name, range }: Parameter): HTMLInputElement | undefined {
  if (!range) return undefined;
  return make("input", {
    type: "range",
    min: String(range.least),
    max: String(range.most),
    step: String(range.step),
    ariaLabel: `Slider for ${name}`,
    autocomplete: "off",
  });
}

const forBox = (value: unknown): string =>
  Array.isArray(value) && value.every((item) => typeof item === "number")
    ? value.join(", ")
    : asText(value);

export function makeControl(parameter: Parameter, state: State): Control {
  const { name } = parameter;
  const input = inputFor(parameter);
  const slider = sliderFor(parameter);
  const row = make("div", {}, input, slider ?? "");
  // A browser would otherwise put back what was here before a reload.
  input.autocomplete = "off";

  let pause: number | undefined;
  let isKeyHeld = false;
  /** What the state last had for the box. Until that changes, the box is the reader's to type in. */
  let shown: string | undefined;

  function send(isPassing: boolean): void {
    clearTimeout(pause);
    state.set(parameter, input.value, isPassing);
  }
  input.oninput = () => {
    clearTimeout(pause);
    pause = window.setTimeout(() => send(false), PAUSE);
  };
  if (slider) {
    slider.oninput = () => {
      input.value = slider.value;
      send(true);
    };
  }
  row.onchange = () => send(isKeyHeld);
  // An arrow key that is held down makes many changes, which count as one.
  row.onkeydown = ({ key }) => void (isKeyHeld = !!slider && /^(Arrow|Page)/.test(key));
  for (const release of ["keyup", "focusout"]) {
    row.addEventListener(release, () => {
      if (isKeyHeld) send(false);
      isKeyHeld = false;
    });
  }

  function show(): void {
    const value = state.values.get(name);
    const refused = state.refusals.get(name);
    const text = refused ?? forBox(value);
    if (slider) slider.value = asText(value);
    if (text === shown) return;
    shown = text;
    // Rewriting a box that already says this would move its caret.
    const says = parseValue(parameter, input.value, String);
    if (refused === undefined && asText(says) === asText(value)) return;
    clearTimeout(pause);
    input.value = text;
  }
  return { input, parts: [row], show };
}
