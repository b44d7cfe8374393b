// All that a reader has changed on a page. The address, the controls and the results follow it.
import type { Question } from "../../../../lib/basics/errors";
import { joined } from "../../../kernel/messages";
import { ownPaths, parseValue, withValues } from "../../../kernel/parameter-values";
import { isSample } from "../../../read/formats/made-up";
import type { Live } from "../../live";
import { valuesTypedIn } from "./typed-values";

export type Parameter = Live["parameters"][number];

export const asText = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value);

const stamps = new WeakMap<File, string>();

/** Gives a file's size and time as they first were. In Safari, a removed file's time is always now. */
function stampOf(file?: File): string {
  if (!file) return "";
  if (!stamps.has(file)) stamps.set(file, `${file.size} ${file.lastModified}`);
  return stamps.get(file)!;
}

/** What a run's results depend on, as texts that can be compared. */
export interface Inputs {
  /** By parameter: its value, and which files that stood for. */
  values: Record<string, string>;
  edits: string;
}

/** A setting that was picked from a question's menu. It lasts as long as its files stay. */
export interface Picked {
  /** The parameter that holds the setting: `columns` or `codes`. */
  option: string;
  setting: string;
  /** The parameter that was asked about, and its files at the time. */
  about: string;
  paths: string[];
}

/** What Back must restore besides the values. */
export interface Choices {
  picks: Picked[];
  /** By path: which of the files of that name was in use. */
  stamps: Record<string, string>;
}

/** Reports come one for each meeting, so they add up, as does any list of paths. */
export const addsUp = ({ name, usual }: Parameter): boolean =>
  name === "attendance" || Array.isArray(usual);

const nameOf = (path: string): string => path.split("/").at(-1)!;

export class State {
  readonly values = new Map<string, unknown>();
  /** By parameter: the text that was last given for it, if that was of the wrong type. */
  readonly refusals = new Map<string, string>();
  /** The files that the reader has chosen, by path. One that was removed stays, for Back. */
  readonly files = new Map<string, File>();
  /** Every file that was ever chosen, by path and stamp. */
  private readonly versions = new Map<string, File>();
  private picks: Picked[] = [];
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

  get choices(): Choices {
    const inUse = this.paths.map((path) => [path, stampOf(this.files.get(path))]);
    return { picks: this.picks, stamps: Object.fromEntries(inUse) };
  }

  private settingsOf(option: string): string[] {
    return this.values.get(option) as string[];
  }

  /** Gives a parameter's text without the settings that were picked from menus. */
  textWithoutPicks(name: string): string {
    const picked = this.picks.filter(({ option }) => option === name).map(({ setting }) => setting);
    if (!picked.length) return this.text(name);
    return asText(this.settingsOf(name).filter((setting) => !picked.includes(setting)));
  }

  /** Answers a question about a parameter's files. */
  pick(parameter: Parameter, { option, settings, replaces }: Question["answers"][number]): void {
    const others = this.settingsOf(option).filter((setting) => setting !== replaces);
    const added = settings.filter((setting) => !others.includes(setting));
    const owner = { about: parameter.name, paths: this.pathsOf(parameter) };
    this.picks = [...this.picks, ...added.map((setting) => ({ option, setting, ...owner }))];
    this.values.set(option, [...others, ...added]);
    this.refusals.delete(option);
    this.announce();
  }

  private dropPicks(isGone: (pick: Picked) => boolean): void {
    const gone = this.picks.filter(isGone);
    this.picks = this.picks.filter((pick) => !gone.includes(pick));
    for (const { option, setting } of gone) {
      const rest = this.settingsOf(option).filter((other) => other !== setting);
      this.values.set(option, rest);
    }
  }

  private announce(isPassing = false): void {
    this.dropPicks(({ option, setting, about, paths }) => {
      const held = [this.values.get(about)].flat();
      return (
        !this.settingsOf(option).includes(setting) || paths.some((path) => !held.includes(path))
      );
    });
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
  visit(texts: Map<string, string>, choices?: Choices): void {
    // The notebook may have been published again, with other parameters.
    this.picks = (choices?.picks ?? []).filter(({ option }) => this.values.has(option));
    for (const [path, stamp] of Object.entries(choices?.stamps ?? {})) {
      const file = this.versions.get(`${path} ${stamp}`);
      if (file) this.files.set(path, file);
    }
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

  /** Gives the paths that newly chosen files join. Made-up data are never pooled with others. */
  private joinedBy(parameter: Parameter, files: File[]): string[] {
    if (!addsUp(parameter) || files.some(({ name }) => isSample(name))) return [];
    const stored = ownPaths(parameter, parameter.value);
    return this.pathsOf(parameter).filter(
      (path) => !isSample(path) && (this.files.has(path) || !stored.includes(path)),
    );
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
      const isReplaced = stampOf(this.files.get(path) ?? file) !== stampOf(file);
      if (isReplaced) this.dropPicks((pick) => pick.paths.includes(path));
      this.files.set(path, file);
      this.versions.set(`${path} ${stampOf(file)}`, file);
      return path;
    });
    const kept = this.joinedBy(parameter, files).filter(
      (path) => paths.includes(path) || !files.some(({ name }) => name === nameOf(path)),
    );
    this.setPaths(parameter, [...new Set([...kept, ...paths])]);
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
