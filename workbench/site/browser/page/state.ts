// All that a reader has changed on a page. The address, the controls and the results follow it.
import { joined } from "../../../kernel/messages";
import { isPath, parseValue, withValues } from "../../../kernel/parameter-values";
import type { Live } from "../../live";
import { valuesTypedIn } from "./typed-values";

export type Parameter = Live["parameters"][number];

export const asText = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value);

/** Gives the paths in a parameter's value that are not of shipped files. */
const ownPaths = (parameter: Parameter, value: unknown): string[] =>
  isPath(parameter)
    ? ([value].flat() as string[]).filter((path) => !/^(outnumbered:|$)/.test(path))
    : [];

const stampOf = (file?: File): string => (file ? `${file.size} ${file.lastModified}` : "");

/** What a run's results depend on, as texts that can be compared. */
export interface Inputs {
  /** By parameter: its value, and which files that stood for. */
  values: Record<string, string>;
  edits: string;
}

export class State {
  readonly values = new Map<string, unknown>();
  /** By parameter: the text that was last given for it, if that was of the wrong type. */
  readonly refusals = new Map<string, string>();
  /** The files that the reader has chosen, by path. One that was removed stays, for Back. */
  readonly files = new Map<string, File>();
  /** By cell: the reader's code as it stands in the editor, and as they last ran it. */
  readonly typed = new Map<number, string>();
  readonly ran = new Map<number, string>();

  readonly parameters: Parameter[];
  /** The code cells of the stored run. */
  readonly sources: string[];
  /** The index of the parameters cell, or -1. */
  readonly parametersAt: number;
  readonly storedInputs: Inputs;

  /**
   * Is called after each change. A passing one earns no entry in the history: its slider or key is
   * still held, or it came from the history.
   */
  onChange: (isPassing: boolean) => void = () => {};

  constructor({ notebook, parameters }: Live) {
    const cells = notebook.cells.filter(({ cell_type }) => cell_type === "code");
    this.parameters = parameters;
    this.sources = cells.map(({ source }) => joined(source));
    this.parametersAt = cells.findIndex(({ metadata }) => metadata?.tags?.includes("parameters"));
    for (const { name, value } of parameters) this.values.set(name, value);
    this.storedInputs = this.inputs;
  }

  /** Gives a cell's code without edits. Values enter it as JSON, and so as data. */
  private unedited(index: number): string {
    if (index !== this.parametersAt) return this.sources[index];
    const changed = this.parameters.filter(({ name, value }) => this.text(name) !== asText(value));
    return withValues(this.sources[index], changed, this.values);
  }

  text(name: string): string {
    return asText(this.values.get(name));
  }

  codeShown(index: number): string {
    return this.typed.get(index) ?? this.unedited(index);
  }

  codeRun(index: number): string {
    return this.ran.get(index) ?? this.unedited(index);
  }

  /** Whether the reader's own code sets the parameters. `values` then count for nothing. */
  get isSetByCode(): boolean {
    return this.ran.has(this.parametersAt);
  }

  /** The parameters whose `values` the results follow. */
  get inUse(): Parameter[] {
    return this.isSetByCode ? [] : this.parameters;
  }

  /** Of those, the ones that differ from the notebook's defaults. */
  get changed(): Parameter[] {
    return this.inUse.filter(({ name, usual }) => this.text(name) !== asText(usual));
  }

  get editedCells(): number[] {
    return [...this.sources.keys()].filter((index) => this.typed.has(index) || this.ran.has(index));
  }

  get cellsNotRun(): number[] {
    return this.editedCells.filter((index) => this.codeShown(index) !== this.codeRun(index));
  }

  pathsOf(parameter: Parameter): string[] {
    return ownPaths(parameter, this.values.get(parameter.name));
  }

  /** The paths of the reader's files that the values name. */
  get paths(): string[] {
    return this.inUse.flatMap((parameter) => this.pathsOf(parameter));
  }

