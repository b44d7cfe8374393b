// Keeps the page's opening, and its prose about the defaults, in line with the state.
import { whyNoAnswer } from "../../outputs";
import { makeControl } from "./controls";
import { all, make, setText } from "./dom";
import { endNote } from "./notes";
import type { State } from "./state";

/** `wasEdited` tells whether the stored notebook already differs from what its prose is about. */
export function showOpening(state: State, wasEdited: boolean): void {
  const hasFiles = state.paths.some((path) => state.files.has(path));
  const isOtherRun = wasEdited || state.changed.length > 0 || state.ran.size > 0 || hasFiles;
  for (const prose of all(".defaults")) prose.classList.toggle("other-run", isOtherRun);
  for (const answer of all(".answer")) answer.hidden = isOtherRun;
  for (const summary of all(".answer + .summary")) summary.hidden = !isOtherRun;

  const own = state.inUse.filter((each) => state.pathsOf(each).length).map(({ name }) => name);
  const copies = all(".opening [data-for]");
  const file = copies.map(({ dataset }) => dataset.for!).find((name) => own.includes(name)) ?? "";
  for (const copy of copies) copy.hidden = copy.dataset.for !== file;
}

/** Says why there is no summary, if the notebook ended before it. */
export function showEnding(isCurrent: boolean): void {
  const hasSummary = all(".summary .outputs:not([hidden]) > *").length > 0;
  const words = isCurrent && !hasSummary ? whyNoAnswer(endNote()?.textContent) : "";
  for (const place of all(".ending")) setText(place, words);
}

/** Fills the opening's places for sliders, and gives a function that brings them in line. */
export function makeSliders(state: State): () => void {
  const shows = all("[data-slider]").map((place) => {
    const parameter = state.parameters.find(({ name }) => name === place.dataset.slider)!;
    const control = makeControl(parameter, state);
    control.input.id = `slider:${parameter.name}`;
    const label = make("label", { htmlFor: control.input.id });
    place.append(label, ...control.parts);
    const wordsFor = (braces: string, name: string): string =>
      state.values.has(name) ? state.text(name) : braces;
    return (): void => {
      setText(label, place.dataset.label!.replace(/\{(\w+)\}/g, wordsFor));
      control.input.ariaInvalid = String(state.refusals.has(parameter.name));
      place.hidden = state.isSetByCode;
      control.show();
    };
  });
  return () => shows.forEach((show) => show());
}

/** Tells whether the results beside the opening's sliders are out of date. */
export const isBoardStale = (): boolean => all(".board .stale").length > 0;
