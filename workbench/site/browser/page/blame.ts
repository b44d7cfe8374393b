// Decides which control, if any, a run's error belongs to. It takes evidence, and never guesses.
import type { Problem } from "../protocol";
import type { Inputs, State } from "./state";

export interface Fault {
  name: string;
  message: string;
  /** Only for a file that the reader chose. */
  questions?: Problem["questions"];
}

export class Blame {
  /** The inputs of the last run that went well. */
  private good?: Inputs;
  private last?: Fault & { value: string };

  constructor(private readonly state: State) {}

  /** The fault to show. It goes as soon as its value does. */
  get fault(): Fault | undefined {
    const { last, state } = this;
    return last && last.value === state.inputs.values[last.name] ? last : undefined;
  }

  /** With no inputs, forgets the fault and knows of no good run. */
  ranWell(inputs?: Inputs): void {
    this.good = inputs;
    this.last = undefined;
  }

  failed(message: string, { path, questions }: Problem = {}): void {
    const { state, fault } = this;
    const holder = state.inUse.find((parameter) => path && state.pathsOf(parameter).includes(path));
    const name = holder?.name ?? (fault?.message === message ? fault.name : this.soleChange());
    this.last = name
      ? { name, message, questions: holder && questions, value: state.inputs.values[name] }
      : undefined;
  }

  /** Gives the parameter that is the one difference from the last good run. */
  private soleChange(): string | undefined {
    const { values, edits } = this.state.inputs;
    const { good } = this;
    if (good?.edits !== edits) return undefined;
    const names = Object.keys(values).filter((name) => values[name] !== good.values[name]);
    return names.length === 1 ? names[0] : undefined;
  }
}
