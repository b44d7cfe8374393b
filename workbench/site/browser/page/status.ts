// Says how the results stand: in the panel, and on paper, where there is no panel.
import { FAILURE } from "./cell";
import { button, make, setText } from "./dom";
import { notesOnResults, unfold } from "./notes";
import type { Phase, Results } from "./results";
import type { State } from "./state";

const STALE = "Dimmed results are out of date.";

/** Gives "cell 3", or "cells 3 and 5". */
const named = (cells: number[]): string =>
  `${cells.length === 1 ? "cell" : "cells"} ${new Intl.ListFormat("en-GB").format(cells.map((index) => String(index + 1)))}`;

function wordsFor(phase: Phase, notRun: number[]): string {
  if (phase.is === "running") return "Running...";
  if (phase.is === "stopped") return `Stopped. ${STALE}`;
  if (phase.is === "failed") return phase.reason;
  if (phase.is === "waiting")
    return `Choose ${phase.paths.join(" and ")} again, under Parameters: a page cannot keep a file. ${STALE}`;
  if (notRun.length) return `Your edits to ${named(notRun)} have not been run.`;
  return phase.is === "stored"
    ? "These are the stored results. Change a value, and the page runs again."
    : "Up to date.";
}

/** Gives what someone who holds only the printed page must be told. */
function wordsForPaper({ isCurrent }: Results, state: State): string {
  const ran = state.editedCells.filter((index) => state.ran.has(index));
  return [
    ran.length ? `This is not the notebook as published: a reader has edited ${named(ran)}.` : "",
    state.cellsNotRun.length ? `The edits to ${named(state.cellsNotRun)} have not been run.` : "",
    isCurrent ? "" : "The run has not finished, so some results do not follow the values in use.",
  ]
    .join(" ")
    .trim();
}

export interface Status {
  element: HTMLElement;
  onPaper: HTMLElement;
  show(): void;
}

/** `onLeave` is called when the reader follows a link to an error, a warning or the end. */
export function makeStatus(state: State, results: Results, onLeave: () => void): Status {
  const link = make("a");
  const words = make("span");
  const notes = make("strong");
  const stale = make("small", {}, STALE);
  const bar = make("progress", { max: state.sources.length, ariaLabel: "Progress" });
  const work = make("small");
  const stop = button("Stop", () => results.stop());
  const busy = make("div", { className: "busy" }, bar, stop, work);
  const again = button("Run again", () => results.refresh());
  const runEdits = button("Run my edits", () => state.run(state.cellsNotRun));
  const status = make("span", { role: "status" }, link, words, notes);
  status.onclick = ({ target }) => {
    if (!(target instanceof HTMLAnchorElement)) return;
    unfold(document.getElementById(target.hash.slice(1)));
    onLeave();
  };
  const onPaper = make("p", { className: "notice on-paper" });

  function show(): void {
    const { phase } = results;
    const cell = phase.is === "failed" ? phase.cell : undefined;
    const isBroken = phase.is === "failed" && cell === undefined;
    setText(link, cell === undefined ? "" : `Cell ${cell + 1} failed`);
    if (cell === undefined) link.removeAttribute("href");
    else link.href = `#${FAILURE}`;
    const opening = isBroken ? "The run failed: " : link.hidden ? "" : ": ";
    setText(words, opening + wordsFor(phase, state.cellsNotRun));
    const found = make("strong", {}, ...(results.isCurrent ? notesOnResults() : []));
    // A screen reader would repeat links that are made again.
    if (found.innerHTML !== notes.innerHTML) notes.replaceChildren(...found.childNodes);
    status.classList.toggle("failed", phase.is === "failed");
    setText(onPaper, wordsForPaper(results, state));
    stale.hidden = phase.is !== "failed";
    again.hidden = phase.is !== "stopped" && !isBroken;
    busy.hidden = phase.is !== "running";
    runEdits.hidden = !busy.hidden || !state.cellsNotRun.length;
    if (phase.is !== "running") return;
    bar.value = phase.cells;
    work.textContent = phase.work;
  }
  const element = make("div", { className: "state" }, status, stale, again, runEdits, busy);
  return { element, onPaper, show };
}
