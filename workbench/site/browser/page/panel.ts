// The parameters: their values, their controls, and their place in the page's address.
import { complaintAbout, isPath, parseValue, withValues } from "../../../kernel/parameter-values";
import type { Live } from "../../live";
import { asText, type Control, makeControl } from "./controls";
import { make } from "./dom";

type Parameter = Live["parameters"][number];

export class Panel {
  readonly element = make("fieldset", { ariaLabel: "Parameters" });
  private readonly values = new Map<string, unknown>();
  private readonly controls = new Map<string, Control>();
  private lastChanged?: string;
  /** The control that shows the last run's failure. */
  private blamed?: Control;

  constructor(
    private readonly parameters: Parameter[],
    chosen: Map<string, File>,
    private readonly onChange: () => void,
  ) {
    const address = new URLSearchParams(location.search);
    for (const parameter of parameters) {
      const { name, value } = parameter;
      const control = makeControl(
        parameter,
        (text) => this.take(parameter, text) && this.changed(),
        (file) => (chosen.set(file.name, file), this.take(parameter, file.name), this.changed()),
      );
      this.controls.set(name, control);
      this.element.append(control.element);
      this.set(name, value);
      if (address.has(name)) this.take(parameter, address.get(name)!);
    }
  }

  private set(name: string, value: unknown): void {
    this.values.set(name, value);
    this.controls.get(name)!.show(value);
  }

  /** A value of the wrong type is never used: the last good one stays. */
  private take(parameter: Parameter, text: string): boolean {
    const value = parseValue(parameter, text, (path) => path);
    this.controls
      .get(parameter.name)!
      .complain(value === undefined ? complaintAbout(parameter, text) : "");
    if (value !== undefined) this.set((this.lastChanged = parameter.name), value);
    return value !== undefined;
  }

  private changed(): void {
    const address = new URLSearchParams();
    for (const parameter of this.parameters) {
      const [text, stored, usual] = [
        this.values.get(parameter.name),
        parameter.value,
        parameter.usual,
      ].map(asText);
      // The name of a reader's file is theirs, and of no use to whoever gets the link.
      const shareable = !isPath(parameter) || /^(outnumbered:|$)/.test(text);
      if (shareable && (text !== stored || text !== usual)) address.set(parameter.name, text);
    }
    history.replaceState(
      null,
      "",
      `${location.pathname}${String(address) && "?"}${address}${location.hash}`,
    );
    this.onChange();
  }

  reset(): void {
    for (const { name, usual } of this.parameters) {
      this.set(name, usual);
      this.controls.get(name)!.complain("");
    }
    this.lastChanged = undefined;
    this.changed();
  }

  /** The parameters cell with today's values, which enter it as JSON and so as data. */
  source(stored: string): string {
    const changed = this.parameters.filter(
      ({ name, value }) => asText(value) !== asText(this.values.get(name)),
    );
    return withValues(stored, changed, this.values);
  }

  /** As options of `outnumbered run`, quoted for a shell. */
  get settings(): string {
    const changed = this.parameters.filter(
      ({ name, usual }) => asText(usual) !== asText(this.values.get(name)),
    );
    const quoted = (text: string): string =>
      /^[\w.,:=/+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
    return changed
      .map(({ name }) => ` -p ${quoted(`${name}=${asText(this.values.get(name))}`)}`)
      .join("");
  }

  /** Puts a run's failure beside the changed parameter that it names, or else the last one changed. */
  blame(message = ""): void {
    this.blamed?.complain("");
    const words = message.split(/[^\p{L}\p{N}_]+/u);
    const named = this.parameters
      .filter(
        ({ name, usual }) =>
          words.includes(name) && asText(usual) !== asText(this.values.get(name)),
      )
      .map(({ name }) => name);
    const name = named.length && !named.includes(this.lastChanged!) ? named[0] : this.lastChanged;
    this.blamed = message && name ? this.controls.get(name) : undefined;
    this.blamed?.complain(message);
  }
}