  get inputs(): Inputs {
    const values = this.inUse.map((parameter) => {
      const files = this.pathsOf(parameter).map((path) => stampOf(this.files.get(path)));
      return [parameter.name, JSON.stringify([this.text(parameter.name), files])];
    });
    const edits = this.sources.map((_, index) => this.ran.get(index));
    return { values: Object.fromEntries(values), edits: JSON.stringify(edits) };
  }

  get isStored(): boolean {
    return JSON.stringify(this.inputs) === JSON.stringify(this.storedInputs);
  }

  /** The files that must be chosen before anything can run. */
  get missingPaths(): string[] {
    return this.isStored ? [] : this.paths.filter((path) => !this.files.has(path));
  }

  private announce(isPassing = false): void {
    for (const edits of [this.typed, this.ran])
      for (const [index, code] of edits) if (code === this.unedited(index)) edits.delete(index);
    this.onChange(isPassing);
  }

  /** Text of the wrong type is never used: the last good value stays. */
  private take(parameter: Parameter, text: string): void {
    const value = parseValue(parameter, text, (path) => path);
    this.refusals.delete(parameter.name);
    if (value === undefined) this.refusals.set(parameter.name, text);
    else this.values.set(parameter.name, value);
  }

  set(parameter: Parameter, text: string, isPassing = false): void {
    this.take(parameter, text);
    this.announce(isPassing);
  }

  /** Takes an address's values, and the stored run's for the rest. They win over edited ones. */
  visit(texts: Map<string, string>): void {
    this.ran.delete(this.parametersAt);
    this.refusals.clear();
    for (const parameter of this.parameters) {
      this.values.set(parameter.name, parameter.value);
      if (texts.has(parameter.name)) this.take(parameter, texts.get(parameter.name)!);
    }
    this.announce(true);
  }

  reset(): void {
    this.typed.delete(this.parametersAt);
    this.ran.delete(this.parametersAt);
    this.refusals.clear();
    for (const parameter of this.parameters) {
      this.values.set(parameter.name, parameter.usual);
      for (const path of ownPaths(parameter, parameter.usual)) this.files.delete(path);
    }
    this.announce();
  }

  choose(parameter: Parameter, files: File[]): void {
    const taken = this.parameters
      .filter((other) => other !== parameter)
      .flatMap((other) => this.pathsOf(other));
    const paths = files.map((file) => {
      let path = file.name;
      // Two files of one name, from two folders, must stay apart.
      while (taken.includes(path) && stampOf(this.files.get(path) ?? file) !== stampOf(file))
        path = `${parameter.name}/${path}`;
      taken.push(path);
      this.files.set(path, file);
      return path;
    });
    this.setPaths(parameter, paths);
  }

  remove(parameter: Parameter, path: string): void {
    const rest = this.pathsOf(parameter).filter((other) => other !== path);
    if (rest.length) return this.setPaths(parameter, rest);
    for (const usual of ownPaths(parameter, parameter.usual)) this.files.delete(usual);
    this.set(parameter, asText(parameter.usual));
  }

  private setPaths(parameter: Parameter, paths: string[]): void {
    this.set(parameter, asText(paths.length === 1 ? paths[0] : paths));
  }

  type(index: number, code: string): void {
    this.typed.set(index, code);
    this.announce();
  }

  /** Puts these cells' edits to use. If only the parameters' values were edited, they become values. */
  run(cells: number[]): void {
    for (const index of cells) {
      const code = this.codeShown(index);
      const values =
        index === this.parametersAt && valuesTypedIn(code, this.sources[index], this.parameters);
      if (values) {
        for (const [name, value] of values) this.values.set(name, value);
        this.refusals.clear();
        this.typed.delete(index);
        this.ran.delete(index);
      } else this.ran.set(index, code);
    }
    this.announce();
  }

  drop(cells: number[]): void {
    for (const index of cells) {
      this.typed.delete(index);
      this.ran.delete(index);
    }
    this.announce();
  }
}
