// One parameter's controls. What they give is always text, to be checked like `run -p`'s.
import { isPath } from "../../../kernel/parameter-values";
import type { Live } from "../../live";
import { make } from "./dom";

type Parameter = Live["parameters"][number];

export interface Control {
  element: HTMLElement;
  /** Shows a value, and whether it is the usual one. */
  show(value: unknown): void;
  complain(message: string): void;
}

export const asText = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value);

function inputFor(parameter: Parameter): HTMLInputElement | HTMLSelectElement {
  const { shape, range } = parameter;
  const choices =
    shape === "boolean"
      ? [false, true]
      : typeof shape === "object" && "choices" in shape && shape.choices;
  if (choices)
    return make(
      "select",
      {},
      ...choices.map((choice) => make("option", { value: String(choice) }, String(choice))),
    );
  if (isPath(parameter)) return make("input", { type: "file", accept: ".csv,.tsv,.txt,text/csv" });
  return make(
    "input",
    shape === "number"
      ? { type: "number", step: range ? String(range.step) : "any" }
      : { type: "text", spellcheck: false },
  );
}

export function makeControl(
  parameter: Parameter,
  onText: (text: string) => void,
  onFile: (file: File) => void,
): Control {
  const { name, range, hint, usual } = parameter;
  const id = `parameter:${name}`;
  const input = Object.assign(inputFor(parameter), { id });
  const mark = make("span", { className: "mark" });
  const chosen = make("small");
  const complaint = make("p", {
    className: "problem",
    role: "alert",
    id: `${id}:problem`,
    hidden: true,
  });
  const slider =
    range &&
    make("input", {
      type: "range",
      min: String(range.least),
      max: String(range.most),
      step: String(range.step),
      ariaLabel: `Slider for ${name}`,
    });
  input.setAttribute("aria-describedby", `${id}:hint ${id}:problem`);

  // Typing waits for a pause, so that 120 is not first run as 1 and 12.
  let pause = 0;
  let sent = "";
  const send = (): void => {
    clearTimeout(pause);
    if (input.value !== sent) onText((sent = input.value));
  };
  if (input.type === "file") {
    input.onchange = () => {
      const [file] = (input as HTMLInputElement).files ?? [];
      input.value = "";
      if (file) onFile(file);
    };
  } else
    Object.assign(input, {
      onchange: send,
      oninput: () => (clearTimeout(pause), (pause = window.setTimeout(send, 600))),
    });
  if (slider) slider.oninput = () => ((input.value = slider.value), send());

  const help = make(
    "small",
    { id: `${id}:hint` },
    input.type === "file" ? "A CSV file. It stays in this browser." : hint,
  );
  const element = make(
    "div",
    { className: "control" },
    make("label", { htmlFor: id }, name),
    mark,
    make("div", {}, input, slider ?? ""),
    chosen,
    help,
    complaint,
  );
  return {
    element,
    show(value) {
      const text =
        Array.isArray(value) && value.every((item) => typeof item === "number")
          ? value.join(", ")
          : asText(value);
      const changed = asText(value) !== asText(usual);
      if (input.type === "file") chosen.textContent = text || "No file";
      // Rewriting the box that is being typed in would move the caret.
      else if (document.activeElement !== input) input.value = sent = text;
      if (slider) slider.value = text;
      element.classList.toggle("changed", changed);
      mark.textContent = changed ? `changed from ${asText(usual) || "none"}` : "";
    },
    complain(message) {
      Object.assign(complaint, { textContent: message, hidden: !message });
      input.setAttribute("aria-invalid", String(!!message));
    },
  };
}
