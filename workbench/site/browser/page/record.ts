// The table of parameters at the foot of the page.
import { all, make } from "./dom";
import type { State } from "./state";

const row = (key: string, value: string): HTMLElement =>
  make("tr", {}, make("th", { scope: "row" }, key), make("td", {}, value));

/** Gives a function that makes the table say what the results follow. */
export function makeRecord(state: State): () => void {
  const body = document.querySelector(".record tbody") ?? make("tbody");
  const storedRows = all("tr", body);
  const storedWords = all(".about > p");
  const words = make("p", {}, "Of the run in this browser, which differs from the stored one.");
  // The stored run's checksums say nothing of the files that are read now.
  const version = storedRows.filter(({ textContent }) => textContent!.startsWith("Version of "));
  storedWords[0].before(words);

  function rowsInUse(): HTMLElement[] {
    const values = state.isSetByCode
      ? [row("Set by edited code", state.codeRun(state.parametersAt))]
      : state.parameters.map(({ name }) => row(name, JSON.stringify(state.values.get(name))));
    const edited = state.editedCells.filter((index) => state.ran.has(index));
    const edits = row("Edited cells", edited.map((index) => index + 1).join(", "));
    return [...values, ...(edited.length ? [edits] : []), ...version];
  }

  return () => {
    const { isStored } = state;
    words.hidden = isStored;
    for (const paragraph of storedWords) paragraph.hidden = !isStored;
    body.replaceChildren(...(isStored ? storedRows : rowsInUse()));
  };
}
